"""Words a sentence for one reader: in their language, and as their channel writes.

A sentence may hold <b> and <i>, emoji, and commands written like [join]. A channel leaves out what it can't show.
Fields go in as they are, so anything that a person typed must first go through `text` or `name`.
"""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import datetime
from math import ceil

from domain.cards import Card, Face
from domain.table.hours import tzinfo_of
from domain.table.settings import DAY, HOUR, MINUTE
from infra.languages import Language, language, translatable
from infra.records.address import Address

NAMELESS = translatable("Player")
_STAND_IN_NAMES = (NAMELESS, translatable("Someone"))  # the second is the rules' FORGOTTEN_NAME
_COMMAND = re.compile(r"\[([a-z][^\]]*)\]")
_TAG = re.compile(r"</?[bi]>")
_EMOJI = re.compile("[\u2139\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff]\ufe0f? ?")


class Formatter:
    """As it stands, it writes a tap's pop-up, and the words in a picture."""

    markup = False  # bold and quotes
    buttons = False
    emoji = False
    pictures = False
    brief = True  # every character counts
    gap = "\n"  # between paragraphs
    dot = ", "

    def __init__(self, spoken: Language | None = None, bot: str = "") -> None:
        self.language, self.bot = spoken or language(), bot

    def speaking(self, spoken: Language) -> "Formatter":
        """The same channel's, in another language."""
        other = copy(self)
        other.language = spoken
        return other

    def listed(self, items: Iterable[str]) -> str:
        return self.language.listed(items)

    def say(self, sentence: str, /, **fields: object) -> str:
        return self._fitted(self.language.gettext(sentence)).format(**fields)

    def count(self, one: str, many: str, number: int, /, **fields: object) -> str:
        """The number is the field `n`."""
        return self._fitted(self.language.ngettext(one, many, number)).format(n=self.language.number(number), **fields)

    def label(self, sentence: str, /, **fields: object) -> str:
        """For a button, which takes no markup. Its fields are not escaped."""
        return self.language.say(sentence, **fields)

    def text(self, typed: str) -> str:
        return typed

    def name(self, typed: str) -> str:
        return self.text(self.plain_name(typed))

    def plain_name(self, stored: str) -> str:
        """A stand-in for a name is stored in English, and may have a number after it."""
        word, space, number = stored.partition(" ")
        is_stand_in = word in _STAND_IN_NAMES and (not space or number.isdigit())
        return self.language.gettext(word) + space + number if is_stand_in else stored

    def mention(self, name: str, address: Address) -> str:
        """`name` is already worded."""
        return name

    def bold(self, words: str) -> str:
        return words

    def folded(self, words: str) -> str:
        """For reference, and out of the way until it is tapped."""
        return words

    def icon(self, emoji: str) -> str:
        return f"{self.text(emoji)} " if emoji and self.emoji else ""

    def command(self, typed: str) -> str:
        return f"/{typed}"

    def link(self, start: str) -> str:
        """Opens the private chat with the bot, where the channel has such links."""
        return ""

    def card_text(self, card: Card | Face) -> str:
        return self.text(self.language.card(card))

    def card(self, card: Card | Face) -> str:
        return self.icon(card.emoji) + self.card_text(card)

    def short(self, card: Card | Face, longest: int) -> str:
        return self.icon(card.emoji) + self.text(shortened(self.language.card(card), longest))

    def quoted(self, card: Card | Face, longest: int = 1000) -> str:
        return self.say("“{card}”", card=self.text(shortened(self.language.card(card), longest)))

    def at_most(self, rows: Sequence[str], most: int) -> str:
        """A list that is cut says so."""
        rest = len(rows) - most
        return lines(*rows[:most], self.count("…and {n} more.", "…and {n} more.", rest) if rest > 0 else "")

    def rating(self, value: float | None) -> str:
        return self.language.rating(value or 0)

    def clock(self, moment: float, zone: str) -> str:
        local = datetime.fromtimestamp(moment, tzinfo_of(zone))
        return f"{self.language.time(local)} {local.tzname()}"

    def deadline(self, moment: float, now: float, zone: str) -> str:
        """Rounded down, so that whoever goes by it is in time."""
        left = moment - now + 5
        if left < 2 * HOUR:
            return self.count("Due in {n} min.", "Due in {n} min.", max(1, int(left // MINUTE)))
        if left < 2 * DAY:
            return self.count("Due in {n}h.", "Due in {n}h.", int(left // HOUR))
        return self.count("Due in {n} day.", "Due in {n} days.", int(left // DAY))

    def last_date(self, moment: float, now: float, zone: str) -> str:
        """Rounded up, so that the game has surely ended by then."""
        return self.count("ends within {n} day", "ends within {n} days", max(1, ceil((moment - now - MINUTE) / DAY)))

    def paragraphs(self, *parts: str) -> str:
        return self.gap.join(part for part in parts if part)

    def _fitted(self, sentence: str) -> str:
        sentence = sentence if self.markup else _TAG.sub("", sentence)
        sentence = sentence if self.emoji else _EMOJI.sub("", sentence)
        return _COMMAND.sub(lambda found: self.command(found[1]), sentence)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3].rstrip() + "..."


def shortened(text: str, longest: int) -> str:
    """Cuts between words, if that leaves enough."""
    if len(text) <= longest:
        return text
    words = text[:longest].rpartition(" ")[0]
    return (words if len(words) >= longest * 0.6 else text[: longest - 1]).rstrip(" ,.:;") + "…"
