"""/today, in all its forms."""

import re

from handlers.core.own_day import has_own_zone, zone_of
from handlers.core.request import Answer, IncomingMessage, Message, Sender, saying
from handlers.messages import general, puzzle
from handlers.outbox.contexts import formatter_for
from handlers.parsing.hours import read_time
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.allow_list import require_welcome
from handlers.tables.people import load_person
from handlers.tables.request import TableRequest
from handlers.today import boards, reminders, runs
from infra.records.items import Person
from infra.records.keys import ID_LENGTH

_ON = frozenset(("remind", "reminder", "reminders", "reminding", "on"))
_OFF = frozenset(("off", "no", "stop"))
_FILLER = frozenset(("puzzle", "me", "daily", "every", "day", "more", "turn"))
_KNOWN = re.compile(rf"\b(?:{'|'.join(_ON | _OFF | _FILLER)})\b[,.:!]*", re.IGNORECASE)


def in_private(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, args = formatter_for(app, incoming), incoming.command.args
    words, rest = set(words_of(args)), _KNOWN.sub("", args).strip()
    if words & _OFF and not words_of(rest):
        reminders.turn_off(app.repository, incoming.sender)
        return saying(fmt.say(puzzle.REMINDER_OFF))
    require_welcome(app, incoming, person)
    if words == {"zone"}:
        return saying(puzzle.which_zone(fmt))
    if words <= _FILLER:
        boards.rename(app, person, incoming.sender.name)
        return runs.open_run(app, incoming, person)
    usage = Answer(messages=[Message(fmt.say(puzzle.USAGE))], refused=True)
    if words & _OFF or not words & _ON:
        return usage
    try:
        minute = read_time(rest) if words_of(rest) else None
    except ValueError:
        return usage
    first = reminders.turn_on(app.repository, incoming.sender, person, minute)
    return saying(puzzle.reminder_set(fmt, None if minute is None else first, zone_of(person), has_own_zone(person)))


def in_group(request: TableRequest) -> None:
    if set(words_of(request.args)) - _FILLER:
        request.reply(general.only_in_private(request.context(), "today"))
    else:
        boards.show(request)


def by_link(app: App, incoming: IncomingMessage, table_id: str) -> Answer:
    """From the button on a group's board, which plays that board's puzzle."""
    day = boards.join(app, incoming.sender, table_id[:ID_LENGTH])
    person = load_person(app.repository, incoming.sender)
    require_welcome(app, incoming, person)
    answer = runs.open_run(app, incoming, person, day)
    if day is None:
        answer.messages.append(Message(formatter_for(app, incoming).say(puzzle.NOT_IN_THE_GROUP)))
    return answer


def follow_profile(app: App, sender: Sender, person: Person) -> None:
    """A new name goes on their boards, and a new zone or new quiet hours move their reminder."""
    boards.rename(app, person, person.name or sender.name)
    reminders.reschedule(app.repository, sender, person)
