"""What the clock does at one table."""

from domain.table.deadlines import tick
from handlers.request import HOUSEKEEPING
from handlers.runtime import App
from handlers.tables.storage import load_table
from handlers.tables.transaction import at_table
from infra.records.keys import table_key


def attend(app: App, table_id: str, ends_by: float) -> None:
    loaded = load_table(app, table_id)
    if loaded.record is not None:
        at_table(app, loaded, HOUSEKEEPING, lambda request: request.act(tick), max_wait=0, ends_by=ends_by)
    elif loaded.due is not None:
        app.store.delete(table_key(table_id))  # expired, and only waiting for the store to notice
