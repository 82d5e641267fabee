from domain.solo.game import CardWithdrawn, SoloJudged
from domain.table import lobby, seating, timing
from tests.domain.kit import MISHAPS, Play, person, solo


def withhold(play, *cards):
    play.cards = play.cards._replace(withheld=frozenset(card.text for card in cards))
    return play


def test_a_run_starts_with_three_cards_three_lives_and_no_deadline():
    play = solo()
    view = play.view("ann").game
    assert (len(view.trail), view.lives, timing.next_timer(play.table)) == (3, 3, None)


def test_a_wrong_guess_or_a_pass_costs_a_life_and_the_third_ends_the_run():
    play = solo().wrong("ann").right("ann").passes("ann")
    assert [event.lives for event in play.told(SoloJudged, ever=True)] == [2, 2, 1]
    play.wrong("ann")
    assert (play.table.ending, play.winners, play.game.scores) == ("played", [], (4,))


def test_25_cards_win():
    play = solo().wrong("ann", "ann").right(*["ann"] * 21)
    assert play.table.is_open
    assert (play.right("ann").winners, play.game.scores) == (["ann"], (25,))


def test_the_personal_best_survives_a_worse_run_and_counts_a_run_given_up():
    play = solo().right("ann", "ann").leave("ann")
    play.do(lobby.rematch, person("ann")).begin().passes("ann", "ann", "ann")
    assert (play.game.scores, play.view("ann").best) == ((3,), 5)


def test_cards_undecided_at_another_table_are_never_dealt():
    play = withhold(Play(private=True), *MISHAPS.cards[30:]).open("solo", 1).begin().won_by("ann")
    assert max(play.game.trail) < 30


def test_a_card_that_comes_up_elsewhere_is_swapped_unjudged_and_for_free():
    play = solo()
    card = play.game.card
    withhold(play, MISHAPS.cards[card]).wrong("ann")
    assert [type(event) for event in play.events] == [CardWithdrawn]
    assert (play.game.lives, play.game.card == card) == (3, False)


def test_a_trail_card_that_comes_up_elsewhere_loses_its_text_until_it_is_decided():
    play = solo()
    card = play.view("ann").game.trail[0]
    assert card not in withhold(play, card).view("ann").game.trail
    assert card not in play.right("ann").view("ann").game.trail
    assert card in withhold(play).right("ann").view("ann").game.trail


def test_forgetting_the_player_ends_the_run():
    assert not solo().do(seating.forget, "ann").table.is_open
