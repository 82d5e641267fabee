"""The languages that the bot speaks. Each is loaded when it is first used, with the standard library alone."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from gettext import NullTranslations

from domain.cards import Card, Face

ENGLISH = "en"


def translatable(sentence: str) -> str:
    """Marks a sentence for the catalogue, where it is written far from where it is said."""
    return sentence


class Language:
    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code = code
        self.gettext = catalogue.gettext
        self.ngettext = catalogue.ngettext

    def say(self, sentence: str, /, **fields: object) -> str:
        return self.gettext(sentence).format(**fields)

    def count(self, one: str, many: str, number: int, /, **fields: object) -> str:
        """The number is the field `n`."""
        return self.ngettext(one, many, number).format(n=self.number(number), **fields)

    def card(self, card: Card | Face) -> str:
        """A group's own cards stay as written."""
        return card.text

    def number(self, value: int) -> str:
        return f"{value:,}"

    def rating(self, value: float) -> str:
        return f"{value:.1f}"

    def listed(self, items: Iterable[str]) -> str:
        words = list(items)
        return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))

    def time(self, local: datetime, *, weekday: bool = False) -> str:
        return local.strftime("%a %H:%M" if weekday else "%H:%M")


def shipped() -> dict[str, str]:
    """Each language's code, and its own name for itself."""
    return {ENGLISH: "English"}


@cache
def language(code: str = ENGLISH) -> Language:
    return Language(ENGLISH, NullTranslations())
