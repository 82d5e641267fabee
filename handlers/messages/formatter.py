"""Words a sentence for one reader: in their language, and as their channel writes.

A sentence may hold <b> and <i>, emoji, and commands written like [join]. A channel leaves out what it can't show.
Fields go in as they are, so anything that a person typed must first go through `text` or `name`.
"""

import re
from collections.abc import Iterable, Sequence

from domain.cards import Card, Face
from domain.table.settings import HOUR, MINUTE, Settings
from infra.languages import Language, language
from infra.records.address import Address

_COMMAND = re.compile(r"\[([a-z][^\]]*)\]")
_TAG = re.compile(r"</?[bi]>")
_EMOJI = re.compile("[\u2139\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff]\ufe0f? ?")


class Formatter:
    """As it stands, it writes a tap's pop-up."""

    markup = False  # bold, spoilers and quotes
    buttons = False
    emoji = False
    brief = True  # every character counts
    gap = "\n"  # between paragraphs
    dot = ", "

    def __init__(self, spoken: Language | None = None) -> None:
        self.language = spoken or language()
        self.listed = self.language.listed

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
        return self.text(typed)

    def mention(self, name: str, address: Address) -> str:
        """`name` is already worded."""
        return name

    def bold(self, words: str) -> str:
        return words

    def spoiler(self, words: str) -> str:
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

    def rating(self, value: float | None) -> str:
        return self.language.rating(value or 0)

    def when(self, moment: float, now: float, settings: Settings) -> str:
        return f"in {duration(moment - now)}"

    def paragraphs(self, *parts: str) -> str:
        return self.gap.join(part for part in parts if part)

    def _fitted(self, sentence: str) -> str:
        sentence = sentence if self.markup else _TAG.sub("", sentence)
        sentence = sentence if self.emoji else _EMOJI.sub("", sentence)
        return _COMMAND.sub(lambda found: self.command(found[1]), sentence)


PLAIN = Formatter()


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
