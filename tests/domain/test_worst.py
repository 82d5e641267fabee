from collections import Counter
from itertools import permutations

import pytest

from domain.game import PASS
from domain.refusals import RefusalReason
from domain.table import lobby
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import WHEELS, chips_of, matched_chips, order_of
from domain.worst.view import RankingSaved, RedPlayed, Revealed, Tied
from tests.domain.kit import NO_MATCH, TRUTH, Play, deck, refused, worst

# Points for matches on chips 3, 4, 5; on 1; on 1, 3, 5; on all; and summed over every ranking.
SCORE_CARD = {
    "four_is_more": (7, 1, 3, 9, 216),
    "all_bonus": (3, 1, 3, 10, 125),
    "bad_is_good": (3, 2, 4, 6, 144),
    "score_your_chips": (12, 1, 9, 15, 360),
    "triple_up": (9, 3, 9, 15, 360),
    "double_up": (6, 2, 6, 10, 240),
}


@pytest.mark.parametrize("wheel", SCORE_CARD)
def test_the_wheel_decides_the_points_in_the_box_example(wheel):
    play = worst(5, nored=True).rig(wheel=wheel)
    play.rank(
        ann=order_of((5, 1, 2, 4, 3)),
        bob=order_of((5, 2, 1, 4, 3)),
        cat=order_of((2, 1, 4, 3, 5)),
        dan=order_of((5, 1, 4, 2, 3)),
        eve=order_of((5, 1, 2, 4, 3)),
    )
    assert play.told(Revealed)[0].points[1:] == play.game.scores[1:] == SCORE_CARD[wheel][:4]


@pytest.mark.parametrize("wheel", SCORE_CARD)
def test_the_points_over_all_120_rankings(wheel):
    points = [WHEELS[wheel].points(matched_chips("".join(order), "BCEDA")) for order in permutations("ABCDE")]
    assert sum(points) == SCORE_CARD[wheel][4]


def test_a_ranking_is_written_mildest_first():
    assert chips_of("BCEDA") == (5, 1, 2, 4, 3)
    (saved,) = worst(nored=True).rank(bob="BCEDA").told(RankingSaved)
    assert [scenario.letter for scenario in saved.scenarios] == list("BCEDA")


def test_the_victim_scores_what_the_best_other_player_did_bonus_included():
    play = worst(nored=True).rig(wheel="four_is_more").rank(ann="ABCDE", bob="BCADE", cat="ABCED")
    assert play.game.scores == (6, 6, 3)


def test_the_six_wheel_results_are_equally_likely():
    five = (deck("five", 5),)
    spins = Counter(worst(decks=five, seed=str(seed), nored=True).game.wheel for seed in range(900))
    assert set(spins) == set(SCORE_CARD)
    assert all(115 < count < 185 for count in spins.values())  # 150, give or take three deviations


@pytest.mark.parametrize(
    ("players", "full", "quick"), [(3, 12, 9), (4, 12, 8), (5, 10, 5), (6, 12, 6), *((n, n, n) for n in range(7, 13))]
)
def test_the_victim_moves_one_seat_a_round_and_all_are_victim_equally_often(players, full, quick):
    for play, rounds in ((worst(players, nored=True), full), (worst(players, nored=True, quick=True), quick)):
        play.rig(scores=(1, *[0] * (players - 1)))
        while play.table.is_open:
            play.play_round()
        victims = [event.victim for event in play.told(Revealed, ever=True)]
        assert victims == list(range(players)) * (rounds // players)
        assert play.winners == ["ann"]


def test_two_cannot_play():
    with refused(RefusalReason.TOO_FEW):
        worst(2)


def test_the_first_to_claim_to_be_oldest_is_the_first_victim_or_else_the_host():
    assert worst().victim == "ann"
    play = Play().open("worst", 3).do(lobby.claim_oldest, "cat")
    with refused(RefusalReason.OLDEST_TAKEN):
        play.do(lobby.claim_oldest, "bob")
    assert play.begin().victim == "cat"
    assert play.play_round().victim == "ann"


def test_a_round_opens_with_five_lettered_scenarios_and_two_secret_red_cards_each():
    play = worst()
    assert [scenario.letter for scenario in play.view().game.scenarios] == list("ABCDE")
    assert len({face for name in ("ann", "bob", "cat") for face in play.view(name).game.hand}) == 6
    assert play.view().game.hand == ()
    assert (play.game.phase, play.awaited) == ("worse", ["bob", "cat"])


def test_a_red_card_is_shown_with_its_player_and_the_hand_refills_after_the_round():
    play = worst()
    kept, played = play.view("bob").game.hand
    (event,) = play.worsen("bob", "C", card=1).told(RedPlayed)
    assert event.scenario == play.view().game.scenarios[2]
    assert (event.scenario.red, event.scenario.red_by) == (played, 1)
    assert play.view("bob").game.hand == (kept,)
    first, second = play.play_round().view("bob").game.hand
    assert first == kept
    assert second != played


@pytest.mark.parametrize(
    ("name", "move", "why"),
    [
        ("ann", Worsen(0, 1), RefusalReason.VICTIM_PLAYS_NO_RED),
        ("bob", Worsen(1, 1), RefusalReason.RED_ALREADY_ANSWERED),
        ("cat", Worsen(0, 0), RefusalReason.SCENARIO_COVERED),
        ("cat", Worsen(2, 1), RefusalReason.NO_SUCH_RED_CARD),
        ("cat", Worsen(0, 5), RefusalReason.NO_SUCH_RED_CARD),
        ("cat", Rank(TRUTH), RefusalReason.WANTS_RED_CARD),
    ],
)
def test_one_red_card_a_player_and_one_a_scenario(name, move, why):
    play = worst().worsen("bob", "A")
    with refused(why):
        play.tap(name, move)


def test_the_red_step_ends_when_all_have_answered_or_all_five_are_covered_or_time_is_up():
    assert worst().worsen("bob", "A").passes("cat").game.phase == "rank"
    assert worst().miss_deadline().game.phase == "rank"
    play = worst(8)
    for name, letter in zip(play.awaited, "ABCDE", strict=False):
        play.worsen(name, letter)
    assert (play.game.phase, len(play.awaited)) == ("rank", 8)


def test_nored_leaves_the_red_step_out():
    play = worst(nored=True)
    assert (play.game.phase, play.view("bob").game.hand) == ("rank", ())


@pytest.mark.parametrize("move", [Rank("AABCD"), Rank("ABCD"), Rank("ABCDF"), PASS, Worsen(0, 0)])
def test_a_ranking_gives_each_scenario_a_different_chip(move):
    with refused(RefusalReason.WANTS_RANKING):
        worst(nored=True).tap("bob", move)


def test_a_ranking_can_be_replaced_until_the_last_is_in():
    play = worst(nored=True).rank(ann=NO_MATCH, bob=TRUTH).rank(ann=TRUTH)
    assert play.view().awaited == (2,)
    assert play.rank(cat=NO_MATCH).told(Revealed)[0].rankings == (TRUTH, TRUTH, NO_MATCH)


def test_used_cards_are_reshuffled_when_a_pile_runs_out():
    play = worst(decks=(deck("few", 7, rated=False),), reds=deck("reds", 7, rated=False))
    for _ in range(6):
        assert len(set(play.game.scenarios)) == 5
        assert len({card for hand in play.game.hands for card in hand}) == 6
        for name, letter in zip(play.awaited, "AB", strict=True):
            play.worsen(name, letter)
        play.play_round()


def test_a_tie_is_played_off_a_round_at_a_time_by_everyone():
    play = worst(5, quick=True).rig(scores=(0, 1, 1, 0, 0))
    for _ in range(5):
        play.play_round()
    assert (play.told(Tied), play.victim) == ([Tied((1, 2))], "ann")
    assert len(play.skip_red_cards().awaited) == 5
    assert play.play_round().victim == "bob"
    assert play.play_round("eve").winners == ["bob"]
