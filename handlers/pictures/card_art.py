"""How a card looks, wherever it is drawn."""

from domain.cards import Card
from handlers.pictures.canvas import Canvas, Point
from handlers.pictures.fonts import Weight
from handlers.pictures.glyphs import first_emoji_image, glyphs
from handlers.pictures.palette import INK, WHITE
from handlers.pictures.typesetting import line


def draw_illustration(canvas: Canvas, card: Card, centre: Point, size: int) -> None:
    """The card's emoji or, for want of one, its initial."""
    if image := first_emoji_image(card.emoji):
        canvas.emoji(image, centre, size)
        return
    initial = next((glyph for glyph in glyphs(card.text) if isinstance(glyph, str) and glyph.isalnum()), "!")
    canvas.disc(centre, size * 0.46, INK)
    canvas.text(line(initial.upper()[0], round(size * 0.56), Weight.BLACK), centre, WHITE, "centre")
