"""The moves of Worst Case, besides a pass."""

from domain.game import Move
from domain.values import frozen


@frozen
class Worsen(Move):
    card: int  # place in the hand, from 0
    scenario: int


@frozen
class Rank(Move):
    order: str  # the five letters, mildest first


@frozen
class Next(Move):
    """In a party: spins the wheel, turns a card over, or calls the next round."""
