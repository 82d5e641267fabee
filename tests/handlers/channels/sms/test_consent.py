"""Opting out and in, the daily caps, and where a number may appear."""

import json
import logging

import pytest

from handlers.channels.sms.sender import as_sent
from handlers.messages.general import CAP_NOTICE
from infra.languages import language, shipped
from infra.logs import LOGGER
from infra.twilio.gsm import segments
from tests.handlers.channels.sms.kit import game, lobby, mixed_game, status_of
from tests.handlers.commands.kit import suggests
from tests.handlers.kit import DAY, HOUR, MINUTE, rank_all, waiting
from tests.kit import World, make_a_move, play_out


def sends_to(world, phone):
    return [call for call in world.twilio.calls if call.params.get("To") == phone.number]


@pytest.mark.parametrize(
    "word", ["STOP", "stopall", "Unsubscribe", "cancel", "END", "quit", "Stop.", "stop texting me"]
)
def test_opting_out_in_mid_round_ends_the_texts_and_the_others_go_on(world, word):
    table, *others, di = game(world, "NEW WORST NORED", 4)
    rank_all(others)
    di.text(word)
    before = len(sends_to(world, di))

    assert (table.show()["round"], status_of(table, "Di")) == (2, "left")
    assert play_out(table)["winners"]
    others[0].text("REMATCH")
    assert di.text("STATUS") == ""
    assert len(sends_to(world, di)) == before


@pytest.mark.parametrize("code", [21610, 21211, 21614])
def test_a_number_that_twilio_refuses_for_good_is_tried_once_and_the_others_go_on(world, code):
    table, *phones = game(world, "NEW WORST NORED", 4)
    world.twilio.fail(400, code, times=100, to=phones[3].number)
    rank_all(phones[::-1])

    assert play_out(table)["winners"]
    assert [call.code for call in sends_to(world, phones[3]) if call.code] == [code]


@pytest.mark.parametrize(("status", "code"), [(429, 20429), (500, 20500)])
def test_a_text_that_twilio_puts_off_comes_later_and_is_counted_once(world, status, code):
    _, ada, bo = game(world, "NEW TRAIL", 2)
    world.twilio.fail(status, code, times=3, to=bo.number)
    ada.text("pass")
    assert "Steal it?" not in bo.last
    world.wait(5 * MINUTE)
    assert sum("Steal it?" in text for text in bo.texts()) == 1


@pytest.mark.parametrize("word", ["START", "yes", "Unstop"])
def test_opting_back_in_restores_the_seat(world, word):
    table, _, bo, _ = game(world, "NEW TRAIL TOGETHER")
    before = table.show()["players"]
    bo.text("STOP")

    assert suggests(bo.text(word), "pass")
    assert (status_of(table, "Bo"), table.show()["players"]) == ("active", before)


@pytest.mark.parametrize("word", ["START", "YES", "HELP", "INFO"])
def test_no_other_carrier_keyword_is_a_command(world, word):
    table, ada, *_ = lobby(world, "NEW WORST")
    before = table.record.table
    ada.text(word)
    assert table.record.table == before


def test_the_bot_texts_only_numbers_that_texted_it_first(world):
    chat, ada, _, sam = mixed_game(world, "/new trail quick")
    ada.say("/invite +15555550177", chat)
    sam.text("INVITE +15555550177")
    play_out(chat)
    assert {call.params["To"] for call in world.twilio.calls} == {sam.number}


def test_by_default_only_the_bot_s_own_country_may_play():
    assert World().phone("Sam", "+447700900123").text("NEW TRAIL Sam") == ""
    assert "JOIN" in World(SMS_COUNTRY_CODES="1,44").phone("Sam", "+447700900123").text("NEW TRAIL Sam")


@pytest.mark.parametrize("cap", ["SMS_DAILY_CAP_PER_NUMBER", "SMS_DAILY_CAP"])
def test_a_cap_is_logged_and_told_once_and_the_game_waits_for_a_phone_that_it_needs(cap, caplog):
    world = World(**{cap: "12"})
    chat, ada, bo, sam = mixed_game(world, "/new worst nored live")
    with caplog.at_level(logging.WARNING, LOGGER):
        while CAP_NOTICE not in sam.texts():
            make_a_move(chat, chat.awaited()[0])
    capped_in = chat.show()["round"]
    rank_all([ada, bo])
    world.wait(HOUR)

    assert (chat.show()["round"], chat.record.table.stalled) == (capped_in, True)
    assert [seat.misses for seat in chat.record.table.seats] == [0, 0, 0]
    assert (sam.texts().count(CAP_NOTICE), sam.last) == (1, CAP_NOTICE)
    assert chat.text().count("SMS limit") == 1
    assert world.twilio.segments_sent() <= 12
    assert "sms_cap_reached" in caplog.text


def test_a_capped_phone_still_moves_is_not_blamed_in_a_rematch_and_is_back_next_day():
    world = World(SMS_DAILY_CAP_PER_NUMBER="8")
    chat, ada, bo, sam = mixed_game(world, "/new trail together live")
    while CAP_NOTICE not in sam.texts():
        make_a_move(chat, chat.awaited()[0])
    sam.text("b")
    assert "Sam" not in waiting(chat)

    for command in ("/finish", "/rematch", "/begin"):
        ada.say(command, chat)
    for _ in range(3):
        ada.whisper("/pass")
        bo.whisper("/pass")
        world.wait(6 * MINUTE)
    assert (status_of(chat, "Sam"), chat.record.table.seats[-1].misses) == ("away", 0)

    ada.say("/settings slow", chat)
    world.wait(12 * HOUR)
    assert status_of(chat, "Sam") == "active"


def test_a_number_never_reaches_another_player_show_or_a_log(world, caplog):
    with caplog.at_level(logging.DEBUG, LOGGER):
        chat, ada, _ = world.lobby("/new worst quick", 2)
        sam, kim = chat.invite(world.phone("Sam")), chat.invite(world.phone("Kim"))
        ada.say("/begin", chat)
        sam.text("SAY hello")
        world.wait(DAY)
        play_out(chat)
        ada.say("/stats", chat)
        world.twilio.fail(400, 21211, to=sam.number)
        ada.say("/rematch", chat)

    seen = json.dumps([[str(call.params) for call in world.telegram.calls], kim.texts(), chat.show(), caplog.text])
    assert "handled" in seen
    assert sam.number[-7:] not in seen


@pytest.mark.parametrize("code", shipped())
def test_the_notice_of_a_cap_is_the_one_segment_that_is_set_aside_for_it(code):
    assert segments(as_sent(language(code).gettext(CAP_NOTICE))) == 1
