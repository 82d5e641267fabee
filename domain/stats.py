"""What is remembered of finished games."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.fears.taste import Taste
from domain.table.seating import is_ownerless
from domain.table.state import Cards, Table, Tenure

CHANCE_MATCH_RATE = 0.2
ROUNDS_TO_KNOW_SOMEONE = 3
REMEMBERED_GAMES = 40  # far more than can wait in outboxes at once
REMEMBERED_PLAYERS = 100


@dataclass(frozen=True)
class Tally:
    name: str = ""
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    guesses: int = 0
    right_guesses: int = 0
    chips: int = 0
    matched_chips: int = 0
    solo_best: int = 0
    duo_best: int = 0
    taste: Taste = field(default_factory=Taste)


class Read(NamedTuple):
    """How well one player predicts another, by their names."""

    reader: str
    victim: str
    rate: float
    rounds: int


@dataclass(frozen=True)
class Stats:
    """Of a group, or of one person across all their tables."""

    games: int = 0
    counted: tuple[str, ...] = ()
    tallies: dict[str, Tally] = field(default_factory=dict)
    reads: dict[str, tuple[int, int]] = field(default_factory=dict)  # "reader victim" to chips matched and tried

    def with_game(self, game_id: str, table: Table, cards: Cards, only: str | None = None) -> "Stats":
        """Counts a game once, however often it is offered. With `only`, one player's part of it."""
        assert table.game is not None
        if game_id in self.counted:
            return self
        tallies, reads, tenures = dict(self.tallies), dict(self.reads), table.tenures
        people = (one.seat for one in tenures if not one.seat.computer and not is_ownerless(one.seat))
        for player in dict.fromkeys(seat.id for seat in people if only in (None, seat.id)):
            own = [one for one in tenures if one.seat.id == player]
            tallies[player] = _with_tenures(tallies.pop(player, Tally()), table, cards, own)
        for call in table.game.calls():
            if only is None and call.about is not None:
                pair = " ".join(
                    one.seat.id for seat in (call.seat, call.about) for one in tenures if one.covers(seat, call.round)
                )
                hits, tries = reads.get(pair, (0, 0))
                reads |= {pair: (hits + call.hits, tries + call.tries)} if " " in pair else {}
        counted = (*self.counted, game_id)[-REMEMBERED_GAMES:]
        return Stats(self.games + 1, counted, tallies, reads)._keeping(list(tallies)[-REMEMBERED_PLAYERS:])

    def without(self, player: str) -> "Stats":
        return self._keeping([other for other in self.tallies if other != player])

    def best_reads(self) -> list[Read]:
        """Best first. Until a pair has had enough rounds to mean something, the early signs will do."""
        rows = []
        for pair, (hits, tries) in self.reads.items():
            reader, victim = (self.tallies[player].name for player in pair.split())
            rows.append(Read(reader, victim, hits / tries, tries // 5))
        rows = [row for row in rows if row.rounds >= ROUNDS_TO_KNOW_SOMEONE] or rows
        return sorted(rows, key=lambda row: (-row.rate, -row.rounds))

    def _keeping(self, players: list[str]) -> "Stats":
        tallies = {player: self.tallies[player] for player in players}
        reads = {pair: read for pair, read in self.reads.items() if all(one in tallies for one in pair.split())}
        return replace(self, tallies=tallies, reads=reads)


def _with_tenures(tally: Tally, table: Table, cards: Cards, tenures: list[Tenure]) -> Tally:
    assert table.game is not None
    seat, index = tenures[-1].seat, table.index_of(tenures[-1].seat.id)
    if table.traits.alone:
        return replace(tally, name=seat.name, solo_best=max(tally.solo_best, table.best, *table.game.scores))
    taste = tally.taste
    for confession in table.game.confessions(table.context(cards)):
        if any(one.covers(confession.seat, confession.round) for one in tenures):
            taste = taste.with_ranking(confession.mildest_first, confession.reddened)
    calls = [call for call in table.game.calls() if any(one.covers(call.seat, call.round) for one in tenures)]
    guesses = [call for call in calls if call.about is None]
    rankings = [call for call in calls if call.about is not None]
    has_rivals = not table.team
    won = has_rivals and index in table.game.winners
    # A duo has no winner, nor has a game finished early, so they neither lengthen nor break a streak.
    streak = tally.streak + 1 if won else 0 if has_rivals and table.ending == "played" else tally.streak
    return replace(
        tally,
        name=seat.name,
        taste=taste,
        duo_best=max(tally.duo_best, *table.game.scores) if table.team else tally.duo_best,
        games=tally.games + has_rivals,
        wins=tally.wins + won,
        streak=streak,
        best_streak=max(tally.best_streak, streak),
        guesses=tally.guesses + len(guesses),
        right_guesses=tally.right_guesses + sum(call.hits for call in guesses),
        chips=tally.chips + sum(call.tries for call in rankings),
        matched_chips=tally.matched_chips + sum(call.hits for call in rankings),
    )
