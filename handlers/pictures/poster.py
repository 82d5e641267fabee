"""The frame that all the pictures share: a headline over hazard tape, and the mark."""

from typing import NamedTuple

from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import HAZARD, INK, SOFT_INK, WHITE
from handlers.pictures.typesetting import Layouts, fit, label, line
from infra.languages import Language, language

IN_ENGLISH = language()
BRAND = "COULD BE WORSE"
MARGIN = 28
TEXT_LEFT = 56
TEXT_RIGHT = WIDTH - TEXT_LEFT
CORNER = 22
TAPE_HEIGHT = 20


class Frame(NamedTuple):
    subject_y: int
    headline_y: int
    headline_layouts: Layouts
    tape_top: int
    body_top: int
    footer: int


GRAND = Frame(50, 130, ((80, 1), (68, 1), (56, 1), (44, 2), (36, 2), (30, 3)), 198, 244, 56)
SLIM = Frame(30, 84, ((54, 1), (46, 1), (38, 1), (28, 2)), 120, 150, 28)
BODY_TOP = GRAND.body_top


def poster(subject: str, headline: str, body_height: int, language: Language, frame: Frame = GRAND) -> Canvas:
    """A canvas with `body_height` free from the frame's `body_top` down."""
    canvas = Canvas(frame.body_top + body_height + frame.footer)
    canvas.box((0, 0, WIDTH, frame.tape_top + TAPE_HEIGHT), INK)
    mark_left = _draw_mark(canvas, frame.subject_y)
    canvas.text(label(subject, mark_left - TEXT_LEFT - 16, 34, Weight.BOLD), (TEXT_LEFT, frame.subject_y), HAZARD)
    lines = fit(headline, TEXT_RIGHT - TEXT_LEFT, frame.headline_layouts, Weight.BLACK)
    canvas.paragraph(lines, (TEXT_LEFT, frame.headline_y), WHITE)
    _draw_tape(canvas, frame.tape_top)
    # The licence asks for credit, and a forwarded picture travels without the README.
    credit = language.say("Emoji: {source}", source="Twemoji, CC BY 4.0")
    canvas.text(line(credit, 18), (TEXT_RIGHT, canvas.height - frame.footer / 2), SOFT_INK, "right")
    return canvas


def _draw_mark(canvas: Canvas, middle: float) -> float:
    """Returns where it starts."""
    name = line(BRAND, 26, Weight.BLACK)
    canvas.text(name, (TEXT_RIGHT, middle), WHITE, "right")
    x = TEXT_RIGHT - name.width - 32
    canvas.polygon([(x, middle - 21), (x + 21, middle + 15), (x - 21, middle + 15)], HAZARD)
    canvas.text(line("!", 26, Weight.BLACK), (x, middle + 2), INK, "centre")
    return x - 21


def _draw_tape(canvas: Canvas, top: int) -> None:
    bottom, stripe = top + TAPE_HEIGHT, 30
    for x in range(-stripe, WIDTH, 2 * stripe):
        lean = x + TAPE_HEIGHT
        canvas.polygon([(x, bottom), (lean, top), (lean + stripe, top), (x + stripe, bottom)], HAZARD)
