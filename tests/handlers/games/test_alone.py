"""Computer players and the solo run, in a private chat and by SMS."""

from dataclasses import replace

import pytest

from handlers.outbox.contexts import cards_of
from handlers.outbox.storage import load_table
from infra.records.keys import table_key
from tests.handlers.games.kit import OwnTable, heard_by, record_of
from tests.handlers.kit import DAY, MINUTE, gap_for, rank_all, waiting
from tests.kit import Phone, play_out


@pytest.fixture(params=["telegram", "sms"])
def ada(request, world):
    return world.friend("Ada") if request.param == "telegram" else world.phone("Ada")


def guess(table, player, right):
    return player.whisper(gap_for(table, table.record.table.seats[0], right))


@pytest.mark.parametrize("game", ["trail", "worst"])
def test_one_person_finishes_a_game_against_computers_with_no_deadlines(world, ada, game):
    ada.whisper(f"/new {game} bots Ada" if isinstance(ada, Phone) else f"/new {game}")
    table = OwnTable(ada, "computers")
    before = table.show()
    world.wait(100 * DAY)
    assert table.show() == before

    for _ in range(200):
        phase = table.show()["phase"]
        if phase != "over":
            ada.whisper({"guess": "B", "worse": "1 C", "rank": "CAEBD"}[phase])

    assert table.show()["winners"]
    assert ("Gizmo (bot)" if isinstance(ada, Phone) else "Gizmo 🤖") in heard_by(ada)
    assert record_of(ada).stats.games == 1


def test_start_offers_solo_computers_and_a_group(world):
    ada = world.friend("Ada")
    assert any("startgroup" in button.get("url", "") for row in ada.last.buttons for button in row)
    for action in ("solo", "new", "new worst"):
        ada.press(action)
    assert [OwnTable(ada, purpose).show()["game"] for purpose in ("computers", "solo")] == ["worst", "solo"]


def test_a_solo_run_has_three_lives_and_keeps_a_personal_best(world, ada):
    ada.whisper("/solo")
    table = OwnTable(ada, "solo")
    for right in (True, True, False):
        guess(table, ada, right)
    world.wait(100 * DAY)
    assert "costs a life" in ada.whisper("/pass")
    assert "Run over: 5 cards" in guess(table, ada, right=False)

    ada.whisper("/solo")
    assert "best is 5" in [ada.whisper("/pass") for _ in range(3)][-1]
    assert "solo run: 5 cards" in ada.whisper("/stats")


def test_twenty_five_cards_win_a_solo_run(ada):
    ada.whisper("/solo")
    table = OwnTable(ada, "solo")
    assert "25 cards. You win!" in [guess(table, ada, right=True) for _ in range(22)][-1]


@pytest.mark.parametrize("where", ["in play", "on the trail"])
def test_solo_never_shows_a_card_that_is_undecided_at_one_of_the_player_s_tables(world, where):
    chat, _, bo = world.game("/new trail", 2)
    bo.whisper("/solo")
    solo = OwnTable(bo, "solo")
    card = solo.record.table.game.card if where == "in play" else solo.record.table.game.trail[0]
    stored = load_table(world.app.repository, chat.record.group)
    table = replace(stored.record.table, game=replace(stored.record.table.game, card=card))
    world.app.repository.save(table_key(stored.id), replace(stored.record, table=table), stored.version)

    said = bo.whisper("/guess A") + bo.whisper("/solo")

    assert cards_of(world.app, solo.id, solo.record.table).main[solo.record.table.game.card].text in said
    assert cards_of(world.app, stored.id, table).main[card].text not in said


@pytest.mark.parametrize("strength", ["easy", "medium", "hard"])
def test_a_computer_is_seated_plainly_marked_at_its_strength(world, strength):
    chat, ada = world.lobby("/new trail", 1)
    ada.say(f"/addbot {strength}", chat)
    ada.press("addbot", chat)
    assert f"Gizmo 🤖 ({strength}" in chat.last.text
    assert "Pixel 🤖" in chat.last.text


def test_computers_move_at_once_and_add_no_messages(world):
    chat, ada = world.lobby("/new trail", 1)
    for command in ("/addbot", "/addbot", "/addbot", "/begin"):
        ada.say(command, chat)
    for _ in range(4):
        before = len(chat.messages())
        ada.say("/pass", chat)
        assert (waiting(chat), len(chat.messages())) == (["Ada"], before + 1)


def test_two_friends_play_worst_case_and_the_computer_s_red_card_comes_last(world):
    chat, ada, bo = world.lobby("/new worst quick", 2)
    ada.say("/addbot", chat)
    ada.say("/begin", chat)
    assert chat.record.table.game.reds == ()
    bo.whisper("1 A")
    assert chat.record.table.game.reds[0][:2] == (0, 1)
    rank_all([ada, bo])
    assert chat.show()["round"] == 2
    assert play_out(chat)["winners"]


def test_computers_never_host_and_do_not_play_on_alone(world):
    chat, ada = world.lobby("/new trail live", 1)
    for command in ("/addbot", "/addbot", "/begin", "/leave"):
        ada.say(command, chat)
    before = chat.show()
    world.wait(60 * MINUTE)

    assert (chat.show(), chat.record.table.host) == (before, "")
    ada.say("/join", chat)
    assert waiting(chat) == ["Ada"]


def test_computers_cope_with_unrated_cards(world):
    chat, ada = world.lobby("/new worst quick", 1)
    for command in (
        *(f"/addcard Joke {number}" for number in range(6)),
        "/deck worst jokes",
        "/addbot",
        "/addbot hard",
    ):
        ada.say(command, chat)
    ada.say("/begin", chat)
    assert play_out(chat)["winners"]


def test_a_personal_best_outlasts_a_year_away(world, ada):
    ada.whisper("/solo")
    for right in (True, True, False, False, False):
        guess(OwnTable(ada, "solo"), ada, right)
    world.wait(370 * DAY)
    ada.whisper("/solo")
    assert "best is 5" in [ada.whisper("/pass") for _ in range(3)][-1]


def test_a_computer_added_to_a_private_game_is_announced(ada):
    ada.whisper("/new trail bots" if isinstance(ada, Phone) else "/new trail")
    assert "joined" in ada.whisper("/addbot")
