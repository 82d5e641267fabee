"""A sheet to draw on, measured in the finished picture's pixels."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw

from handlers.pictures.fonts import font
from handlers.pictures.palette import INK, PAPER
from handlers.pictures.typesetting import OVERSAMPLING, Line

WIDTH = 1080
LINE_HEIGHT = 1.16
HALF_CAPITAL = 0.345  # of the type size

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self, height: int) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH * OVERSAMPLING, height * OVERSAMPLING), PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._emoji: list[tuple[Path, Point, int]] = []

    def box(self, box: Box, fill: str, radius: float = 0, outline: str | None = None, stroke: float = 2) -> None:
        self._draw.rounded_rectangle(_enlarged(*box), radius * OVERSAMPLING, fill, outline, *_enlarged(stroke))

    def disc(self, centre: Point, radius: float, fill: str, outline: str | None = None, stroke: float = 2) -> None:
        x, y = centre
        bounds = _enlarged(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(bounds, fill, outline, *_enlarged(stroke))

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        self._draw.polygon([_enlarged(*corner) for corner in corners], fill)

    def path(self, points: Sequence[Point], colour: str, stroke: float) -> None:
        self._draw.line([_enlarged(*point) for point in points], colour, round(stroke * OVERSAMPLING), "curve")

    def emoji(self, image: Path, centre: Point, size: float) -> None:
        """Emoji go on last, above everything: the images are small, and would blur if enlarged and reduced again."""
        self._emoji.append((image, centre, round(size)))

    def text(self, line: Line, at: Point, colour: str = INK, align: Align = "left") -> float:
        """Writes with the middle of the capitals at the given height, and returns where the text ends."""
        x, y = at
        if align != "left":
            x -= line.width if align == "right" else line.width / 2
        typeface = font(line.weight, line.size * OVERSAMPLING)
        for run, width in line.runs():
            if isinstance(run, Path):
                self.emoji(run, (x + width / 2, y), line.size)
            else:
                left, baseline = _enlarged(x, y + line.size * HALF_CAPITAL)
                self._draw.text((left, baseline), run, colour, typeface, anchor="ls")
            x += width
        return x

    def paragraph(self, lines: Sequence[Line], at: Point, colour: str = INK) -> float:
        """Writes lines centred on the given height, and returns where the longest ends."""
        x, middle = at
        end = x
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * line.size * LINE_HEIGHT
            end = max(end, self.text(line, (x, y), colour))
        return end

    def png(self) -> bytes:
        picture = self._image.reduce(OVERSAMPLING)
        for file, (x, y), size in self._emoji:
            with Image.open(file) as original:
                emoji = original.convert("RGBA").resize((size, size), Image.Resampling.LANCZOS)
            picture.paste(emoji, (round(x - size / 2), round(y - size / 2)), emoji)
        encoded = BytesIO()
        # Telegram compresses a photo again, so speed matters more than size.
        picture.save(encoded, "PNG", compress_level=3)
        return encoded.getvalue()


def _enlarged(*lengths: float) -> tuple[int, ...]:
    return tuple(round(length * OVERSAMPLING) for length in lengths)
