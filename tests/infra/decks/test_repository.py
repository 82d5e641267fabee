"""Stored decks, which outlive the release that stored them."""

from domain.cards import Card
from infra.decks.builtin import builtin_deck
from infra.decks.digest import deck_of
from infra.decks.repository import BUILT_IN, DeckRepository
from infra.records.items import StoredDeck
from infra.records.keys import deck_key
from tests.kit import World


def test_an_own_deck_has_the_digest_and_rows_of_the_first_release():
    app, deck = World().app, deck_of("ours", [Card("1", "Rain", 4.0, "☔"), Card("2", "Snow")])
    app.decks.keep("group", deck)

    stored = app.repository.find(deck_key("group", "f47407517f8ab6d4"), StoredDeck)
    assert stored.rows == (("1", "Rain", 4.0, "☔"), ("2", "Snow", None, ""))


def test_a_built_in_deck_that_is_no_longer_shipped_keeps_its_themes_and_family_marks():
    app, earlier = World().app, deck_of("everyday", builtin_deck("everyday").cards[1:])
    app.decks.keep(BUILT_IN, earlier)

    assert DeckRepository(app.repository).deck("group", "everyday", earlier.digest) == earlier
