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
        self._senders: dict[str, tuple[float, bool]] = {}  # when their bucket is empty again, and whether warned

    def check(self, sender: str, now: float) -> Verdict:
        with self._lock:
            clear_at, warned = self._senders.pop(sender, (now, False))
            flooding = clear_at - now >= BURST * SECONDS_PER_MESSAGE
            if flooding:
                self._senders[sender] = (clear_at, True)
            else:
                self._senders[sender] = (max(clear_at, now) + SECONDS_PER_MESSAGE, warned and clear_at > now)
            if len(self._senders) > REMEMBERED_SENDERS:
                del self._senders[next(iter(self._senders))]
        return "pass" if not flooding else "drop" if warned else "warn"

    def forgive(self, sender: str) -> None:
        """For a move that the table was waiting for: fast play is no flood."""
        with self._lock:
            self._senders.pop(sender, None)
