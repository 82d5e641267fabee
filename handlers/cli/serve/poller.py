"""Long polling that loses no move: Telegram is told to forget a batch only once the inbox has it."""

import logging
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from handlers.cli.serve.inbox import MOST_WAITING, Inbox
from handlers.ports.app import App
from infra.failures import SendFailed, TryLater
from infra.logs import log, log_fault
from infra.stores.base import StoreDown

POLL_SECONDS = 10  # a deadline waits for the next poll to end
FULL_BATCH = 100
FULL_INBOX_SECONDS = 1.0
STORE_RETRY_SECONDS = 2.0
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30.0


class Poller:
    def __init__(self, app: App, inbox: Inbox) -> None:
        self._app = app
        self._inbox = inbox
        self._offset: int | None = None
        self._waits = _pauses()
        self._storing = threading.Lock()
        self._closed = False
        self.heard_until = -math.inf  # whatever was sent by then is in the inbox, or handled

    def poll(self, wait: int = POLL_SECONDS) -> float:
        """Polls once, and returns how long to pause."""
        if len(self._inbox) >= MOST_WAITING:
            return FULL_INBOX_SECONDS
        try:
            self._fetch(wait)
        except StoreDown:
            return STORE_RETRY_SECONDS
        except SendFailed as error:
            pause = max(next(self._waits), (error.after or 0) if isinstance(error, TryLater) else 0)
            if not self._closed:
                log("poll_failed", logging.WARNING, reason=str(error), retry_in=pause)
            return pause
        except Exception as error:
            log_fault("poll_crashed", error)
            return next(self._waits)
        self._waits = _pauses()
        return 0

    def run(self, arrived: Callable[[], None]) -> None:
        while not self._closed:
            pause = self.poll(POLL_SECONDS if self.heard_until > 0 else 0)
            arrived()
            self._app.clock.sleep(pause)

    def close(self) -> None:
        """A long poll can't be interrupted. What it brings from now on is dropped, unconfirmed."""
        with self._storing:
            self._closed = True

    def confirm(self) -> None:
        """On the way out, so that a bot that takes over with another store is not given the last batch too."""
        if self._offset is not None:
            with suppress(SendFailed):
                self._app.telegram.updates(self._offset, 0)

    def _fetch(self, wait: int) -> None:
        updates = self._app.telegram.updates(self._offset, wait)
        now = self._app.clock.now()
        # An offset is sent only until it has been taken, since after a quiet week Telegram may number from lower down.
        self._offset = None
        with self._storing:
            if self._closed:
                return
            self._inbox.add(updates, min(self.heard_until, now))
            self._offset = updates[-1]["update_id"] + 1 if updates else None
        if len(updates) < FULL_BATCH:
            self.heard_until = now


def _pauses() -> Iterator[float]:
    """How long to wait after each fault in a row."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
