"""The Disaster Scale, with its reference events."""

from collections.abc import Sequence

from domain.cards import SCALE_TOP, Card, rating_of
from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.card_art import card_words, draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import HAZARD, HEAT, HEAT_STEP, INK, RULE, SOFT_INK, WHITE, heat, legible_on_heat
from handlers.pictures.poster import BODY_TOP, CORNER, IN_ENGLISH, MARGIN, TEXT_LEFT, TEXT_RIGHT, poster
from handlers.pictures.typesetting import fit, label, line, spread
from infra.languages import Language

COLUMN_LEFT, COLUMN_RIGHT = 140, 204
COLUMN_TOP = BODY_TOP + 66
COLUMN_BOTTOM = COLUMN_TOP + 900
CARD_LEFT = 276
CARD_HEIGHT = 164
CARD_PITCH = CARD_HEIGHT + 16
ADVICE_TOP = COLUMN_BOTTOM + 92
ADVICE_HEIGHT = 164


def draw_scale(references: Sequence[Card], language: Language = IN_ENGLISH) -> bytes:
    game, title = language.say("Pain Trail").upper(), language.say("The Disaster Scale")
    canvas = poster(game, title, ADVICE_TOP + ADVICE_HEIGHT - BODY_TOP, language)
    _draw_column(canvas, language)
    worst_first = sorted(references, key=rating_of, reverse=True)
    wanted = [_height_of(rating_of(card)) for card in worst_first]
    middles = spread(wanted, CARD_PITCH, COLUMN_TOP + CARD_HEIGHT / 2, COLUMN_BOTTOM - CARD_HEIGHT / 2)
    for card, middle in zip(worst_first, middles, strict=True):
        _draw_reference(canvas, card, middle, language)
    _draw_advice(canvas, language)
    return canvas.png()


def _height_of(rating: float) -> float:
    return COLUMN_BOTTOM - (COLUMN_BOTTOM - COLUMN_TOP) * rating / SCALE_TOP


def _draw_column(canvas: Canvas, language: Language) -> None:
    for step, colour in enumerate(HEAT):
        top, bottom = _height_of((step + 1) * HEAT_STEP), _height_of(step * HEAT_STEP)
        canvas.box((COLUMN_LEFT, top + 2, COLUMN_RIGHT, bottom - 2), colour, radius=8)
    for rating in range(0, SCALE_TOP + 1, HEAT_STEP):
        y = _height_of(rating)
        canvas.path([(COLUMN_LEFT - 18, y), (COLUMN_LEFT - 4, y)], INK, 3)
        canvas.text(line(str(rating), 38, Weight.BOLD), (COLUMN_LEFT - 28, y), align="right")
    worst, mildest = language.say("As bad as it gets"), language.say("Barely a sigh")
    width = TEXT_RIGHT - COLUMN_LEFT
    canvas.text(label(worst, width, 34, Weight.BOLD), (COLUMN_LEFT, COLUMN_TOP - 40), SOFT_INK)
    canvas.text(label(mildest, width, 34, Weight.BOLD), (COLUMN_LEFT, COLUMN_BOTTOM + 40), SOFT_INK)


def _draw_reference(canvas: Canvas, card: Card, middle: float, language: Language) -> None:
    rating = rating_of(card)
    pin = ((COLUMN_LEFT + COLUMN_RIGHT) / 2, _height_of(rating))
    canvas.path([pin, (COLUMN_RIGHT + 12, pin[1]), (CARD_LEFT - 12, middle), (CARD_LEFT, middle)], INK, 4)
    canvas.disc(pin, 15, WHITE, INK, stroke=5)

    right = WIDTH - MARGIN
    canvas.box((CARD_LEFT, middle - CARD_HEIGHT / 2, right, middle + CARD_HEIGHT / 2), WHITE, CORNER, RULE)
    draw_illustration(canvas, card, (CARD_LEFT + 68, middle), 84, language)
    text_left, badge_left, badge_right = CARD_LEFT + 134, right - 168, right - 22
    layouts = ((38, 2), (35, 3), (28, 4), (24, 5))
    text = fit(card_words(card, language), badge_left - text_left - 16, layouts, Weight.BOLD)
    canvas.paragraph(text, (text_left, middle))
    canvas.box((badge_left, middle - 42, badge_right, middle + 42), heat(rating), radius=16)
    number = line(language.rating(rating), 48, Weight.BLACK)
    canvas.text(number, ((badge_left + badge_right) / 2, middle), legible_on_heat(rating), "centre")


def _draw_advice(canvas: Canvas, language: Language) -> None:
    canvas.box((MARGIN, ADVICE_TOP, WIDTH - MARGIN, ADVICE_TOP + ADVICE_HEIGHT), HAZARD, CORNER)
    left, width = TEXT_LEFT + 8, TEXT_RIGHT - TEXT_LEFT - 8
    advice = language.say("Assume the worst")
    meaning = language.say("Judge every card by its worst plausible outcome.")
    canvas.text(label(advice, width, 58, Weight.BLACK), (left, ADVICE_TOP + 56))
    canvas.paragraph(fit(meaning, width, ((38, 1), (32, 1), (28, 2))), (left, ADVICE_TOP + 118))
