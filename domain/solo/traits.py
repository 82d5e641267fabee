"""A solo run, as a table sees it."""

from domain.solo.game import SoloRun
from domain.traits import Step, Traits, always, never

SOLO = Traits(
    SoloRun.start,
    SoloRun.cards_needed,
    players=lambda options: range(1, 2),
    steps={"guess": Step(("guess", "pass"))},
    deck_slot="trail",
    needs_ratings=True,
    secret_moves=never,
    one_score=always,
    alone=True,
)
