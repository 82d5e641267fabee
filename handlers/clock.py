"""Lambda entry point: every minute, deadlines, reminders and whatever is still unsent."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from handlers.runtime import App, deployed_app
from infra.http import CALL_SECONDS
from infra.logs import log, log_fault
from infra.records.keys import HEARTBEAT, table_id_in
from infra.records.uptime import Heartbeat
from infra.stores.base import Conflict, StoreDown

RUN_SECONDS = 27
MARGIN_SECONDS = 3
BATCH = 200
TABLES_AT_ONCE = 8
BROKEN_TABLE_WAITS = 300
HEARTBEAT_EVERY = 55


def handle(event: Any = None, context: Any = None) -> dict[str, int]:
    remaining = getattr(context, "get_remaining_time_in_millis", None)
    return process(deployed_app(), remaining() / 1000 - MARGIN_SECONDS if remaining else RUN_SECONDS)


def process(app: App, seconds: float = RUN_SECONDS) -> dict[str, int]:
    """What is left when the time is up stays due, for the next run."""
    ends_by = app.clock.now() + seconds
    outcomes: dict[str, bool | None] = {}
    while app.clock.now() + CALL_SECONDS < ends_by:
        # The index lags, so it may list again what has just been done.
        due = app.store.due(app.clock.now(), BATCH)
        fresh = [key for key in due if key not in outcomes]
        attended = app.run_all([partial(_attend, app, key, ends_by) for key in fresh], TABLES_AT_ONCE)
        outcomes.update(zip(fresh, attended, strict=True))
        if not fresh or len(due) < BATCH:
            break
    _beat(app)
    results = list(outcomes.values())
    counts = {"attended": results.count(True), "failed": results.count(False), "left": results.count(None)}
    if outcomes:
        log("clock_ran", logging.INFO, **counts)
    return counts


def _attend(app: App, key: str, ends_by: float) -> bool | None:
    if app.clock.now() + CALL_SECONDS >= ends_by:
        return None
    # An idle run never loads the games.
    from handlers.tables.timers import attend

    try:
        attend(app, table_id_in(key), ends_by)
    except Exception as error:
        log_fault("table_failed", error, table=table_id_in(key))
        if not isinstance(error, StoreDown):
            _put_off(app, key)
        return False
    return True


def _put_off(app: App, key: str) -> None:
    """So that a broken table doesn't stay at the head of the queue. Its contents are left as they are."""
    with suppress(Conflict, StoreDown):
        if item := app.store.get(key):
            app.store.put(item._replace(version=item.version + 1, due=int(app.clock.now()) + BROKEN_TABLE_WAITS))


def _beat(app: App) -> None:
    """For `doctor`. `serve` runs the clock far more often than this needs writing."""
    now = int(app.clock.now())
    app.repository.update(
        HEARTBEAT, Heartbeat(0), lambda last: Heartbeat(now) if abs(now - last.at) >= HEARTBEAT_EVERY else last
    )
