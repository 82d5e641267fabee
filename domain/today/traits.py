"""The day's puzzle, as a table sees it."""

from domain.today.game import PuzzleGame
from domain.traits import Step, Traits, never

TODAY = Traits(
    PuzzleGame.start,
    PuzzleGame.cards_needed,
    players=lambda options: range(1, 2),
    steps={"guess": Step(("guess", "pass"))},
    deck_slot="trail",
    needs_ratings=True,
    secret_moves=never,
    alone=True,
    daily=True,
)
