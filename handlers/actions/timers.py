"""What the clock does at one table."""

from domain.table.deadlines import tick
from handlers.actions.transaction import at_table
from handlers.outbox.rooms import load_room
from handlers.request import HOUSEKEEPING
from handlers.runtime import App
from infra.records.keys import table_key


def attend(app: App, table_id: str, ends_by: float) -> None:
    stored = load_room(app, table_id)
    if stored.room is not None:
        at_table(app, stored, HOUSEKEEPING, lambda visit: visit.act(tick), patience=0, ends_by=ends_by)
    elif stored.due is not None:
        app.store.delete(table_key(table_id))  # expired, and only waiting for the store to notice
