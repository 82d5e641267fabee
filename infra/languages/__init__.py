"""The languages that the bot speaks. Each is loaded when it is first used, with the standard library alone."""

import datetime
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from domain.cards import Card, Face

ENGLISH = "en"
COMPILED = Path(__file__).with_name("compiled")
INDEX = "index.json"

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_TIME = "{0.hour:02}:{0.minute:02}"
_TIMES = tuple(f"{day} {_TIME}" for day in _DAYS)
_DATES = tuple("{0.day} " + month for month in _MONTHS)


class Conventions(NamedTuple):
    """How a language writes numbers, lists and dates. The defaults are English, and the rest come from CLDR."""

    decimal: str = "."
    group: str = ","
    percent: str = "{0}%"
    # Each joins two items: a pair, and then the start, the middle and the end of a longer list.
    all_of: Sequence[str] = ("{0} and {1}", "{0}, {1}", "{0}, {1}", "{0} and {1}")
    one_of: Sequence[str] = ("{0} or {1}", "{0}, {1}", "{0}, {1}", "{0} or {1}")
    time: str = _TIME
    time_by_weekday: Sequence[str] = _TIMES
    date_by_month: Sequence[str] = _DATES


def translatable(sentence: str) -> str:
    """Marks a sentence for the catalogue, where it is written far from where it is said."""
    return sentence


class Language:
    """One language: its sentences, its cards, and its numbers, lists and dates."""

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


_loaded = {ENGLISH: Language(ENGLISH, NullTranslations())}


class Index(NamedTuple):
    """The little that is needed of every language, whichever one is spoken."""

    names: dict[str, str]  # by code
    codes: dict[str, str]  # by folded name, in any shipped language
    words: dict[str, list[str]]  # by the English list of typed words


def language(code: str = ENGLISH) -> Language:
    """Takes whatever `match` takes, and gives English for the rest."""
    if code not in _loaded:
        code = match(code) or ENGLISH
    if code not in _loaded:
        conventions = Conventions(**json.loads(_read(f"{code}.json")))
        _loaded[code] = Language(code, GNUTranslations(BytesIO(_read(f"{code}.mo"))), conventions)
    return _loaded[code]


def shipped() -> dict[str, str]:
    """Each language's code, and its own name for itself. English is first."""
    return dict(_index().names)


def match(tag: str) -> str:
    """The shipped code for an IETF tag or a language's name, such as "pt-BR", "Deutsch" or "german", or else ""."""
    typed = folded(tag)
    if typed in ("", ENGLISH):
        return typed
    tags = {folded(code): code for code in shipped()}
    subtags = typed.split("-")
    for length in range(len(subtags), 0, -1):
        if code := tags.get("-".join(subtags[:length])):
            return code
    codes = _index().codes
    named = {codes[word] for word in re.findall(r"\w+", typed) if word in codes}  # as in "Bahasa Indonesia"
    return codes.get(typed) or (named.pop() if len(named) == 1 else "")


def typed_words(msgid: str) -> frozenset[str]:
    """The words of a comma-separated list in handlers/parsing/words.py, in English and every shipped language."""
    return split_words(msgid).union(_index().words.get(msgid, ()))


def split_words(listed: str) -> frozenset[str]:
    return frozenset(word.strip().casefold() for word in listed.split(",")) - {""}


def folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.strip().casefold().replace("_", "-"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _index() -> Index:
    try:
        return Index(**json.loads(_read(INDEX)))
    except FileNotFoundError:  # a checkout that was never built
        return Index({ENGLISH: "English"}, {"english": ENGLISH}, {})


def _read(name: str) -> bytes:
    return (COMPILED / name).read_bytes()
