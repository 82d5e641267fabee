"""A deck is known by its content, so a game in progress can keep the cards it started with."""

import hashlib
import json
from collections.abc import Iterable

from domain.cards import Card, Deck

DIGEST_LENGTH = 16


def deck_of(name: str, cards: Iterable[Card]) -> Deck:
    held = tuple(cards)
    content = [row_of(card) for card in held]
    return Deck(name, hashlib.sha256(json.dumps(content).encode()).hexdigest()[:DIGEST_LENGTH], held)


def row_of(card: Card) -> tuple[object, ...]:
    """A card as it is hashed and stored. One without labels has four fields, on which stored digests depend."""
    # float(), so that a rating of 5 and one of 5.0 make the same deck.
    row = (card.id, card.text, None if card.rating is None else float(card.rating), card.emoji)
    return (*row, card.themes, card.family) if card.themes or not card.family else row
