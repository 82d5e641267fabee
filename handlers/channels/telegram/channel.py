"""Telegram, as the rest of the bot sees it."""

from collections.abc import Sequence

from handlers.channels.telegram.formatter import TelegramFormatter
from handlers.core.request import Message
from handlers.ports.app import App
from handlers.ports.channel import Batch, Channel, Send, Standing
from infra.failures import GiveUp, SendElsewhere
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import TableRecord

SUPERGROUP_OFFSET = -(10**12)


class Telegram(Channel):
    def __init__(self, app: App) -> None:
        self._app = app

    def is_on(self) -> bool:
        return self._app.config.telegram is not None

    def formatter(self, spoken: Language, in_group: bool = False) -> TelegramFormatter:
        return TelegramFormatter(spoken, self._app.bot_name, in_group)

    def sends(self, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        from handlers.channels.telegram.sender import TelegramSender

        return [TelegramSender(self._app, record, *batch).send for batch in batches]

    def tell(self, address: Address, message: Message, rings: bool = False) -> int:
        text = TelegramFormatter().paragraphs(message.above, message.text)
        return self._app.telegram.send(int(address.id), text, message.buttons, silent=not rings)

    def standing(self, chat: int, address: Address) -> Standing:
        try:
            try:
                return self._app.telegram.member_status(chat, int(address.id))
            except SendElsewhere as moved:
                return self._app.telegram.member_status(moved.chat, int(address.id))
        except GiveUp:  # the bot is out of the group
            return "unknown"

    def link_to_group(self, record: TableRecord) -> str:
        """Only a supergroup's messages have links."""
        if record.chat >= SUPERGROUP_OFFSET or not record.last_message:
            return ""
        topic = f"{record.topic}/" if record.topic else ""
        return f"https://t.me/c/{SUPERGROUP_OFFSET - record.chat}/{topic}{record.last_message}"
