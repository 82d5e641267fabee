"""Runs handler calls in the background, so that a slow one never holds up the page."""

import logging
import threading
import traceback
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from infra.standins.events import succeeded

Delivery = Callable[[], Mapping[str, Any]]  # calls one handler, and returns its response

_PROBLEMS_KEPT = 10
_log = logging.getLogger(__name__)


class Problem(NamedTuple):
    id: int
    text: str


class Courier:
    """A lane delivers in order, as Telegram does for one chat. Lanes don't wait for each other."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._awaited: Counter[str] = Counter()
        self._problems: deque[Problem] = deque(maxlen=_PROBLEMS_KEPT)
        self._closed = False

    def send(self, lane: str, handler: str, delivery: Delivery, *, awaited: bool = True) -> Future[None]:
        """A delivery that nobody awaits does not make its lane busy."""
        with self._lock:
            if self._closed:
                dropped: Future[None] = Future()
                dropped.set_result(None)
                return dropped
            if lane not in self._lanes:
                self._lanes[lane] = ThreadPoolExecutor(1, f"playground-{lane}")
            self._awaited[lane] += awaited
            return self._lanes[lane].submit(self._deliver, lane, handler, delivery, awaited)

    def busy_lanes(self) -> list[str]:
        with self._lock:
            return list(+self._awaited)

    def problems(self) -> list[Problem]:
        with self._lock:
            return list(self._problems)

    def close(self) -> None:
        """Drops what has not begun and waits for the rest, so that the caller may then close the bot's store."""
        with self._lock:
            self._closed = True
        for lane in self._lanes.values():
            lane.shutdown()

    def _deliver(self, lane: str, handler: str, delivery: Delivery, awaited: bool) -> None:
        try:
            if not self._closed and not succeeded(response := delivery()):
                self._report(f"The {handler} handler answered with status {response['statusCode']}.")
        except Exception as error:
            # The error's own text may quote a secret move or a number, so only its type and place are told.
            frames = "".join(traceback.format_tb(error.__traceback__))
            self._report(f"The {handler} handler failed with {type(error).__name__}.", frames)
        finally:
            with self._lock:
                self._awaited[lane] -= awaited

    def _report(self, text: str, frames: str = "") -> None:
        _log.error("%s", f"{text}\n{frames}".rstrip())
        with self._lock:
            self._problems.append(Problem(self._problems[-1].id + 1 if self._problems else 1, text))
