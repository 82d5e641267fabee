"""Lambda entry point: every minute, deadlines, reminders and whatever is still unsent."""

import logging
import threading
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from handlers.hosting.uptime import WebhookWatch, refused_by_store
from handlers.hosting.wiring import deployed_app
from handlers.ports.app import App
from infra.http import CALL_SECONDS
from infra.logs import log, log_fault
from infra.records.keys import REMINDERS, table_id_in
from infra.records.repository import Repository
from infra.stores.base import Conflict, StoreDown

if TYPE_CHECKING:
    from handlers.tables.timers import Outages

RUN_SECONDS = 55
MARGIN_SECONDS = 3
BATCH = 200
TABLES_AT_ONCE = 128  # a chat that hangs keeps a thread for a whole timeout
BROKEN_TABLE_WAITS = 300

Outcome = Literal["attended", "failed", "left"]


def handle(event: Any = None, context: Any = None) -> dict[str, int]:
    remaining = getattr(context, "get_remaining_time_in_millis", None)
    return process(deployed_app(), remaining() / 1000 - MARGIN_SECONDS if remaining else RUN_SECONDS)


def process(app: App, seconds: float = RUN_SECONDS) -> dict[str, int]:
    """What is left when the time is up stays due, for the next run."""
    watch = WebhookWatch(app)
    try:
        outcomes = _Run(app, app.clock.now() + seconds, watch.outages).attend_all()
        watch.finish()
    except StoreDown:
        refused_by_store.add(app)
        raise
    counts = {name: outcomes.count(name) for name in ("attended", "failed", "left")}
    if outcomes:
        log("clock_ran", logging.INFO, **counts)
    return counts


def attend_item(app: App, key: str, ends_by: float, outages: "Outages") -> Outcome:
    # An idle run never loads the games.
    from handlers.tables.timers import attend
    from handlers.today import reminders

    is_reminder = key.startswith(REMINDERS)
    try:
        if is_reminder:
            reminders.attend(app, key)
            return "attended"
        return "attended" if attend(app, table_id_in(key), ends_by, outages) else "left"
    except Exception as error:
        log_fault("table_failed", error, table="reminder" if is_reminder else table_id_in(key))
        if not isinstance(error, StoreDown):
            _put_off(app.repository, key)
        return "failed"


class _Run:
    """Each thread takes the next table as soon as it is free, so none waits for another's chat."""

    def __init__(self, app: App, ends_by: float, outages: "Outages") -> None:
        self._app, self._ends_by, self._outages = app, ends_by, outages
        self._lock = threading.Lock()
        self._waiting: deque[str] = deque()
        self._outcomes: dict[str, str] = {}
        self._limit = BATCH
        self._has_more = True

    def attend_all(self) -> list[str]:
        self._list_more()
        self._app.run_all([self._work] * min(TABLES_AT_ONCE, len(self._waiting)), TABLES_AT_ONCE)
        return list(self._outcomes.values())

    def _work(self) -> None:
        while key := self._next():
            self._outcomes[key] = attend_item(self._app, key, self._ends_by, self._outages)

    def _next(self) -> str | None:
        with self._lock:
            if self._app.clock.now() + CALL_SECONDS >= self._ends_by:
                return None
            while self._has_more and not self._waiting:
                self._list_more()
            return self._waiting.popleft() if self._waiting else None

    def _list_more(self) -> None:
        """The index lists again what is in hand or held, and as it lags, what has just been done."""
        due = self._app.store.due(self._app.clock.now(), self._limit)
        fresh = [key for key in due if key not in self._outcomes]
        self._waiting.extend(fresh)
        self._outcomes.update(dict.fromkeys(fresh, "left"))
        self._has_more = len(due) >= self._limit
        self._limit = BATCH + len(due) - len(fresh)


def _put_off(repository: Repository, key: str) -> None:
    """So that a broken table doesn't stay at the head of the queue. Its contents are left as they are."""
    with suppress(Conflict, StoreDown):
        if item := repository.store.get(key):
            repository.store.put(
                item._replace(version=item.version + 1, due=int(repository.clock.now()) + BROKEN_TABLE_WAITS)
            )
