"""What players write in Worst Case: the Victim's line, and taking any words back."""

from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from domain.table.draft import TableDraft
from domain.table.state import Seat, Table
from domain.worst.anytime import ROUNDS_A_DAY
from domain.worst.log import Round, laid_out
from domain.worst.scoring import LETTERS
from domain.worst.traits import WorstGame
from domain.worst.view import Explained, Writing

LONGEST_WRITING = 140


def writings(table: Table) -> list[Writing]:
    return table.game.writings() if isinstance(table.game, WorstGame) else []


def author_of(table: Table, writing: Writing) -> Seat | None:
    return next((one.seat for one in table.tenures if one.covers(writing.seat, writing.round)), None)


def round_to_explain(table: Table, player: str, number: int | None = None) -> Round:
    """The player's round of that number or else their latest as the Victim, or a `Refusal`."""
    game, index = table.game, table.index_of(player)
    if not isinstance(game, WorstGame) or index is None:
        raise Refusal(RefusalReason.NOTHING_TO_EXPLAIN)
    rounds = (one for one in (*game.log, *game.open_rounds()) if table.seats[index].since <= one.number <= game.round)
    own = [one for one in rounds if one.victim == index and number in (None, one.number)]
    sealed = [one for one in own if one.rankings[index] and not one.points]
    fresh = [one for one in own if one in _just_revealed(table, game)]
    # With a hand still to rank, words that were meant for it must not be shown for one long past.
    if not own or not (sealed or fresh or own[-1].points):
        raise Refusal(RefusalReason.NOTHING_TO_EXPLAIN)
    latest = (sealed or fresh or own)[-1]
    if latest.points and latest.why:
        raise Refusal(RefusalReason.ALREADY_EXPLAINED)
    return latest


def is_invited_to_explain(table: Table, player: str) -> bool:
    index = table.index_of(player)
    rounds = table.game.open_rounds() if isinstance(table.game, WorstGame) and table.is_playing(player) else ()
    return any(one.victim == index and one.rankings[one.victim] and not one.why for one in rounds)


def owes_a_line(table: Table, player: str) -> bool:
    """Whether a round of theirs has just been revealed without one."""
    rounds = _just_revealed(table, table.game) if isinstance(table.game, WorstGame) and not table.private else ()
    return any(one.victim == table.index_of(player) and not one.why for one in rounds)


def _just_revealed(table: Table, game: WorstGame) -> tuple[Round, ...]:
    return game.log[-ROUNDS_A_DAY if table.by_day else -1 :]


def explain(draft: TableDraft, one: Round, why: str) -> None:
    """It is sealed with its round, or told at once if that has been revealed."""
    table = draft.table
    assert isinstance(table.game, WorstGame)
    table.game = table.game.with_round(replace(one, why=why))
    if one.points:
        worst = laid_out(one.scenarios, one.reds, draft.context)[LETTERS.index(one.rankings[one.victim][-1])]
        draft.events.append(Explained(one.number, one.victim, worst, why))


def clear_seat(table: Table, index: int) -> None:
    """Words that are not yet revealed would pass as those of whoever takes the seat over."""
    for writing in writings(table):
        if writing.seat == index and not writing.is_revealed:
            unsay(table, writing)


def unsay(table: Table, writing: Writing) -> None:
    game = table.game
    assert isinstance(game, WorstGame)
    one = next(one for one in (*game.log, *game.open_rounds()) if one.number == writing.round)
    table.game = game.with_round(one.without_words_of(writing.seat))
