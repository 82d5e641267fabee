"""The carriers' keywords. None of them is a game command."""

from dataclasses import replace

from domain.table import seating
from handlers.actions.people import newest, sittings, update_person
from handlers.actions.transaction import at_table
from handlers.actions.visit import Visit
from handlers.inbound.private import saying
from handlers.inbound.routing import NO_TABLE, REMEMBERED_ROUTES, is_playing
from handlers.request import Answer, Request
from handlers.runtime import App
from handlers.wording import general
from infra.records.shapes import Person

_KEYWORDS = {
    **dict.fromkeys(("stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout"), "stop"),
    **dict.fromkeys(("start", "unstop"), "start"),
    **dict.fromkeys(("help", "info"), "help"),
    "yes": "yes",  # opts in only someone who had opted out
}


def keyword_in(body: str) -> str | None:
    """Wider than the carriers, who may not match "Stop." or "/stop": whoever writes that means it."""
    return _KEYWORDS.get("".join(filter(str.isalnum, body.lower())))


def opt_out(app: App, request: Request, person: Person) -> Answer:
    update_person(app, request.sender, lambda one: replace(one, opted_out=True))
    for one in sittings(app, request.sender, person):
        at_table(app, one.stored, request._replace(place="nowhere"), _hang_up, patience=0)
    _settle(app, request, opted_out=True)
    return Answer()


def opt_in(app: App, request: Request, person: Person) -> Answer:
    welcomed = False
    for one in sittings(app, request.sender, person):
        contact = one.room.contacts.get(person.player)
        if contact and contact.closed and one.table.is_open:
            at_table(app, one.stored, request, _come_back, patience=0)
            welcomed = True
    _settle(app, request, opted_out=False)
    return Answer() if welcomed else saying(general.opted_in())


def _settle(app: App, request: Request, opted_out: bool) -> None:
    """Remembers the text, so that a late copy of STOP can't undo START."""

    def settled(person: Person) -> Person:
        routes = newest(person.routes | {request.id: NO_TABLE}, REMEMBERED_ROUTES)
        return replace(person, opted_out=opted_out, routes=routes)

    update_person(app, request.sender, settled)


def _hang_up(visit: Visit) -> None:
    visit.change_contact(closed=True)
    if is_playing(visit.table, visit.player) and not visit.table.private:
        visit.act(lambda turn: seating.leave(turn, visit.player))


def _come_back(visit: Visit) -> None:
    visit.reply(general.opted_in())
    if not is_playing(visit.table, visit.player):
        visit.act(lambda turn: seating.join(turn, visit.request.sender.seat))
