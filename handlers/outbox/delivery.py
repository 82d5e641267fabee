"""Drains a table's outbox while holding its lease: each chat in order, and different chats in parallel."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from handlers.channels.sms.sender import metered_sends, refund_unsent
from handlers.channels.telegram.sender import TelegramSender
from handlers.outbox.migration import point_to
from handlers.outbox.outgoing import OutgoingMessage, outgoing_messages
from handlers.outbox.queue import is_current
from handlers.outbox.recording import record_games
from handlers.outbox.report import Report
from handlers.outbox.results import SendResults
from handlers.outbox.schedule import next_send, queue_opens_at, queues
from handlers.runtime import App
from handlers.tables.contexts import cards_of, context_for, is_texting
from handlers.tables.storage import LoadedTable, commit, has_time, load_table
from infra.failures import GiveUp, SendElsewhere, TryLater
from infra.http import PARALLEL_CALLS
from infra.logs import log, log_fault
from infra.records.table import JOBS, Lease, OutboxEntry, TableRecord
from infra.stores.base import Conflict, StoreDown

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
            loaded = _take_lease(app, loaded.id, lease)
    except StoreDown:
        log("sending_left_to_clock", logging.WARNING, table=loaded.id)


def _take_lease(app: App, table_id: str, lease: Lease) -> LoadedTable:
    for _ in app.repository.attempts():
        loaded = load_table(app, table_id)
        try:
            return loaded if loaded.record is None else commit(app, loaded, replace(loaded.record), lease)
        except Conflict:
            continue
    raise AssertionError("attempts() ends by raising")


def _send_and_save(app: App, loaded: LoadedTable, record: TableRecord, lease: Lease) -> LoadedTable:
    reports = app.run_all(_sends(app, loaded.id, record), PARALLEL_CALLS)
    refund_unsent(app, record, reports)
    for report in reports:
        if isinstance(report.failure, SendElsewhere):
            point_to(app, loaded.id, report.chat, report.failure.chat)
    tried: TableRecord | None = None
    for attempt in app.repository.attempts():
        loaded = load_table(app, loaded.id) if attempt else loaded
        # Either the lease ran out and was taken over, or the last write succeeded and said otherwise.
        if loaded.record is None or loaded.record.lease != lease or (tried and loaded.record.rounds == tried.rounds):
            return loaded
        draft = replace(loaded.record, rounds=loaded.record.rounds + 1)
        SendResults(app, loaded.id, draft, app.clock.now(), record.entries).settle(reports)
        try:
            return commit(app, loaded, draft, lease)
        except Conflict:
            tried = draft
    raise AssertionError("attempts() ends by raising")


def _sends(app: App, table_id: str, record: TableRecord) -> list[Callable[[], Report]]:
    now, cards = app.clock.now(), cards_of(app, record.group, record.table)
    sends: list[Callable[[], Report]] = []
    texts: dict[str, OutgoingMessage] = {}
    for to, waiting in queues(record).items():
        entries = [entry for entry in waiting if is_current(record, entry, now)]
        if not entries or queue_opens_at(record, to, entries, now) != now:
            continue
        if to == JOBS:
            sends.append(partial(_guarded, to, entries, partial(record_games, app, table_id, record, entries)))
        elif (app.config.twilio if is_texting(record, to) else app.config.telegram) is None:
            sends.append(partial(Report, to, failure=GiveUp("closed", "its channel is turned off"), chat=record.chat))
        elif is_texting(record, to):
            texts[to] = outgoing_messages(record, context_for(app, table_id, record, to, now, cards), entries)[0]
        else:
            queue = TelegramSender(app, record, context_for(app, table_id, record, to, now, cards), to, entries)
            sends.append(partial(_guarded, to, entries, queue.send))
    return sends + metered_sends(app, record, texts)


def _guarded(to: str, entries: Sequence[OutboxEntry], send: Callable[[], Report]) -> Report:
    """A fault in one lane must not lose what the others have sent."""
    try:
        return send()
    except Exception as error:
        log_fault("lane_failed", error, entries=len(entries))
        return Report(to, failure=TryLater("an unexpected fault"))
