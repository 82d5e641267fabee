"""Decides what one Telegram update is."""

from handlers.channels.telegram import groups
from handlers.channels.telegram import private as telegram_private
from handlers.channels.telegram.patience import GivenUp, patience
from handlers.channels.telegram.replies import as_method, send_replies
from handlers.channels.telegram.updates import (
    Json,
    Malformed,
    field,
    optional,
    read_message,
    read_tap,
    request_in,
    sender_from,
)
from handlers.commands import displays
from handlers.core.request import Answer, Command, File, IncomingMessage, saying
from handlers.dispatch.admission import flood_reply, unlisted_reply
from handlers.dispatch.destinations import group_table
from handlers.dispatch.router import dispatch
from handlers.messages import general
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.ports.app import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.people import load_person, tables_of, with_profile
from handlers.tables.transaction import at_table
from handlers.wording.formatter import Formatter
from infra.failures import TryLater
from infra.logs import log, log_fault
from infra.records.items import Person
from infra.records.repository import Repository
from infra.stores.base import StoreDown

_PERSONAL_TAPS = ("which", "upload")


def on_update(app: App, update: object) -> Json | None:
    """Returns the answer to a tap, which goes in the webhook's response. Raises to ask for another try."""
    try:
        update_id = field(update, "update_id", int)
        assert isinstance(update, dict)
        with patience(app, update):
            if query := optional(update, "callback_query", dict):
                tap = read_tap(update_id, query)
                dead = Answer(popup=Formatter().say(general.DEAD_BUTTON))
                return as_method(tap.query, _answer(app, tap.incoming) if tap.incoming else dead)
            incoming = None
            if message := optional(update, "message", dict):
                incoming = _request_or_notice(app, update_id, message)
            elif message := optional(update, "edited_message", dict):
                incoming = read_message(update_id, message, app.bot_name, edited=True)
            elif change := optional(update, "my_chat_member", dict):
                _on_own_status(app, update_id, change)
            if incoming:
                _answer(app, incoming)
    except GivenUp as given_up:
        return given_up.answer
    except Malformed as error:
        log("update_ignored", field=str(error))
    except (StoreDown, TryLater):
        raise
    except Exception as error:
        log_fault("update_failed", error)
    return None


def _answer(app: App, incoming: IncomingMessage) -> Answer:
    try:
        admitted = _admitted(app, incoming)
        if isinstance(admitted, Answer):
            answer = admitted
        else:
            incoming, person = admitted
            answer = dispatch(app, incoming, person, telegram_private.COMMANDS)
    except (StoreDown, TryLater):
        raise
    except Exception as error:
        log_fault("update_failed", error)
        if incoming.is_tap:
            answer = Answer(popup=popup_formatter(incoming).say(general.BROKEN), alert=True)
        else:
            answer = saying(formatter_for(app, incoming).say(general.BROKEN))
    send_replies(app, incoming, answer)
    return answer


def _admitted(app: App, incoming: IncomingMessage) -> Answer | tuple[IncomingMessage, Person | None]:
    """The reply that turns it away, or else the message, with its sender's item unless it is for a known table."""
    if reply := flood_reply(app, incoming):
        return reply
    verb, spoken = incoming.command.verb, incoming.sender.language
    if incoming.place == "private" and (not incoming.table or verb in _PERSONAL_TAPS):
        person = load_person(app.repository, incoming.sender)
        incoming = with_profile(incoming, person)
        reply = unlisted_reply(app, incoming, person)
        return reply or (incoming, telegram_private.note_the_visit(app.repository, incoming, person, spoken))
    if reply := unlisted_reply(app, incoming, None):
        return reply
    if incoming.table or not incoming.is_tap:
        return (incoming if incoming.table else _with_a_language(app.repository, incoming)), None
    if verb != "forget":
        return Answer(popup=popup_formatter(incoming).say(general.DEAD_BUTTON))
    person = load_person(app.repository, incoming.sender)
    return with_profile(incoming, person), person


def _with_a_language(repository: Repository, incoming: IncomingMessage) -> IncomingMessage:
    """Telegram may leave it out, and then the last one seen stands. A table knows those of its own players."""
    sender = incoming.sender
    if sender.language or sender.masked:
        return incoming
    return incoming._replace(sender=sender._replace(language=load_person(repository, sender).spoken))


def _request_or_notice(app: App, update_id: int, message: Json) -> IncomingMessage | None:
    """Telegram's own notices are dealt with here."""
    chat = field(field(message, "chat", dict), "id", int)
    if new_chat := optional(message, "migrate_to_chat_id", int):
        groups.migrate(app, chat, new_chat)
    elif old_chat := optional(message, "migrate_from_chat_id", int):
        groups.migrate(app, old_chat, chat)
    elif leaver := optional(message, "left_chat_member", dict):
        if not leaver.get("is_bot") and allows_chat(app, chat):
            groups.member_left(app, request_in(update_id, message, leaver), sender_from(leaver))
    elif incoming := read_message(update_id, message, app.bot_name):
        if incoming.place == "private" and (document := optional(message, "document", dict)):
            name, size = optional(document, "file_name", str) or "", optional(document, "file_size", int) or 0
            incoming = incoming._replace(
                command=Command("file"), text="", file=File(field(document, "file_id", str), name, size)
            )
        return incoming
    return None


def _on_own_status(app: App, update_id: int, change: Json) -> None:
    incoming = request_in(update_id, change, field(change, "from", dict))
    could, can = (_can_write(field(change, name, dict)) for name in ("old_chat_member", "new_chat_member"))
    if incoming.place == "private":
        person = load_person(app.repository, incoming.sender)
        if person.started != can:
            person = telegram_private.set_started(app.repository, incoming, can)
        if can:
            telegram_private.reopen_tables(app, incoming, tables_of(app.repository, incoming.sender, person))
    elif can and not could and allows_chat(app, incoming.chat):
        found = group_table(app, _with_a_language(app.repository, incoming))
        at_table(app, found.table, incoming, displays.greet, found.blank)


def _can_write(member: Json) -> bool:
    if member.get("status") == "restricted":
        return bool(member.get("is_member") and member.get("can_send_messages"))
    return member.get("status") in ("member", "administrator", "creator")
