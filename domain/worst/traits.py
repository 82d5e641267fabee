"""Worst Case, as a table sees it."""

from domain.traits import Step, Traits, always
from domain.worst.game import WorstCase

WORST = Traits(
    WorstCase.start,
    WorstCase.cards_needed,
    players=lambda options: range(2, 3) if options.duo else range(3, 13),
    steps={
        "spin": Step(("next",), ceremony=True),
        "worse": Step(("worse", "pass"), optional=True),
        "rank": Step(("rank",)),
        "turn": Step(("next",), ceremony=True),
        "rest": Step(("next",), optional=True, ceremony=True),
    },
    deck_slot="worst",
    needs_ratings=False,
    secret_moves=always,
    options=("quick", "nored", "wild", "duo", "party"),
    red_cards=lambda options: not options.nored,
    oldest_starts=True,
    one_score=lambda options: options.duo,
    option_for_two="duo",
)
