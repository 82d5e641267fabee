"""Drains a table's outbox while holding its lease: each chat in order, and different chats in parallel."""

import logging
from dataclasses import replace
from functools import partial

from domain.table.view import Views
from handlers.core.abilities import channel_of
from handlers.outbox.contexts import cards_of, context_for
from handlers.outbox.migration import point_to
from handlers.outbox.queue import is_current
from handlers.outbox.results import SendResults
from handlers.outbox.schedule import next_send, queue_opens_at, queues
from handlers.outbox.statistics import record_games
from handlers.outbox.storage import LoadedTable, commit, has_time, load_table, new_lease
from handlers.outbox.upkeep import tidied
from handlers.ports.app import App
from handlers.ports.channel import Batch, Channel, Report, Send
from infra.failures import GiveUp, SendElsewhere, TryLater
from infra.http import PARALLEL_CALLS
from infra.logs import log, log_fault
from infra.records.repository import Repository
from infra.records.table import JOBS, Lease, TableRecord
from infra.stores.base import StoreDown

LONGEST_WAIT = 5


def deliver(app: App, loaded: LoadedTable, lease: Lease, max_wait: float = LONGEST_WAIT) -> None:
    """The move is already stored, so whatever goes wrong here is left to the clock."""
    try:
        while (record := loaded.record) is not None:
            if record.lease == lease:
                loaded = _send_and_save(app, loaded, record, lease)
                continue
            now = app.clock.now()
            send_at = next_send(record, now)
            if send_at is None or record.lease.until > now or send_at - now > max_wait:
                return
            if not has_time(lease, send_at):
                return
            # The lease is free meanwhile, so that one slow chat holds up nobody else.
            app.clock.sleep(send_at - now)
            max_wait -= max(send_at - now, 0.5)
            loaded = _take_lease(app.repository, loaded.id, lease)
    except StoreDown:
        log("sending_left_to_clock", logging.WARNING, table=loaded.id)


def _flush(app: App, ends_by: float, table_id: str) -> None:
    """Sends what a job has left at another table."""
    deliver(app, load_table(app.repository, table_id), new_lease(app, ends_by), max_wait=0)


def _take_lease(repository: Repository, table_id: str, lease: Lease) -> LoadedTable:
    def take(attempt: int) -> LoadedTable:
        loaded = load_table(repository, table_id)
        return (
            loaded
            if loaded.record is None
            else commit(repository, loaded, tidied(loaded.record, repository.clock.now()), lease)
        )

    return repository.until_stored(take)


def _send_and_save(app: App, loaded: LoadedTable, record: TableRecord, lease: Lease) -> LoadedTable:
    reports = app.run_all(_sends(app, loaded.id, record), PARALLEL_CALLS)
    for name in {channel_of(record, report.to) for report in reports}:
        app.channels[name].after_sending(record, reports)
    for report in reports:
        if isinstance(report.failure, SendElsewhere):
            point_to(app.repository, loaded.id, report.chat, report.failure.chat)

    def save(attempt: int) -> LoadedTable:
        latest = load_table(app.repository, loaded.id) if attempt else loaded
        # Either the lease ran out and was taken over, or the last write succeeded and said otherwise.
        if latest.record is None or latest.record.lease != lease or latest.record.rounds != record.rounds:
            return latest
        draft = replace(latest.record, rounds=record.rounds + 1)
        SendResults(app, latest.id, draft, app.clock.now(), record).settle(reports)
        return commit(app.repository, latest, tidied(draft, app.clock.now()), lease)

    return app.repository.until_stored(save)


def _sends(app: App, table_id: str, record: TableRecord) -> list[Send]:
    now = app.clock.now()
    views = Views(record.table, cards_of(app, record.group, record.table), now)
    flush = partial(_flush, app, record.lease.until)
    sends: list[Send] = []
    batches: dict[Channel, list[Batch]] = {}
    for to, waiting in queues(record).items():
        entries, channel = (
            [entry for entry in waiting if is_current(record, entry, now)],
            app.channels[channel_of(record, to)],
        )
        if not entries or queue_opens_at(record, to, entries, now) != now:
            continue
        if to == JOBS:
            sends.append(partial(_guarded, to, partial(record_games, app, table_id, record, entries, flush)))
        elif channel.is_on():
            context = context_for(app, table_id, record, to, now, views)
            batches.setdefault(channel, []).append(Batch(to, context, entries))
        else:
            sends.append(partial(Report, to, failure=GiveUp("closed", "its channel is turned off"), chat=record.chat))
    for channel in [channel for channel in app.channels.values() if channel in batches]:
        ready = zip(batches[channel], channel.sends(record, batches[channel]), strict=True)
        sends += [partial(_guarded, batch.to, send) for batch, send in ready]
    return sends


def _guarded(to: str, send: Send) -> Report:
    """A fault in one chat must not lose what the others have sent."""
    try:
        return send()
    except Exception as error:
        log_fault("sender_failed", error)
        return Report(to, failure=TryLater("an unexpected fault"))
