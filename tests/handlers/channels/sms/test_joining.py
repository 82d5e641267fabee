"""Codes and names."""

import re

import pytest

from domain.refusals import RefusalReason as Why
from handlers.core.errors import InputProblem as Problem
from infra.twilio.meter import WRONG_CODES_A_DAY
from tests.handlers.channels.sms.kit import PhoneTable, code_in, names_at
from tests.handlers.commands.kit import of_others, of_you, says, suggests
from tests.handlers.kit import DAY, HOUR
from tests.kit import World


@pytest.fixture
def invited(world):
    chat, ada = world.lobby("/new trail", 1)
    said = ada.say("/invite", chat)
    assert world.twilio.number in said
    return chat, code_in(said)


@pytest.mark.parametrize(
    "text", ["JOIN {code} Sam", "join {lower} Sam.", "Join Sam {code}", "{code} Sam", "JOIN {spaced}, I'm Sam"]
)
def test_a_code_and_a_name_give_a_seat(world, invited, text):
    chat, code = invited
    reply = world.phone("Sam").text(text.format(code=code, lower=code.lower(), spaced=f"{code[:3]} {code[3:]}"))

    assert names_at(chat) == ["Ada", "Sam"]
    assert says(reply, of_you("joined"))
    assert suggests(reply, "stop")


def test_a_missing_name_is_asked_for_and_the_bare_answer_is_enough(world, invited):
    chat, code = invited
    sam, di = world.phone("Sam"), world.phone("Di")
    assert says(sam.text(f"JOIN {code}"), Problem.NEEDS_NAME)
    sam.text("Cade")
    assert names_at(chat) == ["Ada", "Cade"]

    assert says(di.text("new worst"), Problem.NEEDS_NAME)
    di.text("Di")
    assert names_at(PhoneTable(di)) == ["Di"]


def test_a_number_is_refused_as_a_name(world, invited):
    chat, code = invited
    assert says(world.phone("Sam").text(f"JOIN {code} 555 555 0101"), Problem.NUMBER_AS_NAME)
    assert names_at(chat) == ["Ada"]


def test_wrong_codes_use_up_the_day_s_tries_even_after_forget(world, invited):
    chat, code = invited
    sam = world.phone("Sam")
    for letter in "BCDFGHJ"[:WRONG_CODES_A_DAY]:
        assert says(sam.text(f"JOIN {letter * 6} Sam"), Problem.WRONG_CODE)
    sam.text("FORGET ME")

    assert says(sam.text(f"JOIN {code} Sam"), Problem.TOO_MANY_CODES)
    assert names_at(chat) == ["Ada"]
    world.wait(DAY)
    sam.text(f"JOIN {code} Sam")
    assert names_at(chat) == ["Ada", "Sam"]


def test_a_code_expires(world, invited):
    chat, code = invited
    world.wait(DAY)
    chat.members[0].say("/addbot", chat)
    world.wait(DAY + HOUR)
    assert says(world.phone("Sam").text(f"JOIN {code} Sam"), Problem.WRONG_CODE)
    assert "Sam" not in names_at(chat)


def test_a_revoked_code_gives_no_seat_and_the_next_one_differs(world, invited):
    chat, code = invited
    chat.members[0].say("/invite off", chat)
    assert says(world.phone("Sam").text(f"JOIN {code} Sam"), Problem.WRONG_CODE)
    assert code_in(chat.members[0].say("/invite", chat)) != code
    assert names_at(chat) == ["Ada"]


def test_invite_says_so_when_sms_is_off():
    world = World(TWILIO_ACCOUNT_SID=None, TWILIO_AUTH_TOKEN=None, TWILIO_NUMBER=None)
    chat, ada = world.lobby("/new trail", 1)
    assert says(ada.say("/invite", chat), Problem.SMS_OFF)


def test_a_listed_number_hosts_and_invites_while_strangers_and_groups_stay_out(world):
    host, friend = world.phone("Sam"), world.phone("Dee")
    world.env |= {"ALLOWED_CHATS": host.number, "SMS_HOSTS": ""}
    world.restart()
    assert friend.text("NEW TRAIL Dee") == ""
    code = re.search(r"JOIN ([A-Z0-9]+)", host.text("NEW TRAIL Sam"))[1]
    assert "Sam" in friend.text(f"JOIN {code} Dee")
    [ada] = world.friends(1, started=False)
    chat = world.group([ada])
    assert str(chat.id) in ada.say("/new trail", chat)


def test_a_restricted_bot_takes_a_phone_only_by_invitation():
    world = World(ALLOWED_CHATS="-1002000000001", SMS_HOSTS=None)
    sam = world.phone("Sam")
    assert sam.text("NEW TRAIL Sam") == sam.text("SOLO") == ""

    chat = world.group(world.friends(1, started=False))
    chat.open("/new trail")
    chat.invite(sam)
    assert names_at(chat) == ["Ada", "Sam"]


@pytest.mark.parametrize("cause", ["replaced", "adults"])
def test_a_phone_that_loses_its_lobby_seat_is_told_and_so_is_the_group(world, cause):
    chat, ada, bo = world.lobby("/new worst", 2)
    if cause == "adults":
        ada.say("/deck trail after-dark adults", chat)
    sam = chat.invite(world.phone("Sam"))
    world.wait(HOUR)

    said = (ada if cause == "adults" else bo).say("/new trail", chat)

    assert "Sam" not in names_at(chat)
    assert says(said, of_others("unseated").replace("{names}", "{names} Sam"))
    assert says(sam.last, of_you("unseated"))
    assert says(sam.last, Why.ADULT_DECK_NO_SMS) if cause == "adults" else suggests(sam.last, "join")
