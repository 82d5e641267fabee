"""One message's way: load the table, apply, make one conditional write, and send."""

import logging
import math
from collections.abc import Callable

from domain.refusals import Refusal
from handlers.actions.people import has_place
from handlers.actions.visit import Visit
from handlers.outbox.courier import LONGEST_WAIT, deliver
from handlers.outbox.rooms import Stored, commit, load_room, new_lease
from handlers.parsing.unclear import Unclear
from handlers.request import Answer, Request
from handlers.runtime import App
from handlers.wording.general import DEAD_BUTTON
from infra.logs import log
from infra.records.room import Room
from infra.stores.base import Conflict

Work = Callable[[Visit], object]

REMEMBERED_MESSAGES = 8  # for each sender
REMEMBERED_ONLOOKERS = 8


def at_table(
    app: App,
    table: str | Stored,
    request: Request,
    work: Work,
    blank: Callable[[], Room] | None = None,
    patience: float = LONGEST_WAIT,
    ends_by: float = math.inf,
) -> Answer:
    """Without a `blank`, a missing table stays missing. A `Stored` saves the first read."""
    lease, answer = new_lease(app, ends_by), Answer()
    stored = load_room(app, table) if isinstance(table, str) else table
    for attempt in app.archive.attempts():
        stored = load_room(app, stored.id) if attempt else stored
        room = stored.room or (blank() if blank else None)
        if room is None:
            return Answer(popup=DEAD_BUTTON)
        if has_seen(room, request):
            # A redelivery, or our own write that reported failure. Either way its letters may still be waiting.
            visit = Visit(app, stored.id, room, request._replace(place="nowhere"))
        else:
            visit = _attempt(app, stored.id, room, request, work)
            answer = visit.answer
            if request.is_tap and (answer.refused or visit.room == room):
                return answer
            _mark_seen(visit.room, request)
        try:
            stored = commit(app, stored, visit.room, lease)
        except Conflict:
            continue
        break
    log(
        "handled",
        logging.INFO if request.id else logging.DEBUG,
        table=stored.id,
        verb=request.command.verb,
        refused=answer.refused,
    )
    deliver(app, stored, lease, patience)
    return answer


def has_seen(room: Room, request: Request) -> bool:
    return request.id in room.seen.get(request.sender.player, "").split()


def _attempt(app: App, table_id: str, room: Room, request: Request, work: Work) -> Visit:
    visit = Visit(app, table_id, room, request)
    try:
        work(visit)
    except (Refusal, Unclear) as error:
        url = visit.answer.url
        visit = Visit(app, table_id, room, request)
        visit.answer.url = url
        if request.place != "nowhere":
            visit.refuse(error)
    visit.announce()
    return visit


def _mark_seen(room: Room, request: Request) -> None:
    if not request.id:
        return
    seen = dict(room.seen)
    ids = [*seen.pop(request.sender.player, "").split(), request.id]
    seen[request.sender.player] = " ".join(ids[-REMEMBERED_MESSAGES:])
    onlookers = [sender for sender in seen if not has_place(room.table, sender)]
    room.seen = {sender: ids for sender, ids in seen.items() if sender not in onlookers[:-REMEMBERED_ONLOOKERS]}
