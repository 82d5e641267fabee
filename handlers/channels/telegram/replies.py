"""Sends what needs no outbox. It holds no move and can be asked for again, so it is tried once."""

import logging

from handlers.channels.telegram import asides, limits
from handlers.channels.telegram.parts import send_in_parts, text_of
from handlers.channels.telegram.scale import send_scale
from handlers.channels.telegram.updates import Json
from handlers.core.request import Answer, IncomingMessage
from handlers.messages import general
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.ports.app import App
from infra.failures import SendFailed
from infra.logs import log


def send_replies(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    try:
        if incoming.ephemeral:
            asides.answer_typed(app, incoming, answer)
        elif answer.aside or (answer.in_place and incoming.place == "aside"):
            asides.answer_tap(app, incoming, answer)
        else:
            _send_to_the_chat(app, incoming, answer)
    except SendFailed as failure:
        log("reply_failed", logging.WARNING, why=str(failure))
        answer.popup = answer.popup or popup_formatter(incoming).say(general.TRY_AGAIN)


def as_method(query: str, answer: Answer) -> Json:
    """A tap's answer goes in the webhook's response."""
    method: Json = {"method": "answerCallbackQuery", "callback_query_id": query}
    if answer.url:
        return method | {"url": answer.url}
    return method | {"text": limits.as_popup(answer.popup), "show_alert": answer.alert} if answer.popup else method


def _send_to_the_chat(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    if answer.in_place and incoming.tapped:
        text = limits.split(text_of(answer.in_place))[-1]
        app.telegram.edit(incoming.chat, incoming.tapped, text, answer.in_place.buttons)
    elif answer.in_place:
        send_in_parts(app, incoming.chat, answer.in_place, incoming.topic)
    for message in answer.messages:
        send_in_parts(app, incoming.chat, message, incoming.topic)
    if answer.scale:
        send_scale(app, formatter_for(app, incoming), incoming.chat)
