"""Decides what one Telegram update is, and sends whatever answers it directly."""

import logging
from collections.abc import Callable

from handlers.channels.telegram import groups
from handlers.channels.telegram import private as telegram_private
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
from handlers.commands import showing
from handlers.commands.dispatch import carry_out, with_receipt
from handlers.commands.forgetting import forget
from handlers.messages import general
from handlers.messages.formatter import clipped
from handlers.outbox.attachments import scale_picture
from handlers.outbox.queue import length, split
from handlers.request import Answer, Command, File, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.people import load_person, tables_of
from handlers.tables.transaction import at_table
from infra.failures import SendFailed, TryLater
from infra.logs import log, log_fault
from infra.stores.base import StoreDown

LONGEST_POPUP = 200
_PERSONAL_TAPS = ("which", "upload")


def on_update(app: App, update: object) -> Json | None:
    """Returns the answer to a tap, which goes in the webhook's response."""
    try:
        update_id = field(update, "update_id", int)
        assert isinstance(update, dict)
        if query := optional(update, "callback_query", dict):
            tap = read_tap(update_id, query)
            return _as_method(tap.query, _guarded(lambda: _on_tap(app, tap)))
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


def _guarded(work: Callable[[], Answer]) -> Answer:
    try:
        return work()
    except (StoreDown, TryLater):
        raise
    except Exception as error:
        log_fault("update_failed", error)
        return Answer(popup=general.BROKEN, alert=True, messages=[Message(general.BROKEN)])


def _as_method(query: str, answer: Answer) -> Json:
    method: Json = {"method": "answerCallbackQuery", "callback_query_id": query}
    if answer.url:
        return method | {"url": answer.url}
    return method | {"text": _fitted(answer.popup), "show_alert": answer.alert} if answer.popup else method


def _fitted(popup: str) -> str:
    while length(popup) > LONGEST_POPUP:
        popup = clipped(popup, len(popup) - 5)
    return popup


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
    _send_directly(app, incoming, _guarded(lambda: _to_message(app, incoming)))


def _on_tap(app: App, tap: Tap) -> Answer:
    incoming = tap.incoming
    if incoming is None:
        return Answer(popup=general.DEAD_BUTTON)
    if app.flood.check(incoming.sender.person, app.clock.now()) != "pass":
        return Answer(popup=general.SLOW_DOWN)
    if incoming.place != "private" and not allows_chat(app, incoming.chat):
        return Answer(popup=general.DEAD_BUTTON)
    if incoming.place == "private" and (not tap.table or incoming.command.verb in _PERSONAL_TAPS):
        answer = telegram_private.serve(app, incoming, tap.table)
        _send_directly(app, incoming, answer)
        return answer
    return with_receipt(app, incoming, lambda: _carry_out_tap(app, incoming, tap))


def _carry_out_tap(app: App, incoming: IncomingMessage, tap: Tap) -> Answer:
    if incoming.command == Command("forget", "me"):
        forget(app, incoming.sender, load_person(app, incoming.sender))
        return Answer(popup=general.FORGOTTEN, alert=True)
    return at_table(app, tap.table, incoming, carry_out) if tap.table else Answer(popup=general.DEAD_BUTTON)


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


def _send_directly(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    """These hold no move, and can be asked for again, so they are tried once."""
    try:
        for message in answer.messages:
            parts = list(split(message.text))
            for part in parts:
                app.telegram.send(
                    incoming.chat, part, message.buttons if part is parts[-1] else (), topic=incoming.topic
                )
        if answer.scale:
            _send_scale(app, incoming.chat)
    except SendFailed as failure:
        log("reply_failed", logging.WARNING, why=str(failure))


def _to_message(app: App, incoming: IncomingMessage) -> Answer:
    verdict = app.flood.check(incoming.sender.person, app.clock.now())
    if verdict != "pass":
        return Answer(messages=[Message(general.SLOW_DOWN)] if verdict == "warn" else [])
    if incoming.place == "private":
        return telegram_private.serve(app, incoming)
    if not allows_chat(app, incoming.chat):
        return Answer(messages=[Message(general.not_allowed(incoming.chat))])
    return with_receipt(app, incoming, lambda: groups.at_group_table(app, incoming, carry_out))


def _can_write(member: Json) -> bool:
    if member.get("status") == "restricted":
        return bool(member.get("is_member") and member.get("can_send_messages"))
    return member.get("status") in ("member", "administrator", "creator")


def _send_scale(app: App, chat: int) -> None:
    try:
        picture = scale_picture("")
    except Exception as error:
        log_fault("attachment_failed", error, kind="scale")
    else:
        app.telegram.send_photo(chat, picture.content, picture.caption, silent=True)
