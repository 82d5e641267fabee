"""A table with no group, for friends on Telegram and by SMS."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from handlers.core.errors import InputProblem as Problem
from tests.handlers.channels.sms.kit import code_in, names_at
from tests.handlers.commands.kit import heard, says, tap
from tests.handlers.games.kit import OwnTable
from tests.handlers.kit import DAY
from tests.kit import World
from tests.transcripts.acting import play_out


def link_in(text):
    return re.search(r"https://t\.me/\S+", text)[0]


@pytest.mark.parametrize("game", ["trail quick", "worst quick"])
def test_a_link_and_a_code_seat_friends_who_play_to_the_end_and_again(world, game):
    (ada, bo), sam = world.friends(2, started=False), world.phone("Sam")
    invitation = ada.whisper(f"/invite {game}")
    bo.follow(link_in(invitation))
    sam.text(f"JOIN {code_in(invitation)} Sam")
    table = OwnTable(ada, "hosted/0", bo, sam)
    tap(bo, "begin")
    bo.whisper("/say hello")
    play_out(table)

    assert table.show()["winners"]
    assert "Bo: hello" in heard(ada)
    assert 'Bo says: "hello"' in heard(sam)
    tap(bo, "rematch")
    assert (table.show()["phase"], names_at(table)) == ("lobby", ["Bo", "Ada", "Sam"])


def test_a_link_needs_no_sms():
    ada, bo = World(TWILIO_ACCOUNT_SID=None, TWILIO_AUTH_TOKEN=None, TWILIO_NUMBER=None).friends(2)
    invitation = ada.whisper("/invite")
    for _ in range(2):
        bo.follow(link_in(invitation))
    assert ("JOIN" in invitation, names_at(OwnTable(ada, "hosted/0"))) == (False, ["Ada", "Bo"])


def test_a_phone_s_table_can_be_joined_by_link(world):
    sam, bo = world.phone("Sam"), world.friend("Bo")
    sam.text("NEW TRAIL Sam")
    bo.follow(link_in(sam.text("INVITE")))
    assert names_at(OwnTable(sam, "hosted/0")) == ["Sam", "Bo"]


@pytest.mark.parametrize("how", ["revoked", "expired", "kicked"])
def test_a_link_stops_working(world, how):
    ada, bo = world.friends(2)
    link = link_in(ada.whisper("/invite"))
    if how == "kicked":
        bo.follow(link)
    world.wait(2 * DAY) if how == "expired" else ada.whisper("/kick Bo" if how == "kicked" else "/invite off")

    assert says(bo.follow(link), Problem.OLD_LINK)
    assert names_at(OwnTable(ada, "hosted/0")) == ["Ada"]


def test_on_a_restricted_bot_a_listed_person_invites_and_guests_play_but_start_nothing(world):
    (ada, bo, stranger), sam = world.friends(3, started=False), world.phone("Sam")
    world.env |= {"ALLOWED_CHATS": str(ada.id), "SMS_HOSTS": ""}
    world.restart()
    assert str(stranger.id) in stranger.whisper("/invite")
    assert says(stranger.whisper("/start j_BBBBBB"), Problem.OLD_LINK)
    assert str(stranger.id) in stranger.whisper("/status")

    invitation = ada.whisper("/invite trail quick")
    bo.follow(link_in(invitation))
    sam.text(f"JOIN {code_in(invitation)} Sam")
    ada.whisper("/begin")
    table = OwnTable(ada, "hosted/0", bo, sam)
    play_out(table)
    assert (names_at(table), bool(table.show()["winners"])) == (["Ada", "Bo", "Sam"], True)

    for guest, command in ((bo, "/solo"), (bo, "/invite new"), (bo, "/new trail"), (sam, "SOLO"), (sam, "NEW TRAIL")):
        assert says(guest.whisper(command), Problem.INVITATION_ONLY), command


def test_the_link_comes_last_with_buttons_that_share_and_copy_it(world):
    ada = world.friend("Ada")
    ada.whisper("/invite")
    link, (share, copy) = link_in(ada.last.text), ada.last.buttons[0]
    assert (parse_qs(urlsplit(share["url"]).query), copy["copy_text"]) == ({"url": [link]}, {"text": link})


def test_an_option_of_one_game_invites_to_that_game(world):
    ada = world.friend("Ada")
    assert link_in(ada.whisper("/invite duo"))
    table = OwnTable(ada, "hosted/0").record.table
    assert (table.kind, table.options.duo) == ("worst", True)
