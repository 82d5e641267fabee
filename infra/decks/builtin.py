"""The decks that ship with the game."""

import csv
import pkgutil
from functools import cache

from domain.cards import Card, Deck, rating_of
from infra.decks.digest import deck_of

RED_DECK = "make-it-worse"
NAMES = ("everyday", "after-dark", "scenarios", RED_DECK)


@cache
def builtin_deck(name: str) -> Deck:
    """Raises KeyError for a name that is not in NAMES."""
    return deck_of(name, (card for card in _cards(name) if not _is_reference(card)))


def references(name: str) -> tuple[Card, ...]:
    """The Disaster Scale's four events, mildest first. Any deck without its own, a group's too, gets everyday's."""
    own = filter(_is_reference, _cards(name if name in NAMES else "everyday"))
    return tuple(sorted(own, key=rating_of)) or references("everyday")


def _is_reference(card: Card) -> bool:
    return card.id[1:].startswith("ref")


@cache
def _cards(name: str) -> tuple[Card, ...]:
    # pkgutil reads from a zip as well, and is lighter to import than importlib.resources.
    data = pkgutil.get_data("infra.decks", f"data/{name}.csv") if name in NAMES else None
    if data is None:
        raise KeyError(f"no built-in deck is called {name!r}")
    return tuple(map(_card, csv.DictReader(data.decode().splitlines())))


def _card(row: dict[str, str]) -> Card:
    rating = float(row["rating"]) if row["rating"] else None
    return Card(row["id"], row["text"], rating, row["emoji"], tuple(row["themes"].split()), row["family"] == "yes")
