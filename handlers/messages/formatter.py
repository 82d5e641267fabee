"""How each channel writes. Anything that a person typed goes through `text` or `name`."""

import html
from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.cards import Card, Face
from domain.table.settings import HOUR, MINUTE, Settings
from infra.twilio.gsm import to_gsm


class Formatter:
    """Plain and brief: SMS, pop-ups and the recap."""

    rich = False
    gap = "\n"  # between paragraphs
    dot = ", "

    def text(self, typed: str) -> str:
        return typed

    def name(self, typed: str) -> str:
        return self.text(typed)

    def bold(self, words: str) -> str:
        return words

    def spoiler(self, words: str) -> str:
        return words

    def icon(self, emoji: str) -> str:
        return ""

    def command(self, typed: str) -> str:
        return f"/{typed}"

    def card(self, card: Card | Face) -> str:
        return self.text(card.text)

    def when(self, moment: float, now: float, settings: Settings) -> str:
        return f"in {duration(moment - now)}"

    def paragraphs(self, *parts: str) -> str:
        return self.gap.join(part for part in parts if part)


class SmsFormatter(Formatter):
    def text(self, typed: str) -> str:
        return to_gsm(typed).strip()

    def name(self, typed: str) -> str:
        return to_gsm(typed, romanise=True).strip()

    def command(self, typed: str) -> str:
        return "MENU" if typed == "help" else typed.upper()  # HELP belongs to the carrier


class TelegramFormatter(Formatter):
    rich = True
    gap = "\n\n"
    dot = " · "

    def text(self, typed: str) -> str:
        return html.escape(typed, quote=False)

    def bold(self, words: str) -> str:
        return f"<b>{words}</b>"

    def spoiler(self, words: str) -> str:
        return f"<tg-spoiler>{words}</tg-spoiler>"

    def icon(self, emoji: str) -> str:
        return f"{self.text(emoji)} " if emoji else ""

    def command(self, typed: str) -> str:
        # Tapping a command sends only its first word, so a longer one is set as code, which a tap copies.
        return f"<code>/{typed}</code>" if " " in typed else f"/{typed}"

    def card(self, card: Card | Face) -> str:
        return self.icon(card.emoji) + self.text(card.text)

    def when(self, moment: float, now: float, settings: Settings) -> str:
        form, fallback = ("t", "%H:%M %Z") if settings.pace == "live" else ("wt", "%a %H:%M %Z")
        local = datetime.fromtimestamp(moment, ZoneInfo(settings.zone))
        return f'<tg-time unix="{int(moment)}" format="{form}">{local.strftime(fallback)}</tg-time>'


PLAIN = Formatter()
SMS = SmsFormatter()
TELEGRAM = TelegramFormatter()


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def listed(items: Iterable[str]) -> str:
    words: Sequence[str] = list(items)
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def rating(value: float | None) -> str:
    return f"{value:.1f}"


def duration(seconds: float) -> str:
    if seconds < 90 * MINUTE:
        return f"{max(1, round(seconds / MINUTE))} min"
    return f"{round(seconds / HOUR)}h" if seconds < 47 * HOUR else f"{round(seconds / 24 / HOUR)} days"


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3].rstrip() + "..."
