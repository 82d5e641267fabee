"""How Telegram writes: HTML, buttons, and times that each reader's app shows in their own zone."""

import html
import re
from datetime import datetime

from domain.table.hours import tzinfo_of
from domain.table.settings import DAY, HOUR
from handlers.wording.formatter import Formatter
from infra.languages import Language
from infra.records.address import Address

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")


class TelegramFormatter(Formatter):
    markup = buttons = emoji = pictures = True
    brief = False
    gap = "\n\n"
    dot = " · "

    def __init__(self, spoken: Language | None = None, bot: str = "", in_group: bool = False) -> None:
        super().__init__(spoken, bot)
        self._in_group = in_group

    def text(self, typed: str) -> str:
        escaped = html.escape(typed, quote=False)
        # Otherwise a score beside a Hebrew or Arabic name changes sides.
        return f"\u2068{escaped}\u2069" if _RIGHT_TO_LEFT.search(typed) else escaped

    def mention(self, name: str, address: Address) -> str:
        return f'<a href="tg://user?id={address.id}">{name}</a>' if address.channel == "telegram" else name

    def bold(self, words: str) -> str:
        return f"<b>{words}</b>"

    def folded(self, words: str) -> str:
        return f"<blockquote expandable>{words}</blockquote>"

    def command(self, typed: str) -> str:
        # Tapping a command sends only its first word, so a longer one is set as code, which a tap copies.
        # In a group only a command that names the bot is sure to arrive, and a tap adds the name by itself.
        verb, _, args = typed.partition(" ")
        addressee = f"@{self.bot}" if self._in_group else ""
        return f"<code>/{verb}{addressee} {args}</code>" if args else f"/{verb}"

    def link(self, start: str) -> str:
        return f"https://t.me/{self.bot}?{start}"

    def clock(self, moment: float, zone: str) -> str:
        return f'<tg-time unix="{int(moment)}" format="t">{super().clock(moment, zone)}</tg-time>'

    def deadline(self, moment: float, now: float, zone: str) -> str:
        local, is_far = datetime.fromtimestamp(moment, tzinfo_of(zone)), moment - now > HOUR
        fallback = f"{self.language.time(local, weekday=is_far)} {local.tzname()}"
        time = f'<tg-time unix="{int(moment)}" format="{"wt" if is_far else "t"}">{fallback}</tg-time>'
        return self.say("⏳ Until {time}", time=time)

    def last_date(self, moment: float, now: float, zone: str) -> str:
        local, is_this_week = datetime.fromtimestamp(moment, tzinfo_of(zone)), moment - now < 6 * DAY
        fallback = f"{self.language.date(local.date())} ({local.tzname()})"
        day = f'<tg-time unix="{int(moment)}" format="{"w" if is_this_week else "d"}">{fallback}</tg-time>'
        # Translators: The field is a weekday or a date, which the reader's own app fills in.
        return self.say("ends {day} at the latest", day=day)
