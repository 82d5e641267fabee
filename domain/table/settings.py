"""What a table remembers from game to game, and the time that passes outside its quiet hours."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any, Literal
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Pace = Literal["live", "daily", "slow"]
MOVE_SECONDS: dict[Pace, int] = {"live": 5 * MINUTE, "daily": DAY, "slow": 3 * DAY}
ADULT_DECK = "after-dark"


@dataclass(frozen=True)
class Settings:
    pace: Pace = "daily"
    quiet: tuple[int, int] | None = None  # from and until, in minutes after local midnight
    zone: str = "UTC"
    trail_decks: tuple[str, ...] = ("everyday",)
    worst_decks: tuple[str, ...] = ("scenarios",)
    adults: bool = False  # the host confirmed that everyone is one

    @property
    def all_decks(self) -> tuple[str, ...]:
        return self.trail_decks + self.worst_decks

    def decks_for(self, slot: str) -> tuple[str, ...]:
        decks: tuple[str, ...] = getattr(self, f"{slot}_decks")
        return decks

    def with_decks(self, slot: str, names: Iterable[str]) -> "Settings":
        changes: dict[str, Any] = {f"{slot}_decks": tuple(names)}
        chosen = replace(self, **changes)
        return replace(chosen, adults=ADULT_DECK in chosen.all_decks)

    def quiet_until(self, now: float) -> float | None:
        """When the quiet hours end, if `now` is within them."""
        for begins, ends in self._quiet_spans(now):
            return ends if begins <= now else None
        return None

    def after(self, start: float, seconds: float) -> float:
        """The moment at which the clock, stopping in quiet hours, has run for `seconds`."""
        for begins, ends in self._quiet_spans(start):
            awake = max(0.0, begins - start)
            if seconds <= awake:
                break
            seconds -= awake
            start = ends
        return start + seconds

    def elapsed(self, start: float, end: float) -> float:
        total = max(0.0, end - start)
        for begins, ends in self._quiet_spans(start):
            if begins >= end:
                break
            total -= max(0.0, min(ends, end) - max(begins, start))
        return total

    def _quiet_spans(self, start: float) -> Iterator[tuple[float, float]]:
        """Every quiet span that ends after `start`. Local wall-clock arithmetic follows daylight saving."""
        if self.quiet is None or self.quiet[0] == self.quiet[1] or self.pace == "live":
            return
        opens, closes = self.quiet
        midnight = datetime.fromtimestamp(start, ZoneInfo(self.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
        for day in count(-1):
            begins = midnight + timedelta(days=day, minutes=opens)
            ends = midnight + timedelta(days=day + (closes < opens), minutes=closes)
            # A span that begins in the hour which the clocks skip can end before it begins.
            if ends.timestamp() > max(start, begins.timestamp()):
                yield begins.timestamp(), ends.timestamp()
