"""What players are shown and told of Pain Trail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.cards import Card, Face
from domain.events import Event, Fact, OwnEvent, Who
from domain.trail.gaps import Gap


class Attempt(NamedTuple):
    seat: int
    gap: Gap | None  # None is a pass
    right: bool = False
    missed: bool = False  # the time ran out


@dataclass(frozen=True)
class CardWon(Event):
    round: int
    seat: int
    card: Card
    gap: Gap
    steal: bool


class TrailView(NamedTuple):
    round: int
    target: int
    card: Face | None
    trails: tuple[tuple[Card, ...], ...]
    misses: int = 0  # the viewer's wrong guesses at cards that have been decided
    failed: tuple[Attempt, ...] = ()  # earlier tries at this card; empty in `together`
    own: Attempt | None = None  # the viewer's secret guess in `together`


@dataclass(frozen=True)
class GuessSaved(OwnEvent):
    card: Face
    gap: Gap | None


@dataclass(frozen=True)
class TryFailed(Event):
    """The card is still undecided, so its rating is not here."""

    card: Face
    attempt: Attempt

    @property
    def is_routine(self) -> bool:
        return True

    @property
    def seats_involved(self) -> tuple[int, ...]:
        return (self.attempt.seat,)

    def concerns(self, seat: int) -> bool:
        return self.attempt.seat == seat


@dataclass(frozen=True)
class CardSettled(Event):
    card: Card
    attempts: tuple[Attempt, ...]
    scores: tuple[int, ...]
    together: bool
    lapsed: bool = False  # it was not a try that decided it

    @property
    def is_reveal(self) -> bool:
        return self.together

    @property
    def is_routine(self) -> bool:
        return True

    @property
    def seats_involved(self) -> tuple[int, ...]:
        return tuple(attempt.seat for attempt in self.attempts)

    @property
    def unanswered(self) -> tuple[Attempt, ...]:
        """By turns, an earlier try has had its answer."""
        return self.attempts if self.together else () if self.lapsed else self.attempts[-1:]

    def concerns(self, seat: int) -> bool:
        return any(attempt.seat == seat for attempt in self.unanswered)

    def fact(self, players: Sequence[Who]) -> Fact:
        right = [one.seat for one in self.attempts if one.right]
        return Fact(
            "settled", tuple(players[seat] for seat in right), tuple(self.scores[seat] for seat in right), self.card
        )


@dataclass(frozen=True)
class DaySettled(Event):
    """The cards that a day of `anytime` has decided."""

    day: int
    cards: tuple[tuple[Card, int | None], ...]  # each with whoever kept it

    @property
    def is_reveal(self) -> bool:
        return True


@dataclass(frozen=True)
class Objected(Event):
    number: int
    seat: int
    card: Card
    closes: float

    def concerns(self, seat: int) -> bool:
        return True


@dataclass(frozen=True)
class Ruled(Event):
    seat: int
    card: Card
    upheld: bool
    ayes: int
    noes: int

    def concerns(self, seat: int) -> bool:
        return seat == self.seat
