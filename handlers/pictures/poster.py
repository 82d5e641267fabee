"""The frame that all the pictures share: a headline over hazard tape, and the mark."""

from handlers.pictures import words
from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import HAZARD, INK, SOFT_INK, WHITE
from handlers.pictures.typesetting import fit, line

MARGIN = 28
TEXT_LEFT = 56
TEXT_RIGHT = WIDTH - TEXT_LEFT
CORNER = 22
BODY_TOP = 244
FOOTER_HEIGHT = 56
TAPE_TOP = 198
TAPE_HEIGHT = 20
HEADLINE_LAYOUTS = ((80, 1), (68, 1), (56, 1), (44, 2), (36, 2))


def poster(game: str, headline: str, body_height: int) -> Canvas:
    """A canvas with `body_height` free from BODY_TOP down."""
    canvas = Canvas(BODY_TOP + body_height + FOOTER_HEIGHT)
    canvas.box((0, 0, WIDTH, TAPE_TOP + TAPE_HEIGHT), INK)
    canvas.text(line(game, 30, Weight.BOLD), (TEXT_LEFT, 50), HAZARD)
    _draw_mark(canvas, middle=50)
    canvas.paragraph(fit(headline, TEXT_RIGHT - TEXT_LEFT, HEADLINE_LAYOUTS, Weight.BLACK), (TEXT_LEFT, 130), WHITE)
    _draw_tape(canvas)
    # The licence asks for credit, and a forwarded picture travels without the README.
    canvas.text(line(words.EMOJI_CREDIT, 18), (TEXT_RIGHT, canvas.height - FOOTER_HEIGHT / 2), SOFT_INK, "right")
    return canvas


def _draw_mark(canvas: Canvas, middle: float) -> None:
    name = line(words.BRAND, 26, Weight.BLACK)
    canvas.text(name, (TEXT_RIGHT, middle), WHITE, "right")
    x = TEXT_RIGHT - name.width - 32
    canvas.polygon([(x, middle - 21), (x + 21, middle + 15), (x - 21, middle + 15)], HAZARD)
    canvas.text(line("!", 26, Weight.BLACK), (x, middle + 2), INK, "centre")


def _draw_tape(canvas: Canvas) -> None:
    top, bottom, stripe = TAPE_TOP, TAPE_TOP + TAPE_HEIGHT, 30
    for x in range(-stripe, WIDTH, 2 * stripe):
        lean = x + TAPE_HEIGHT
        canvas.polygon([(x, bottom), (lean, top), (lean + stripe, top), (x + stripe, bottom)], HAZARD)
