"""The moves of Worst Case, besides a pass."""

from dataclasses import dataclass

from domain.game import Move


@dataclass(frozen=True)
class Worsen(Move):
    card: int  # place in the hand, from 0
    scenario: int


@dataclass(frozen=True)
class Rank(Move):
    order: str  # the five letters, mildest first


@dataclass(frozen=True)
class Next(Move):
    """In a party: spins the wheel, turns a card over, or calls the next round."""
