"""A sheet to draw on."""

from collections.abc import Sequence
from io import BytesIO
from itertools import product
from math import floor
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw

from handlers.pictures import stamps
from handlers.pictures.palette import INK, PAPER
from handlers.pictures.typesetting import LINE_HEIGHT, Line

WIDTH = 1080
HALF_CAPITAL = 0.345  # of the type size

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self, height: int) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH, height), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: str, radius: float = 0, outline: str | None = None, stroke: float = 2) -> None:
        left, top, right, bottom = map(round, box)
        if outline:
            self.box(box, outline, radius)
            self.box((left + stroke, top + stroke, right - stroke, bottom - stroke), fill, max(0, radius - stroke))
            return
        corner = min(round(radius), (right - left) // 2, (bottom - top) // 2)
        self._image.paste(fill, (left, top + corner, right, bottom - corner))
        if corner:
            for y in (top, bottom - corner):
                self._image.paste(fill, (left + corner, y, right - corner, y + corner))
            places = product((top, bottom - corner), (left, right - corner))
            for (y, x), quarter in zip(places, stamps.quarters(corner), strict=True):
                self._draw.bitmap((x, y), quarter, fill)

    def disc(self, centre: Point, radius: float, fill: str, outline: str | None = None, stroke: float = 2) -> None:
        if outline:
            self.disc(centre, radius, outline)
            radius -= stroke
        x, y, whole = round(centre[0]), round(centre[1]), round(radius)
        self._draw.bitmap((x - whole, y - whole), stamps.disc(2 * whole), fill)

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        origin, enlarged = _enlarged(corners, margin=0)
        self._draw.bitmap(origin, stamps.polygon(enlarged), fill)

    def path(self, points: Sequence[Point], colour: str, stroke: float) -> None:
        origin, enlarged = _enlarged(points, margin=stroke)
        self._draw.bitmap(origin, stamps.path(enlarged, stroke), colour)

    def emoji(self, image: Path, centre: Point, size: float) -> None:
        x, y = centre
        stamp = stamps.emoji(image, round(size))
        self._image.paste(stamp, (round(x - size / 2), round(y - size / 2)), stamp)

    def text(self, line: Line, at: Point, colour: str = INK, align: Align = "left") -> float:
        """Writes with the middle of the capitals at the given height, and returns where the text ends."""
        x, y = at
        if align != "left":
            x -= line.width if align == "right" else line.width / 2
        baseline = round(y + line.size * HALF_CAPITAL)
        for glyph, advance in zip(line.glyphs, line.advances(), strict=True):
            if isinstance(glyph, Path):
                self.emoji(glyph, (x + advance / 2, y), line.size)
            elif glyph != " ":
                mask, across, down = stamps.letter(glyph, line.weight, line.size)
                self._draw.bitmap((round(x) + across, baseline + down), mask, colour)
            x += advance
        return x

    def paragraph(self, lines: Sequence[Line], at: Point, colour: str = INK, align: Align = "left") -> float:
        """Writes lines centred on the given height, and returns where the longest ends."""
        x, middle = at
        end = x
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * line.size * LINE_HEIGHT
            end = max(end, self.text(line, (x, y), colour, align))
        return end

    def png(self) -> bytes:
        encoded = BytesIO()
        # Telegram compresses a photo again, so speed matters more than size.
        self._image.save(encoded, "PNG", compress_level=3)
        return encoded.getvalue()

    def jpeg(self) -> bytes:
        """Several times cheaper than PNG, for a picture that is drawn often."""
        encoded = BytesIO()
        self._image.save(encoded, "JPEG", quality=60)
        return encoded.getvalue()


def _enlarged(points: Sequence[Point], margin: float) -> tuple[tuple[int, int], stamps.Corners]:
    """Where a shape's stamp goes, and the points within it."""
    left, top = (floor(min(lengths) - margin) for lengths in zip(*points, strict=True))
    scale = stamps.SMOOTHING
    return (left, top), tuple((round((x - left) * scale), round((y - top) * scale)) for x, y in points)
