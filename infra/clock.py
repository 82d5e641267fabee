"""Time as the handlers see it."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def hear(self, service_time: int) -> None:
        """Takes the date that Telegram has just given a message of ours."""


class SystemClock:
    """Real time, which the playground can push forward."""

    def __init__(self) -> None:
        self._ahead = 0.0

    def now(self) -> float:
        return time.time() + self._ahead

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def hear(self, service_time: int) -> None:
        pass

    def advance(self, seconds: float) -> None:
        self._ahead += seconds
