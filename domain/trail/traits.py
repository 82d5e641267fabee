"""Pain Trail, as a table sees it."""

from domain.trail.game import PainTrail
from domain.traits import Step, Traits

TRAIL = Traits(
    PainTrail.start,
    PainTrail.cards_needed,
    players=lambda options: range(2, 13),
    steps={"guess": Step(("guess", "pass"))},
    deck_slot="trail",
    needs_ratings=True,
    secret_moves=lambda options: options.together,
    options=("quick", "together"),
    joins_late=True,
)
