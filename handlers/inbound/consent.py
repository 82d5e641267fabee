"""The carriers' keywords. None of them is a game command."""

import re
from dataclasses import replace

from domain.table import seating
from handlers.actions import looking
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
_STOP_IN_OTHER_WORDS = re.compile(
    r"(?:please|pls)?(?:stop|unsubscribe|(?:stop|quit)(?:texting|messaging)|do(?:not|nt)(?:text|message))"
    r"(?:me)?(?:again|anymore)?(?:please|pls)?"
)


def keyword_in(body: str) -> str | None:
    """Wider than the carriers, who may not match "Stop." or "/stop": whoever writes that means it."""
    word = "".join(filter(str.isalnum, body.lower()))
    return "stop" if _STOP_IN_OTHER_WORDS.fullmatch(word) else _KEYWORDS.get(word)


def is_cut_off(app: App, request: Request, person: Person) -> bool:
    """A table may have learnt of a STOP from Twilio's error alone."""
    return person.opted_out or any(one.cannot_reach(person.player) for one in sittings(app, request.sender, person))


def opt_out(app: App, request: Request, person: Person, body: str) -> Answer:
    """Twilio confirms its own keywords. Any other way of saying it gets one last text from the bot."""
    update_person(app, request.sender, lambda one: replace(one, opted_out=True))
    for one in sittings(app, request.sender, person):
        at_table(app, one.stored, request._replace(place="nowhere"), _hang_up, patience=0)
    _settle(app, request, opted_out=True)
    return Answer() if person.opted_out or body.strip().lower() in _KEYWORDS else saying(general.OPTED_OUT)


def opt_in(app: App, request: Request, person: Person) -> Answer:
    welcomed = False
    for one in sittings(app, request.sender, person):
        if one.cannot_reach(person.player) and one.table.is_open:
            at_table(app, one.stored, request, _come_back, patience=0)
            welcomed = True
        elif one.cannot_reach(person.player):
            at_table(app, one.stored, request, _stay_for_rematch, patience=0)
    _settle(app, request, opted_out=False)
    return Answer() if welcomed else saying(general.SMS_WELCOME)


def _settle(app: App, request: Request, opted_out: bool) -> None:
    """Remembers the text, so that a late copy of STOP can't undo START."""

    def settled(person: Person) -> Person:
        routes = newest(person.routes | {request.id: NO_TABLE}, REMEMBERED_ROUTES)
        return replace(person, opted_out=opted_out, routes=routes)

    update_person(app, request.sender, settled)


def _hang_up(visit: Visit) -> None:
    room, table, player = visit.room, visit.table, visit.player
    if player not in room.contacts or room.contacts[player].closed:
        return
    if not table.is_attending(player):
        # They had left already. With no contact nothing is sent, and START has no seat to take back.
        room.contacts = {other: contact for other, contact in room.contacts.items() if other != player}
        return
    visit.change_contact(closed=True)
    if not table.private:
        visit.act(lambda turn: seating.withdraw(turn, player))


def _stay_for_rematch(visit: Visit) -> None:
    index = visit.table.index_of(visit.player)
    if index is not None and visit.table.seats[index].status == "away":
        visit.act(lambda turn: turn.change_seat(index, status="active"))


def _come_back(visit: Visit) -> None:
    visit.reply(general.opted_in())
    if is_playing(visit.table, visit.player):
        looking.reopen(visit)
    else:
        visit.act(lambda turn: seating.join(turn, visit.request.sender.seat))
