"""The games that a table can run."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from domain.game import Context, Game, Options, Setup
from domain.solo.game import SoloRun
from domain.trail.game import PainTrail
from domain.worst.game import WorstCase

Kind = Literal["trail", "worst", "solo"]


class Rules(NamedTuple):
    start: Callable[[Setup, Context], Game]
    cards_needed: Callable[[int, Options], int]
    fewest: int
    most: int
    needs_ratings: bool
    joins_late: bool
    options: tuple[str, ...]


RULES: dict[Kind, Rules] = {
    "trail": Rules(PainTrail.start, PainTrail.cards_needed, 2, 12, True, True, ("quick", "together")),
    "worst": Rules(WorstCase.start, WorstCase.cards_needed, 3, 12, False, False, ("quick", "nored")),
    "solo": Rules(SoloRun.start, SoloRun.cards_needed, 1, 1, True, False, ()),
}
