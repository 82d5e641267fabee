"""Worst Case, as a table sees it."""

from domain.days import DONE
from domain.traits import Step, Traits, always
from domain.worst.anytime import WorstByDay
from domain.worst.game import WorstCase
from domain.worst.moves import Phase

WorstGame = WorstCase | WorstByDay

WORST = Traits(
    lambda setup, context: (WorstByDay if setup.options.anytime else WorstCase).start(setup, context),
    WorstCase.cards_needed,
    players=lambda options: range(2, 3) if options.duo else range(3, 13),
    steps={
        Phase.SPIN: Step(("next",), ceremony=True),
        Phase.WORSE: Step(("worse", "pass"), optional=True),
        Phase.RANK: Step(("rank",)),
        Phase.TURN: Step(("next",), ceremony=True),
        Phase.REST: Step(("next",), optional=True, ceremony=True),
        DONE: Step(("change",)),
    },
    deck_slot="worst",
    needs_ratings=False,
    secret_moves=always,
    options=("quick", "nored", "wild", "duo", "party", "anytime", "turns"),
    red_cards=lambda options: not options.nored,
    oldest_starts=True,
    one_score=lambda options: options.duo,
    option_for_two="duo",
)
