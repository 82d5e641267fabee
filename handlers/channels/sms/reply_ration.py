"""Rations the replies to texts that get nowhere, so that an auto-responder can't start a loop."""

from dataclasses import replace

from domain.table.settings import HOUR
from handlers.core.request import Answer, IncomingMessage, Message
from handlers.dispatch.registry import spec_for
from handlers.messages.general import LAST_REPLY
from handlers.outbox.contexts import formatter_for
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.people import newest, update_person
from infra.records.items import Person
from infra.records.keys import short_id

# Replies in an hour, counted since the last text that a table accepted.
HINTS = 3  # to noise, and to any one text that is refused
REPEATS = 6  # to any one text that only asks for something, such as MENU
ALL_KINDS = 20


class Ration:
    """What one text may still be told. A command is always carried out, and only its reply can be withheld."""

    def __init__(self, app: App, incoming: IncomingMessage, person: Person) -> None:
        self._app, self._person, self._kind = app, person, short_id(incoming.command)[:6]
        self._others = {key: at for key, at in person.dead_ends.items() if not key.endswith(incoming.id)}
        recent = [key for key, at in self._others.items() if at > app.clock.now() - HOUR]
        times = self._times = REPEATS if len(recent) >= ALL_KINDS else sum(key.startswith(self._kind) for key in recent)
        spec = spec_for(incoming.command.verb)
        # No auto-responder makes a near miss at a move, and its sender must know that it didn't count.
        hints = self._hints = ALL_KINDS if spec and spec.is_move and len(recent) < ALL_KINDS else HINTS
        self.incoming = incoming._replace(suppress_reply=times >= hints, is_last_reply=times == hints - 1)

    def applied_to(self, answer: Answer) -> Answer:
        app, incoming = self._app, self.incoming
        is_forgotten = incoming.command.verb == "forget" and words_of(incoming.command.args) == ["me"]
        if answer.is_repeat or is_forgotten:  # counting it would store the person again
            return answer
        if not (answer.refused or answer.messages):
            if self._others and self._others == self._person.dead_ends:
                update_person(app.repository, incoming.sender, lambda one: replace(one, dead_ends={}))
            return answer
        most = self._hints if answer.refused or not incoming.command.verb else REPEATS
        if self._times >= most:
            return Answer()
        if self._times == most - 1 and answer.messages:
            answer.messages.append(Message(formatter_for(app, incoming).say(LAST_REPLY)))
        hint = {f"{self._kind} {incoming.id}": int(app.clock.now())}
        update_person(
            app.repository, incoming.sender, lambda one: replace(one, dead_ends=newest(one.dead_ends | hint, ALL_KINDS))
        )
        return answer
