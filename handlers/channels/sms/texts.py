"""Decides what one text is: consent, an answer to a question, a command, or noise."""

from dataclasses import replace
from typing import NamedTuple

from domain.table import talk
from handlers.channels.sms import arrivals as sms_seating
from handlers.channels.sms import consent
from handlers.channels.sms.formatter import SmsFormatter
from handlers.channels.sms.reply_ration import Ration
from handlers.channels.sms.sender import as_sent
from handlers.commands import erasure, private
from handlers.commands.spec import PrivateCommand
from handlers.core.errors import InputError
from handlers.core.request import Answer, Command, IncomingMessage, Sender, saying
from handlers.dispatch.admission import flood_reply
from handlers.dispatch.answers import understood
from handlers.dispatch.reader import FREE_TEXT, read_sms
from handlers.dispatch.router import dispatch
from handlers.messages import general
from handlers.messages.refusals import refusal
from handlers.outbox.contexts import formatter_for
from handlers.parsing.phones import beside_a_quotation, is_a_reaction, without_signature
from handlers.parsing.stopping import could_be_a_guess, only_mentions_stopping
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.allow_list import is_stranger
from handlers.tables.people import holding_a_seat, load_person, tables_of, update_person, with_profile
from handlers.tables.receipts import once
from handlers.wording.formatter import NAMELESS
from infra.languages import language
from infra.logs import log_fault
from infra.records.address import phone_address
from infra.records.items import Person
from infra.records.keys import message_id, person_key, short_id
from infra.records.repository import Repository
from infra.stores.base import StoreDown
from infra.twilio import meter
from infra.twilio.gsm import is_toll_free, segments

_LOOKUPS = ("rules", "help", "abroad", "stats", "fears")


class _Reply(NamedTuple):
    answer: Answer
    ration: meter.Ration | None = None  # for a reply that play doesn't need


def reply_to(app: App, sid: str, number: str, body: str, opt_out_type: str = "") -> str:
    """The reply that needs no table, if there is one and the caps allow it. A table's replies go by its outbox."""
    answered, key, caps = consent.keyword_answered(opt_out_type), phone_address(number).person, app.config.twilio
    assert caps is not None
    try:
        answer, ration = _on_text(app, sid, number, answered or body)
        reply = "" if answered else as_sent("\n".join(message.text for message in answer.messages))
    except StoreDown:
        raise
    except Exception as error:
        log_fault("text_failed", error)
        reply, ration = as_sent(SmsFormatter().say(general.BROKEN)), meter.STRANGERS  # as it may be from one
    wanted, now = {key: segments(reply, caps.number)}, app.clock.now()
    if not reply or (ration and not meter.within_ration(app.repository, caps, ration, wanted, now)):
        return ""
    grant = meter.reserve(app.repository, caps, wanted, now)[key]
    if grant == "notice":
        person = app.repository.find(person_key(key), Person) or Person("")
        return as_sent(SmsFormatter(language(person.language or person.spoken)).say(general.CAP_NOTICE))
    return reply if grant == "send" else ""


def _on_text(app: App, sid: str, number: str, body: str) -> _Reply:
    typed, around = read_sms(body), beside_a_quotation(body)
    is_reaction = around is not None and (is_a_reaction(around) or not typed.command)
    is_passed_on = typed.command and typed.command.verb in FREE_TEXT
    # What a reaction quotes is the bot's own text, which may well mention STOP.
    keyword = None if is_passed_on else consent.keyword_in((around or "") if is_reaction else body)
    incoming = IncomingMessage(message_id("sms", sid), Sender("", NAMELESS, phone_address(number)), "private")
    # Consent is never dropped, however fast it comes.
    if keyword != "stop" and (is_reaction or flood_reply(app, incoming)):
        return _Reply(Answer())
    person = load_person(app.repository, incoming.sender)
    if is_stranger(app, incoming.sender, person):
        command = typed.command or sms_seating.bare_code(person, without_signature(body))
        if answer := _for_a_stranger(app, incoming._replace(command=command or Command("")), person, keyword):
            return _Reply(answer, meter.STRANGERS)
    person = person if person.player else _with_an_id(app, incoming.sender)
    incoming = with_profile(incoming._replace(sender=incoming.sender._replace(player=person.player)), person)
    if keyword == "stop" and only_mentions_stopping(body) and _is_invited_to_explain(app.repository, incoming, person):
        keyword = None if typed.command and typed.command.verb == "why" else "line"
    if keyword == "stop" and not (could_be_a_guess(body) and _is_asked(app.repository, incoming, person)):
        return _Reply(once(app.repository, incoming, lambda: consent.opt_out(app, incoming, person, body)))
    if _opts_in(app, keyword) and consent.is_cut_off(app.repository, incoming, person):
        consent.end_the_wait(app, incoming, person)
        return _Reply(once(app.repository, incoming, lambda: consent.opt_in(app, incoming, person)))
    command = Command("keyword", keyword) if keyword and keyword != "yes" else typed.command
    if person.opted_out:
        if _asks_to_be_forgotten(command):
            erasure.forget(app, incoming.sender, person)
        return _Reply(Answer())
    command = command or sms_seating.bare_code(person, without_signature(body)) or Command("", typed.nearest)
    incoming = understood(
        app, incoming._replace(command=command, text="" if command.verb == "keyword" else body), person
    )
    ration = Ration(app, incoming, person)
    answer = ration.applied_to(dispatch(app, ration.incoming, person, _COMMANDS))
    if not _asks_to_be_forgotten(command):
        consent.end_the_wait(app, incoming, person)  # any sooner, and a move would meet a card sent a moment before
    return _Reply(answer, meter.LOOKUPS if incoming.command.verb in _LOOKUPS else None)


def _for_a_stranger(app: App, incoming: IncomingMessage, person: Person, keyword: str | None) -> Answer | None:
    """Notes consent, and answers only a wrong code. None for a right one, whose sender is a stranger no more."""
    if keyword == "stop" or _opts_in(app, keyword):
        update_person(app.repository, incoming.sender, lambda one: replace(one, opted_out=keyword == "stop"))
    elif _asks_to_be_forgotten(incoming.command):
        erasure.forget(app, incoming.sender._replace(player=person.player), person)
    elif sms_seating.offers_a_code(incoming.command) and not person.opted_out:
        try:
            sms_seating.invited(app.repository, incoming)
        except InputError as error:
            return saying(refusal(formatter_for(app, incoming), error))
        return None
    return Answer()


def _opts_in(app: App, keyword: str | None) -> bool:
    takes_yes = app.config.twilio is not None and not is_toll_free(app.config.twilio.number)
    return keyword == "start" or (keyword == "yes" and takes_yes)


def _asks_to_be_forgotten(command: Command | None) -> bool:
    return command is not None and command.verb == "forget" and words_of(command.args) == ["me"]


def _with_an_id(app: App, sender: Sender) -> Person:
    """Gives a phone its player id, which is random, so that nothing at a table leads to a forgotten number."""
    fresh = short_id(app.token())
    return update_person(app.repository, sender, lambda one: replace(one, player=one.player or fresh))


def _is_asked(repository: Repository, incoming: IncomingMessage, person: Person) -> bool:
    tables = (one.table for one in tables_of(repository, incoming.sender, person))
    return any(one.index_of(person.player) in one.awaited() for one in tables)


def _is_invited_to_explain(repository: Repository, incoming: IncomingMessage, person: Person) -> bool:
    tables = (one.table for one in tables_of(repository, incoming.sender, person))
    return any(talk.is_invited_to_explain(one, person.player) for one in tables)


def _noise(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    is_at_a_table = any(one.table.is_open for one in tables_of(app.repository, incoming.sender, person))
    if is_at_a_table or holding_a_seat(app.repository, incoming.sender, person):
        return private.hint(app, incoming, person)
    return saying(general.sms_welcome(formatter_for(app, incoming)))


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """From someone who never opted out, it is a greeting or an attempt to begin."""
    tables = [
        one.table for one in tables_of(app.repository, incoming.sender, person) if one.table.is_playing(person.player)
    ]
    if any(table.stage == "lobby" for table in tables):
        return saying(formatter_for(app, incoming).say(general.START_IS_NOT_BEGIN))
    return saying((general.opted_in if tables else general.sms_welcome)(formatter_for(app, incoming)))


def _keyword(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt = formatter_for(app, incoming)
    if incoming.command.args == "help":
        return saying(general.carrier_help(fmt))
    if incoming.command.args == "stop":  # by a word that could as well be a guess
        answer = saying(fmt.say("Is that a guess? Then text its letter. For no more texts, text STOP."))
    elif incoming.command.args == "line":  # in which they also said stop
        answer = saying(fmt.say("If that is your line, send [why] and then your words. For no more texts, text STOP."))
    else:
        answer = _start(app, incoming, person)
    answer.refused = True
    return answer


_COMMANDS: dict[str, PrivateCommand] = {
    "": _noise,
    "keyword": _keyword,
    "start": _start,
    "new": sms_seating.new,
    "join": sms_seating.join,
}
