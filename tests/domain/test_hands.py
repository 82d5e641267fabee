from dataclasses import replace
from statistics import mean

import pytest

from domain.chance import Pile
from domain.worst.hands import close_hand
from infra.decks.builtin import builtin_deck
from tests.domain.kit import deck
from tests.domain.victims import themed_cards

SCENARIOS = builtin_deck("scenarios").cards
DECKS = {
    "made up": themed_cards(228),
    "scenarios": SCENARIOS,
    "family": tuple(card for card in SCENARIOS if card.family),
}
each_deck = pytest.mark.parametrize("cards", DECKS.values(), ids=DECKS)


def hands(cards, rounds, seed="seed", among=None):
    """Games of twelve rounds at one table, which remembers the cards it has seen."""
    pile, dealt = Pile(seed), []
    for number in range(rounds):
        pile = Pile(f"{seed}/{number // 12}", pile.dealt, pile.draws)
        hand, pile = close_hand(pile, cards, among or range(len(cards)), number % 12 + 1)
        dealt.append([cards[card] for card in hand])
    return dealt


def span(hand):
    ratings = [card.rating for card in hand if card.rating is not None]
    return max(ratings) - min(ratings) if ratings else 0


@each_deck
def test_nine_hands_in_ten_span_25_points_or_less_through_several_reshuffles(cards):
    for seed in "abc":
        assert mean(span(hand) <= 25 for hand in hands(cards, 150, seed)) >= 0.9


def test_a_hand_mixes_its_themes():
    def repeats(cards):
        dealt = [hand for seed in "abcde" for hand in hands(cards, 12, seed)]
        themes = [[theme for card in hand for theme in themes_of[card.id]] for hand in dealt]
        return mean(len(each) - len(set(each)) for each in themes)

    themes_of = {card.id: card.themes for card in DECKS["made up"]}
    assert repeats(DECKS["made up"]) < repeats([replace(card, themes=()) for card in DECKS["made up"]]) / 3


@each_deck
def test_a_games_hands_range_over_the_scale(cards):
    for seed in "abcdefgh":
        dealt = hands(cards, 24, seed)
        for game in (dealt[:12], dealt[12:]):
            assert {int(mean(card.rating for card in hand) * 3 / 100) for hand in game} == {0, 1, 2}


@pytest.mark.parametrize("size", [5, 6, 9, 23, 60, 101])
@pytest.mark.parametrize("unrated", [0, 3, 100])
def test_no_card_returns_before_all_have_been_seen(size, unrated):
    cards = [replace(card, rating=None) if at < unrated else card for at, card in enumerate(themed_cards(size))]
    unseen = set(cards)
    for hand in map(set, hands(cards, size)):
        assert len(hand) == 5
        if len(unseen) < 5:
            assert unseen <= hand
            unseen = set(cards)
        assert hand <= unseen
        unseen -= hand


def test_only_the_cards_in_play_are_dealt():
    cards = themed_cards(60)
    assert {card for hand in hands(cards, 20, among=range(0, 60, 2)) for card in hand} == set(cards[::2])


def test_a_deck_without_ratings_deals_at_random():
    cards = deck("plain", 20, rated=False).cards
    firsts = [hands(cards, 1, str(seed))[0] for seed in range(400)]
    assert len(set(map(frozenset, firsts))) > 380
    assert all(70 < sum(card in hand for hand in firsts) < 130 for card in cards)


def test_unrated_cards_turn_up_among_rated_ones_in_proportion():
    cards = themed_cards(150) + deck("own", 50, rated=False).cards
    dealt = [hand for seed in range(20) for hand in hands(cards, 12, str(seed))]
    assert mean(card.rating is None for hand in dealt for card in hand) == pytest.approx(0.25, abs=0.04)
    assert mean(span(hand) <= 25 for hand in dealt) >= 0.9


def test_a_cards_letter_says_nothing_of_its_rating():
    dealt = hands(DECKS["made up"], 300)
    worst_at = [hand.index(max(hand, key=lambda card: card.rating)) for hand in dealt]
    assert all(40 < worst_at.count(place) < 80 for place in range(5))


def test_the_seed_decides_the_hands():
    assert hands(SCENARIOS, 3, "a") == hands(SCENARIOS, 3, "a") != hands(SCENARIOS, 3, "b")
