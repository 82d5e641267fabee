"""Cards and decks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

SCALE_TOP = 100
THEMES = ("shame", "pain", "creatures", "money", "trapped", "filth", "danger", "letdown")


@dataclass(frozen=True)
class Card:
    id: str
    text: str
    rating: float | None = None
    emoji: str = ""
    themes: tuple[str, ...] = ()  # only built-in cards have any
    family: bool = True  # a group's own cards are the group's affair

    @property
    def face(self) -> "Face":
        return Face(self.id, self.text, self.emoji)


@dataclass(frozen=True)
class Face:
    """What may be seen of a card whose rating is still secret."""

    id: str
    text: str
    emoji: str = ""


@dataclass(frozen=True)
class Deck:
    """Never edited: a change makes a new deck with a new digest, and running games keep the old one."""

    name: str
    digest: str
    cards: tuple[Card, ...]


def rating_of(card: Card) -> float:
    if card.rating is None:
        raise ValueError(f"card {card.id} has no rating")
    return card.rating


def rated(cards: Sequence[Card]) -> list[int]:
    """Positions of the cards that can go on a trail."""
    return _first_of_each_text((index, card) for index, card in enumerate(cards) if card.rating is not None)


def distinct(cards: Sequence[Card]) -> list[int]:
    return _first_of_each_text(enumerate(cards))


def _first_of_each_text(cards: Iterable[tuple[int, Card]]) -> list[int]:
    """Decks that are mixed can overlap."""
    firsts: dict[str, int] = {}
    for index, card in cards:
        firsts.setdefault(card.text.casefold(), index)
    return list(firsts.values())
