"""A short run at each kind of table, and proof that each of the four rules would notice being broken."""

from dataclasses import replace

import pytest

from domain.table import host_powers
from domain.table.settings import DAY
from domain.table.state import Tenure
from handlers.commands import settings
from handlers.messages import advice
from handlers.outbox import audience
from tests.machine.machine import GAMES, Players, run

SHARED = ("group", "by phone", "by link")
TABLES = (
    *((SHARED[at % len(SHARED)], game) for at, game in enumerate(GAMES)),
    ("group", "worst party"),
    ("telegram alone", "solo"),
    ("phone alone", "worst"),
)


@pytest.mark.parametrize(("venue", "game"), TABLES)
def test_the_bot_keeps_its_word(venue, game):
    counts = run(venue, game, number=1, examples=2, steps=15)
    assert counts["advice followed"] > 0


@pytest.fixture
def players():
    """A game of three, in the group."""
    players = Players("group", "worst nored", salt=0)
    try:
        ada, *others = players.cast.friends[:3]
        for friend, text in ((ada, "new worst nored turns"), *((one, "join") for one in others), (ada, "begin")):
            players.send(friend, text, players.cast.chat)
        yield players
    finally:
        players.teardown()


def test_it_notices_advice_that_is_then_refused(players, monkeypatch):
    monkeypatch.setattr(advice, "_HOST_RESUMES", advice._RESUME)
    ada, bo = players.cast.friends[:2]
    players.send(ada, "pause")
    with pytest.raises(AssertionError, match=r"refused \(NOT_HOST\): Bo"):
        players.send(bo, "status")


def test_it_notices_a_deadline_that_is_cut_short(players, monkeypatch):
    monkeypatch.setattr(host_powers, "configure", lambda draft, chosen: setattr(draft.table, "settings", chosen))
    with pytest.raises(AssertionError, match="less than they were shown"):
        players.send(players.cast.first, "settings live")


def test_it_notices_a_miss_that_goes_untold(players, monkeypatch):
    monkeypatch.setattr(audience, "_TOLD_IN_PRIVATE", ())
    with pytest.raises(AssertionError, match="was not told"):
        players.wait_until(players.world.clock.now() + 2 * DAY)


def test_it_notices_a_refusal_that_changes_something(players, monkeypatch):
    def configure(request, chosen):
        request.record.table = replace(request.table, settings=chosen)
        request.answer.refused = True

    monkeypatch.setattr(settings, "configure", configure)
    with pytest.raises(AssertionError, match="a refusal changed"):
        players.send(players.cast.friends[1], "settings slow")


def test_it_notices_a_move_that_changes_hands(players, monkeypatch):
    cast = players.cast
    for friend in cast.friends[:3]:
        players.send(friend, "rank ABCDE")
    players.send(cast.friends[2], "leave")
    monkeypatch.setattr(Tenure, "covers", lambda self, seat, round: self.seat is cast.table.seats[seat])
    with pytest.raises(AssertionError, match="was made by"):
        players.send(cast.first, "addbot")
