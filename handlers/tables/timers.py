"""What the clock does at one table."""

from collections.abc import Callable, Sequence

from domain.table.deadlines import tick
from domain.table.outages import Outage, give_back, passed_limit
from handlers.core.request import HOUSEKEEPING
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.records.keys import table_key
from infra.records.table import TableRecord

# Asked before a limit that has passed is acted on. None says that a move sent before it may still be on its way.
Outages = Callable[[TableRecord, float], Sequence[Outage] | None]


def attend(app: App, table_id: str, ends_by: float, outages: Outages) -> bool:
    """False if a deadline had to wait. What is unsent goes out either way."""
    held = False

    def keep_time(request: TableRequest) -> None:
        nonlocal held
        limit = passed_limit(request.table, request.now)
        lost = () if limit is None else outages(request.record, limit)
        held = lost is None
        if lost:
            request.act(lambda draft: give_back(draft, lost))
        if not held:
            request.act(tick)

    loaded = load_table(app.repository, table_id)
    if loaded.record is not None:
        at_table(app, loaded, HOUSEKEEPING, keep_time, max_wait=0, ends_by=ends_by)
    elif loaded.due is not None:
        app.store.delete(table_key(table_id))  # expired, and only waiting for the store to notice
    return not held
