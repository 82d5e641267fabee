"""Worst Case for two, for one room and for a family, and its two ways to deal."""

from dataclasses import replace

import pytest

from domain.cards import Deck
from domain.refusals import RefusalReason
from domain.table import lobby
from domain.table.settings import MINUTE, Settings
from domain.worst.moves import Next
from domain.worst.scoring import NO_WHEEL
from domain.worst.view import Revealed, Voided
from tests.domain.kit import MISHAPS, NO_MATCH, REDS, TRUTH, deck, logged_cards, person, refused, trail, worst


def played_out(play, *mind_readers):
    while play.table.is_open:
        play.play_round(*mind_readers)
    return play


def test_a_duo_takes_turns_for_six_rounds_and_adds_its_matches_to_one_score():
    play = played_out(worst(2, duo=True), "bob")
    rounds = play.told(Revealed, ever=True)
    assert [one.victim for one in rounds] == [0, 1] * 3
    assert [one.scores for one in rounds] == [(5, 5), (5, 5), (10, 10), (10, 10), (15, 15), (15, 15)]
    assert play.winners == ["ann", "bob"]


def test_a_duo_has_red_cards_and_no_wheel():
    for seed in "abcdef":
        play = worst(2, duo=True, seed=seed).worsen("bob", "C").rank(ann=TRUTH, bob="ABCED")
        (revealed,) = play.told(Revealed)
        assert (revealed.points, revealed.scenario("C").red_by) == ((3, 3), 1)


def test_a_pair_s_best_is_kept_and_is_not_another_pair_s():
    play = played_out(worst(2, duo=True), "ann", "bob")
    played_out(play.do(lobby.rematch, person("ann")).begin())
    assert play.do(lobby.rematch, person("ann")).begin().view().best == 30
    played_out(play).open("worst", ["ann", "cat"], duo=True).begin()
    assert play.view().best == 0


def ranked_party():
    play = worst(party=True, nored=True).tap("ann", Next())
    return play.rank(ann="CAEBD", bob="CAEDB", cat=NO_MATCH)


def test_in_a_party_nothing_shows_until_the_victim_spins():
    play = worst(party=True)
    assert (play.awaited, play.view().game.scenarios, play.view().game.wheel.id) == (["ann"], (), NO_WHEEL.id)
    with refused(RefusalReason.NOT_YOUR_TURN):
        play.tap("bob", Next())
    view = play.tap("ann", Next()).view().game
    assert (view.phase, len(view.scenarios), view.wheel.id) == ("worse", 5, play.game.wheel)


def test_the_victim_turns_the_cards_over_from_the_left_and_the_points_come_last():
    play = ranked_party()
    for turned in range(5):
        assert play.view().game.turned == ((2, 2, 5), (4, 5, 1), (1, 1, 2), (5, 4, 3))[:turned]
        assert (play.awaited, play.game.scores) == (["ann"], (0, 0, 0))
        play.tap("ann", Next())
    assert play.told(Revealed)[0].matches == {1: 3, 2: 0}


@pytest.mark.parametrize("tap", [True, False])
def test_the_next_round_waits_for_anyone_s_tap_or_two_minutes(tap):
    play = ranked_party().miss_deadline()
    assert (play.wait(2 * MINUTE - 1).game.phase, play.game.round) == ("rest", 1)
    play.tap("cat", Next()) if tap else play.wait(1)
    assert (play.game.phase, play.game.round, play.awaited) == ("spin", 2, ["bob"])


def test_a_victim_who_is_slow_to_spin_or_turn_loses_nothing():
    play = worst(party=True, nored=True).miss_deadline().rank(ann=TRUTH, bob=TRUTH, cat=TRUTH).miss_deadline()
    assert (len(play.told(Revealed)), play.seat("ann").misses) == (1, 0)


def test_a_round_that_has_begun_to_be_turned_over_counts_though_its_victim_leaves():
    play = ranked_party().tap("ann", Next()).leave("ann")
    assert (len(play.told(Revealed)), play.told(Voided)) == (1, [])


def spans(play):
    hands = ([play.cards.main[card].rating for card in row.scenarios] for row in played_out(play, "bob").game.log)
    return [max(hand) - min(hand) for hand in hands]


@pytest.mark.parametrize(("wild", "least", "most"), [(False, 0.9, 1), (True, 0, 0.1)])
def test_a_game_s_hands_are_close_unless_it_is_wild(wild, least, most):
    decks = (deck("scenarios", 225),)
    all_spans = [span for seed in "abcde" for span in spans(worst(decks=decks, seed=seed, wild=wild))]
    assert least <= sum(span <= 25 for span in all_spans) / len(all_spans) <= most


def half_family(whole):
    return Deck(whole.name, whole.digest, tuple(replace(one, family=at % 2 == 0) for at, one in enumerate(whole.cards)))


@pytest.mark.parametrize("wild", [False, True])
def test_a_family_game_deals_only_family_cards_red_ones_too(wild):
    play = worst(decks=(half_family(MISHAPS),), reds=half_family(REDS), settings=Settings(family=True), wild=wild)
    while play.table.is_open:
        assert all(play.cards.main[card].family for card in play.game.scenarios)
        assert all(play.cards.reds[card].family for hand in play.game.hands for card in hand)
        play.worsen(play.awaited[0], "A").play_round("bob")


def test_a_family_trail_holds_only_family_cards_and_the_table_keeps_the_choice():
    play = trail(decks=(half_family(MISHAPS),), settings=Settings(family=True)).won_by("ann")
    play.do(lobby.rematch, person("ann")).begin((half_family(MISHAPS),)).won_by("bob")
    assert all(play.cards.main[card].family for card in logged_cards(play.game))
    assert all(play.cards.main[card].family for row in play.game.trails for card in row)
