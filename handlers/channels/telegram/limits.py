"""Keeps each message within what Telegram takes, whatever went into it."""

import html
import re
from collections.abc import Callable, Iterator, Sequence

from handlers.wording.formatter import shortened

LONGEST_TEXT, LONGEST_CAPTION, LONGEST_POPUP = 4096, 1024, 200
LONGEST_ASIDE = 1024  # Telegram documents 4,096, and its ephemeral edits are reported to stop here
MOST_ENTITIES = 100  # any more are ignored
NAME_LENGTHS = (16, 10, 6, 4)
_TAG = re.compile(r"<(/?)[^>]*>")


def length(markup: str) -> int:
    """As Telegram counts: in UTF-16 units, once it is parsed."""
    return _units(_plain(markup))


def fits(markup: str, longest: int = LONGEST_TEXT) -> bool:
    return (len(markup) * 2 <= longest or length(markup) <= longest) and markup.count("</") <= MOST_ENTITIES


def split(markup: str) -> list[str]:
    """Between lines, and never inside a tag's span. A span that is too long by itself loses its markup."""
    if fits(markup):
        return [markup]
    parts = [""]
    for piece in _pieces(markup):
        if fits(parts[-1] + piece):
            parts[-1] += piece
        else:
            parts.append(piece)
    return [part.strip() for part in parts if part.strip()]


def as_caption(markup: str, names: Sequence[str], worded: Callable[[str], str]) -> str:
    """Names are cut no more than is needed. One that still doesn't fit comes back whole."""
    if fits(markup, LONGEST_CAPTION):
        return markup
    for longest in NAME_LENGTHS:
        cut = _swapped(markup, {worded(name): worded(shortened(name, longest)) for name in names})
        if fits(cut, LONGEST_CAPTION):
            return cut
    return markup


def as_popup(text: str) -> str:
    while _units(text) > LONGEST_POPUP:
        text = text[:-2] + "…"
    return text


def _swapped(markup: str, swaps: dict[str, str]) -> str:
    """Tags and entities are left alone. Longest first, since one name may be part of another."""
    pattern = "|".join(("<[^>]*>", *map(re.escape, sorted(swaps, key=len, reverse=True)), r"&#?\w+;"))
    return re.sub(pattern, lambda found: swaps.get(found[0], found[0]), markup)


def _pieces(markup: str) -> Iterator[str]:
    piece, depth = "", 0
    for line in markup.splitlines(keepends=True):
        piece += line
        depth += sum(-1 if closing else 1 for closing in _TAG.findall(line))
        if depth <= 0:
            yield from [piece] if fits(piece) else _plain_parts(piece)
            piece = ""
    yield from _plain_parts(piece)


def _plain_parts(markup: str) -> Iterator[str]:
    text, size = _plain(markup), LONGEST_TEXT // 2
    return (html.escape(text[start : start + size], quote=False) for start in range(0, len(text), size))


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
