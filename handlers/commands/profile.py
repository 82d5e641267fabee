"""/me: a person's own name, hours and language, which hold at all their tables."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.table.hours import Hours
from handlers.commands import options
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage, Message
from handlers.messages import choices
from handlers.messages import profile as words
from handlers.outbox import contacts
from handlers.outbox.contexts import formatter_for
from handlers.parsing.names import name_in, visible_name
from handlers.ports.app import App
from handlers.tables.people import RESTING_TABLES_READ, load_person, tables_of, update_person, with_profile
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today.command import follow_profile
from infra.records.items import Person

_PAGES = {"hours": "hours", "quiet": "hours", "zone": "hours", "language": "language"}


def in_group(request: TableRequest) -> None:
    """With no buttons, which anyone could tap."""
    app, incoming = request.app, request.incoming
    if request.sender.masked:
        raise InputError(InputProblem.MASKED)
    person, reply = _changed(app, incoming, load_person(app.repository, request.sender))
    request.reply(Message(reply.text))
    if _is_a_choice(incoming):
        _adopt(person, request)  # in the write that makes a redelivery be ignored
        request.answer.then = partial(_tell_the_tables, app, incoming, person)


def in_private(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    changed, reply = _changed(app, incoming, person)
    if _is_a_choice(incoming):
        _tell_the_tables(app, incoming, changed)
    return Answer(in_place=reply) if incoming.is_tap else Answer(messages=[reply])


def settings_with_no_table(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """With no shared table to be about, a zone, quiet hours or a language can only be the person's own."""
    if incoming.is_tap or options.read_setting(incoming.command.args)[0] not in _PAGES:
        return None
    tables = tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ)
    return in_private(app, incoming, person) if all(one.table.private for one in tables) else None


def _is_a_choice(incoming: IncomingMessage) -> bool:
    """Even one that changes nothing: its first try may have died before the tables were told."""
    return bool(options.read_setting(incoming.command.args)[1])


def _changed(app: App, incoming: IncomingMessage, person: Person) -> tuple[Person, Message]:
    (subject, rest), hours = options.read_setting(incoming.command.args), person.hours or Hours()
    change: Callable[[Person], Person] | None = None
    if subject == "quiet":
        typed = options.read_quiet_hours(rest)
        if typed.choices:
            return person, choices.which_hours(formatter_for(app, incoming), words.button, "me", typed.choices)
        change = partial(replace, hours=replace(hours, quiet=typed.span))
    elif subject == "zone" and rest:
        change = partial(replace, hours=replace(hours, zone=options.read_zone(rest)))
    elif subject == "language" and rest:
        change = partial(replace, language=options.read_language(rest))
    elif subject == "name":
        change = partial(replace, name=_name_in(incoming, rest))
    elif subject not in ("", "main", *_PAGES):
        raise InputError(InputProblem.UNKNOWN_PREFERENCE)
    person = update_person(app.repository, incoming.sender, change) if change else person
    incoming = with_profile(incoming, person)
    fmt, page = formatter_for(app, incoming), _PAGES.get(subject, "main") if incoming.is_tap or not rest else "main"
    has_buttons = fmt.buttons and incoming.place == "private"
    return person, words.panel(fmt, person, incoming.sender.name, app.clock.now(), page, has_buttons)


def _name_in(incoming: IncomingMessage, typed: str) -> str:
    if sum(map(str.isdigit, typed)) >= 6:
        raise InputError(InputProblem.NUMBER_AS_NAME)
    if name := name_in(f"my name is {typed}") if incoming.sender.by_phone and typed else visible_name(typed):
        return name
    raise InputError(InputProblem.BAD_NAME)


def _tell_the_tables(app: App, incoming: IncomingMessage, person: Person) -> None:
    """Those that have long been resting hear of it when their next game opens."""
    follow_profile(app, incoming.sender, person)
    for one in tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ):
        at_table(app, one.loaded, IncomingMessage("", incoming.sender, "nowhere"), partial(_adopt, person), max_wait=0)


def _adopt(person: Person, request: TableRequest) -> None:
    if request.player in request.record.contacts:
        contacts.adopt(request.record, request.player, person, request.by_phone)
