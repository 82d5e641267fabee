"""Decides what one text is: consent, an answer to a question, a command, or noise."""

import re
from dataclasses import replace

from domain.table.settings import HOUR
from handlers.actions.people import newest, update_person
from handlers.inbound import consent, private, sms_seating
from handlers.inbound.routing import NO_TABLE, answer_question, open_question
from handlers.parsing.commands import read_text
from handlers.request import Answer, Command, Request, Sender
from handlers.runtime import App
from handlers.wording import general
from handlers.wording.voice import clipped
from infra import meter
from infra.gsm import MAX_BODY, segments
from infra.logs import log_fault
from infra.records.keys import message_id, person_id, person_key, short_id
from infra.records.shapes import Person
from infra.stores.base import StoreDown

HINTS_AN_HOUR = 3
NOISE = "noise"
_ERRANDS: dict[str, private.Errand] = {"new": sms_seating.new, "join": sms_seating.join, "start": private.hint}


def reply_to(app: App, sid: str, number: str, body: str) -> str:
    """The reply that needs no table, if there is one and the caps allow it. A table's replies go by its outbox."""
    try:
        reply = clipped("\n".join(message.text for message in _on_text(app, sid, number, body).messages), MAX_BODY)
    except StoreDown:
        raise
    except Exception as error:
        log_fault("text_failed", error)
        reply = general.BROKEN_BY_TEXT
    if not reply:
        return ""
    assert app.config.twilio is not None
    person = person_id(number=number)
    grant = meter.reserve(app.archive, app.config.twilio, {person: segments(reply)}, app.clock.now())[person]
    return {"send": reply, "notice": general.CAP_NOTICE, "capped": ""}[grant]


def _on_text(app: App, sid: str, number: str, body: str) -> Answer:
    keyword, now = consent.keyword_in(body), app.clock.now()
    # Consent is never dropped, however fast it comes.
    if keyword != "stop" and app.flood.check(person_id(number=number), now) != "pass":
        return Answer()
    person = _person(app, number)
    sender = Sender(person.player, person.name or general.NAMELESS, number=number)
    request = Request(message_id("sms", sid), sender, "sms", typed_at=now)
    if person.routes.get(request.id) == NO_TABLE:
        return Answer()
    if keyword == "stop":
        return consent.opt_out(app, request, person)
    if keyword == "start" or (keyword == "yes" and person.opted_out):
        return consent.opt_in(app, request, person)
    if person.opted_out:
        return Answer()
    question, choice = open_question(app, person), re.fullmatch(r"\W*([1-9][0-9]?)\W*", body)
    if question and choice and int(choice[1]) <= len(question.tables):
        return answer_question(app, request, question, question.tables[int(choice[1]) - 1])
    command = None if keyword else read_text(body).command
    return _carry_out(app, request._replace(command=command or Command("")), person, keyword == "help")


def _person(app: App, number: str) -> Person:
    """The player id is random, so that nothing at a table can be traced to the number once it is forgotten."""
    fresh = Person(short_id(app.token()))
    return app.archive.update(
        person_key(person_id(number=number)), Person(""), lambda one: one if one.player else fresh
    )


def _carry_out(app: App, request: Request, person: Person, wants_help: bool) -> Answer:
    """Noise, and any one text that keeps being refused, gets only a few replies an hour, so that no loop can start."""
    now, is_noise = app.clock.now(), request.command.verb in ("", "start")
    kind = NOISE if is_noise else short_id(request.command)[:6]
    recent = {key: at for key, at in person.hints.items() if at > now - HOUR and not key.endswith(request.id)}
    hushed = sum(key.startswith(kind) for key in recent) >= HINTS_AN_HOUR
    if is_noise and hushed:
        return Answer()
    if wants_help:
        answer = private.saying(general.carrier_help())
    else:
        answer = private.serve(app, request._replace(hushed=hushed), person, _ERRANDS)
    if hushed and answer.refused:
        return Answer()
    if is_noise or answer.refused:
        hints = {f"{kind} {request.id}": int(now)}
        update_person(app, request.sender, lambda one: replace(one, hints=newest(one.hints | hints, 4 * HINTS_AN_HOUR)))
    return answer
