"""How the built-in decks come by their ratings and family marks."""

from graphlib import CycleError
from statistics import mean

import pytest

from infra.decks.builtin import NAMES, RED_DECK, builtin_deck
from infra.decks.labels.build import RATED_DECKS, deck_file, labelled
from infra.decks.labels.passes import family_votes, read_rows, rechecked_pairs, verdicts
from infra.decks.labels.ratings import made_distinct, put_in_order, rate


@pytest.mark.parametrize("name", NAMES)
def test_the_shipped_decks_are_what_the_build_gives(name):
    shipped = read_rows(deck_file(name))
    assert labelled(name, [row | {"rating": "", "family": ""} for row in shipped]) == shipped


@pytest.mark.parametrize("name", RATED_DECKS)
def test_only_a_rechecked_pair_takes_a_rating_away_from_its_three_passes(name):
    ratings = {row["id"]: float(row["rating"]) for row in read_rows(deck_file(name))}
    scored, pairs = verdicts(name), rechecked_pairs(name)
    assert all(ratings[milder] < ratings[worse] for milder, worse in pairs)
    assert all(len(scored[card]) >= 3 for card in ratings)
    for card in ratings.keys() - {card for pair in pairs for card in pair}:
        assert abs(ratings[card] - mean(scored[card])) < 0.25, card


def test_losing_your_smell_for_good_is_worse_than_a_lost_moving_van():
    cards = builtin_deck("everyday").cards
    [smell], [van] = ([card for card in cards if words in card.text] for words in ("sense of smell", "moving van"))
    assert smell.rating > van.rating


def test_pairs_trade_ratings_until_all_of_them_hold():
    ratings = {"a": 3, "b": 2, "c": 1, "d": 9}
    assert put_in_order(ratings, [("a", "b"), ("b", "c"), ("c", "d")]) == {"a": 1, "b": 2, "c": 3, "d": 9}


def test_pairs_that_contradict_each_other_or_name_no_card_are_refused():
    with pytest.raises(CycleError):
        put_in_order({"a": 1, "b": 2}, [("a", "b"), ("b", "a")])
    with pytest.raises(ValueError, match="gone"):
        put_in_order({"a": 1}, [("a", "gone")])


@pytest.mark.parametrize("votes", [(True, True), (True, False), (False, True), (False, False)])
def test_a_family_mark_takes_both_passes(votes):
    card = next(card for card, cast in family_votes().items() if cast == votes)
    assert labelled(RED_DECK, [{"id": card}])[0]["family"] == ("yes" if votes == (True, True) else "no")


def test_a_new_card_must_be_marked_first():
    with pytest.raises(ValueError, match="r999"):
        labelled(RED_DECK, [{"id": "r999"}])


def test_a_card_is_dropped_when_the_passes_are_more_than_a_band_apart():
    assert rate(["calm", "contested"], {"calm": [20, 25, 30], "contested": [20, 25, 31]}) == {"calm": 25}


def test_a_new_card_must_be_scored_first():
    with pytest.raises(ValueError, match="e999"):
        rate(["e999"], verdicts("everyday"))


def test_ties_are_spread_around_their_mean_and_stay_on_the_scale():
    assert made_distinct({"a": 5, "b": 5, "c": 5, "d": 9}) == {"a": 4.9, "b": 5, "c": 5.1, "d": 9}
    assert made_distinct({"a": 0, "b": 0, "y": 100, "z": 100}) == {"a": 0.1, "b": 0.2, "y": 99.9, "z": 100}
