"""How Telegram writes: HTML, buttons, and times that each reader's app shows in their own zone."""

import html
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.table.settings import Settings
from handlers.messages.formatter import Formatter
from infra.languages import Language
from infra.records.address import Address


class TelegramFormatter(Formatter):
    markup = buttons = emoji = True
    brief = False
    gap = "\n\n"
    dot = " · "

    def __init__(self, spoken: Language | None = None, bot: str = "", in_group: bool = False) -> None:
        super().__init__(spoken)
        self._bot, self._in_group = bot, in_group

    def text(self, typed: str) -> str:
        return html.escape(typed, quote=False)

    def mention(self, name: str, address: Address) -> str:
        return f'<a href="tg://user?id={address.id}">{name}</a>' if address.channel == "telegram" else name

    def bold(self, words: str) -> str:
        return f"<b>{words}</b>"

    def spoiler(self, words: str) -> str:
        return f"<tg-spoiler>{words}</tg-spoiler>"

    def folded(self, words: str) -> str:
        return f"<blockquote expandable>{words}</blockquote>"

    def command(self, typed: str) -> str:
        # Tapping a command sends only its first word, so a longer one is set as code, which a tap copies.
        return f"<code>/{typed}</code>" if " " in typed else f"/{typed}"

    def link(self, start: str) -> str:
        return f"https://t.me/{self._bot}?{start}"

    def when(self, moment: float, now: float, settings: Settings) -> str:
        form, fallback = ("t", "%H:%M %Z") if settings.pace == "live" else ("wt", "%a %H:%M %Z")
        local = datetime.fromtimestamp(moment, ZoneInfo(settings.zone))
        return f'<tg-time unix="{int(moment)}" format="{form}">{local.strftime(fallback)}</tg-time>'
