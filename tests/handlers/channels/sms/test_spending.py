"""Only the host's people cost the host money, and play comes before talk."""

import pytest

from handlers.core.errors import InputProblem as Problem
from infra.config import DAILY_CAP
from infra.twilio.reports import cause_of
from tests.handlers.channels.sms.kit import PhoneTable, code_in, game, lobby, names_at, person_of
from tests.handlers.commands.kit import says
from tests.handlers.commands.test_inviting import link_in
from tests.kit import World, play_out


def allow(world, hosts):
    world.env["SMS_HOSTS"] = str(hosts)
    world.restart()


def test_strangers_get_no_reply_and_are_not_stored(hosting):
    world = hosting(SMS_HOSTS=None)
    for phone in [world.phone("Spam") for _ in range(6)]:
        for text in ("RULES", "hi", "SOLO", "TODAY", "NEW TRAIL Sam", "JOIN", "HELP", "START", "FORGET ME", "RULES"):
            phone.text(text)
        assert (phone.texts(), person_of(phone)) == ([], None)


def test_wrong_codes_are_answered_from_an_allowance_that_nothing_resets(hosting):
    world = hosting()
    host = world.phone("Ada")
    allow(world, host.number)
    strangers = [world.phone("Spam") for _ in range(12)]
    for phone in strangers:
        for text in ("JOIN BBBBBB Al", "JOIN x", "FORGET ME", "STOP", "START") * 4:
            phone.text(text)

    assert says(strangers[0].texts()[0], Problem.WRONG_CODE)
    assert world.twilio.segments_sent() == DAILY_CAP * 2 // 100
    assert "Ada" in strangers[-1].text(f"JOIN {code_in(host.text('NEW TRAIL Ada'))} Al")


@pytest.mark.parametrize("listed", ["group", "person"])
def test_invite_says_what_to_add_and_works_once_it_is(listed):
    world = World(SMS_HOSTS=None)
    chat, ada = world.lobby("/new trail live", 1)
    refusal = ada.say("/invite", chat)
    assert (f"{chat.id} to its setting SMS_HOSTS" in refusal, chat.record.invite) == (True, "")

    allow(world, chat.id if listed == "group" else ada.id)
    chat.invite(world.phone("Sam"))
    assert names_at(chat) == ["Ada", "Sam"]


def test_the_code_in_an_unlisted_person_s_link_seats_no_phone():
    world = World(SMS_HOSTS=None)
    (ada, bo), sam = world.friends(2), world.phone("Sam")
    invitation = ada.whisper("/invite trail live")
    assert f"{ada.id} to its setting SMS_HOSTS" in invitation
    assert says(sam.text(f"JOIN {link_in(invitation)[-6:]} Sam"), Problem.WRONG_CODE)
    assert "Ada" in bo.follow(link_in(invitation))


def test_a_guest_plays_but_starts_nothing_and_invites_nobody(world):
    ada, bo = world.phone("Ada"), world.phone("Bo")
    allow(world, ada.number)
    assert says(bo.text(f"JOIN {code_in(ada.text('NEW TRAIL LIVE Ada'))}"), Problem.NEEDS_NAME)
    bo.text("Bo")
    assert names_at(PhoneTable(ada, bo)) == ["Ada", "Bo"]
    assert "JOIN" not in bo.text("INVITE")
    assert all(says(bo.text(command), Problem.INVITATION_ONLY) for command in ("SOLO", "TODAY", "NEW WORST"))


def test_phones_that_have_played_go_on_playing(hosting):
    world = hosting()
    table, ada, _ = game(world, "NEW TRAIL QUICK LIVE", 2)
    puzzler = world.phone("Cy")
    puzzler.text("TODAY")
    allow(world, "")

    assert play_out(table)["winners"]
    assert "JOIN" not in ada.text("NEW TRAIL")
    assert table.show()["phase"] == "lobby"
    assert not says(puzzler.text("SOLO"), Problem.INVITATION_ONLY)
    assert "SMS_HOSTS" in puzzler.text("NEW TRAIL Cy")


def test_talk_never_uses_what_play_needs_and_the_talker_is_told(hosting):
    table, ada, bo, _ = game(hosting(), "NEW WORST LIVE")
    replies = [ada.text("SAY " + "привет " * 34) for _ in range(48)]
    for _ in range(3):
        for _ in range(6):
            bo.text("RULES")
        bo.text("STATUS")

    assert (replies[0], any("Not sent to Bo and Cy" in reply for reply in replies)) == ("", True)
    assert play_out(table)["winners"]
    assert not any(contact.capped_until for contact in table.record.contacts.values())


@pytest.mark.parametrize(("command", "count"), [("NEW WORST LIVE", 6), ("NEW TRAIL TOGETHER LIVE", 4)])
def test_the_default_caps_carry_a_whole_game_in_russian(world, command, count):
    table, ada, *_ = lobby(world, command, count)
    ada.text("SETTINGS LANGUAGE ru")
    ada.text("BEGIN")
    assert play_out(table)["winners"]
    assert not ada.last.isascii()
    assert not any(contact.capped_until for contact in table.record.contacts.values())


@pytest.mark.parametrize("code", ["30002", "30023", "30024", "30027", "30033"])
def test_a_fault_that_only_the_host_can_mend_says_how(code):
    assert cause_of(code).mend
