"""Cards go where they were meant to, and deleted ones come back."""

import pytest

from domain.cards import Card
from handlers.core.errors import InputProblem as Problem
from handlers.games.trail.placement import lettered_gaps
from handlers.parsing.hours import read_time
from handlers.wording.formatter import Formatter
from tests.handlers.channels.sms.kit import PhoneTable, lobby
from tests.handlers.commands.kit import on_both_channels, own_cards, own_decks, says


def hosted(world, channel):
    """A lobby, and its host."""
    return lobby(world, "NEW TRAIL LIVE", 1) if channel == "sms" else world.lobby("/new trail live", 1)


@on_both_channels
@pytest.mark.parametrize("typed", ["...in the rain\nLose a sock", "Lose a sock\n\nred: in the rain"])
def test_each_line_of_addcard_goes_to_its_own_deck(world, channel, typed):
    table, ada = hosted(world, channel)
    reply = ada.whisper(f"/addcard {typed}")

    assert (list(own_cards(table)), list(own_cards(table, "reds"))) == (["Lose a sock"], ["in the rain"])
    assert "jokes" in reply
    assert "reds" in reply


@on_both_channels
def test_a_bad_line_of_either_kind_refuses_both(world, channel):
    table, ada = hosted(world, channel)
    assert says(ada.whisper("/addcard ...in the rain\nLose a sock | 500"), Problem.BAD_CARD)
    assert own_decks(table) == {}


@on_both_channels
@pytest.mark.parametrize("deleted_again", [False, True])
def test_deleted_cards_come_back_beside_the_new_one(world, channel, deleted_again):
    table, ada = hosted(world, channel)
    for text in ("/addcard Rain | 10\nHail | 30", "/deck delete jokes now", "/addcard Snow | 20"):
        ada.whisper(text)
    if deleted_again:
        ada.whisper("/deck delete jokes now")
    ada.whisper("/deck restore jokes")
    assert own_cards(table) == {"Rain": 10, "Hail": 30, "Snow": 20}

    for text in ("/removecard Hail", "/deck delete jokes now", "/deck restore jokes"):
        ada.whisper(text)
    assert own_cards(table) == {"Rain": 10, "Snow": 20}


@pytest.mark.parametrize(("option", "game"), [("duo", "worst"), ("nored", "worst"), ("together", "trail")])
def test_an_option_of_one_game_picks_that_game(world, option, game):
    ada, sam = world.friend("Ada"), world.phone("Sam")
    chat = world.group([ada])
    ada.say(f"/new {option}", chat)
    sam.text(f"NEW {option} Sam")

    for table in (chat.record.table, PhoneTable(sam).record.table):
        assert (table.kind, getattr(table.options, option)) == (game, True)
    assert {"worst": "Worst Case", "trail": "Pain Trail"}[game] in ada.whisper(f"/invite {option}")


def test_no_range_lies_beyond_the_scale():
    trail = [Card("a", "Rain", rating=0.3), Card("b", "Doom", rating=99.9)]
    assert lettered_gaps(Formatter(), trail) == "How bad? A under 0.3, B 0.3 to 99.9, C over 99.9."


@pytest.mark.parametrize(
    ("typed", "hour"), [("9am", 9), ("at 9", 9), ("21:30", 21.5), ("9 in the evening", 21), ("noon", 12)]
)
def test_a_time_of_day(typed, hour):
    assert read_time(typed) == hour * 60
