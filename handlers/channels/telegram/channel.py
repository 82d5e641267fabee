"""Telegram, as the rest of the bot sees it."""

from collections.abc import Sequence

from handlers.channels.channel import Batch, Channel, Send, Standing
from handlers.channels.telegram.formatter import TelegramFormatter
from handlers.request import Message
from handlers.runtime import App
from infra.config import Config
from infra.failures import GiveUp, SendElsewhere
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import TableRecord

SUPERGROUP_OFFSET = -(10**12)


def address_of(user: int) -> Address:
    return Address(Telegram.name, str(user))


class Telegram(Channel):
    name = "telegram"
    longest_message = 2000  # for merging, with markup; a longer one would bury its prompt

    def is_on(self, config: Config) -> bool:
        return config.telegram is not None

    def formatter(self, app: App, spoken: Language, in_group: bool = False) -> TelegramFormatter:
        return TelegramFormatter(spoken, app.bot_name, in_group)

    def sends(self, app: App, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        from handlers.channels.telegram.sender import TelegramSender

        return [TelegramSender(app, record, *batch).send for batch in batches]

    def tell(self, app: App, address: Address, message: Message, rings: bool = False) -> int:
        text = TelegramFormatter().paragraphs(message.above, message.text)
        return app.telegram.send(int(address.id), text, message.buttons, silent=not rings)

    def reword(self, app: App, address: Address, message: int, text: str) -> None:
        app.telegram.edit(int(address.id), message, text)

    def standing(self, app: App, chat: int, address: Address) -> Standing:
        try:
            try:
                return app.telegram.member_status(chat, int(address.id))
            except SendElsewhere as moved:
                return app.telegram.member_status(moved.chat, int(address.id))
        except GiveUp:  # the bot is out of the group
            return "unknown"

    def link_to_group(self, record: TableRecord) -> str:
        """Only a supergroup's messages have links."""
        if record.chat >= SUPERGROUP_OFFSET or not record.last_message:
            return ""
        topic = f"{record.topic}/" if record.topic else ""
        return f"https://t.me/c/{SUPERGROUP_OFFSET - record.chat}/{topic}{record.last_message}"
