"""Measures text, and makes it fit."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from handlers.pictures.fonts import Weight, font
from handlers.pictures.glyphs import Glyph, glyphs

OVERSAMPLING = 2
"""Pillow doesn't smooth the edges of shapes, so everything is measured and drawn larger, then reduced."""

EMOJI_WIDTH = 1.2  # of the type size
ELLIPSIS = "…"


@dataclass(frozen=True)
class Line:
    glyphs: tuple[Glyph, ...]
    size: int
    weight: Weight

    @property
    def width(self) -> float:
        return sum(width for _, width in self.runs())

    def runs(self) -> Iterator[tuple[str | Path, float]]:
        """Each stretch of letters and each emoji, with its width."""
        typeface = font(self.weight, self.size * OVERSAMPLING)
        for is_emoji, run in groupby(self.glyphs, lambda glyph: isinstance(glyph, Path)):
            if is_emoji:
                yield from ((image, self.size * EMOJI_WIDTH) for image in run)
            else:
                letters = "".join(map(str, run))
                yield letters, typeface.getlength(letters) / OVERSAMPLING


def line(text: str, size: int, weight: Weight = Weight.REGULAR) -> Line:
    return Line(tuple(glyphs(text)), size, weight)


def fit(text: str, width: float, layouts: Sequence[tuple[int, int]], weight: Weight = Weight.REGULAR) -> list[Line]:
    """Sets text in the first (size, most lines) layout that holds it, or cuts it short in the last."""
    content = tuple(glyphs(text))
    lines: list[Line] = []
    for size, most_lines in layouts:
        lines, rest = [], Line(content, size, weight)
        while rest.glyphs and len(lines) < most_lines - 1:
            first, rest = _break(rest, width)
            lines.append(first)
        if rest.width <= width:
            return [*lines, rest] if rest.glyphs else lines
    kept = _glyphs_that_fit(rest, width - line(ELLIPSIS, rest.size, weight).width)
    return [*lines, replace(rest, glyphs=(*rest.glyphs[:kept], ELLIPSIS))]


def _break(whole: Line, width: float) -> tuple[Line, Line]:
    end = resume = _glyphs_that_fit(whole, width)
    # An early space would leave a stub of a line and too little room for the rest.
    spaces = [index for index, glyph in enumerate(whole.glyphs[: end + 1]) if glyph == " " and index > end / 3]
    if end < len(whole.glyphs) and spaces:
        end, resume = spaces[-1], spaces[-1] + 1
    return replace(whole, glyphs=whole.glyphs[:end]), replace(whole, glyphs=whole.glyphs[resume:])


def _glyphs_that_fit(whole: Line, width: float) -> int:
    return bisect_right(
        range(1, len(whole.glyphs) + 1), width, key=lambda count: replace(whole, glyphs=whole.glyphs[:count]).width
    )
