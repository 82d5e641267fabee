"""Sends what needs no outbox. It holds no move and can be asked for again, so it is tried once."""

import logging
from contextlib import suppress

from domain.table.settings import DAY
from handlers.channels.telegram import limits
from handlers.channels.telegram.scale import send_scale
from handlers.channels.telegram.updates import Json
from handlers.core.request import HOUSEKEEPING, Answer, IncomingMessage, Message
from handlers.messages import general
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.outbox.queue import post
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.buttons import Button
from infra.failures import SendFailed
from infra.logs import log
from infra.records.table import GROUP

TRY_ASIDES_AGAIN_AFTER = 30 * DAY


def send_replies(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    try:
        if answer.in_place:
            _replace_tapped(app, incoming, answer.in_place)
        if answer.aside and _open_aside(app, incoming, answer.aside, answer.url):
            answer.url = ""
        for message in answer.messages:
            parts = limits.split(_text(message))
            for number, part in enumerate(parts, 1):
                buttons = message.buttons if number == len(parts) else ()
                app.telegram.send(incoming.chat, part, buttons, topic=incoming.topic, silent=True)
        if answer.scale:
            send_scale(app, formatter_for(app, incoming), incoming.chat)
    except SendFailed as failure:
        log("reply_failed", logging.WARNING, why=str(failure))
        answer.popup = answer.popup or popup_formatter(incoming).say(general.TRY_AGAIN)


def as_method(query: str, answer: Answer) -> Json:
    """A tap's answer goes in the webhook's response."""
    method: Json = {"method": "answerCallbackQuery", "callback_query_id": query}
    if answer.url:
        return method | {"url": answer.url}
    return method | {"text": limits.as_popup(answer.popup), "show_alert": answer.alert} if answer.popup else method


def _text(message: Message) -> str:
    return "\n\n".join(filter(None, (message.above, message.text)))


def _replace_tapped(app: App, incoming: IncomingMessage, message: Message) -> None:
    text = limits.split(_text(message))[-1]
    if incoming.place == "aside" and incoming.tapped:
        app.telegram.edit_ephemeral(
            incoming.chat, int(incoming.sender.address.id), incoming.tapped, text, message.buttons
        )
    elif incoming.tapped:
        app.telegram.edit(incoming.chat, incoming.tapped, text, message.buttons)
    else:
        app.telegram.send(incoming.chat, text, message.buttons, topic=incoming.topic, silent=True)


def _open_aside(app: App, incoming: IncomingMessage, message: Message, link: str) -> bool:
    """A server that doesn't know asides posts this one to everyone, so the secret goes in only by an edit."""
    fmt, user = formatter_for(app, incoming), int(incoming.sender.address.id)
    way_out = ((Button(fmt.label("🔒 Open the private chat"), url=link),),)
    sent = app.telegram.send_ephemeral(
        incoming.chat, user, incoming.query, fmt.say("One moment…"), way_out, topic=incoming.topic
    )
    if sent.ephemeral:
        app.telegram.edit_ephemeral(
            incoming.chat, user, sent.ephemeral, limits.split(_text(message))[-1], message.buttons
        )
        return True
    with suppress(SendFailed):
        app.telegram.delete(incoming.chat, sent.message)
    at_table(app, incoming.table, HOUSEKEEPING, _do_without_asides, max_wait=0)
    return False


def _do_without_asides(request: TableRequest) -> None:
    record = request.record
    record.no_asides_until = int(request.now) + TRY_ASIDES_AGAIN_AFTER
    record.sends += (int(request.now),)
    post(record, request.now, GROUP, "board")
