"""Whether a text's characters survive a text message and a picture."""

import unicodedata
from collections.abc import Iterator

from handlers.pictures.glyphs import ELLIPSIS, glyphs
from infra.twilio.gsm import is_gsm, to_gsm


def is_latin(text: str) -> bool:
    letters = [char for char in text if char.isalpha()]
    return 2 * sum(unicodedata.name(char, "").startswith("LATIN") for char in letters) > len(letters)


def gsm_problems(english: str, text: str) -> Iterator[str]:
    for char in _new_characters(english, text):
        sent = to_gsm(f"a{char}")
        if not is_gsm(sent) or (char.isalpha() and sent == "a"):
            yield f"has {_named(char)}, which a text can't carry in GSM-7"


def font_problems(english: str, text: str) -> Iterator[str]:
    for char in _new_characters(english, text):
        is_invisible = char.isspace() or char in "\u200d\ufe0f"
        if not is_invisible and char != ELLIPSIS and glyphs(char) in ([], [ELLIPSIS]):
            yield f"has {_named(char)}, which the pictures' fonts can't draw"


def _new_characters(english: str, text: str) -> list[str]:
    return sorted(char for char in set(unicodedata.normalize("NFC", text)) - set(english) if not char.isascii())


def _named(char: str) -> str:
    return f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
