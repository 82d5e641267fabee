"""A group's own decks: what it has, and how one is added or removed."""

from dataclasses import replace

from domain.cards import Deck, rated
from handlers.parsing.unclear import Trouble, Unclear
from handlers.runtime import App
from infra.records.keys import group_key
from infra.records.shapes import Group, OwnDeck

MOST_DECKS = 8


def library_of(app: App, group_id: str) -> Group:
    return app.archive.find(group_key(group_id), Group) or Group()


def shelve(app: App, group_id: str, deck: Deck, over: Group) -> bool:
    """Lists the deck, in place of any with its name. False if that one has changed since `over` was read."""
    old = over.deck(deck.name)
    if old is None and len(over.decks) >= MOST_DECKS:
        raise Unclear(Trouble.TOO_MANY_DECKS, most=MOST_DECKS)
    app.shelf.keep(group_id, deck, listed=True)
    entry = OwnDeck(deck.name, deck.digest, len(deck.cards), len(rated(deck.cards)))

    def with_deck(group: Group) -> Group:
        if group.deck(deck.name) != old:
            return group
        decks = tuple(entry if one == old else one for one in group.decks)
        return replace(group, decks=decks if old else (*decks, entry))

    group = app.archive.update(group_key(group_id), Group(), with_deck)
    _retire_if_unlisted(app, group_id, group, old)
    return group.deck(deck.name) == entry


def unshelve(app: App, group_id: str, deck: OwnDeck) -> None:
    def without(group: Group) -> Group:
        return replace(group, decks=tuple(one for one in group.decks if one.name != deck.name))

    _retire_if_unlisted(app, group_id, app.archive.update(group_key(group_id), Group(), without), deck)


def _retire_if_unlisted(app: App, group_id: str, group: Group, deck: OwnDeck | None) -> None:
    if deck and all(one.digest != deck.digest for one in group.decks):
        app.shelf.retire(group_id, deck.digest)
