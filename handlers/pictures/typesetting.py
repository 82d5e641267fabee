"""Measures text, makes it fit, and keeps labels apart."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from handlers.pictures.fonts import Weight, font
from handlers.pictures.glyphs import ELLIPSIS, Glyph, glyphs

EMOJI_WIDTH = 1.2  # of the type size
LINE_HEIGHT = 1.16
MEASURING_SIZE = 1000
SMALLEST_LABEL = 0.6  # of the size that was asked for

Layouts = Sequence[tuple[int, int]]
"""Pairs of a type size and the most lines at that size, best first."""

_cuts: ContextVar[list[str] | None] = ContextVar("cuts", default=None)


@dataclass(frozen=True)
class Line:
    glyphs: tuple[Glyph, ...]
    size: int
    weight: Weight

    @property
    def width(self) -> float:
        return sum(self.advances())

    def advances(self) -> list[float]:
        return [_advance(glyph, self.weight) * self.size for glyph in self.glyphs]


def line(text: str, size: int, weight: Weight = Weight.REGULAR) -> Line:
    return Line(tuple(glyphs(text)), size, weight)


def label(text: str, width: float, size: int, weight: Weight = Weight.REGULAR) -> Line:
    """One line, made smaller if it must be."""
    sizes = range(size, round(size * SMALLEST_LABEL) - 1, -2)
    return next(iter(fit(text, width, [(smaller, 1) for smaller in sizes], weight)), Line((), size, weight))


def fit(text: str, width: float, layouts: Layouts, weight: Weight = Weight.REGULAR) -> list[Line]:
    """Sets text in the first layout that holds it, or cuts it short in the last."""
    content = tuple(glyphs(text))
    lines: list[Line] = []
    for size, most_lines in layouts:
        lines, rest = [], Line(content, size, weight)
        while rest.glyphs and len(lines) < most_lines - 1:
            first, rest = _break(rest, width)
            lines.append(first)
        if rest.width <= width:
            return [*lines, rest] if rest.glyphs else lines
    if (cuts := _cuts.get()) is not None:
        cuts.append(text)
    kept = _glyphs_that_fit(rest, width - line(ELLIPSIS, rest.size, weight).width)
    return [*lines, replace(rest, glyphs=(*rest.glyphs[:kept], ELLIPSIS))]


def balanced(text: str, width: float, layouts: Layouts, weight: Weight = Weight.REGULAR) -> list[Line]:
    """As `fit`, but two lines are of like length, so that no punchline dangles alone."""
    lines = fit(text, width, layouts, weight)
    if len(lines) != 2:
        return lines
    whole = line(text, lines[0].size, weight)
    first, second = _break(whole, min(width, whole.width * 0.62))
    breaks_at_a_space = whole.glyphs[len(first.glyphs)] == " "
    return [first, second] if breaks_at_a_space and second.width <= width else lines


def height_of(lines: Sequence[Line]) -> int:
    return round(sum(one.size for one in lines) * LINE_HEIGHT)


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Moves ascending positions as little as possible, so that they lie `gap` apart between `low` and `high`."""
    # With the gaps taken out, the positions only have to ascend: neighbours that don't are pooled at their mean.
    pools: list[list[float]] = []
    for index, position in enumerate(wanted):
        pool = [position - index * gap]
        while pools and fmean(pools[-1]) > fmean(pool):
            pool = pools.pop() + pool
        pools.append(pool)
    highest_start = high - (len(wanted) - 1) * gap
    starts = [max(low, min(fmean(pool), highest_start)) for pool in pools for _ in pool]
    return [start + index * gap for index, start in enumerate(starts)]


@contextmanager
def cut_short() -> Iterator[list[str]]:
    """Collects each text that didn't fit, of the pictures drawn inside the block."""
    cuts: list[str] = []
    before = _cuts.set(cuts)
    try:
        yield cuts
    finally:
        _cuts.reset(before)


@lru_cache(maxsize=4096)
def _advance(glyph: Glyph, weight: Weight) -> float:
    """In type sizes. The basic layout doesn't kern this typeface, so a line is as wide as its letters."""
    return EMOJI_WIDTH if isinstance(glyph, Path) else font(weight, MEASURING_SIZE).getlength(glyph) / MEASURING_SIZE


def _break(whole: Line, width: float) -> tuple[Line, Line]:
    end = resume = _glyphs_that_fit(whole, width)
    # An early space would leave a stub of a line and too little room for the rest.
    spaces = [index for index, glyph in enumerate(whole.glyphs[: end + 1]) if glyph == " " and index > end / 3]
    if end < len(whole.glyphs) and spaces:
        end, resume = spaces[-1], spaces[-1] + 1
    elif end < len(whole.glyphs) and (hyphens := [at for at in range(end // 3, end) if whole.glyphs[at] == "-"]):
        end = resume = hyphens[-1] + 1
    return replace(whole, glyphs=whole.glyphs[:end]), replace(whole, glyphs=whole.glyphs[resume:])


def _glyphs_that_fit(whole: Line, width: float) -> int:
    return bisect_right(list(accumulate(whole.advances())), width)
