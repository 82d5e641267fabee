"""A group's own decks: what it has, how one is added or removed, and which cards a table has seen."""

from collections.abc import Sequence
from dataclasses import replace

from domain.cards import Deck, rated
from domain.table.state import Table
from handlers.core.errors import InputError, InputProblem
from handlers.ports.app import App
from handlers.tables.people import newest
from infra.decks.builtin import NAMES
from infra.records.codec import Unreadable
from infra.records.items import Group, OwnDeck
from infra.records.keys import group_key
from infra.records.repository import Repository
from infra.records.retention import INVITE_SECONDS
from infra.stores.base import Conflict

MOST_DECKS = 8


def library_of(repository: Repository, group_id: str) -> Group:
    return repository.find(group_key(group_id), Group) or Group()


def require_room_for(group: Group, name: str) -> None:
    if group.deck(name) is None and len(group.decks) >= MOST_DECKS:
        raise InputError(InputProblem.TOO_MANY_DECKS, most=MOST_DECKS)


def save_deck(app: App, group_id: str, deck: Deck, over: Group) -> None:
    """Lists the deck in place of any with its name. Raises `Conflict` if that one has changed since `over`."""
    old = over.deck(deck.name)
    require_room_for(over, deck.name)
    app.decks.keep(group_id, deck)
    entry = OwnDeck(deck.name, deck.digest, len(deck.cards), len(rated(deck.cards)))

    def with_deck(group: Group) -> Group:
        if group.deck(deck.name) != old:
            return group
        decks = tuple(entry if one == old else one for one in group.decks)
        return replace(group, decks=decks if old else (*decks, entry))

    group = app.repository.update(group_key(group_id), Group(), with_deck)
    _retire_if_unlisted(app, group_id, group, old)
    if group.deck(deck.name) != entry:
        raise Conflict


def remove_deck(app: App, group_id: str, deck: OwnDeck) -> None:
    now = int(app.clock.now())

    def without(group: Group) -> Group:
        deleted = (*((one, at) for one, at in restorable(group, now) if one.name != deck.name), (deck, now))
        decks = tuple(one for one in group.decks if one.name != deck.name)
        return replace(group, decks=decks, deleted=deleted[-2 * MOST_DECKS :])

    _retire_if_unlisted(app, group_id, app.repository.update(group_key(group_id), Group(), without), deck)


def restorable(group: Group, now: float) -> list[tuple[OwnDeck, int]]:
    return [(deck, at) for deck, at in group.deleted if now - at < INVITE_SECONDS]


def with_seen_cards(app: App, group_id: str, table: Table, decks: Sequence[Deck]) -> Table:
    """Seen cards are marked by position, so the marks have to follow their cards into an edited deck."""
    dealt, dealt_from = dict(table.dealt), dict(table.dealt_from)
    for deck in decks:
        if deck.name in dealt and dealt_from.get(deck.name, deck.digest) != deck.digest:
            seen = _seen_ids(app, group_id, table, deck.name)
            dealt[deck.name] = f"{sum(1 << at for at, card in enumerate(deck.cards) if card.id in seen):x}"
        dealt_from.pop(deck.name, None)
        dealt_from[deck.name] = deck.digest
    # No group can have more decks than this at once, so older marks are those of deleted ones.
    dealt_from = newest(dealt_from, MOST_DECKS + len(NAMES))
    return replace(table, dealt={name: dealt[name] for name in dealt if name in dealt_from}, dealt_from=dealt_from)


def _seen_ids(app: App, group_id: str, table: Table, name: str) -> set[str]:
    try:
        cards = app.decks.deck(group_id, name, table.dealt_from[name]).cards
    except Unreadable:  # expired, over a year after it was replaced
        return set()
    marks = int(table.dealt[name], 16)
    return {card.id for at, card in enumerate(cards) if marks >> at & 1}


def _retire_if_unlisted(app: App, group_id: str, group: Group, deck: OwnDeck | None) -> None:
    if deck and all(one.digest != deck.digest for one in group.decks):
        app.decks.retire(group_id, deck.digest)
