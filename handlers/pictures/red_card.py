"""A red card, as a strip under the scenario that it made worse."""

from collections.abc import Sequence

from domain.cards import Face
from handlers.pictures.canvas import Canvas, Point
from handlers.pictures.card_art import card_words
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import RED, RED_TINT
from handlers.pictures.typesetting import Line, balanced, height_of
from infra.languages import Language

LAYOUTS = ((36, 1), (33, 1), (34, 2), (31, 3), (29, 4), (27, 5))
PADDING = 14
RIM = 6
GAP = 6


def set_red_card(card: Face | None, player: str, width: float, language: Language) -> list[Line]:
    if card is None:
        return []
    words = f"{card.emoji} {card_words(card, language) or language.say('A red card')}"
    if player:
        words = language.say("{card} (played by {name})", card=words, name=player)
    return balanced(words, width - 2 * PADDING, LAYOUTS, Weight.BOLD)


def red_card_height(lines: Sequence[Line]) -> int:
    return GAP + height_of(lines) + 2 * RIM if lines else 0


def draw_red_card(canvas: Canvas, lines: Sequence[Line], top_left: Point) -> None:
    if not lines:
        return
    left, top = top_left[0], top_left[1] + GAP
    bottom = top_left[1] + red_card_height(lines)
    canvas.box((left, top, left + max(one.width for one in lines) + 2 * PADDING, bottom), RED_TINT, 12, RED, 3)
    canvas.paragraph(lines, (left + PADDING, (top + bottom) / 2 - 1), RED)
