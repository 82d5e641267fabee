"""Pain Trail, as a table sees it."""

from domain.days import DONE
from domain.trail.anytime import TrailByDay
from domain.trail.game import PainTrail
from domain.traits import Step, Traits

TrailGame = PainTrail | TrailByDay

TRAIL = Traits(
    lambda setup, context: (TrailByDay if setup.options.anytime else PainTrail).start(setup, context),
    PainTrail.cards_needed,
    players=lambda options: range(2, 13),
    steps={"guess": Step(("guess", "pass")), DONE: Step(())},
    deck_slot="trail",
    needs_ratings=True,
    secret_moves=lambda options: options.together,
    options=("quick", "together", "wild", "anytime", "turns"),
)
