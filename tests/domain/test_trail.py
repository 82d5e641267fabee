import pytest

from domain.refusals import RefusalReason
from domain.table import lobby
from domain.trail.gaps import Gap, Guess, gap_from_label, gap_label
from domain.trail.view import Attempt, CardSettled, GuessSaved, TryFailed
from domain.worst.moves import Rank
from tests.domain.kit import MISHAPS, REDS, Play, deck, refused, trail

BOX_TRAIL = (10.6, 28.6, 38.9)


def test_everyone_is_dealt_three_cards_in_rating_order_and_the_host_goes_first():
    play = trail(12)
    rows = [play.ratings(seat.id) for seat in play.table.seats]
    assert all(len(row) == 3 and row == sorted(row) for row in rows)
    assert len({rating for row in rows for rating in row}) == 36
    assert play.awaited == ["ann"]


def test_it_takes_two_to_twelve_players():
    with refused(RefusalReason.TOO_FEW):
        trail(1)
    with refused(RefusalReason.TABLE_FULL):
        Play().open("trail", 12).join("max")


def test_the_card_is_read_out_without_its_rating():
    play = trail()
    assert play.view("ann").game.card == play.cards.main[play.game.card].face


@pytest.mark.parametrize("letter", "ABCD")
def test_the_box_example_belongs_in_gap_b(letter):
    play = trail(2).lay_out(BOX_TRAIL, (1, 2, 3), card=22.6).guess("ann", letter)
    assert play.ratings("ann") == ([10.6, 22.6, 28.6, 38.9] if letter == "B" else list(BOX_TRAIL))


@pytest.mark.parametrize(("rating", "letter"), [(0.4, "A"), (100, "D"), (28.6, "B"), (28.6, "C")])
def test_cards_fit_at_the_ends_and_on_either_side_of_their_equal(rating, letter):
    play = trail(2).lay_out(BOX_TRAIL, (1, 2, 3), card=rating).guess("ann", letter)
    assert play.ratings("ann") == sorted([*BOX_TRAIL, rating])


def test_a_wrong_guess_is_public_and_the_next_player_steals_on_their_own_trail():
    play = trail().lay_out(BOX_TRAIL, (1, 2, 3), (50, 60, 70), card=22.6).guess("ann", "C")
    miss = Attempt(0, Gap(28.6, 38.9))
    assert [event.attempt for event in play.told(TryFailed)] == [miss]
    assert play.view().game.failed == (miss,)
    assert "22.6" not in repr((play.events, play.view("bob")._replace(reveals=play.view("bob").reveals())))
    play.guess("bob", "D")
    assert play.ratings("bob") == [1, 2, 3, 22.6]
    assert play.told(CardSettled)[0].card.rating == 22.6


def test_every_seat_gets_one_try_and_then_the_card_is_discarded():
    play = trail().right("ann").wrong("bob").passes("cat").wrong("ann")
    (settled,) = play.told(CardSettled)
    assert [(attempt.seat, attempt.right) for attempt in settled.attempts] == [(1, False), (2, False), (0, False)]
    assert settled.scores == (4, 3, 3)
    assert play.awaited == ["cat"]


def test_the_next_turn_follows_the_last_one_whoever_won_the_card():
    assert trail(4).wrong("ann", "bob").right("cat").awaited == ["bob"]


@pytest.mark.parametrize(
    ("name", "move", "why"),
    [
        ("bob", Guess(0), RefusalReason.NOT_YOUR_TURN),
        ("ann", Guess(4), RefusalReason.NO_SUCH_GAP),
        ("ann", Guess(-1), RefusalReason.NO_SUCH_GAP),
        ("ann", Rank("ABCDE"), RefusalReason.WANTS_GUESS),
        ("zed", Guess(0), RefusalReason.NOT_SEATED),
    ],
)
def test_a_bad_move_is_refused_by_name(name, move, why):
    with refused(why):
        trail().tap(name, move)


@pytest.mark.parametrize(("quick", "target"), [(False, 10), (True, 6)])
def test_the_first_to_the_target_wins_and_the_dealt_cards_count(quick, target):
    play = trail(quick=quick).won_by("bob")
    assert (play.winners, play.game.scores, play.game.round) == (["bob"], (3, target, 3), target - 3)
    assert play.table.ending == "played"


def test_an_empty_pile_is_refilled_from_the_discards():
    play = trail(2, decks=(deck("small", 9),), quick=True)
    turned_up = []
    for _ in range(6):
        turned_up.append(play.game.card)
        play.passes(play.awaited[0]).passes(play.awaited[0])
    assert len(set(turned_up[:3])) == 3
    assert set(turned_up[3:]) == set(turned_up[:3])


def test_with_no_cards_left_the_longest_trail_wins_and_equals_share():
    assert trail(2, decks=(deck("small", 9),), quick=True).right("ann", "bob", "ann").winners == ["ann"]
    assert trail(2, decks=(deck("small", 10),), quick=True).right("ann", "bob", "ann", "bob").winners == ["ann", "bob"]


def test_unrated_cards_stay_out_of_the_game():
    with refused(RefusalReason.DECK_TOO_SMALL):
        trail(decks=(deck("plain", 99, rated=False),))
    play = trail(decks=(deck("plain", 99, rated=False), deck("small", 20))).won_by("ann")
    assert all(event.card.id.startswith("small") for event in play.told(CardSettled, ever=True))


def test_a_red_deck_given_to_pain_trail_is_ignored():
    play = Play().open("trail", 2, quick=True)
    play.cards = play.cards._replace(main=MISHAPS.cards)
    play.do(lobby.begin, "ann", "seed", (MISHAPS,), REDS).won_by("ann")
    assert list(play.table.dealt) == ["mishaps"]


def test_a_steal_is_remembered_with_its_gap():
    play = trail(2, quick=True).lay_out(BOX_TRAIL, (22, 23, 90), card=22.6).guess("ann", "A").guess("bob", "B")
    steal = play.won_by("bob").view().reveals()[0]
    assert (steal.seat, steal.gap, steal.steal) == (1, Gap(22, 23), True)


def test_gap_letters_go_on_past_z():
    assert [gap_label(gap) for gap in (0, 25, 26, 27)] == ["A", "Z", "AA", "AB"]
    assert all(gap_from_label(gap_label(gap).lower()) == gap for gap in range(800))


def test_together_all_guess_in_private_and_everyone_who_is_right_keeps_the_card():
    play = trail(together=True)
    card = play.game.card
    assert play.awaited == ["ann", "bob", "cat"]
    play.right("cat").wrong("bob")
    assert [type(event) for event in play.events] == [GuessSaved]
    assert (play.view().game.failed, play.view("ann").game.own, play.view("bob").game.own.seat) == ((), None, 1)
    (settled,) = play.right("ann").told(CardSettled)
    assert len(settled.attempts) == 3
    assert [card in row for row in play.game.trails] == [True, False, True]


def test_together_a_guess_can_be_replaced_until_the_last_is_in():
    play = trail(together=True).wrong("ann").right("bob").right("ann").wrong("bob").passes("cat")
    assert play.game.scores == (4, 3, 3)


def test_together_goes_on_until_one_player_at_the_target_is_alone_in_front():
    play = trail(together=True, quick=True)
    for _ in range(4):
        play.right("ann", "bob").wrong("cat")
    assert (play.game.scores, play.table.stage) == ((7, 7, 3), "playing")
    assert play.wrong("ann").right("bob", "cat").winners == ["bob"]


def test_together_a_kept_card_never_returns_to_the_pile():
    play = trail(2, decks=(deck("small", 9),), together=True, quick=True)
    kept = play.game.card
    play.right("ann").wrong("bob")
    for _ in range(8):
        assert play.game.card != kept
        play.passes("ann", "bob")
