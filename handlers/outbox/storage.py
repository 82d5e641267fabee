"""Loads a table's item, and makes its one conditional write."""

import math
from typing import NamedTuple

from domain.table.timing import next_timer
from handlers.outbox.schedule import next_send
from handlers.ports.app import App
from infra.http import CALL_SECONDS
from infra.records.keys import table_key
from infra.records.repository import Repository
from infra.records.table import Alias, Lease, TableRecord

LEASE_SECONDS = 25  # the webhooks time out at 30


class LoadedTable(NamedTuple):
    id: str
    record: TableRecord | None
    version: int
    due: int | None = None


def load_table(repository: Repository, table_id: str) -> LoadedTable:
    record, version, due = repository.load(table_key(table_id))
    if isinstance(record, Alias):
        return load_table(repository, record.table)
    return LoadedTable(table_id, record if isinstance(record, TableRecord) else None, version, due)


def new_lease(app: App, ends_by: float = math.inf) -> Lease:
    return Lease(app.token(32), min(int(app.clock.now()) + LEASE_SECONDS, ends_by))


def has_time(lease: Lease, now: float) -> bool:
    return now + CALL_SECONDS <= lease.until


def commit(repository: Repository, loaded: LoadedTable, draft: TableRecord, lease: Lease) -> LoadedTable:
    """Takes or keeps the lease if there is something to send, and sets the timer. Raises `Conflict` on a lost race."""
    now = repository.clock.now()
    send_at = next_send(draft, now)
    if draft.lease == lease or draft.lease.until <= now:
        wanted = send_at is not None and send_at <= now and has_time(lease, now)
        draft.lease = lease if wanted else Lease()
    timers = (next_timer(draft.table), None if send_at is None else max(send_at, draft.lease.until))
    due = min((math.ceil(timer) if timer > now else int(timer) for timer in timers if timer is not None), default=None)
    if draft == loaded.record and due == loaded.due:
        return loaded
    repository.save(table_key(loaded.id), draft, loaded.version, due)
    return LoadedTable(loaded.id, draft, loaded.version + 1, due)
