from dataclasses import replace
from functools import partial

from domain.table import playing
from domain.trail.anytime import TrailByDay
from domain.trail.view import DaySettled
from domain.worst.anytime import WorstByDay
from tests.simulation import trials

must_fail = partial(trials.must_fail, schedule="anytime")
PLAY = (
    *("turns at a steal", "turns at a red offer", "turns at a changed ranking", "turns of a late Victim"),
    *("latecomers seated", "last dates kept", "games with duo", "games with a phone"),
    *("crowd votes", "objection votes", "laughs", "lines revealed", "written red cards"),
    *("old restores", "writes with a phone capped", "deadlines out of reach"),
)


def test_games_of_anytime_survive_with_a_crowd_and_through_restores_and_caps():
    trials.must_survive(PLAY, (132, 70, 59, 32), schedule="anytime")


def test_games_of_anytime_survive_under_serve():
    trials.must_survive(("old restores", "outages"), (8, 27), schedule="anytime", way="serve")


def test_it_fails_when_an_old_button_plays_the_next_card(monkeypatch):
    monkeypatch.setattr(playing, "check_moment", lambda table, moment, player: None)

    must_fail("counted on other cards", 13)


def test_it_fails_when_a_text_plays_a_card_that_was_never_sent(monkeypatch):
    move = playing.play
    monkeypatch.setattr(playing, "play", lambda draft, **how: move(draft, **how | {"is_unseen": False}))

    must_fail("was for unseen cards", 0)


def test_it_fails_when_a_game_outlasts_the_date_that_it_gave(monkeypatch):
    day = TrailByDay.day
    monkeypatch.setattr(TrailByDay, "day", lambda *arguments: day(*arguments)._replace(days_to_come=0))

    must_fail("past its last date", 0)


def test_it_fails_when_the_board_shows_tomorrow_s_hands(monkeypatch):
    view = WorstByDay.view

    def ahead(game, viewer, context):
        return view(replace(game, round=game.round + 1) if viewer is None else game, viewer, context)

    monkeypatch.setattr(WorstByDay, "view", ahead)

    must_fail("leaked from the pile", 7)


def test_it_fails_when_a_day_s_last_screen_has_the_victim_s_worst(monkeypatch):
    view = WorstByDay.view

    def prying(game, viewer, context):
        shown, truths = view(game, viewer, context), {one.number: one.rankings[one.victim] for one in game.open}
        return shown._replace(today=tuple(one._replace(ranking=truths[one.round]) for one in shown.today))

    monkeypatch.setattr(WorstByDay, "view", prying)

    must_fail("another's ranking", 1)


def test_it_fails_when_a_day_s_cards_are_not_told(monkeypatch):
    monkeypatch.setattr(DaySettled, "is_routine", True)

    must_fail("never got day", 8)


def test_it_fails_when_the_next_tap_does_not_mend_a_lost_edit(monkeypatch):
    monkeypatch.setattr("handlers.commands.play.can_answer", lambda table, reader: False)

    must_fail("was not asked", 37)
