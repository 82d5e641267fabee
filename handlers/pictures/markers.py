"""A shape and a colour for each player, so that lines can be told apart with or without colour."""

from dataclasses import dataclass
from math import cos, sin, tau

from handlers.pictures.canvas import Canvas, Point
from handlers.pictures.palette import WHITE

Shape = tuple[Point, ...]


def _shape(corners: int, *radii: float, turn: float = 0) -> Shape:
    angles = [tau * (corner / corners + turn) for corner in range(corners)]
    return tuple(
        (radii[index % len(radii)] * sin(angle), -radii[index % len(radii)] * cos(angle))
        for index, angle in enumerate(angles)
    )


STAR = _shape(10, 1.4, 0.68)
CIRCLE = _shape(24, 0.95)
SQUARE = _shape(4, 1.2, turn=1 / 8)
TRIANGLE = _shape(3, 1.3)
DIAMOND = _shape(4, 1.2)
WEDGE = _shape(3, 1.3, turn=1 / 2)

SHAPES = (STAR, CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE)
COLOURS = (
    *("#c9252f", "#1565c0", "#0b8457", "#d97400", "#7b3fb3", "#3d3a4a"),
    *("#0e93a8", "#d1479b", "#7d8a12", "#8d5a35", "#5a6fe0", "#7c8594"),
)


@dataclass(frozen=True)
class Marker:
    shape: Shape
    colour: str
    hollow: bool

    def draw(self, canvas: Canvas, centre: Point, radius: float) -> None:
        x, y = centre
        layers = [(radius + 2.5, WHITE), (radius, self.colour)] + [(radius * 0.56, WHITE)] * self.hollow
        for size, fill in layers:
            canvas.polygon([(x + across * size, y + down * size) for across, down in self.shape], fill)


def marker_for(place: int) -> Marker:
    """`place` counts from 0, down the standings."""
    return Marker(SHAPES[place % len(SHAPES)], COLOURS[place % len(COLOURS)], hollow=place >= len(SHAPES))
