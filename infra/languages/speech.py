"""One language: its sentences, its cards, and its numbers, lists and dates."""

import datetime
from collections.abc import Iterable, Sequence
from gettext import NullTranslations

from domain.cards import Card, Face
from infra.languages.conventions import Conventions

ENGLISH = "en"


def translatable(sentence: str) -> str:
    """Marks a sentence for the catalogue, where it is written far from where it is said."""
    return sentence


class Language:
    def __init__(self, code: str, catalogue: NullTranslations, conventions: Conventions | None = None) -> None:
        self.code = code
        self._catalogue = catalogue
        self._conventions = conventions or Conventions()

    def gettext(self, sentence: str) -> str:
        return sentence and self._catalogue.gettext(sentence)  # a catalogue keeps its header under ""

    def ngettext(self, one: str, many: str, number: int) -> str:
        return self._catalogue.ngettext(one, many, abs(number))

    def say(self, sentence: str, /, **fields: object) -> str:
        return self.gettext(sentence).format(**fields)

    def count(self, one: str, many: str, number: int, /, **fields: object) -> str:
        """The number is the field `n`."""
        return self.ngettext(one, many, number).format(n=self.number(number), **fields)

    def card(self, card: Card | Face) -> str:
        """Found by its id and its English together, so that a group's own card or an older deck's stays as written."""
        return self._catalogue.pgettext(card.id, card.text)

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self._conventions.group)

    def rating(self, value: float) -> str:
        return f"{value:.1f}".replace(".", self._conventions.decimal)

    def percent(self, fraction: float) -> str:
        return self._conventions.percent.format(self.number(round(fraction * 100)))

    def listed(self, items: Iterable[str]) -> str:
        return _joined(items, self._conventions.all_of)

    def either(self, items: Iterable[str]) -> str:
        return _joined(items, self._conventions.one_of)

    def time(self, local: datetime.datetime, *, weekday: bool = False) -> str:
        pattern = self._conventions.time_by_weekday[local.weekday()] if weekday else self._conventions.time
        return pattern.format(local)

    def date(self, day: datetime.date) -> str:
        """The day and the month."""
        return self._conventions.date_by_month[day.month - 1].format(day)


def _joined(items: Iterable[str], patterns: Sequence[str]) -> str:
    words = [item for item in items if item]
    pair, start, middle, end = patterns
    if len(words) < 3:
        return pair.format(*words) if len(words) == 2 else "".join(words)
    tail = end.format(*words[-2:])
    for word in reversed(words[1:-2]):
        tail = middle.format(word, tail)
    return start.format(words[0], tail)
