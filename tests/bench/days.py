"""Games over days, played through the handlers by a model of people. docs/performance.md describes them."""

import heapq
import math
from collections import Counter
from itertools import count
from statistics import median
from unittest.mock import patch

from domain.days import DONE
from domain.table.settings import DAY, HOUR
from domain.table.timing import deadline
from domain.trail.gaps import gap_label
from domain.worst.view import Revealed
from handlers.outbox.attachments import Picture
from handlers.outbox.contexts import cards_of
from infra.decks.builtin import builtin_deck
from tests.bench.figures import Figure
from tests.kit import World
from tests.transcripts.acting import offers_on

GAMES = 20
SIZES = (2, 5, 8)
MORNING, NIGHT = 8 * HOUR, 23 * HOUR
FLAKY_DAYS_OFF = 0.4
GUESS_DEVIATION = 12
UNDRAWN = Picture(b"GIF8", "")  # a picture rings the same, whatever is in it


def looks(luck, midnight, seat, is_flaky):
    """Each moment at which one person picks up their phone, with their seat."""
    for day in count():
        times = (luck.random() >= FLAKY_DAYS_OFF) * luck.randint(1, 2) if is_flaky else luck.randint(2, 4)
        yield from sorted((midnight + day * DAY + luck.uniform(MORNING, NIGHT), seat) for _ in range(times))


class Friends(World):
    """One game, begun at some time of the day. One player is flaky, and the others are steady."""

    def __init__(self, command, players, seed):
        super().__init__(seed=seed)
        midnight = self.clock.now() // DAY * DAY + DAY
        self.clock.time = midnight + self.choices.uniform(MORNING, NIGHT - HOUR)
        self.chat, *self.players = self.game(command, players)
        self.began = self.ended = self.clock.now()
        flaky = self.choices.randrange(players)
        self.steady = set(range(players)) - {flaky}
        self.looks = [looks(self.choices, midnight, seat, seat == flaky) for seat in range(players)]
        self.moves, self.last_look = Counter(), Counter()
        self.late = set()  # each day on which a steady player ran out of time, with their seat
        self.overdue = {}  # each round that its time left undecided: its Victim, and when

    @property
    def table(self):
        return self.chat.record.table

    def play(self):
        for time, seat in heapq.merge(*self.looks):
            self.wait(time - self.clock.now())
            if self.table.is_open and time > self.began:
                self.look(seat)
            if not self.table.is_open:
                break
        self.wait(120)
        assert self.table.ending == "played"
        return self

    def look(self, seat):
        self.last_look[seat] = self.clock.now()
        if self.table.seats[seat].status == "away":
            self.players[seat].say("/join", self.chat)
        while self.is_asked(seat):
            self.move(seat)
        self.ended = self.clock.now()

    def is_asked(self, seat):
        table = self.table
        return table.is_moving and (table.ask(seat).phase != DONE if table.by_day else seat in table.awaited())

    def move(self, seat):
        """Only a move's last tap is made, as the ones before it change nothing but the prompt."""
        table, player = self.table, self.players[seat]
        moment = "|{}|{}|".format(*table.moment_for(table.seats[seat].id))
        offers = (offer for screen in (player, self.chat) for offer in offers_on(screen, moment, ""))
        message, (data, *_) = next(offers)
        verb, args = self.decision(seat)
        self.clock.advance(self.pause)
        self.deliver(self.telegram.tap(player.user, message, "|".join((verb, *data.split("|")[1:4], args))))
        assert self.table.moves > table.moves
        self.moves[seat] += 1

    def decision(self, seat):
        table = self.table
        view, phase = table.game.view(seat, self.context), table.ask(seat).phase
        if phase == "rank":
            return "rank", "".join(self.choices.sample("ABCDE", 5))
        if phase == "worse":
            free = [one.letter for one in view.scenarios if not one.red]
            return ("worse", f"1 {self.choices.choice(free)}") if free and view.hand else ("pass", "")
        rating = next(card.rating for card in builtin_deck("everyday").cards if card.id == view.card.id)
        felt = self.choices.gauss(rating, GUESS_DEVIATION)
        return "guess", gap_label(sum(card.rating < felt for card in view.trails[seat]))

    @property
    def context(self):
        return self.table.context(cards_of(self.app, self.chat.record.group, self.table))

    def call_clock(self, event):
        table, now = self.table, self.clock.now()
        if (deadline(table) or math.inf) <= now:
            self.ended = now
            day = table.step if table.by_day else (now - self.began) // DAY
            self.late |= {(day, seat) for seat in self.steady & set(table.awaited())}
            if table.game.phase == "rank":
                view = table.game.view(None, self.context)
                self.overdue |= {hand.round: (hand.victim, now) for hand in view.today or [view]}
        return super().call_clock(event)

    def tally(self):
        days, table = (self.ended - self.began) / DAY, self.table
        rings = [
            call.at % DAY
            for seat in self.steady
            for call in self.telegram.calls
            if call.method.startswith("send")
            and call.at >= self.began
            and call.params["chat_id"] in (self.chat.id, self.players[seat].id)
            and call.params.get("disable_notification") not in (True, "true")
        ]
        revealed = {one.round for one in table.game.reveals(self.context) if isinstance(one, Revealed)}
        return Counter(
            days=days,
            days_of_play=table.step if table.by_day else math.ceil(days),
            late_days=len(self.late) / len(self.steady),
            tables_late_days=len({day for day, _ in self.late}),
            moves=sum(self.moves[seat] for seat in self.steady) / len(self.steady),
            rings=len(rings) / len(self.steady),
            night_rings=sum(not MORNING <= time < NIGHT for time in rings) / len(self.steady),
            voids=sum(
                round not in revealed and self.last_look[victim] > time
                for round, (victim, time) in self.overdue.items()
            ),
        )


def measured(command, players, games):
    with patch("handlers.outbox.attachments.picture", return_value=UNDRAWN):
        tallies = [Friends(command, players, seed).play().tally() for seed in range(games)]
    days, total = [one["days"] for one in tallies], sum(tallies, Counter())
    figures = [
        Figure("days to finish, median", median(days), 4),
        Figure("days to finish, most", max(days), 5),
        Figure("moves a day", total["moves"] / total["days"], 2.5, more_is_better=True),
        Figure("rings a game", total["rings"] / games, 10),
        Figure("rings at night", 100 * total["night_rings"] / total["rings"], 1, "%"),
        Figure("a steady player's days out of time", 100 * total["late_days"] / total["days_of_play"], 2, "%"),
        Figure("the table's days with one of them", 100 * total["tables_late_days"] / total["days_of_play"], None, "%"),
    ]
    return figures + [Figure("void rounds a game, Victim back", total["voids"] / games, 0)] * ("worst" in command)


def figures(games=GAMES, sizes=SIZES):
    for kind in ("trail", "worst"):
        for players in sizes:
            command = f"/new {kind}" + " duo" * (kind == "worst" and players == 2)
            by_day, by_turns = (measured(f"{command} {schedule}", players, games) for schedule in ("anytime", "turns"))
            for ours, boxes in zip(by_day, by_turns, strict=True):
                yield ours._replace(name=f"{kind}, {players} players: {ours.name}", detail=f"turns: {boxes.value:.3g}")
