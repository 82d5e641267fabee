"""Guesses what fits on a phone 390 pixels wide. Telegram cuts a label that is too long for its button."""

from itertools import chain
from math import ceil
from unicodedata import east_asian_width

SHORTEST_CUT = 7  # characters
KEYBOARD, BUTTON_EDGES, LINE = 305, 13, 250  # pixels. A line loses some to the word that wraps
_WIDTHS = {
    **dict.fromkeys("\ufe0f\u200d\u20e3", 0),
    **dict.fromkeys(" .,:;!'’ijlIії", 4),
    **dict.fromkeys("frt-", 6),
    **dict.fromkeys("cksvxyz", 7.6),
    **dict.fromkeys("bdghnopquóöü", 8.8),
    **dict.fromkeys("mwMW…%жмфшщыюЖМФШЩЫЮ", 13),
}


def width(text: str) -> float:
    return sum(_WIDTHS[letter] if letter in _WIDTHS else _width(letter) for letter in text)


def fits(label: str, columns: int) -> bool:
    return width(label) <= KEYBOARD / columns - BUTTON_EDGES


def fitted(label: str, columns: int) -> str:
    """Cut between words, unless that leaves no more than an emoji and a short one."""
    ends = [at for at, letter in enumerate(label) if letter == " " and at >= SHORTEST_CUT]
    cuts = (label[:end].rstrip(" ,.:;") + "…" for end in (*reversed(ends), *range(len(label), 0, -1)))
    return next(one for one in chain([label], cuts, ["…"]) if fits(one, columns))


def lines_taken(text: str) -> int:
    return ceil(width(text) / LINE)


def _width(letter: str) -> float:
    if east_asian_width(letter) == "W" or letter >= "\u2190":
        return 19
    return 10 if letter.isupper() else 8.6 if letter >= "\u0370" else 8.2
