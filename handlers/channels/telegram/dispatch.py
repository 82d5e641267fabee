"""Decides what one Telegram update is."""

from collections.abc import Callable

from handlers.channels.telegram import groups
from handlers.channels.telegram import private as telegram_private
from handlers.channels.telegram.replies import as_method, send_replies
from handlers.channels.telegram.updates import (
    Json,
    Malformed,
    Tap,
    field,
    optional,
    read_message,
    read_tap,
    request_in,
    sender_from,
)
from handlers.commands import forgetting, showing
from handlers.commands.dispatch import carry_out, with_receipt
from handlers.messages import general
from handlers.messages.formatter import Formatter
from handlers.request import Answer, Command, File, IncomingMessage, saying
from handlers.runtime import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.contexts import formatter_for, popup_formatter
from handlers.tables.people import load_person, tables_of, with_profile
from handlers.tables.transaction import at_table
from infra.failures import TryLater
from infra.logs import log, log_fault
from infra.stores.base import StoreDown

_PERSONAL_TAPS = ("which", "upload")


def on_update(app: App, update: object) -> Json | None:
    """Returns the answer to a tap, which goes in the webhook's response."""
    try:
        update_id = field(update, "update_id", int)
        assert isinstance(update, dict)
        if query := optional(update, "callback_query", dict):
            tap = read_tap(update_id, query)
            return as_method(tap.query, _answer_tap(app, tap))
        if message := optional(update, "message", dict):
            _on_message(app, update_id, message)
        elif message := optional(update, "edited_message", dict):
            if incoming := read_message(update_id, message, app.bot_name, edited=True):
                _answer_message(app, incoming)
        elif change := optional(update, "my_chat_member", dict):
            _on_own_status(app, update_id, change)
    except Malformed as error:
        log("update_ignored", field=str(error))
    except (StoreDown, TryLater):
        raise
    except Exception as error:
        log_fault("update_failed", error)
    return None


def _guarded(app: App, incoming: IncomingMessage, work: Callable[[], Answer]) -> Answer:
    try:
        return work()
    except (StoreDown, TryLater):
        raise
    except Exception as error:
        log_fault("update_failed", error)
        if incoming.is_tap:
            return Answer(popup=popup_formatter(incoming).say(general.BROKEN), alert=True)
        return saying(formatter_for(app, incoming).say(general.BROKEN))


def _on_message(app: App, update_id: int, message: Json) -> None:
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
                command=Command("file"), file=File(field(document, "file_id", str), name, size)
            )
        _answer_message(app, incoming)


def _answer_message(app: App, incoming: IncomingMessage) -> None:
    send_replies(app, incoming, _guarded(app, incoming, lambda: _to_message(app, incoming)))


def _answer_tap(app: App, tap: Tap) -> Answer:
    incoming = tap.incoming
    if incoming is None:
        return Answer(popup=Formatter().say(general.DEAD_BUTTON))
    answer = _guarded(app, incoming, lambda: _to_tap(app, incoming, tap.table))
    send_replies(app, incoming, answer, tap.table)
    return answer


def _to_tap(app: App, incoming: IncomingMessage, table_id: str) -> Answer:
    if app.flood.check(incoming.sender.person, app.clock.now()) != "pass":
        return Answer(popup=popup_formatter(incoming).say(general.SLOW_DOWN))
    if incoming.place == "private" and (not table_id or incoming.command.verb in _PERSONAL_TAPS):
        return telegram_private.serve(app, incoming, table_id)
    is_allowed = incoming.place == "private" or allows_chat(app, incoming.chat)
    if is_allowed and table_id:
        return with_receipt(app, incoming, lambda: at_table(app, table_id, incoming, carry_out))
    if is_allowed and incoming.command.verb == "forget":
        person = load_person(app, incoming.sender)
        return with_receipt(app, incoming, lambda: forgetting.in_private(app, with_profile(incoming, person), person))
    return Answer(popup=popup_formatter(incoming).say(general.DEAD_BUTTON))


def _on_own_status(app: App, update_id: int, change: Json) -> None:
    incoming = request_in(update_id, change, field(change, "from", dict))
    could, can = (_can_write(field(change, name, dict)) for name in ("old_chat_member", "new_chat_member"))
    if incoming.place == "private":
        person = load_person(app, incoming.sender)
        if person.started != can:
            person = telegram_private.set_started(app, incoming, can)
        if can:
            telegram_private.reopen_tables(app, incoming, tables_of(app, incoming.sender, person))
    elif can and not could and allows_chat(app, incoming.chat):
        groups.at_group_table(app, incoming, showing.greet)


def _to_message(app: App, incoming: IncomingMessage) -> Answer:
    verdict = app.flood.check(incoming.sender.person, app.clock.now())
    if verdict != "pass":
        return saying(formatter_for(app, incoming).say(general.SLOW_DOWN)) if verdict == "warn" else Answer()
    if incoming.place == "private":
        return telegram_private.serve(app, incoming)
    if not allows_chat(app, incoming.chat):
        return saying(general.not_allowed(formatter_for(app, incoming), incoming.chat))
    return with_receipt(app, incoming, lambda: groups.at_group_table(app, incoming, carry_out))


def _can_write(member: Json) -> bool:
    if member.get("status") == "restricted":
        return bool(member.get("is_member") and member.get("can_send_messages"))
    return member.get("status") in ("member", "administrator", "creator")
