"""A language that is English with accents, in brackets. Plain English beside it has bypassed the catalogue.

with pseudo_language():  # PSEUDO is then a code like any other
    ...
assert not bypassed(text, allowed=names)
"""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

from infra import languages
from infra.languages import Conventions, Language
from infra.languages.extraction import extract
from infra.languages.sources import english, english_cards

PSEUDO = "qps"
OPEN, CLOSE = "¿", "¡"
# All of it is in GSM-7, so it reaches a phone as it is. Each word is marked, since few letters have an accent there.
MARK = "ø"
_ACCENTS = str.maketrans("aeiounAEOUN", "äéìöüñÄÉÖÜÑ")
_KEPT = r"\{[^{}]*\}|<[^<>]*>|&\w+;|\[[a-z][^\]]*\]"


def accented(text):
    return re.sub(rf"({_KEPT})|[{ascii_letters}]+", lambda found: found[1] or found[0].translate(_ACCENTS) + MARK, text)


def bypassed(text, allowed=()):
    """The plain words of two letters or more, outside tags, links and /commands."""
    text = re.sub(r"<code>.*?</code>|<[^<>]*>|&\w+;|https?://\S+|(?<!\w)/\w+", " ", text)
    known = {word for each in allowed for word in re.findall(r"[^\W\d_]+", each)}
    return [word for word in re.findall(r"[^\W\d_]{2,}", text) if word.isascii() and word not in known]


class _Catalogue(NullTranslations):
    """Like a real one, it has only what extraction finds, and only the shipped cards."""

    def __init__(self):
        super().__init__()
        self.sentences = {sentence for message in extract() for sentence in english(message)}
        self.cards = {(card.id, card.text) for card in english_cards().values()}

    def gettext(self, message):
        return _wrapped(message) if message in self.sentences else message

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, message):
        return _wrapped(message) if (context, message) in self.cards else message


def _wrapped(text):
    return OPEN + accented(text) + CLOSE


@cache
def _language():
    patterns = (accented(each) if isinstance(each, str) else [*map(accented, each)] for each in Conventions())
    return Language(PSEUDO, _Catalogue(), Conventions(*patterns))


@contextmanager
def pseudo_language():
    """Offers the pseudo-language beside the shipped ones, for as long as the block lasts."""
    with (
        patch.dict(languages._loaded, {PSEUDO: _language()}),
        patch.dict(languages._index().names, {PSEUDO: accented("Pseudo")}),
    ):
        yield _language()
