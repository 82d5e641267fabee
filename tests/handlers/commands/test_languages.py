"""Each reader has their own language: the one they chose, or else their device's, or else their table's."""

import pytest

from handlers.core.errors import InputProblem as Problem
from tests.handlers.channels.sms.kit import code_in
from tests.handlers.commands.kit import game_with_sam, lobby_with_sam, on_both_channels, says, tap, told
from tests.handlers.games.kit import OwnTable
from tests.handlers.kit import rank_all
from tests.kit.pseudo import MARK, PSEUDO, pseudo_language


@pytest.fixture(autouse=True)
def pseudo():
    with pseudo_language():
        yield


def spoken(text):
    assert text
    return PSEUDO if MARK in text else "en"


def group_of(world, *codes):
    friends = world.friends(len(codes), started=False)
    for friend, code in zip(friends, codes, strict=True):
        friend.user.language = code
        friend.whisper("/start")
    return world.group(friends), *friends


@pytest.mark.parametrize("hosts", ["en", PSEUDO])
def test_a_table_takes_its_first_host_s_language_and_each_reader_has_their_own(world, hosts):
    chat, ada, *others = group_of(world, hosts, "en", PSEUDO, None, "xx")
    ada.say("/new worst nored", chat)
    for friend in others:
        friend.say("/join", chat)
    sam = chat.invite(world.phone("Sam"))
    ada.say("/begin", chat)

    assert spoken(chat.text()) == spoken(sam.texts()[0]) == spoken(sam.last) == hosts
    assert [spoken(friend.last.text) for friend in others] == ["en", PSEUDO, hosts, hosts]
    assert [spoken(tap(friend, "move", chat) or chat.seen_by(friend).last.text) for friend in others[:2]] == [
        "en",
        PSEUDO,
    ]


def test_the_first_host_decides_and_not_whoever_spoke_first_or_hosts_later(world):
    chat, ada, bo = group_of(world, "en", PSEUDO)
    ada.say("/help", chat)
    assert spoken(bo.say("/new trail", chat)) == PSEUDO
    bo.say("/finish", chat)
    assert spoken(ada.say("/new trail", chat)) == PSEUDO


def test_a_table_that_has_played_stays_english_until_it_is_set(world):
    chat, ada, _ = world.game("/new trail", 2)
    ada.say("/finish", chat)
    ada.user.language = PSEUDO
    assert spoken(ada.say("/new trail", chat)) == "en"
    assert spoken(ada.say(f"/settings language {PSEUDO}", chat)) == PSEUDO


def test_a_language_set_before_the_first_game_stands(world):
    chat, ada, bo = group_of(world, "en", PSEUDO)
    ada.say("/settings language en", chat)
    assert spoken(bo.say("/new trail", chat)) == "en"


def test_the_last_language_code_counts_until_one_is_chosen(world):
    chat, ada, bo, cy = world.game("/new worst nored")

    def next_prompt():
        rank_all([bo, ada])
        return spoken(told(bo, lambda: cy.whisper("ABCDE")))

    bo.user.language = PSEUDO
    assert next_prompt() == PSEUDO
    bo.user.language = None
    assert (next_prompt(), spoken(bo.whisper("/help"))) == (PSEUDO, PSEUDO)
    bo.user.language = PSEUDO
    bo.whisper("/me language en")
    assert (next_prompt(), spoken(bo.whisper("/help")), spoken(chat.text())) == ("en", "en", "en")


@on_both_channels
def test_a_chosen_language_holds_at_this_table_at_new_ones_and_away_from_any(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail")
    replies = [sam.whisper(text) for text in (f"/me language {PSEUDO}", "/status", "/rules", "/guess Z", "/solo")]
    replies.append(told(sam, lambda: ada.say("/kick Sam", chat)))

    assert {spoken(reply) for reply in replies} == {PSEUDO}
    assert spoken(chat.text()) == "en"


def test_a_pop_up_in_the_group_is_in_the_language_of_whoever_tapped(world):
    chat, ada, bo = group_of(world, "en", "en")
    bo.whisper(f"/me language {PSEUDO}")
    ada.say("/new trail", chat)
    ada.say("/forget", chat)
    assert [spoken(tap(bo, button, chat)) for button in ("leave", "join", "forget me .*")] == [PSEUDO] * 3


def test_a_phone_starts_with_its_table_s_language_from_the_first_question_on(world):
    chat, ada = group_of(world, PSEUDO)
    ada.say("/new trail", chat)
    sam = world.phone("Sam")
    replies = [sam.text(text) for text in (f"JOIN {code_in(ada.say('/invite', chat))}", "Sam", "MENU", "SOLO")]
    assert {spoken(reply) for reply in replies} == {PSEUDO}


def test_a_phone_follows_its_table_to_another_language(world):
    chat, ada, sam = lobby_with_sam(world, "sms", "/new trail", 1)
    ada.say(f"/settings language {PSEUDO}", chat)
    assert [spoken(sam.text(text)) for text in ("STATUS", "MENU", "what")] == [PSEUDO] * 3


def test_a_table_with_no_group_takes_its_host_s_language(world):
    _, ada = group_of(world, PSEUDO)
    assert spoken(ada.whisper("/invite")) == OwnTable(ada, "hosted/0").record.table.settings.language == PSEUDO


@on_both_channels
def test_an_unknown_language_is_refused(world, channel):
    *_, sam = lobby_with_sam(world, channel, "/new trail", 1)
    assert says(sam.whisper("/me language klingon"), Problem.UNKNOWN_LANGUAGE)
