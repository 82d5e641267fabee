"""Worst Case, as a table sees it."""

from domain.traits import Step, Traits, always
from domain.worst.game import WorstCase

WORST = Traits(
    WorstCase.start,
    WorstCase.cards_needed,
    players=lambda options: range(3, 13),
    steps={"worse": Step(("worse", "pass"), optional=True), "rank": Step(("rank",))},
    deck_slot="worst",
    needs_ratings=False,
    secret_moves=always,
    options=("quick", "nored"),
    red_cards=lambda options: not options.nored,
    oldest_starts=True,
)
