"""Decides what one text is: consent, an answer to a question, a command, or noise."""

from handlers.channels.sms import consent
from handlers.channels.sms import seating as sms_seating
from handlers.channels.sms.formatter import SmsFormatter
from handlers.channels.sms.rationing import Ration
from handlers.channels.sms.sender import as_sent
from handlers.commands import erasure, private
from handlers.commands.spec import PrivateCommand
from handlers.core.request import Answer, Command, IncomingMessage, Sender, saying
from handlers.dispatch.admission import flood_reply
from handlers.dispatch.destinations import open_question
from handlers.dispatch.reader import FREE_TEXT, choice_in, read_sms
from handlers.dispatch.router import dispatch
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.parsing.phones import beside_a_quotation, is_a_reaction, without_signature
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.people import holding_a_seat, tables_of, with_profile
from handlers.tables.receipts import once
from handlers.today.days import is_asking
from handlers.wording.formatter import NAMELESS
from infra.languages import language
from infra.logs import log_fault
from infra.records.address import phone_address
from infra.records.items import Person
from infra.records.keys import message_id, person_key, short_id
from infra.stores.base import StoreDown
from infra.twilio import meter
from infra.twilio.gsm import is_toll_free, segments


def reply_to(app: App, sid: str, number: str, body: str, opt_out_type: str = "") -> str:
    """The reply that needs no table, if there is one and the caps allow it. A table's replies go by its outbox."""
    answered, key = consent.keyword_answered(opt_out_type), phone_address(number).person

    def in_their_language(sentence: str) -> str:
        person = app.repository.find(person_key(key), Person) or Person("")
        return as_sent(SmsFormatter(language(person.language or person.spoken)).say(sentence))

    try:
        answer = _on_text(app, sid, number, answered or body)
        reply = "" if answered else as_sent("\n".join(message.text for message in answer.messages))
    except StoreDown:
        raise
    except Exception as error:
        log_fault("text_failed", error)
        reply = as_sent(SmsFormatter().say(general.BROKEN))
    if not reply:
        return ""
    assert app.config.twilio is not None
    grant = meter.reserve(
        app.repository, app.config.twilio, {key: segments(reply, app.config.twilio.number)}, app.clock.now()
    )[key]
    return in_their_language(general.CAP_NOTICE) if grant == "notice" else reply if grant == "send" else ""


def _on_text(app: App, sid: str, number: str, body: str) -> Answer:
    typed, around = read_sms(body), beside_a_quotation(body)
    is_reaction = around is not None and (is_a_reaction(around) or not typed.command)
    is_passed_on = typed.command and typed.command.verb in FREE_TEXT
    # What a reaction quotes is the bot's own text, which may well mention STOP.
    keyword = None if is_passed_on else consent.keyword_in((around or "") if is_reaction else body)
    sender = Sender("", NAMELESS, phone_address(number))
    incoming = IncomingMessage(message_id("sms", sid), sender, "private")
    # Consent is never dropped, however fast it comes.
    if keyword != "stop" and (is_reaction or flood_reply(app, incoming)):
        return Answer()
    person = _person(app, number)
    incoming = with_profile(incoming._replace(sender=sender._replace(player=person.player)), person)
    if keyword == "stop":
        return once(app.repository, incoming, lambda: consent.opt_out(app, incoming, person, body))
    takes_yes = app.config.twilio is not None and not is_toll_free(app.config.twilio.number)
    if (keyword == "start" or (keyword == "yes" and takes_yes)) and consent.is_cut_off(
        app.repository, incoming, person
    ):
        return once(app.repository, incoming, lambda: consent.opt_in(app, incoming, person))
    command = Command("keyword", keyword) if keyword else typed.command
    if person.opted_out:
        if command and command.verb == "forget" and words_of(command.args) == ["me"]:
            erasure.forget(app, incoming.sender, person)
        return Answer()
    question = open_question(app.repository, person)
    if question and 0 < choice_in(body) <= len(question.tables):
        command = Command("choice", body)
    else:
        command = sms_seating.understood(app.repository, person, without_signature(body), command) or Command(
            "", typed.nearest
        )
    ration = Ration(app, incoming._replace(command=command), person)
    return ration.applied_to(dispatch(app, ration.incoming, person, _COMMANDS))


def _person(app: App, number: str) -> Person:
    """The player id is random, so that nothing at a table can be traced to the number once it is forgotten."""
    fresh = Person(short_id(app.token()))
    return app.repository.update(
        person_key(phone_address(number).person), Person(""), lambda one: one if one.player else fresh
    )


def _noise(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    is_stranger = not any(one.table.is_open for one in tables_of(app.repository, incoming.sender, person))
    return (
        saying(general.sms_welcome(formatter_for(app, incoming)))
        if is_stranger
        and not is_asking(app.repository, person)
        and not holding_a_seat(app.repository, incoming.sender, person)
        else private.hint(app, incoming, person)
    )


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """From someone who never opted out, it is a greeting or an attempt to begin."""
    tables = [
        one.table for one in tables_of(app.repository, incoming.sender, person) if one.table.is_playing(person.player)
    ]
    if any(table.stage == "lobby" for table in tables):
        return saying(formatter_for(app, incoming).say(general.START_IS_NOT_BEGIN))
    return saying((general.opted_in if tables else general.sms_welcome)(formatter_for(app, incoming)))


def _keyword(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if incoming.command.args == "help":
        return saying(general.carrier_help(formatter_for(app, incoming)))
    answer = (_start if incoming.command.args == "start" else _noise)(app, incoming, person)
    answer.refused = True
    return answer


_COMMANDS: dict[str, PrivateCommand] = {
    "": _noise,
    "keyword": _keyword,
    "start": _start,
    "new": sms_seating.new,
    "join": sms_seating.join,
}
