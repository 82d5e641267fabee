"""How a card looks, wherever it is drawn."""

from domain.cards import Card, Face
from handlers.pictures.canvas import Canvas, Point
from handlers.pictures.fonts import Weight
from handlers.pictures.glyphs import can_draw, first_emoji_image, glyphs
from handlers.pictures.palette import INK, RULE
from handlers.pictures.typesetting import line
from infra.languages import Language


def card_words(card: Card | Face, language: Language, letter: str = "") -> str:
    """The card's text or, if the fonts can't draw that, its letter. Empty if it has neither."""
    text = language.card(card)
    if can_draw(text):
        return text
    return language.say("Card {letter}", letter=letter) if letter else ""


def draw_illustration(
    canvas: Canvas, card: Card | Face, centre: Point, size: int, language: Language, letter: str = ""
) -> None:
    """The card's emoji or, for want of one, its letter or its initial."""
    if image := first_emoji_image(card.emoji):
        canvas.emoji(image, centre, size)
        return
    initials = (glyph for glyph in glyphs(card_words(card, language)) if isinstance(glyph, str) and glyph.isalnum())
    x, y = centre
    canvas.box((x - size * 0.4, y - size / 2, x + size * 0.4, y + size / 2), RULE, size / 8)
    initial = letter or next(initials, "!").upper()[0]
    canvas.text(line(initial, round(size * 0.62), Weight.BLACK), centre, INK, "centre")
