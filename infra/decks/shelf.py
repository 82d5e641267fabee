"""Decks by their digest. A stored deck never changes, so a game in progress keeps the cards that it began with."""

from functools import lru_cache

from domain.cards import Deck
from infra.decks.builtin import NAMES, builtin_deck
from infra.decks.limits import refusal
from infra.records.archive import Archive
from infra.records.codec import Unreadable, encode
from infra.records.keys import deck_key
from infra.records.shapes import StoredDeck

BUILT_IN = "built-in"
MAX_STORED_BYTES = 350_000  # DynamoDB's item limit is 400 KB
CACHED_DECKS = 16


class Shelf:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._kept: set[str] = set()
        self._stored = lru_cache(CACHED_DECKS)(self._read)

    def deck(self, group: str, name: str, digest: str) -> Deck:
        if name not in NAMES:
            return self._stored(group, name, digest)
        shipped = builtin_deck(name)
        return shipped if shipped.digest == digest else self._stored(BUILT_IN, name, digest)

    def builtin_for_play(self, name: str) -> Deck:
        """Stores it first, as the next release may ship other cards under this name."""
        deck = builtin_deck(name)
        if deck.digest not in self._kept:
            self.keep(BUILT_IN, deck, listed=True)
            self._kept.add(deck.digest)
        return deck

    def keep(self, group: str, deck: Deck, *, listed: bool) -> None:
        """A deck that is already listed stays listed."""
        rows = tuple((card.id, card.text, card.rating, card.emoji) for card in deck.cards)
        if group != BUILT_IN and len(encode(StoredDeck(rows))) > MAX_STORED_BYTES:
            raise refusal("these cards hold more text than one deck can store. Split them into smaller decks.")
        blank = StoredDeck((), listed=False)
        self._archive.update(deck_key(group, deck.digest), blank, lambda old: StoredDeck(rows, listed or old.listed))

    def retire(self, group: str, digest: str) -> None:
        blank = StoredDeck((), listed=False)
        self._archive.update(deck_key(group, digest), blank, lambda old: StoredDeck(old.rows, listed=False))

    def _read(self, owner: str, name: str, digest: str) -> Deck:
        stored = self._archive.find(deck_key(owner, digest), StoredDeck)
        if stored is None:
            raise Unreadable("a game's deck is missing")
        return Deck(name, digest, stored.cards)
