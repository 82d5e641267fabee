"""Turns any text into things that can be drawn: letters that the typeface has, and emoji images."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from handlers.pictures.fonts import Weight, emoji_folder, font

Glyph = str | Path
"""One character, or the image of one emoji."""

ELLIPSIS = "…"
EMOJI_STYLE = "\ufe0f"
LONGEST_EMOJI = 10  # code points, in a kiss with two skin tones
NEVER_IN_A_FONT = "\uffff"
_LOST = "\0"  # stands for a letter or digit that the typeface lacks
_LOST_WORDS = re.compile(f"{_LOST}(?: *{_LOST})*")


def can_draw(text: str) -> bool:
    """Whether something shows and every letter and digit does. An ornament that the fonts lack is no loss."""
    found = _glyphs_and_losses(text)
    return bool(found) and _LOST not in found


def glyphs(text: str) -> list[Glyph]:
    """Words that can't be drawn leave an ellipsis."""
    return [ELLIPSIS if glyph == _LOST else glyph for glyph in _glyphs_and_losses(text)]


@lru_cache(maxsize=4096)
def emoji_image(emoji: str) -> Path | None:
    """The image of exactly this emoji. Looking it up by file name needs no text shaping for flags or families."""
    codes = "-".join(f"{ord(char):x}" for char in emoji if char != EMOJI_STYLE)
    name = _emoji_file_names().get(f"{codes}.png")
    return emoji_folder() / name if name else None


def first_emoji_image(text: str) -> Path | None:
    return emoji_image(text) or next((glyph for glyph in glyphs(text) if isinstance(glyph, Path)), None)


@cache
def _emoji_file_names() -> dict[str, str]:
    with os.scandir(emoji_folder()) as files:
        return {file.name.replace("-fe0f", ""): file.name for file in files}


@lru_cache(maxsize=1024)
def _glyphs_and_losses(text: str) -> tuple[Glyph, ...]:
    found: list[Glyph] = []
    for piece in _split_at_emoji(unicodedata.normalize("NFC", text)):
        for glyph in [piece] if isinstance(piece, Path) else _drawable(piece):
            if glyph != " " or (found and found[-1] != " "):
                found.append(glyph)
    return tuple(found[:-1] if found[-1:] == [" "] else found)


def _split_at_emoji(text: str) -> Iterator[str | Path]:
    plain_from = position = 0
    while position < len(text):
        if emoji := _emoji_at(text, position):
            yield text[plain_from:position]
            image, position = emoji
            yield image
            plain_from = position
        else:
            position += 1
    yield text[plain_from:]


def _emoji_at(text: str, start: int) -> tuple[Path, int] | None:
    """The longest emoji that starts here, and where it ends."""
    # Only a keycap starts with ASCII, and only the information sign with a letter.
    if text[start : start + 2].isascii() or (text[start].isalpha() and text[start] != "ℹ"):
        return None
    for end in range(min(len(text), start + LONGEST_EMOJI), start, -1):
        candidate = text[start:end]
        if image := emoji_image(candidate):
            # A bare sign such as the copyright mark is text unless it asks to be an emoji.
            return None if len(candidate) == 1 and _in_typeface(candidate) else (image, end)
    return None


def _drawable(text: str) -> str:
    return _LOST_WORDS.sub(_LOST, _without_stacked_accents("".join(map(_drawn_as, text))))


@lru_cache(maxsize=4096)
def _drawn_as(char: str) -> str:
    if char.isspace():
        return " "
    if unicodedata.category(char).startswith("C") or char == EMOJI_STYLE:
        return ""
    if _in_typeface(char):
        return char
    # Decorative alphabets, common in chat names, are ordinary letters underneath.
    plain = unicodedata.normalize("NFKC", char)
    if all(map(_in_typeface, plain)):
        return plain
    return _LOST if char.isalnum() else ""


def _without_stacked_accents(text: str) -> str:
    """The basic layout can place one loose accent on a letter, and turns more into a blot."""
    return "".join(
        char
        for before, char in zip(" " + text, text, strict=False)
        if not (unicodedata.combining(char) and unicodedata.combining(before))
    )


def _in_typeface(char: str) -> bool:
    # Pillow can't list a font's characters, but every missing one is drawn as the same box.
    return char.isascii() or _imprint(char) != _imprint(NEVER_IN_A_FONT)


@lru_cache(maxsize=4096)
def _imprint(char: str) -> tuple[float, bytes]:
    sample = font(Weight.REGULAR, 16)
    return sample.getlength(char), bytes(sample.getmask(char))
