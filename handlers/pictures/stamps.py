"""Small images that are made once and pressed onto many pictures: letters, emoji and smooth shapes."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from handlers.pictures.fonts import Weight, font

SMOOTHING = 3
"""Pillow doesn't smooth the edges of shapes, so each is drawn this much larger, then reduced."""

Corners = tuple[tuple[int, int], ...]
"""In pixels of the enlarged shape, from its top left."""


@lru_cache(maxsize=4096)
def letter(char: str, weight: Weight, size: int) -> tuple[Image.Image, int, int]:
    """The mask, and how far its top left is from the pen on the baseline."""
    typeface = font(weight, size)
    left, top, right, bottom = map(int, typeface.getbbox(char, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), char, 255, typeface, anchor="ls")
    return mask, left, top


@lru_cache(maxsize=256)
def emoji(file: Path, size: int) -> Image.Image:
    with Image.open(file, formats=["PNG"]) as original:
        return original.convert("RGBA").resize((size, size), Image.Resampling.BICUBIC)


@lru_cache(maxsize=128)
def disc(diameter: int) -> Image.Image:
    mask = Image.new("L", (diameter * SMOOTHING,) * 2)
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(SMOOTHING)


@lru_cache(maxsize=64)
def quarters(radius: int) -> list[Image.Image]:
    """A disc's top left, top right, bottom left and bottom right."""
    whole = disc(2 * radius)
    return [whole.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


@lru_cache(maxsize=128)
def polygon(corners: Corners) -> Image.Image:
    mask = _sheet(corners, margin=0)
    ImageDraw.Draw(mask).polygon(corners, 255)
    return mask.reduce(SMOOTHING)


def path(corners: Corners, stroke: float) -> Image.Image:
    mask = _sheet(corners, margin=stroke)
    ImageDraw.Draw(mask).line(corners, 255, round(stroke * SMOOTHING), "curve")
    return mask.reduce(SMOOTHING)


def _sheet(corners: Corners, margin: float) -> Image.Image:
    width, height = (int(max(lengths) / SMOOTHING + margin + 1) * SMOOTHING for lengths in zip(*corners, strict=True))
    return Image.new("L", (width, height))
