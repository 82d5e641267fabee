import pytest

from domain.cards import Card, Deck
from domain.game import BLUR, ComputerPlayer
from domain.table import lobby, seating
from domain.table.settings import HOUR
from domain.trail.view import CardSettled
from domain.worst.computer import quirks_of
from domain.worst.view import RedPassed, RedPlayed, Revealed
from tests.domain.kit import NO_MATCH, TRUTH, Play, deck, person, trail, worst

THEMED = {
    "animals": "Two wolves follow you",
    "water": "You go swimming",
    "heights": "You are on a ladder",
    "people": "You give a speech",
    "food": "You eat the soup",
}


def move_of(play, seat, name="Gizmo", strength="medium", seed="seed"):
    return play.game.computer_move(seat, ComputerPlayer(name, strength, seed), play.table.context(play.cards))


def victims_order(name, texts, ratings):
    five = Deck("five", "", tuple(Card(text, text, rating) for text, rating in zip(texts, ratings, strict=True)))
    play = worst(decks=(five,), nored=True).rig(scenarios=(0, 1, 2, 3, 4))
    return move_of(play, 0, name).order


@pytest.mark.parametrize("strength", BLUR)
@pytest.mark.parametrize("start", [trail, worst])
def test_a_computer_chooses_among_the_moves_that_a_person_has(start, strength):
    for seed in map(str, range(10)):
        play = start(4, seed=seed)
        for _ in range(12):
            seat = play.table.awaited()[0]
            move = move_of(play, seat, strength=strength, seed=seed)
            assert move in play.game.legal(seat, play.table.context(play.cards))
            play.tap(play.awaited[0], move)


def test_computers_move_at_once():
    play = trail(1, ["easy", "hard"]).right("ann")
    assert play.awaited == ["ann"]
    assert play.game.round > 1
    assert worst(1, ["easy", "hard"], nored=True).awaited == ["ann"]


def test_a_stronger_computer_places_more_cards_right():
    games = [trail(2, seed=str(seed)) for seed in range(200)]
    easy, medium, hard = (
        sum(move_of(play, 0, strength=strength) == play.a_guess("ann", True) for play in games) for strength in BLUR
    )
    assert easy < medium < hard < len(games)


def test_computers_play_red_cards_only_after_the_humans():
    play = worst(3, ["easy", "hard"]).worsen("bob", "A")
    assert [event.seat for event in play.told((RedPlayed, RedPassed), ever=True)] == [1]
    assert [event.seat for event in play.passes("cat").told((RedPlayed, RedPassed))] == [2, 3, 4]


def test_a_missed_red_step_is_not_held_against_the_computers():
    play = worst(2, ["easy"]).miss_deadline()
    assert (play.happened("missed"), play.game.skips_red_step) == ([["bob"]], (1,))


def test_nobody_is_told_that_a_computer_is_awaited():
    play = worst(2, ["easy"])
    assert play.view().awaited == (1,)
    assert play.wait(5 * HOUR).happened("reminded") == [["bob"]]


def test_a_computer_never_hosts():
    play = Play().open("trail", 1, ["easy"]).join("bob").begin()
    assert play.leave("ann").table.host == "bob"
    assert play.leave("bob").view().host is None
    assert Play().open("trail", 1, ["easy"]).leave("ann").table.stage == "over"


def test_a_table_with_no_active_human_does_not_play_on():
    play = trail(1, ["hard"] * 3).leave("ann")
    assert (play.table.stalled, play.game.tries, play.told(CardSettled)) == (True, (), [])
    assert play.join("ann").told(CardSettled)
    play = worst(1, ["hard"] * 3).leave("ann")
    assert (play.table.stalled, play.game.round, play.game.scores) == (True, 1, (0, 0, 0, 0))


def test_one_person_finishes_worst_case_with_eleven_computers_and_unrated_cards():
    play = worst(1, ["medium"] * 11, decks=(deck("plain", 30, rated=False),))
    while play.table.is_open:
        play.play_round()
    assert len(play.winners) == 1
    assert all(all(event.rankings) for event in play.told(Revealed, ever=True))


def test_a_victim_ranks_the_same_cards_the_same_way_in_every_game_and_at_every_strength():
    play = worst(nored=True)
    assert len({move_of(play, 0, strength=strength, seed=seed) for strength in BLUR for seed in "abcdef"}) == 1


@pytest.mark.parametrize("name", seating.COMPUTER_NAMES)
def test_a_victim_dreads_one_theme_and_shrugs_off_another(name):
    dreads, shrugs = quirks_of(name)
    order = victims_order(name, THEMED.values(), [50] * 5)
    themes = dict(zip("ABCDE", THEMED, strict=True))
    assert (themes[order[0]], themes[order[-1]]) == (shrugs, dreads)


@pytest.mark.parametrize("name", seating.COMPUTER_NAMES)
def test_a_word_that_only_begins_like_a_theme_sets_off_no_quirk(name):
    lookalikes = "Your mother has been catching a single seat in the hangar"
    assert victims_order(name, [lookalikes, "b", "c", "d", "e"], [50, 0, 28, 72, 100]).index("A") == 2


def test_no_two_computers_have_the_same_quirks():
    assert len({quirks_of(name) for name in seating.COMPUTER_NAMES}) == len(seating.COMPUTER_NAMES)
    assert quirks_of("Gizmo 2") == quirks_of("Gizmo")


def test_a_computers_move_ignores_other_players_secrets():
    for seed in map(str, range(20)):
        play = worst(4, seed=seed)
        before = move_of(play, 1)
        hands = play.game.hands
        assert move_of(play.rig(hands=(hands[3], hands[1], hands[0], hands[2])), 1) == before
        play.skip_red_cards()
        before = [move_of(play, seat) for seat in (0, 1)]
        for order in (TRUTH, NO_MATCH):
            assert move_of(play.rank(ann=order, cat=order), 1) == before[1]
            assert move_of(play, 0) == before[0]
        play = trail(together=True, seed=seed)
        assert move_of(play, 2) == move_of(play.right("ann"), 2) == move_of(play.wrong("ann"), 2)


def test_a_computer_that_was_kicked_stops_playing_and_is_not_in_the_rematch():
    play = trail(2, ["hard"]).do(seating.kick, "computer-Gizmo")
    assert play.won_by("ann").game.scores[2] == 3
    assert play.do(lobby.rematch, person("ann")).table.seats[2:] == ()
