import pytest

from domain.cards import THEMES, Card, Deck
from domain.fears.taste import Taste
from domain.game import BLUR, ComputerPlayer
from domain.table import lobby, seating
from domain.table.settings import HOUR
from domain.trail.view import CardSettled
from domain.worst.computer import choose, quirks_of
from domain.worst.view import RedPassed, RedPlayed, Revealed
from tests.domain.kit import NO_MATCH, TRUTH, Play, deck, person, trail, worst


def move_of(play, seat, name="Gizmo", strength="medium", seed="seed"):
    return play.game.computer_move(seat, ComputerPlayer(name, strength, seed), play.table.context(play.cards))


def round_with(cards):
    return worst(decks=(Deck("five", "", tuple(cards)),), nored=True).rig(scenarios=(0, 1, 2, 3, 4))


def about(themes, ratings=(50,) * 5):
    return tuple(Card(theme, theme, rating, themes=(theme,)) for theme, rating in zip(themes, ratings, strict=True))


def ranking_by(strength, cards, taste, is_victim=False, red_on=None):
    play = round_with(cards)
    view = play.game.view(1, play.table.context(play.cards))
    scenarios = tuple(one._replace(red=one.face) if one.letter == red_on else one for one in view.scenarios)
    computer = ComputerPlayer("Gizmo", strength, "seed")
    return choose(view._replace(scenarios=scenarios), cards, computer, is_victim, taste).order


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
    others = [theme for theme in THEMES if theme not in (dreads, shrugs)][:3]
    order = move_of(round_with(about([dreads, shrugs, *others])), 0, name).order
    assert (order[0], order[-1]) == ("B", "A")


@pytest.mark.parametrize("name", seating.COMPUTER_NAMES)
def test_the_words_on_a_card_set_off_no_quirk(name):
    for theme in quirks_of(name):
        cards = [Card(text, text, rating) for text, rating in zip([theme, *"bcde"], [50, 0, 28, 72, 100], strict=True)]
        assert move_of(round_with(cards), 0, name).order.index("A") == 2


def test_only_a_hard_computer_predicts_with_the_victims_taste():
    cards, taste = about(THEMES[:5], [40, 45, 50, 55, 60]), Taste((800, 400, 0, -400, -800, 0, 0, 0, 80))
    assert ranking_by("hard", cards, taste) == "EDCBA" != ranking_by("hard", cards, None)
    for strength in ("easy", "medium"):
        assert ranking_by(strength, cards, taste) == ranking_by(strength, cards, None)
    assert ranking_by("hard", cards, taste, is_victim=True) == ranking_by("hard", cards, None, is_victim=True)


def test_a_hard_computer_weighs_a_red_card_as_the_victim_does():
    taste = Taste((0,) * len(THEMES) + (500,))
    assert [ranking_by("hard", about(THEMES[:5]), taste, red_on=letter)[-1] for letter in "ABCDE"] == list("ABCDE")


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
