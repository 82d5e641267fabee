"""Does for `serve` what the schedule and the table's time to live do for a deployed bot."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import Self

from handlers.cli.serve.backoff import pauses
from infra.logs import log, log_fault
from infra.stores.base import StoreDown

TICK_SECONDS = 1.5
PURGE_SECONDS = 3600


class Ticker:
    """A context manager, which waits on its way out for the run in hand."""

    def __init__(self, tick: Callable[[], object], purge: Callable[[], None], every: float = TICK_SECONDS) -> None:
        self._tick = tick
        self._purge = purge
        self._every = every
        self._purged_at = -math.inf
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        waits = pauses(self._every)
        while not self._stopping.is_set():
            if self._run_once():
                waits = pauses(self._every)
            self._stopping.wait(next(waits))

    def _run_once(self) -> bool:
        try:
            self._tick()
            if time.monotonic() - self._purged_at >= PURGE_SECONDS:
                self._purge()
                self._purged_at = time.monotonic()
        except StoreDown as error:
            log("clock_failed", logging.ERROR, reason=str(error))
            return False
        except Exception as error:
            log_fault("clock_crashed", error)
            return False
        return True
