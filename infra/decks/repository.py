"""Decks by their digest. A stored deck never changes, so a game in progress keeps the cards that it began with."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from domain.cards import Deck
from infra.decks.builtin import NAMES, builtin_deck
from infra.decks.digest import deck_of, row_of
from infra.decks.limits import refusal
from infra.languages import translatable
from infra.records.codec import Unreadable, encode
from infra.records.items import StoredDeck
from infra.records.keys import deck_key
from infra.records.repository import Repository
from infra.stores.base import Conflict

BUILT_IN = "built-in"
MAX_STORED_BYTES = 350_000  # DynamoDB's item limit is 400 KB
CACHED_DECKS = 16
_PREVIEW = "preview"
_BLANK = StoredDeck((), listed=False)


class DeckRepository:
    def __init__(self, repository: Repository) -> None:
        self._archive = repository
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
            self.keep(BUILT_IN, deck)
            self._kept.add(deck.digest)
        return deck

    def own_for_play(self, group: str, name: str, digest: str) -> Deck:
        """Marks it first, as a deck that was never dealt from is gone soon after it is replaced."""
        deck = self.deck(group, name, digest)
        self._archive.update(deck_key(group, digest), _BLANK, lambda old: replace(old, dealt=True))
        return deck

    def keep(self, group: str, deck: Deck) -> None:
        kept = _as_stored(deck, listed=True)
        self._archive.update(deck_key(group, deck.digest), _BLANK, lambda old: replace(kept, dealt=old.dealt))

    def retire(self, group: str, digest: str) -> None:
        self._archive.update(deck_key(group, digest), _BLANK, lambda old: replace(old, listed=False))

    def hold_preview(self, person: str, deck: Deck) -> None:
        """One for each person, so that files which are never confirmed don't pile up."""
        self._archive.overwrite(deck_key(person, _PREVIEW), _as_stored(deck, listed=False))

    def preview(self, person: str, name: str) -> Deck | None:
        stored = self._archive.find(deck_key(person, _PREVIEW), StoredDeck)
        return deck_of(name, stored.cards) if stored else None

    def drop_preview(self, person: str) -> None:
        self._archive.store.delete(deck_key(person, _PREVIEW))

    def _read(self, owner: str, name: str, digest: str) -> Deck:
        stored, version, _due = self._archive.load(deck_key(owner, digest))
        if not isinstance(stored, StoredDeck):
            raise Unreadable("a game's deck is missing")
        if not stored.listed:
            # A table still shows its last game with these cards, so they must not expire before it does.
            with suppress(Conflict):
                self._archive.save(deck_key(owner, digest), stored, version)
        return Deck(name, digest, stored.cards)


def _as_stored(deck: Deck, listed: bool) -> StoredDeck:
    stored = StoredDeck(tuple(map(row_of, deck.cards)), listed)
    if len(encode(stored)) > MAX_STORED_BYTES:
        raise refusal(
            translatable("These cards hold more text than one deck can store. Split them into smaller decks.")
        )
    return stored
