"""One action being applied to a draft of the table, and the events that it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from domain.events import Event, Fact, OwnEvent, Who
from domain.game import Context, Game, Move, Outcome, with_item
from domain.refusals import Refusal, RefusalReason
from domain.table.settings import DAY, MINUTE
from domain.table.state import Cards, Seat, Table

Happening = Literal[
    "opened",
    "joined",
    "queued",
    "held",  # a seat is kept for the next game, whichever it is
    "unseated",
    "invited",  # played the last game, and has no seat in this lobby
    "readmitted",
    "took_over",
    "returned",
    "left",
    "kicked",
    "host",
    "oldest",
    "changed",
    "began",
    "missed",
    "skipped",
    "away",
    "unreachable",  # as away, through no fault of theirs
    "stalled",
    "unstalled",
    "paused",
    "resumed",
    "extended",  # the step has a later deadline than the one that was shown
    "reminded",
    "nudged",
    "idle_warning",
    "ended",
]


TIMES_REMEMBERED = 4
_RECAPPED = ("joined", "left", "kicked", "returned", "took_over", "missed", "skipped", "host", "away")


@dataclass(frozen=True)
class Happened(Event):
    what: Happening
    who: tuple[Who, ...] = ()

    def is_about(self, player: str) -> bool:
        return any(one.id == player for one in self.who)

    def fact(self, players: Sequence[Who]) -> Fact | None:
        return Fact(self.what, self.who) if self.who and self.what in _RECAPPED else None


@dataclass(frozen=True)
class NeedsOk(OwnEvent):
    move: Move


@dataclass(frozen=True)
class Declined(OwnEvent):
    """The move was refused, but it did bring its player back."""

    refusal: Refusal


class Moment(NamedTuple):
    """What a button names. A step of None fits the whole game."""

    game: int
    step: int | None = None


@dataclass(eq=False, repr=False)
class TableDraft:
    table: Table
    now: float
    cards: Cards
    events: list[Event] = field(default_factory=list)

    @property
    def context(self) -> Context:
        return self.table.context(self.cards)

    def tell(self, what: Happening, *who: Seat) -> None:
        self.events.append(Happened(what, tuple(seat.who for seat in who)))

    def take(self, outcome: Outcome) -> None:
        self.table.game, events = outcome
        self.events.extend(events)

    def touch(self) -> None:
        self.table.touched = self.now
        self.table.idle_warned = False

    def see(self, index: int) -> None:
        """A person has just played, so this is a time of day at which they are awake."""
        self.touch()
        minute = int(self.now) % DAY // MINUTE
        others = (one for one in self.table.seats[index].seen_at if one // 60 != minute // 60)
        self.change_seat(index, seen_at=(*others, minute)[-TIMES_REMEMBERED:])

    def change_seat(self, index: int, **changes: Any) -> Seat:
        seat = replace(self.table.seats[index], **changes)
        self.table.seats = with_item(self.table.seats, index, seat)
        return seat

    def require_open(self) -> None:
        if not self.table.is_open:
            raise Refusal(RefusalReason.NO_GAME)

    def require_lobby(self) -> None:
        self.require_open()
        if self.table.stage != "lobby":
            raise Refusal(RefusalReason.ALREADY_BEGUN)

    def require_game(self) -> Game:
        self.require_open()
        if self.table.game is None:
            raise Refusal(RefusalReason.NOT_BEGUN)
        return self.table.game

    def require_moving(self) -> Game:
        game = self.require_game()
        if not self.table.is_moving:
            raise Refusal(RefusalReason.PAUSED if self.table.paused else RefusalReason.WAITING_FOR_PLAYERS)
        return game

    def require_seat(self, player: str) -> int:
        self.require_open()
        index = self.table.index_of(player)
        if self.table.has_kicked(player):
            raise Refusal(RefusalReason.KICKED)
        if index is None:
            raise Refusal(RefusalReason.NOT_SEATED)
        if self.table.seats[index].status == "left":
            raise Refusal(RefusalReason.HAS_LEFT)
        return index
