"""The colours. None carries a meaning that a word, a shape or a position doesn't carry too."""

from domain.cards import SCALE_TOP

INK = "#211a2e"
SOFT_INK = "#625a6e"
PAPER = "#f8f1e3"
WHITE = "#ffffff"
RULE = "#ddd3c0"
HAZARD = "#ffc72c"
WINNER_TINT = "#fff0bd"
RED = "#a81422"
MATCH = "#0a6b47"
MATCH_TINT = "#9be8bd"

# Each step is darker than the last, so the scale still rises in greyscale.
HEAT = ("#ffdf6e", "#ffc94d", "#ffae3b", "#fb9032", "#f2702e", "#e24e2f", "#c73238", "#a22144", "#761848", "#451240")
HEAT_STEP = SCALE_TOP // len(HEAT)


def heat(rating: float) -> str:
    return HEAT[min(int(rating // HEAT_STEP), len(HEAT) - 1)]


def legible_on_heat(rating: float) -> str:
    return INK if rating < SCALE_TOP / 2 else WHITE
