"""Each rule of the `anytime` schedule."""

from collections import Counter
from random import Random

import pytest

from domain.game import PASS
from domain.refusals import RefusalReason
from domain.table import host_powers, playing, seating
from domain.table.draft import NeedsOk
from domain.table.settings import DAY, HOUR, MINUTE, Settings
from domain.trail.view import CardSettled, DaySettled, TryFailed
from domain.worst.moves import Change, Rank
from domain.worst.view import Revealed, Tied, Voided
from tests.domain.kit import NAMES, NO_MATCH, NOON, TRUTH, Play, refused, trail, worst


def hands(players=3, **options):
    return worst(players, anytime=True, **options)


def turns(players=3, **options):
    return trail(players, anytime=True, **options)


def ranks(play, *names, reader=None):
    """Each ranks all that they have today. Only `reader` matches a Victim."""
    day = play.table.step
    for name in names:
        while play.table.is_open and play.table.step == day and play.asked(name) == "rank":
            is_victim = play.view(name).game.victim == play.table.index_of(name)
            play.tap(name, Rank(TRUTH if is_victim or name == reader else NO_MATCH))
    return play


def places(play, *names, right=False):
    """Each takes all of today's turns, and whatever steals come before them."""
    day = play.table.step
    for name in names:
        while play.table.step == day and name in play.awaited:
            play.tap(name, play.a_guess(name, right))
    return play


def revealed(play):
    return [one.round for one in play.told(Revealed, ever=True)]


@pytest.mark.parametrize("kind", ["trail", "worst"])
@pytest.mark.parametrize(
    ("pace", "people", "options", "expected"),
    [
        *((pace, 3, {}, pace != "live") for pace in ("daily", "slow", "live")),
        ("daily", 2, {}, True),
        ("daily", 1, {}, False),
        ("daily", 1, {"anytime": True}, True),
        ("daily", 3, {"turns": True}, False),
    ],
)
def test_it_is_the_default_over_days_for_two_people_or_more(kind, pace, people, options, expected):
    play = Play(Settings(pace)).open(kind, people, ["easy"] * (3 - people), **{"turns": False} | options).begin()

    assert (play.view().day is not None) == expected


@pytest.mark.parametrize(("kind", "option"), [("trail", "together"), ("worst", "party")])
def test_an_option_with_an_order_of_its_own_keeps_it(kind, option):
    assert Play().open(kind, 3, turns=False, **{option: True}).begin().view().day is None


@pytest.mark.parametrize(("pace", "length"), [("daily", DAY), ("slow", 3 * DAY)])
@pytest.mark.parametrize(("game", "finish"), [(hands, ranks), (turns, places)])
def test_a_day_closes_on_schedule_however_soon_it_opened_or_late_its_timer_was(game, finish, pace, length):
    play = game(settings=Settings(pace))
    assert (play.deadline, play.view().ends_by) == (NOON + length, NOON + 5 * length)

    finish(play.wait(HOUR), *NAMES[:3])
    assert (play.table.step, play.deadline) == (2, NOON + 2 * length)

    finish(play, "ann", "bob").wait(play.deadline + MINUTE - play.now)
    assert (play.table.step, play.deadline, play.view().ends_by) == (3, NOON + 3 * length, NOON + 5 * length)


@pytest.mark.parametrize("game", [hands, turns])
def test_a_pause_and_quiet_hours_move_the_schedule(game):
    play = game().wait(HOUR).do(host_powers.pause).wait(3 * DAY).do(host_powers.resume)
    assert (play.deadline, play.view().ends_by) == (NOON + 4 * DAY, NOON + 8 * DAY)

    assert game(settings=Settings(quiet=(0, 8 * 60))).deadline == NOON + DAY + 8 * HOUR


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("quiet", [None, (22 * 60, 8 * 60)])
@pytest.mark.parametrize(("game", "finish"), [(hands, ranks), (turns, places)])
def test_no_last_date_that_was_shown_is_passed(game, finish, quiet, seed):
    random, play = Random(seed), game(5, seed=str(seed), settings=Settings(quiet=quiet))
    promised = play.view().ends_by
    while play.table.is_open:
        assert play.view().ends_by <= promised
        promised = play.view().ends_by
        play.wait(min(random.uniform(0, 9 * HOUR), play.deadline - play.now))
        steady = [name for name in play.awaited if name != "eve"]
        if steady and play.table.is_open:
            finish(play, random.choice(steady), **({"right": random.random() < 0.6} if game is turns else {}))
        for name in NAMES[:4]:
            if play.table.is_open and play.seat(name).status == "away":
                play.join(name)

    assert play.now <= promised


@pytest.mark.parametrize(("game", "finish"), [(hands, ranks), (turns, places)])
def test_two_days_missed_in_a_row_make_a_player_away(game, finish):
    play = game(4)
    finish(play, "ann", "bob", "cat").miss_deadline()
    assert "dan" in play.awaited
    finish(play, "ann", "bob", "cat").miss_deadline()

    assert (play.seat("dan").status, play.awaited) == ("away", ["ann", "bob", "cat"])
    assert finish(play, "ann", "bob", "cat").table.step == 4


@pytest.mark.parametrize(("game", "finish", "players"), [(hands, ranks, 3), (turns, places, 2)])
def test_with_one_player_left_a_day_runs_its_time_and_the_game_still_ends(game, finish, players):
    play, steady = game(players), NAMES[:1]
    for _ in range(2):
        finish(play, *steady).miss_deadline()
    finish(play, *steady)
    assert (play.table.step, play.table.stalled, play.awaited) == (3, False, [])

    while play.table.is_open:
        finish(play, *steady).miss_deadline()
    assert play.table.ending == "played"
    assert play.now <= NOON + 5 * DAY


# Worst Case


@pytest.mark.parametrize(("players", "rounds"), [(2, 6), (3, 12), (4, 12), (5, 10), (6, 12), (7, 7), (12, 12)])
def test_the_box_s_rounds_come_three_a_day_each_with_another_victim(players, rounds):
    play, days = hands(players, duo=players == 2), []
    while play.table.is_open and play.game.round <= rounds:
        days.append([one.victim for one in play.view().game.today])
        assert play.awaited == list(NAMES[:players])
        ranks(play, *NAMES[:players], reader="ann")

    assert [len(set(day)) for day in days[:-1]] == [min(3, players)] * (len(days) - 1)
    assert Counter(victim for day in days for victim in day) == dict.fromkeys(range(players), rounds // players)


def test_a_round_is_revealed_once_all_have_ranked_it_and_can_be_changed_until_then():
    play = ranks(hands(), "ann", "bob")
    play.tap("ann", Change(0)).tap("ann", Rank("EDCBA"))
    assert revealed(play) == []

    play.tap("cat", Rank("EDCBA"))
    assert [(one.round, one.truth, one.matches[2]) for one in play.told(Revealed)] == [(1, "EDCBA", 5)]
    with refused(RefusalReason.NOTHING_TO_CHANGE):
        play.tap("ann", Change(0))


def test_a_missing_guess_scores_nothing_and_costs_the_others_nothing():
    full, short = ranks(hands(4), *NAMES[:4], reader="bob"), ranks(hands(4), *NAMES[:3], reader="bob").miss_deadline()

    assert revealed(short) == [1, 2, 3]
    assert short.game.scores == full.game.scores
    assert short.game.scores[3] == 0 < short.game.scores[1]


def test_a_late_victim_s_round_stays_open_for_them_alone_with_its_guesses_sealed():
    play = ranks(hands(), "ann", "bob", reader="bob").miss_deadline()
    assert revealed(play) == [1, 2]
    assert [play.view(name).game.round for name in NAMES[:3]] == [4, 4, 3]
    with refused(RefusalReason.NOTHING_TO_CHANGE):
        play.tap("bob", Change(-1))

    play.tap("cat", Rank(TRUTH))
    assert [(one.round, one.matches) for one in play.told(Revealed)] == [(3, {0: 0, 1: 5})]


def test_a_victim_who_never_comes_has_their_rounds_void_only_at_the_end():
    play = hands(4)
    while play.table.is_open:
        assert play.told(Voided, ever=True) == []
        day = play.table.step
        if ranks(play, "ann", "bob", "cat", reader="ann").table.is_open and play.table.step == day:
            play.miss_deadline()

    assert [one.round for one in play.told(Voided)] == [4, 8, 12]


@pytest.mark.parametrize("players", [3, 4, 6, 12])
def test_red_cards_are_offered_after_ranking_spread_over_the_next_day_s_hands_of_others(players):
    play, names = hands(players), NAMES[: players - 1]
    assert not any(card.red for hand in play.view().game.today for card in hand.scenarios)
    ranks(play, *names)
    offers = [play.view(name).game for name in names]

    assert {offer.phase for offer in offers} == {"worse"}
    assert all(offer.victim != seat for seat, offer in enumerate(offers))
    spread = Counter(offer.round for offer in offers)
    assert set(spread) <= {4, 5, 6}
    assert max(spread.values()) <= -(-players // 3)
    assert play.awaited == [NAMES[players - 1]]


def test_one_red_card_is_played_a_day_and_is_there_the_next():
    play = ranks(hands(), "ann")
    offer = play.view("ann").game
    play.worsen("ann", "B")
    assert (play.asked("ann"), len(play.view("ann").game.hand)) == ("done", 2)
    with refused(RefusalReason.DONE_FOR_TODAY):
        play.worsen("ann", "C")

    (hand,) = (one for one in ranks(play, "bob", "cat").view().game.today if one.round == offer.round)
    assert (hand.scenarios[1].red, hand.scenarios[1].red_by) == (offer.hand[0], 0)


def test_nored_and_the_last_day_have_no_offer():
    assert ranks(hands(nored=True), "ann").asked("ann") == "done"

    play = hands()
    for _ in range(3):
        ranks(play, *NAMES[:3])
    assert ranks(play, "ann").asked("ann") == "done"


@pytest.mark.parametrize(("reader", "winners"), [(None, ["ann", "bob", "cat"]), ("bob", ["bob"])])
def test_a_tie_gets_one_more_day_and_is_then_shared(reader, winners):
    play = hands()
    for _ in range(4):
        ranks(play, *NAMES[:3])
    assert (play.table.step, len(play.told(Tied))) == (5, 1)

    assert ranks(play, *NAMES[:3], reader=reader).winners == winners


def test_a_latecomer_plays_from_the_next_day_level_with_the_last_place():
    play = ranks(hands(), *NAMES[:3], reader="ann").join("dan")
    assert play.game.scores[3] == min(play.game.scores[:3]) > 0
    assert "dan" not in play.awaited

    assert "dan" in ranks(play, *NAMES[:3]).awaited
    while play.table.is_open:
        ranks(play, *NAMES[:4], reader="dan")
    assert 3 not in {one.victim for one in play.told(Revealed, ever=True)}


def test_on_the_last_day_a_latecomer_has_a_place_in_the_rematch():
    play = hands()
    for _ in range(3):
        ranks(play, *NAMES[:3])

    assert play.join("dan").happened("queued") == [["dan"]]


@pytest.mark.parametrize("goes", [seating.leave, seating.kick, seating.forget])
def test_what_waited_only_for_someone_who_goes_goes_on_at_once(goes):
    play = ranks(hands(4), "ann", "bob", "dan").do(goes, "cat")

    assert (revealed(play), [one.round for one in play.told(Voided)][:1], play.table.step) == ([1, 2], [3], 2)


def test_a_ranking_typed_for_a_hand_that_has_just_been_voided_needs_an_ok():
    play = hands(4).leave("ann").types("bob", Rank(TRUTH))
    assert len(play.told(NeedsOk)) == 1
    assert not any(hand.ranking for hand in play.view("bob").game.today)

    assert play.do(playing.confirm, "bob").view("bob").game.today[0].ranking == TRUTH


def test_a_change_typed_for_a_hand_that_has_just_been_revealed_needs_an_ok():
    play = hands().rank(ann=TRUTH, bob=TRUTH).tap("ann", Change(0)).rank(cat=TRUTH)

    assert len(play.types("ann", Rank(NO_MATCH)).told(NeedsOk)) == 1
    assert play.types("bob", Rank(NO_MATCH)).told(NeedsOk) == []


# Pain Trail


def test_everyone_has_three_turns_with_cards_of_their_own_and_learns_at_once():
    play = turns()
    assert len({play.card_before(name) for name in NAMES[:3]}) == 3
    for score in (4, 5, 6):
        assert play.right("bob").told(CardSettled)[0].scores == (3, score, 3)

    assert play.awaited == ["ann", "cat"]
    with refused(RefusalReason.DONE_FOR_TODAY):
        play.passes("bob")


@pytest.mark.parametrize("passes", [False, True])
def test_a_missed_card_waits_at_the_next_seat_with_its_rating_hidden_and_holds_nothing_open(passes):
    play = places(turns(), "bob", right=True)
    card = play.card_before("ann")
    play.tap("ann", PASS if passes else play.a_guess("ann", False))
    assert [type(event) for event in play.events] == [TryFailed]
    assert (play.card_before("bob"), play.awaited) == (card, ["ann", "cat"])

    assert card in play.right("bob").game.trails[1]


def test_a_steal_takes_no_turn_and_never_displaces_the_card_in_front_of_a_player():
    play = turns(2)
    own, missed = play.card_before("bob"), play.card_before("ann")
    assert play.wrong("ann").card_before("bob") == own
    assert play.right("bob").card_before("bob") == missed

    assert len(places(play, "bob", right=True).game.trails[1]) == 3 + 3 + 1


def test_a_card_that_every_seat_has_missed_is_shown_and_discarded():
    play = places(turns(), "bob", "cat", right=True)
    card = play.card_before("ann")
    play.wrong("ann", "bob", "cat")

    assert [one.card for one in play.told(CardSettled)] == [play.cards.main[card]]
    assert card not in play.game.undecided()


def test_an_untried_steal_goes_on_when_the_day_closes_and_unplayed_turns_are_gone():
    play = places(turns(), "bob", "cat", right=True)
    card = play.card_before("ann")
    play.wrong("ann").miss_deadline()

    assert (play.card_before("cat"), play.game.turns) == (card, (3, 3, 3))


def test_the_day_on_which_the_target_is_reached_is_the_last_and_everyone_may_finish_it():
    play = places(turns(quick=True), "ann", right=True)
    assert (play.table.is_open, play.view().ends_by) == (True, play.deadline)

    assert places(play, "bob", "cat", right=True).winners == ["ann", "bob", "cat"]


def test_it_is_still_the_last_when_whoever_reached_the_target_leaves():
    play = places(turns(quick=True), "ann", right=True).leave("ann").right("bob")

    assert places(play, "cat").miss_deadline().winners == ["bob"]


def test_the_fifth_day_is_the_last_and_shows_the_undecided_cards():
    play = turns().right("bob")
    for _ in range(4):
        places(play, "ann", "bob", "cat")
    places(play, "bob", "cat")
    waiting = {play.cards.main[offer.card] for offer in play.game.offers if offer.tries}
    play.miss_deadline()

    assert (play.table.step, play.winners) == (5, ["bob"])
    assert set() < waiting <= {card for card, _ in play.told(DaySettled)[0].cards}


def test_a_latecomer_has_the_day_s_turns_at_once():
    play = turns(2).right("ann", "bob").join("cat")
    assert play.game.scores == (4, 4, 4)

    assert places(play, "cat", right=True).game.scores[2] == 7


def test_a_steal_that_waited_for_a_leaver_goes_to_the_next_seat():
    play = places(turns(), "cat", right=True)
    card = play.card_before("ann")

    assert play.wrong("ann").leave("bob").card_before("cat") == card


def near_cards(play):
    """How many of a game's turns had a card within 3 points of their trail."""
    near = 0
    while play.table.is_open:
        name = play.awaited[0]
        rating = play.cards.main[play.card_before(name)].rating
        near += any(abs(rating - other) <= 3 for other in play.ratings(name))
        play.right(name)
    return near


@pytest.mark.parametrize("anytime", [False, True])
def test_a_turn_s_card_is_more_than_three_points_from_the_trail_unless_wild(anytime):
    def count(**options):
        return sum(near_cards(trail(seed=str(seed), anytime=anytime, **options)) for seed in range(5))

    assert count() == 0 < count(wild=True)
