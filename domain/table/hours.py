"""Quiet hours, a table's or a person's, and the time that passes outside them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import count
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Hours:
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None  # from and until, in minutes after local midnight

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
        """Every quiet span that ends after `start`."""
        if self.quiet is None or self.quiet[0] == self.quiet[1]:
            return
        today = datetime.fromtimestamp(start, tzinfo_of(self.zone)).toordinal()
        for day in count(today - 1):
            begins, ends = _night(self.zone, self.quiet, day)
            # A span that begins in the hour which the clocks skip can end before it begins.
            if ends > max(start, begins):
                yield begins, ends


@lru_cache(1024)
def _night(zone: str, quiet: tuple[int, int], day: int) -> tuple[float, float]:
    """Local wall-clock arithmetic follows daylight saving."""
    midnight, (opens, closes) = datetime.fromordinal(day).replace(tzinfo=tzinfo_of(zone)), quiet
    begins, ends = midnight + timedelta(minutes=opens), midnight + timedelta(days=closes < opens, minutes=closes)
    return begins.timestamp(), ends.timestamp()


@lru_cache(256)
def tzinfo_of(zone: str) -> tzinfo:
    if offset := re.fullmatch(r"UTC([+-])([0-9]{2}):([0-9]{2})", zone):
        distance = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-distance if offset[1] == "-" else distance)
    return ZoneInfo(zone)
