"""The Disaster Scale's picture, which is drawn and uploaded once and then sent by its id."""

from handlers.outbox import attachments
from handlers.ports.app import App
from handlers.wording.formatter import Formatter
from infra.decks.builtin import references
from infra.failures import GiveUp
from infra.records.items import SentPicture
from infra.records.keys import picture_key


def send_scale(app: App, fmt: Formatter, chat: int, topic: int | None = None, deck: str = "") -> None:
    caption = fmt.say("The Disaster Scale. Assume the worst!")
    key = picture_key(app.bot_name, caption, *(f"{fmt.card(card)} {card.rating}" for card in references(deck)))
    if sent := app.repository.find(key, SentPicture):
        try:
            app.telegram.send_photo(chat, sent.file, caption, topic=topic, silent=True)
        except GiveUp as failure:
            if failure.cause != "rejected":
                raise
        else:
            return
    if content := attachments.scale(deck, fmt.language):
        photo = app.telegram.send_photo(chat, content, caption, topic=topic, silent=True)
        app.repository.overwrite(key, SentPicture(photo.file_id))
