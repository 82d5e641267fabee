"""Cuts off one sender's flood before it costs a read. Each warm process counts for itself."""

import threading
from typing import Literal

BURST = 40
SECONDS_PER_MESSAGE = 2
REMEMBERED_SENDERS = 2000

Verdict = Literal["pass", "warn", "drop"]


class FloodGate:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._senders: dict[str, tuple[float, float, bool]] = {}  # their bucket's level, when, and whether warned

    def check(self, sender: str, now: float) -> Verdict:
        with self._lock:
            level, seen_at, warned = self._senders.pop(sender, (0, now, False))
            level = max(0, level - max(0, now - seen_at))  # a clock that goes back fills no bucket
            flooding = level >= BURST * SECONDS_PER_MESSAGE
            if flooding:
                self._senders[sender] = (level, now, True)
            else:
                self._senders[sender] = (level + SECONDS_PER_MESSAGE, now, warned and level > 0)
            if len(self._senders) > REMEMBERED_SENDERS:
                del self._senders[next(iter(self._senders))]
        return "pass" if not flooding else "drop" if warned else "warn"

    def forgive(self, sender: str) -> None:
        """For a move that the table was waiting for: fast play is no flood."""
        with self._lock:
            self._senders.pop(sender, None)
