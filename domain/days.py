"""The `anytime` schedule: a game is played in days, in which each player has decisions of their own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from domain.events import Event
from domain.game import Context

DONE = "done"  # the phase of a player who has nothing left to decide today


class Ask(NamedTuple):
    """The decision in front of one player. Their buttons belong to its step."""

    step: int
    phase: str


class Day(NamedTuple):
    """What one player, or the group, may see of the schedule."""

    number: int
    days: int  # as planned
    days_to_come: int  # at most, a tie included
    gains: tuple[int, ...]  # yesterday's, by seat
    made: int  # of the viewer's decisions today
    decisions: int
    is_fresh: bool  # the viewer has made no move today


@dataclass(frozen=True)
class DayOpened(Event):
    """Follows all that the day before has revealed."""

    @property
    def is_routine(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class ByDay(ABC):
    """A game's `step` is its day, which is what the table's clock times."""

    step: int = 0
    is_closing: bool = False  # the day's time is up
    moved: tuple[int, ...] = ()  # today
    opened_with: tuple[int, ...] = ()  # the scores
    gains: tuple[int, ...] = ()

    @abstractmethod
    def ask(self, seat: int, context: Context) -> Ask: ...

    @abstractmethod
    def awaited(self, context: Context) -> tuple[int, ...]:
        """Those who hold the day open."""

    @abstractmethod
    def day(self, viewer: int | None, context: Context) -> Day: ...

    def expire(self, missed: tuple[int, ...], context: Context) -> Self:
        return replace(self, is_closing=True)

    def _is_day_over(self, context: Context) -> bool:
        """With only one player left who is not away, a day runs its time, so that the others can come back to it."""
        is_played = not self.awaited(context) and (len(context.active) > 1 or not context.enough)
        return not self.step or self.is_closing or is_played

    def _next_morning(self, scores: tuple[int, ...]) -> Self:
        gains = tuple(now - then for now, then in zip(scores, self.opened_with, strict=False))
        return replace(self, step=self.step + 1, is_closing=False, moved=(), opened_with=scores, gains=gains)

    def _moved(self, seat: int) -> Self:
        return self if seat in self.moved else replace(self, moved=(*self.moved, seat))
