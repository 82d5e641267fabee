"""The moves of Worst Case, besides a pass, and the phases that ask for them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from domain.game import Move


@dataclass(frozen=True)
class Worsen(Move):
    card: int  # place in the hand, from 0
    scenario: int


@dataclass(frozen=True)
class Write(Move):
    """A red card in the player's own words."""

    scenario: int
    text: str


@dataclass(frozen=True)
class Rank(Move):
    order: str  # the five letters, mildest first


@dataclass(frozen=True)
class Next(Move):
    """In a party: spins the wheel, turns a card over, or calls the next round."""


@dataclass(frozen=True)
class Change(Move):
    """In `anytime`: goes back to one of the day's rankings."""

    place: int | None = None  # among the day's hands, from 0. Without one, it is the last that was ranked.

    @property
    def names_cards(self) -> bool:
        return False


class Phase(StrEnum):
    SPIN = auto()
    WORSE = auto()
    RANK = auto()
    TURN = auto()
    REST = auto()


CEREMONIES = (Phase.SPIN, Phase.TURN, Phase.REST)
