"""One message's way: load the table, apply, make one conditional write, and send."""

import logging
import math
from collections.abc import Callable

from domain.refusals import Refusal
from handlers.messages.general import DEAD_BUTTON
from handlers.outbox.delivery import LONGEST_WAIT, deliver
from handlers.parsing.errors import InputError
from handlers.request import Answer, IncomingMessage
from handlers.runtime import App
from handlers.tables.people import has_place
from handlers.tables.request import TableRequest
from handlers.tables.storage import LoadedTable, commit, load_table, new_lease
from infra.logs import log
from infra.records.table import TableRecord
from infra.stores.base import Conflict

TableCommand = Callable[[TableRequest], object]

REMEMBERED_MESSAGES = 8  # for each sender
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
    """Without a `blank`, a missing table stays missing. A `Stored` saves the first read."""
    lease, answer = new_lease(app, ends_by), Answer()
    loaded = load_table(app, table) if isinstance(table, str) else table
    for attempt in app.repository.attempts():
        loaded = load_table(app, loaded.id) if attempt else loaded
        record = loaded.record or (blank() if blank else None)
        if record is None:
            return Answer(popup=DEAD_BUTTON)
        if has_seen(record, incoming):
            # A redelivery, or our own write that reported failure. Either way its letters may still be waiting.
            request = TableRequest(app, loaded.id, record, incoming._replace(place="nowhere"))
        else:
            request = _attempt(app, loaded.id, record, incoming, work)
            answer = request.answer
            if incoming.is_tap and (answer.refused or request.record == record):
                return answer
            _mark_seen(request.record, incoming)
        try:
            loaded = commit(app, loaded, request.record, lease)
        except Conflict:
            continue
        break
    log(
        "handled",
        logging.INFO if incoming.id else logging.DEBUG,
        table=loaded.id,
        verb=incoming.command.verb,
        refused=answer.refused,
    )
    deliver(app, loaded, lease, max_wait)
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
        url = request.answer.url
        request = TableRequest(app, table_id, record, incoming)
        request.answer.url = url
        if incoming.place != "nowhere":
            request.refuse(error)
    request.announce()
    return request


def _mark_seen(record: TableRecord, incoming: IncomingMessage) -> None:
    if not incoming.id:
        return
    seen = dict(record.seen)
    ids = [*seen.pop(incoming.sender.player, "").split(), incoming.id]
    seen[incoming.sender.player] = " ".join(ids[-REMEMBERED_MESSAGES:])
    onlookers = [sender for sender in seen if not has_place(record.table, sender)]
    record.seen = {sender: ids for sender, ids in seen.items() if sender not in onlookers[:-REMEMBERED_ONLOOKERS]}
