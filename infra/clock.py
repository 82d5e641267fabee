"""Time as the handlers see it. Moves are dated by Telegram, so its time is the one to keep."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

# A date is rounded down and then travels, so it is never ahead. The highest of the last few is nearest the truth.
DATES_KEPT = 16
SKEWS_FOLLOWED = (2, 120)  # less is rounding, and a managed machine is never out by more
WILDEST_SKEW = 30 * 86400  # a machine that far out could hardly accept Telegram's certificate


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def hear(self, service_time: int) -> None:
        """Takes the date that Telegram has just given a message of ours."""


class SystemClock:
    """The time of a machine whose clock is looked after, as Lambda's is. The playground can push it forward."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._skew = 0.0
        self._skews: deque[float] = deque(maxlen=DATES_KEPT)
        self._lock = threading.Lock()

    def now(self) -> float:
        return time.time() + self._skew + self._ahead

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def hear(self, service_time: int) -> None:
        if self._ahead:
            return  # whoever pushes the time also sets the stand-in's
        with self._lock:
            self._skews.append(service_time - time.time())
            skew, (least, most) = max(self._skews), SKEWS_FOLLOWED
            self._skew = skew if least < abs(skew) <= most else 0.0

    def advance(self, seconds: float) -> None:
        self._ahead += seconds


def _uptime() -> float:
    """Where it can, it counts the time for which the machine slept."""
    boot = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if boot is None else time.clock_gettime(boot)


class Machine(NamedTuple):
    wall: Callable[[], float] = time.time
    uptime: Callable[[], float] = _uptime
    sleep: Callable[[float], None] = time.sleep


class SteadyClock:
    """For a machine whose clock may be wrong, or be set while the bot runs. It counts on from Telegram's dates."""

    def __init__(self, machine: Machine, *, has_telegram: bool) -> None:
        self._machine = machine
        self._has_telegram = has_telegram
        self._booted = machine.wall() - machine.uptime()  # the time at an uptime of 0
        self._heard: deque[float] = deque(maxlen=DATES_KEPT)
        self._lock = threading.Lock()

    def now(self) -> float:
        with self._lock:
            uptime = self._machine.uptime()
            if not self._has_telegram:
                # With nothing better to go by, the machine is believed when it steps forward, and never back.
                self._booted = max(self._booted, self._machine.wall() - uptime)
            return self._booted + uptime

    def sleep(self, seconds: float) -> None:
        self._machine.sleep(seconds)

    def hear(self, service_time: int) -> None:
        if self._has_telegram and abs(service_time - self._machine.wall()) < WILDEST_SKEW:
            with self._lock:
                self._heard.append(service_time - self._machine.uptime())
                self._booted = max(self._heard)

    def hear_header(self, date: str) -> None:
        """Every answer has a Date, so the time is right from the start, and stays so while nothing is sent."""
        from email.utils import parsedate_to_datetime

        with suppress(ValueError, OverflowError):
            self.hear(int(parsedate_to_datetime(date).timestamp()))

    @property
    def skew(self) -> float:
        """What must be added to the machine's time."""
        return self.now() - self._machine.wall()

    def resume(self, last_time: float, last_skew: float) -> None:
        """Starts from what the last run knew. It errs on the early side, as only a fast clock refuses a move."""
        with self._lock:
            self._booted = max(last_time, self._machine.wall() + min(0, last_skew)) - self._machine.uptime()


def is_within(seconds: float, since: float, now: float) -> bool:
    """False of a `since` in the future, so that a clock that has been put back lengthens no wait."""
    return 0 <= now - since < seconds
