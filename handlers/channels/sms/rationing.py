"""Rations the replies to texts that get nowhere, so that an auto-responder can't start a loop."""

from collections.abc import Callable
from dataclasses import replace

from domain.table.settings import HOUR
from handlers.commands.registry import spec_for
from handlers.messages.general import LAST_REPLY
from handlers.request import Answer, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.contexts import formatter_for
from handlers.tables.people import newest, update_person
from infra.records.items import Person
from infra.records.keys import person_key, short_id

# Replies in an hour, counted since the last text that a table accepted.
HINTS = 3  # to noise, and to any one text that is refused
REPEATS = 6  # to any one text that only asks for something, such as MENU
ALL_KINDS = 20


def rationed(
    app: App, incoming: IncomingMessage, person: Person, answer_it: Callable[[IncomingMessage], Answer]
) -> Answer:
    """A command is always carried out. Only its reply can be withheld."""
    now, kind = app.clock.now(), short_id(incoming.command)[:6]
    others = {key: at for key, at in person.dead_ends.items() if not key.endswith(incoming.id)}
    recent = [key for key, at in others.items() if at > now - HOUR]
    times = REPEATS if len(recent) >= ALL_KINDS else sum(key.startswith(kind) for key in recent)
    spec = spec_for(incoming.command.verb)
    # No auto-responder makes a near miss at a move, and its sender must know that it didn't count.
    hints = ALL_KINDS if spec and spec.is_move and len(recent) < ALL_KINDS else HINTS
    answer = answer_it(incoming._replace(suppress_reply=times >= hints, is_last_reply=times == hints - 1))
    if incoming.command.verb == "forget" and not app.repository.find(person_key(incoming.sender.person), Person):
        return answer  # counting it would store the person again
    if not (answer.refused or answer.messages):
        if others and others == person.dead_ends:
            update_person(app, incoming.sender, lambda one: replace(one, dead_ends={}))
        return answer
    most = hints if answer.refused or not incoming.command.verb else REPEATS
    if times >= most:
        return Answer()
    if times == most - 1 and answer.messages:
        answer.messages.append(Message(formatter_for(app, incoming).say(LAST_REPLY)))
    hint = {f"{kind} {incoming.id}": int(now)}
    update_person(app, incoming.sender, lambda one: replace(one, dead_ends=newest(one.dead_ends | hint, ALL_KINDS)))
    return answer
