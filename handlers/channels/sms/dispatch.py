"""Decides what one text is: consent, an answer to a question, a command, or noise."""

from functools import partial

from handlers.channels.sms import consent
from handlers.channels.sms import seating as sms_seating
from handlers.channels.sms.channel import address_of
from handlers.channels.sms.formatter import SmsFormatter
from handlers.channels.sms.rationing import rationed
from handlers.channels.sms.sender import as_sent
from handlers.commands import private
from handlers.commands.dispatch import carry_out, carry_out_in_private, with_receipt
from handlers.commands.spec import PrivateCommand
from handlers.messages import general
from handlers.messages.formatter import NAMELESS
from handlers.parsing.commands import FREE_TEXT, choice_in, read_sms
from handlers.parsing.phones import beside_a_quotation, is_a_reaction, without_signature
from handlers.parsing.text import words_of
from handlers.request import Answer, Command, IncomingMessage, Sender, saying
from handlers.runtime import App
from handlers.tables.contexts import formatter_for
from handlers.tables.people import holding_a_seat, tables_of, with_profile
from handlers.tables.receipts import once
from handlers.tables.routing import answer_question, open_question
from handlers.today.routing import is_asking
from infra.languages import language
from infra.logs import log_fault
from infra.records.items import Person
from infra.records.keys import message_id, person_key, short_id
from infra.stores.base import StoreDown
from infra.twilio import meter
from infra.twilio.gsm import is_toll_free, segments


def reply_to(app: App, sid: str, number: str, body: str, opt_out_type: str = "") -> str:
    """The reply that needs no table, if there is one and the caps allow it. A table's replies go by its outbox."""
    answered, key = consent.keyword_answered(opt_out_type), address_of(number).person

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
    # Consent is never dropped, however fast it comes.
    if keyword != "stop" and (is_reaction or app.flood.check(address_of(number).person, app.clock.now()) != "pass"):
        return Answer()
    person = _person(app, number)
    sender = Sender(person.player, NAMELESS, address_of(number))
    incoming = with_profile(IncomingMessage(message_id("sms", sid), sender, "private"), person)
    if keyword == "stop":
        return once(app, incoming, lambda: consent.opt_out(app, incoming, person, body))
    takes_yes = app.config.twilio is not None and not is_toll_free(app.config.twilio.number)
    if (keyword == "start" or (keyword == "yes" and takes_yes)) and consent.is_cut_off(app, incoming, person):
        return once(app, incoming, lambda: consent.opt_in(app, incoming, person))
    command = Command("keyword", keyword) if keyword else typed.command
    if person.opted_out:
        if command and command.verb == "forget" and words_of(command.args) == ["me"]:
            carry_out_in_private(app, incoming._replace(command=command), person)
        return Answer()
    if question := open_question(app, person):
        choice = choice_in(body)
        if 0 < choice <= len(question.tables):
            chosen = partial(
                answer_question, app, question=question, table_id=question.tables[choice - 1], work=carry_out
            )
            return once(
                app,
                incoming,
                lambda: rationed(app, incoming._replace(command=Command(*question.command)), person, chosen),
            )
    command = sms_seating.understood(app, person, without_signature(body), command) or Command("", typed.nearest)
    serve = partial(carry_out_in_private, app, person=person, channels_own=_COMMANDS)
    incoming = incoming._replace(command=command)
    return with_receipt(app, incoming, lambda: rationed(app, incoming, person, serve))


def _person(app: App, number: str) -> Person:
    """The player id is random, so that nothing at a table can be traced to the number once it is forgotten."""
    fresh = Person(short_id(app.token()))
    return app.repository.update(
        person_key(address_of(number).person), Person(""), lambda one: one if one.player else fresh
    )


def _noise(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    is_stranger = not any(one.table.is_open for one in tables_of(app, incoming.sender, person))
    return (
        saying(general.sms_welcome(formatter_for(app, incoming)))
        if is_stranger and not is_asking(app, person) and not holding_a_seat(app, incoming.sender, person)
        else private.hint(app, incoming, person)
    )


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """From someone who never opted out, it is a greeting or an attempt to begin."""
    tables = [one.table for one in tables_of(app, incoming.sender, person) if one.table.is_playing(person.player)]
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
