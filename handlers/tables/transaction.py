"""One message's way: load the table, apply, make one conditional write, and send."""

import logging
import math
from collections.abc import Callable

from domain.refusals import Refusal
from handlers.core.errors import InputError
from handlers.core.request import Answer, IncomingMessage
from handlers.messages.general import DEAD_BUTTON
from handlers.outbox import keyboards
from handlers.outbox.contexts import popup_formatter
from handlers.outbox.delivery import LONGEST_WAIT, deliver
from handlers.outbox.storage import LoadedTable, commit, load_table, new_lease
from handlers.outbox.upkeep import tidied
from handlers.ports.app import App
from handlers.tables.request import TableCommand, TableRequest
from infra.logs import log
from infra.records.repository import MOST_ATTEMPTS
from infra.records.table import TableRecord
from infra.stores.base import Conflict, StoreDown

# For each sender. A move from an earlier step gives itself away, and anything else has a receipt.
IDS_KEPT_PAST_THEIR_STEP = 8
IDS_KEPT_IN_A_STEP = 200
REMEMBERED_ONLOOKERS = 8


def at_table(
    app: App,
    table: str | LoadedTable,
    incoming: IncomingMessage,
    work: TableCommand,
    blank: Callable[[], TableRecord] | None = None,
    max_wait: float = LONGEST_WAIT,
    ends_by: float = math.inf,
) -> Answer:
    """Without a `blank`, a missing table stays missing. A `LoadedTable` saves the first read."""
    lease, answer = new_lease(app, ends_by), Answer()
    loaded = load_table(app.repository, table) if isinstance(table, str) else table
    for attempt in range(MOST_ATTEMPTS):
        app.repository.pause_before(attempt)
        loaded = load_table(app.repository, loaded.id) if attempt else loaded
        record = loaded.record or (blank() if blank else None)
        if record is None:
            return Answer(popup=popup_formatter(incoming).say(DEAD_BUTTON))
        if has_seen(record, incoming):
            # A redelivery, or our own write that reported failure. Either way its messages may still be waiting.
            request = TableRequest(app, loaded.id, record, incoming._replace(place="nowhere"))
        else:
            request = _attempt(app, loaded.id, record, incoming, work)
            answer = request.answer
            if incoming.is_tap and (answer.refused or request.record == record):
                break
            _mark_seen(request.record, incoming, new_step=request.table.moment != record.table.moment)
        try:
            stored = commit(app.repository, loaded, tidied(request.record, app.clock.now()), lease)
        except Conflict:
            continue
        level = logging.INFO if incoming.id else logging.DEBUG
        log("handled", level, table=stored.id, verb=incoming.command.verb, refused=answer.refused)
        deliver(app, stored, lease, max_wait)
        break
    else:
        raise StoreDown("too many writers at once")
    if answer.then:
        answer.then()
    return answer


def has_seen(record: TableRecord, incoming: IncomingMessage) -> bool:
    return incoming.id in record.seen.get(incoming.sender.player, "").split()


def _attempt(
    app: App, table_id: str, record: TableRecord, incoming: IncomingMessage, work: TableCommand
) -> TableRequest:
    request = TableRequest(app, table_id, record, incoming)
    try:
        work(request)
    except (Refusal, InputError) as error:
        url, in_place = request.answer.url, request.answer.in_place
        request = TableRequest(app, table_id, record, incoming)
        request.answer.url, request.answer.in_place = url, in_place
        if incoming.place != "nowhere":
            request.refuse(error)
    request.announce()
    if incoming.place == "private" and record.cannot_reach(request.player):
        keyboards.resend_a_lost_prompt(request.record, request.now, request.player)
    return request


def _mark_seen(record: TableRecord, incoming: IncomingMessage, new_step: bool) -> None:
    seen = dict(record.seen)
    if incoming.id:
        seen[incoming.sender.player] = f"{seen.pop(incoming.sender.player, '')} {incoming.id}"
    onlookers = [sender for sender in seen if not record.table.knows(sender)][:-REMEMBERED_ONLOOKERS]
    kept = IDS_KEPT_PAST_THEIR_STEP if new_step or not record.table.is_moving else IDS_KEPT_IN_A_STEP
    record.seen = {sender: " ".join(ids.split()[-kept:]) for sender, ids in seen.items() if sender not in onlookers}
