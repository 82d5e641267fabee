"""The carriers' keywords. None of them is a game command."""

from dataclasses import replace

from domain.table import seating
from handlers.commands import displays
from handlers.core.request import Answer, IncomingMessage, saying
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.parsing.filler import BEFORE_A_COMMAND, without_courtesy, without_opener
from handlers.parsing.phones import without_signature
from handlers.parsing.stopping import asks_to_stop
from handlers.parsing.text import folded
from handlers.ports.app import App
from handlers.tables.people import all_tables_of, update_person
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today import reminders
from infra.records.items import Person
from infra.records.repository import Repository
from infra.twilio.meter import UNTIL_HEARD

_KEYWORDS = {
    **dict.fromkeys(("stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout"), "stop"),
    **dict.fromkeys(("start", "unstop"), "start"),
    **dict.fromkeys(("help", "info"), "help"),
    "yes": "yes",  # opts in only someone who had opted out
}


def keyword_in(body: str) -> str | None:
    """Wider than the carriers, who may not match "Stop." or "/stop": whoever writes that means it."""
    said = without_signature(body)
    if asks_to_stop(body):
        return "stop"
    if _KEYWORDS.get(folded(without_opener(without_courtesy(said), BEFORE_A_COMMAND))) == "start":
        return "start"
    return _KEYWORDS.get(folded(said).replace(" ", ""))


def keyword_answered(opt_out_type: str) -> str | None:
    """Twilio names the keyword that it has answered, which may be one of the account's own."""
    return {"STOP": "stop", "START": "start", "HELP": "help"}.get(opt_out_type.upper())


def is_cut_off(repository: Repository, incoming: IncomingMessage, person: Person) -> bool:
    """A table may have learnt of a STOP from Twilio's error alone."""
    return person.opted_out or any(
        one.record.cannot_reach(person.player) for one in all_tables_of(repository, incoming.sender, person)
    )


def opt_out(app: App, incoming: IncomingMessage, person: Person, body: str) -> Answer:
    """Twilio confirms its own keywords. Any other way of saying it gets one last text from the bot."""
    update_person(app.repository, incoming.sender, lambda one: replace(one, opted_out=True))
    reminders.turn_off(app.repository, incoming.sender)
    for one in all_tables_of(app.repository, incoming.sender, person):
        at_table(app, one.loaded, incoming._replace(place="nowhere"), _hang_up, max_wait=0)
    return (
        Answer()
        if person.opted_out or body.strip().lower() in _KEYWORDS
        else saying(formatter_for(app, incoming).say(general.OPTED_OUT))
    )


def opt_in(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    update_person(app.repository, incoming.sender, lambda one: replace(one, opted_out=False))
    welcomed = False
    for one in all_tables_of(app.repository, incoming.sender, person):
        if one.record.cannot_reach(person.player) and one.table.is_open:
            at_table(app, one.loaded, incoming, _come_back, max_wait=0)
            welcomed = True
        elif one.record.cannot_reach(person.player):
            at_table(app, one.loaded, incoming, _stay_for_rematch, max_wait=0)
    return Answer() if welcomed else saying(general.sms_welcome(formatter_for(app, incoming)))


def end_the_wait(app: App, incoming: IncomingMessage, person: Person) -> None:
    """Lets a phone be texted again after a restore, now that it has texted."""
    if not person.unheard:
        return
    for one in all_tables_of(app.repository, incoming.sender, person):
        at_table(app, one.loaded, IncomingMessage("", incoming.sender, "nowhere"), _release, max_wait=0)
    update_person(app.repository, incoming.sender, lambda one: replace(one, unheard=False))


def _release(request: TableRequest) -> None:
    contact = request.record.contacts.get(request.player)
    if contact and contact.capped_until == UNTIL_HEARD:
        request.change_contact(capped_until=0)
        seat = request.table.seat_of(request.player)
        if request.table.is_open and seat and seat.excused and seat.status == "away":
            request.act(lambda draft: seating.join(draft, seat))


def _hang_up(request: TableRequest) -> None:
    record, table, player = request.record, request.table, request.player
    if player not in record.contacts or record.contacts[player].closed:
        return
    if not table.is_attending(player):
        # They had left already. With no contact nothing is sent, and START has no seat to take back.
        record.contacts = {other: contact for other, contact in record.contacts.items() if other != player}
        return
    request.change_contact(closed=True)
    if not table.private:
        request.act(lambda draft: seating.withdraw(draft, player))


def _stay_for_rematch(request: TableRequest) -> None:
    index = request.table.index_of(request.player)
    if index is not None and request.table.seats[index].status == "away":
        request.act(lambda draft: draft.change_seat(index, status="active"))


def _come_back(request: TableRequest) -> None:
    request.reply(general.opted_in(request.fmt))
    if request.table.is_playing(request.player):
        displays.reopen(request)
    else:
        seat = request.prepare_seat()
        request.act(lambda draft: seating.join(draft, seat))
