"""Finds and loads the compiled languages."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from infra.languages.conventions import Conventions
from infra.languages.speech import ENGLISH, Language

COMPILED = Path(__file__).with_name("compiled")
INDEX = "index.json"

_loaded = {ENGLISH: Language(ENGLISH, NullTranslations())}
_unshipped: dict[str, str] = {}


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
    return _index().names | _unshipped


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


@contextmanager
def registered(spoken: Language, name: str) -> Iterator[Language]:
    """Offers a language that is not shipped, for as long as the block lasts."""
    _loaded[spoken.code], _unshipped[spoken.code] = spoken, name
    try:
        yield spoken
    finally:
        del _loaded[spoken.code], _unshipped[spoken.code]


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
