"""A group's own decks: what it has, how one is added or removed, and which cards a table has seen."""

from collections.abc import Sequence
from dataclasses import replace

from domain.cards import Card, Deck, rated
from domain.table.state import Table
from handlers.core.errors import InputError, InputProblem
from handlers.ports.app import App
from handlers.tables.people import newest
from infra.decks.builtin import NAMES
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_CARDS, too_many_cards
from infra.records.codec import Unreadable
from infra.records.items import Group, OwnDeck
from infra.records.keys import group_key
from infra.records.repository import Repository
from infra.records.retention import INVITE_SECONDS
from infra.stores.base import Conflict

MOST_DECKS = 8


def library_of(repository: Repository, group_id: str) -> Group:
    return repository.find(group_key(group_id), Group) or Group()


def require_room_for(group: Group, *names: str) -> None:
    new = [name for name in names if group.deck(name) is None]
    if new and len(group.decks) + len(new) > MOST_DECKS:
        raise InputError(InputProblem.TOO_MANY_DECKS, most=MOST_DECKS)


def merged(cards: Sequence[Card], newer: Sequence[Card]) -> list[Card]:
    """The same words again change only what they bring, which also makes this safe to repeat."""
    by_text = {card.text.casefold(): card for card in cards}
    for card in newer:
        old = by_text.get(card.text.casefold(), card)
        by_text[card.text.casefold()] = replace(
            old, rating=old.rating if card.rating is None else card.rating, emoji=card.emoji or old.emoji
        )
    if len(by_text) > MAX_CARDS:
        raise too_many_cards()
    return list(by_text.values())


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
        deleted = (*((one, at) for one, at in restorable(group, now) if one != deck), (deck, now))
        decks = tuple(one for one in group.decks if one.name != deck.name)
        return replace(group, decks=decks, deleted=deleted[-2 * MOST_DECKS :])

    _retire_if_unlisted(app, group_id, app.repository.update(group_key(group_id), Group(), without), deck)


def restore_deck(app: App, group_id: str, name: str) -> Deck:
    """Puts the cards of every deleted deck of that name beside any that it has gained since. Safe to repeat."""

    def attempt(number: int) -> Deck:
        group = library_of(app.repository, group_id)
        versions = [*(one for one, _ in restorable(group, app.clock.now())), *group.decks]
        cards = (
            card for one in versions if one.name == name for card in app.decks.deck(group_id, name, one.digest).cards
        )
        deck = deck_of(name, merged((), list(cards)))
        save_deck(app, group_id, deck, group)
        return deck

    return app.repository.until_stored(attempt)


def forget_deleted(repository: Repository, group_id: str, name: str) -> None:
    """After a restoring, so that the next one doesn't bring back cards that were taken out in between."""
    repository.update(
        group_key(group_id),
        Group(),
        lambda group: replace(group, deleted=tuple(one for one in group.deleted if one[0].name != name)),
    )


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
