"""Loads a table's item, and makes its one conditional write."""

import math
from dataclasses import replace
from typing import NamedTuple

from domain.table.deadlines import next_timer, with_clock_started
from domain.table.settings import HOUR
from handlers.channels.registry import is_by_phone
from handlers.outbox.keyboards import shrink_the_stale
from handlers.outbox.queue import is_current
from handlers.outbox.schedule import next_send, recent
from handlers.runtime import App
from infra.http import CALL_SECONDS
from infra.records.keys import table_key
from infra.records.table import GROUP, Alias, Lease, TableRecord

LEASE_SECONDS = 25  # the webhooks time out at 30
QUESTION_SECONDS = HOUR


class LoadedTable(NamedTuple):
    id: str
    record: TableRecord | None
    version: int
    due: int | None = None


def load_table(app: App, table_id: str) -> LoadedTable:
    record, version, due = app.repository.load(table_key(table_id))
    if isinstance(record, Alias):
        return load_table(app, record.table)
    return LoadedTable(table_id, record if isinstance(record, TableRecord) else None, version, due)


def new_lease(app: App, ends_by: float = math.inf) -> Lease:
    return Lease(app.token(32), min(int(app.clock.now()) + LEASE_SECONDS, ends_by))


def has_time(lease: Lease, now: float) -> bool:
    return now + CALL_SECONDS <= lease.until


def commit(app: App, loaded: LoadedTable, draft: TableRecord, lease: Lease) -> LoadedTable:
    """Takes or keeps the lease if there is something to send, and sets the timer. Raises `Conflict` on a lost race."""
    now = app.clock.now()
    _tidy(draft, now)
    send_at = next_send(draft, now)
    if draft.lease == lease or draft.lease.until <= now:
        wanted = send_at is not None and send_at <= now and has_time(lease, now)
        draft.lease = lease if wanted else Lease()
    timers = (next_timer(draft.table), None if send_at is None else max(send_at, draft.lease.until))
    due = min((math.ceil(timer) if timer > now else int(timer) for timer in timers if timer is not None), default=None)
    if draft == loaded.record and due == loaded.due:
        return loaded
    app.repository.save(table_key(loaded.id), draft, loaded.version, due)
    return LoadedTable(loaded.id, draft, loaded.version + 1, due)


def _tidy(record: TableRecord, now: float) -> None:
    shrink_the_stale(record, now)
    record.pending = {player: one for player, one in record.pending.items() if now - one.asked < QUESTION_SECONDS}
    record.outbox = tuple(entry for entry in record.outbox if is_current(record, entry, now))
    record.sends, record.minor_sends = recent(record.sends, now), recent(record.minor_sends, now)
    record.other_sends = recent(record.other_sends, now)
    table, waiting = record.table, {entry.to for entry in record.outbox}
    needed = {seat.id for seat in table.known} | waiting
    record.contacts = {player: contact for player, contact in record.contacts.items() if player in needed}
    record.backoffs = {to: backoff for to, backoff in record.backoffs.items() if to in waiting or backoff.until > now}
    if not any(_holds_up_the_clock(record, entry.to, now) for entry in record.outbox if entry.kind == "prompt"):
        record.table = with_clock_started(table, now)
    _excuse_the_unreached(record, now)


def _excuse_the_unreached(record: TableRecord, now: float) -> None:
    """A miss doesn't count against someone who can't be told. A rematch deals fresh seats, so this is kept up here."""
    moment = record.table.moment if record.table.game else None
    unreached = {player for player, one in record.contacts.items() if one.capped_until > now or one.dropped == moment}
    if unreached:
        seats = tuple(replace(seat, excused=True) if seat.id in unreached else seat for seat in record.table.seats)
        record.table = replace(record.table, seats=seats)


def _holds_up_the_clock(record: TableRecord, to: str, now: float) -> bool:
    """A text that a cap keeps back counts as given up on. One kept for its reader's morning has time of its own."""
    if to == GROUP or not is_by_phone(record, to):
        return True
    is_own_night = record.table.quiet_until(to, now) and not record.table.settings.hours.quiet_until(now)
    return record.contacts[to].capped_until <= now and not is_own_night
