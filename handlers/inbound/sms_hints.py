"""Rations the replies to texts that get nowhere, so that an auto-responder can't start a loop."""

from collections.abc import Callable
from dataclasses import replace

from domain.table.settings import HOUR
from handlers.actions.people import newest, update_person
from handlers.request import Answer, Request
from handlers.runtime import App
from infra.records.keys import person_key, short_id
from infra.records.shapes import Person

# Replies in an hour, counted since the last text that a table accepted.
HINTS = 3  # to noise, and to any one text that is refused
REPEATS = 6  # to any one text that only asks for something, such as MENU
ALL_KINDS = 20


def rationed(app: App, request: Request, person: Person, answer_it: Callable[[Request], Answer]) -> Answer:
    """A command is always carried out. Only its reply can be withheld."""
    now, kind = app.clock.now(), short_id(request.command)[:6]
    others = {key: at for key, at in person.hints.items() if not key.endswith(request.id)}
    recent = [key for key, at in others.items() if at > now - HOUR]
    times = REPEATS if len(recent) >= ALL_KINDS else sum(key.startswith(kind) for key in recent)
    answer = answer_it(request._replace(hushed=times >= HINTS))
    if request.command.verb == "forget" and not app.archive.find(person_key(request.sender.person), Person):
        return answer  # counting it would store the person again
    if not (answer.refused or answer.messages):
        if others and others == person.hints:
            update_person(app, request.sender, lambda one: replace(one, hints={}))
        return answer
    if times >= (HINTS if answer.refused or not request.command.verb else REPEATS):
        return Answer()
    hint = {f"{kind} {request.id}": int(now)}
    update_person(app, request.sender, lambda one: replace(one, hints=newest(one.hints | hint, ALL_KINDS)))
    return answer
