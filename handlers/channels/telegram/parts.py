"""A reply as Telegram takes it: one text, sent in as many parts as it needs."""

from handlers.channels.telegram import limits
from handlers.core.request import Message
from handlers.ports.app import App


def text_of(message: Message) -> str:
    return "\n\n".join(filter(None, (message.above, message.text)))


def send_in_parts(app: App, chat: int, message: Message, topic: int | None = None) -> None:
    parts = limits.split(text_of(message))
    for number, part in enumerate(parts, 1):
        app.telegram.send(chat, part, message.buttons if number == len(parts) else (), topic=topic, silent=True)
