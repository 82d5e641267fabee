"""Turns any text into things that can be drawn: letters that the typeface has, and emoji images."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from anyascii import anyascii

from handlers.pictures.fonts import Weight, emoji_files, font

Glyph = str | Path
"""One character, or the image of one emoji."""

EMOJI_STYLE = "\ufe0f"
LONGEST_EMOJI = 10  # code points, in a kiss with two skin tones
NEVER_IN_A_FONT = "\uffff"


def glyphs(text: str) -> list[Glyph]:
    found: list[Glyph] = []
    for piece in _split_at_emoji(unicodedata.normalize("NFC", text)):
        for glyph in [piece] if isinstance(piece, Path) else _drawable(piece):
            if glyph != " " or (found and found[-1] != " "):
                found.append(glyph)
    return found[:-1] if found[-1:] == [" "] else found


def emoji_image(emoji: str) -> Path | None:
    """The image of exactly this emoji. Looking it up by file name needs no text shaping for flags or families."""
    return _emoji_images().get(emoji.replace(EMOJI_STYLE, ""))


def first_emoji_image(text: str) -> Path | None:
    return emoji_image(text) or next((glyph for glyph in glyphs(text) if isinstance(glyph, Path)), None)


@cache
def _emoji_images() -> dict[str, Path]:
    return {
        "".join(chr(int(code, 16)) for code in file.stem.split("-")).replace(EMOJI_STYLE, ""): file
        for file in emoji_files()
    }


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
    for end in range(min(len(text), start + LONGEST_EMOJI), start, -1):
        candidate = text[start:end]
        if image := emoji_image(candidate):
            # A bare sign such as the copyright mark is text unless it asks to be an emoji.
            return None if len(candidate) == 1 and _in_typeface(candidate) else (image, end)
    return None


def _drawable(text: str) -> str:
    visible = "".join(" " if char.isspace() else char for char in text if char.isspace() or _is_visible(char))
    return "".join(
        _without_stacked_accents("".join(run)) if known else _romanised("".join(run))
        for known, run in groupby(visible, _in_typeface)
    )


def _is_visible(char: str) -> bool:
    return not unicodedata.category(char).startswith("C") and char != EMOJI_STYLE


def _without_stacked_accents(text: str) -> str:
    """The basic layout can place one loose accent on a letter, and turns more into a blot."""
    return "".join(
        char
        for before, char in zip(" " + text, text, strict=False)
        if not (unicodedata.combining(char) and unicodedata.combining(before))
    )


def _romanised(text: str) -> str:
    # Decorative alphabets, common in chat names, are ordinary letters underneath.
    plain = unicodedata.normalize("NFKC", text)
    if all(map(_in_typeface, plain)):
        return plain
    # A symbol with no image would be spelled out as ":its_name:", which is worse than nothing.
    spelled = "".join(part for part in map(anyascii, plain) if not (len(part) > 2 and part[0] == part[-1] == ":"))
    spelled = spelled.replace("`", "‘")  # the Arabic letter ain
    is_caseless_word = unicodedata.category(plain[0]) == "Lo" and spelled[:1].islower()
    return spelled.capitalize() if is_caseless_word else spelled


@lru_cache(maxsize=4096)
def _in_typeface(char: str) -> bool:
    # Pillow can't list a font's characters, but every missing one is drawn as the same box.
    return char.isascii() or _imprint(char) != _imprint(NEVER_IN_A_FONT)


def _imprint(char: str) -> tuple[float, bytes]:
    sample = font(Weight.REGULAR, 16)
    return sample.getlength(char), bytes(sample.getmask(char))
