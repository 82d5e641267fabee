"""How the built-in decks come by their ratings."""

from collections import Counter
from math import log

import pytest

from infra.decks.labels.build import (
    OUTLOOKS,
    RATED_DECKS,
    deck_file,
    figures,
    judgements,
    rated,
    read_pairs,
    read_rows,
)
from infra.decks.labels.ratings import severities, spread


@pytest.mark.parametrize("name", RATED_DECKS)
def test_the_shipped_decks_are_what_the_build_gives(name):
    shipped = read_rows(deck_file(name))
    assert rated(name, [row | {"rating": ""} for row in shipped]) == shipped


@pytest.mark.parametrize("name", RATED_DECKS)
def test_every_outlook_judged_each_card_in_eight_pairs(name):
    pairs = read_pairs(name)
    met = Counter(pair[side] for pair in pairs for side in "ab")
    assert all(met[row["id"]] >= 8 for row in read_rows(deck_file(name)))
    assert {pair[who] for pair in pairs for who in OUTLOOKS} == {"a", "b"}


def test_an_outlooks_letter_names_the_worse_card():
    pair = {"a": "flood", "b": "drip", "teenager": "b", "parent": "a", "pensioner": "a"}
    assert judgements([pair]) == [("drip", "flood"), ("flood", "drip"), ("flood", "drip")]


def test_the_fit_recovers_the_odds_of_many_verdicts():
    fit = severities({"a": 50, "b": 50}, [("a", "b")] * 300 + [("b", "a")] * 100)
    assert fit["a"] - fit["b"] == pytest.approx(log(3), abs=0.01)


def test_three_verdicts_overrule_a_guess_that_is_ten_points_out():
    fit = severities({"a": 40, "b": 50}, [("a", "b")] * 3)
    assert fit["a"] > fit["b"]


def test_the_fit_foretells_unseen_pairs_better_than_the_guesses():
    shares = figures(read_pairs("after-dark"))
    assert shares["fit, held out"] > shares["guess alone"] > 0.5


def test_a_new_card_must_be_judged_first():
    with pytest.raises(ValueError, match="e9999"):
        rated("everyday", [{"id": "e9999"}])


@pytest.mark.parametrize("size", [7, 500, 975])
def test_ratings_rise_at_every_card_and_span_the_scale(size):
    ratings = list(spread([str(n) for n in range(size)]).values())
    assert ratings == sorted(set(ratings))
    assert (ratings[0], ratings[-1]) == (0.5, 99.9)
