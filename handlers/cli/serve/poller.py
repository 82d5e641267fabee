"""Long polling that loses no move.

Asking with an offset makes Telegram forget every update before it. So the offset stops at the oldest update that the
handler has not finished, and what comes again meanwhile is skipped.
"""

import logging
import threading
from contextlib import suppress
from typing import Self

from handlers.cli.serve.backoff import pauses
from handlers.cli.serve.lanes import Handler, Lanes, Update
from infra.failures import SendFailed, TryLater
from infra.logs import log, log_fault
from infra.telegram.api import TelegramApi

POLL_SECONDS = 25
# While an update is unconfirmed a poll returns at once, so this is the pace of looking for other chats' updates.
BUSY_POLL_SECONDS = 0.6


class Poller:
    """A context manager."""

    def __init__(self, api: TelegramApi, secret: str, handler: Handler) -> None:
        self._api = api
        self._lanes = Lanes(api, secret, handler, self._finish)
        self._unconfirmed: dict[int, bool] = {}  # whether each is finished
        self._changed = threading.Condition()
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        # Never joined: a long poll can't be interrupted, and what it brings is only dropped, unconfirmed.
        threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._changed:
            self._stopping.set()
        self._lanes.close()
        if (offset := self._offset()) is not None:
            with suppress(SendFailed):
                self._api.updates(offset, 0)

    def _run(self) -> None:
        waits = pauses()
        while not self._stopping.is_set():
            try:
                self._poll()
            except SendFailed as error:
                pause = max(next(waits), (error.after or 0) if isinstance(error, TryLater) else 0)
                if not self._stopping.is_set():
                    log("poll_failed", logging.WARNING, reason=str(error), retry_in=pause)
                self._stopping.wait(pause)
            except Exception as error:
                log_fault("poll_crashed", error)
                self._stopping.wait(next(waits))
            else:
                waits = pauses()

    def _poll(self) -> None:
        offset = self._offset()
        updates = self._api.updates(offset, POLL_SECONDS)
        with self._changed:
            if self._stopping.is_set():
                return
            if offset is not None:
                self._unconfirmed = {id_: done for id_, done in self._unconfirmed.items() if id_ >= offset}
            self._hand_out(updates)
            self._changed.wait_for(lambda: all(self._unconfirmed.values()), BUSY_POLL_SECONDS)

    def _hand_out(self, updates: list[Update]) -> None:
        for update in updates:
            if update["update_id"] not in self._unconfirmed:
                self._unconfirmed[update["update_id"]] = False
                self._lanes.add(update)

    def _offset(self) -> int | None:
        """None once all is confirmed, since after a quiet week Telegram may number from lower down."""
        with self._changed:
            if not self._unconfirmed:
                return None
            unfinished = (id_ for id_, done in self._unconfirmed.items() if not done)
            return min(unfinished, default=max(self._unconfirmed) + 1)

    def _finish(self, update_id: int) -> None:
        with self._changed:
            self._unconfirmed[update_id] = True
            self._changed.notify_all()
