from math import pi, sqrt

import pytest

from domain.cards import THEMES, Card
from domain.fears.belief import Belief, Margin, given_positive
from domain.fears.taste import Taste
from infra.decks.builtin import builtin_deck
from tests.domain.victims import AT_RANDOM, Trial, shares, victim

CARDS = builtin_deck("scenarios").cards


def ranking(*themes, ratings=(50,) * 5):
    return [Card(theme, theme, rating, themes=(theme,)) for theme, rating in zip(themes, ratings, strict=True)]


PAIN_TO_SHAME = ranking("pain", "money", "filth", "danger", "shame")


def after(rounds, cards, taste=None, reddened=()):
    taste = taste or Taste()
    for _ in range(rounds):
        taste = taste.with_ranking(cards, reddened)
    return taste


def test_a_planted_taste_is_named():
    assert shares(CARDS, Trial(dread=20), 40, "quick").named >= 0.8


def test_someone_with_no_taste_is_seldom_given_one():
    assert shares(CARDS, Trial(), 300, "quick").sure < 0.1


@pytest.mark.parametrize("rounds", [1, 6, 12])
def test_random_rankings_get_no_verdict(rounds):
    assert shares(CARDS, Trial(whim=AT_RANDOM, rounds=rounds), 100, "quick").sure <= 0.01


def test_the_weights_come_near_the_planted_ones():
    dreaded, shrugged, taste = victim(CARDS, Trial(dread=15, shrug=15, rounds=80), "long")
    more, less = (taste.felt(Card("", "", 50, themes=(theme,))) for theme in (dreaded, shrugged))
    assert more - less == pytest.approx(30, abs=7)


def test_there_is_no_verdict_before_the_evidence():
    assert Taste().verdict() is None
    assert after(1, PAIN_TO_SHAME).verdict() is None
    assert after(6, PAIN_TO_SHAME).verdict() == ("shame", "pain")


def test_agreeing_with_far_apart_ratings_shows_no_taste():
    taste = after(12, ranking(*THEMES[:5], ratings=(0, 25, 50, 75, 100)))
    assert all(abs(taste.felt(card) - 50) < 8 for card in ranking(*THEMES[:5]))
    assert taste.verdict() is None


def test_one_backwards_ranking_of_far_apart_cards_is_taken_for_a_slip():
    taste = after(6, PAIN_TO_SHAME)
    slipped = taste.with_ranking(ranking("shame", "danger", "filth", "money", "pain", ratings=(100, 75, 50, 25, 0)))
    assert slipped.weights == pytest.approx(taste.weights, abs=2)


def test_a_red_card_takes_the_blame_from_the_theme_under_it():
    shame = PAIN_TO_SHAME[-1]
    plain, reddened = after(3, PAIN_TO_SHAME), after(3, PAIN_TO_SHAME, reddened=[shame])
    assert reddened.felt(shame) < plain.felt(shame) < reddened.felt(shame, reddened=True)


@pytest.mark.parametrize("cards", [ranking(*["pain"] * 5), ranking(*THEMES[:5], ratings=[None] * 5), []])
def test_cards_that_differ_in_no_theme_or_have_no_ratings_teach_nothing(cards):
    assert Taste().with_ranking(cards) == Taste()


def test_a_taste_can_change():
    taste = after(20, PAIN_TO_SHAME[::-1], after(12, PAIN_TO_SHAME))
    assert taste.felt(PAIN_TO_SHAME[0]) > taste.felt(PAIN_TO_SHAME[-1]) + 20
    assert after(2, PAIN_TO_SHAME[::-1], after(12, PAIN_TO_SHAME)).verdict() != ("pain", "shame")
    assert after(3, PAIN_TO_SHAME[::-1], taste).verdict() == ("pain", "shame")


def test_a_taste_stays_small_and_sound_after_many_rounds():
    taste = after(500, PAIN_TO_SHAME)
    assert (taste.verdict(), taste.rounds) == (("shame", "pain"), 500)
    assert all(type(number) is int and abs(number) < 2000 for number in taste.weights + taste.doubt)


def test_the_weights_alone_say_how_a_card_feels():
    taste = after(3, PAIN_TO_SHAME)
    assert Taste(taste.weights).felt(CARDS[0], True) == taste.felt(CARDS[0], True)
    assert (Taste().felt(Card("", "", 30)), Taste().felt(Card("", ""), unrated=12)) == (30, 12)


def test_one_margin_gives_the_moments_of_the_half_normal():
    belief, chance = given_positive(Belief([0.0], [[1.0]]), [Margin(0, [1.0])])
    assert (belief.means[0], belief.covariance[0][0], chance) == pytest.approx((sqrt(2 / pi), 1 - 2 / pi, 0.5))
