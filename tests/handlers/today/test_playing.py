from dataclasses import replace

import pytest

from domain.dates import day_at
from domain.table.settings import DAY, HOUR
from handlers.outbox import puzzle_runs as counts
from infra.decks import repository
from infra.decks.builtin import builtin_deck
from infra.decks.digest import deck_of
from infra.twilio.gsm import to_gsm
from tests.handlers.today.kit import datas, letter, live, play, puzzle, run_of, streak, tap_on
from tests.kit import World
from tests.transcripts.acting import press


def shows(reply, card):
    return to_gsm(card.text) in to_gsm(reply)


def test_a_run_is_six_tries_and_there_is_one_a_day(world, player):
    assert "4/6" in play(player, "OXOOXO")
    before = run_of(player)
    assert "4/6" in player.whisper("/today")
    player.whisper("B")
    assert run_of(player) == before


def test_buttons_leave_one_live_keyboard_and_each_old_prompt_keeps_its_outcome(world):
    ada = world.friend("Ada")
    press(ada, "today")
    for card in puzzle(world).asked:
        (prompt,) = live(ada)
        press(ada, f"guess {letter(ada)}")
        assert prompt.text.startswith("✅")
        assert f"{card.text}: {card.rating}" in prompt.text
    assert live(ada) == []
    shared = ada.last.buttons[0][0]["copy_text"]["text"]
    assert "✅" * 6 in shared
    assert shared.endswith("?start=today")


def test_the_same_letter_six_times_by_sms_is_not_taken_for_a_loop(world):
    sam = world.phone("Sam")
    sam.text("TODAY")
    replies = [sam.text("A") for _ in range(6)]
    assert "/6" in replies[-1]
    assert not any("loop" in reply for reply in replies)


def test_a_run_is_picked_up_that_day_and_can_be_played_until_the_next_is_begun(world, player):
    cards = puzzle(world).asked
    play(player, "OO")
    world.clock.advance(5 * HOUR)
    assert shows(player.whisper("/today"), cards[2])
    world.clock.advance(8 * HOUR)
    assert shows(player.whisper("B"), cards[3])
    world.clock.advance(2 * HOUR)
    assert shows(player.whisper("/today"), puzzle(world).asked[0])
    assert run_of(player).tries == ()


def test_a_run_that_is_put_aside_is_picked_up_with_its_tries(world, player):
    play(player, "OX")
    assert "put aside" in player.whisper("/leave")
    assert "not in a game" in player.whisper("/rematch")
    assert shows(player.whisper("/today"), puzzle(world).asked[2])
    assert "5/6" in play(player, "OOOO", start="")


def test_yesterdays_button_is_no_try_at_todays_card(world):
    ada = world.friend("Ada")
    ada.whisper("/today")
    old = tap_on(ada, ada.last, 0)
    world.clock.advance(DAY)
    ada.whisper("/today")
    world.deliver(old)
    assert (run_of(ada).tries, len(live(ada))) == ((), 1)


def test_the_streak_counts_days_in_a_row_and_a_new_zone_gives_no_second_run(world, player):
    for days in (1, 2, 0):
        play(player, "XXXXXX")
        world.clock.advance(days * DAY)
    assert (streak(player).days, streak(player).best) == (1, 2)
    player.whisper("/me zone Auckland")
    play(player)
    player.whisper("/me zone Honolulu")
    assert "next puzzle is that of 9 January" in player.whisper("/today")
    assert streak(player).days == 2


@pytest.mark.parametrize("text", ["/guess Z", "/guess", "/guess 120", "pass", "/today nonsense"])
def test_a_faulty_move_is_answered_and_costs_nothing(player, text):
    player.whisper("/today")
    assert player.whisper(text)
    assert run_of(player).tries == ()


def test_a_release_with_other_cards_changes_nothing_until_tomorrow(world, monkeypatch):
    ada, bo, cy = world.friends(3)
    first = ada.whisper("/today")
    other = deck_of("everyday", (replace(card, text=f"New {card.text}") for card in builtin_deck("everyday").cards))
    monkeypatch.setattr(repository, "builtin_deck", lambda name: other)
    world.restart()
    assert bo.whisper("/today") == first
    world.clock.advance(DAY)
    assert "New " in cy.whisper("/today")


def test_how_others_did_shows_from_ten_players_and_counts_each_once(world):
    *early, tenth = world.friends(10)
    for number, friend in enumerate(early):
        assert "%" not in play(friend, "OXXXXX" if number < 3 else "OOXXXX")
    early[0].whisper("/today")
    early[1].whisper("/forget me")
    play(early[1], "OXXXXX")
    rows = [row.split()[1] for row in play(tenth).splitlines() if "%" in row]
    assert rows == ["100%", "67%", "0%", "0%", "0%", "0%"]
    assert "100%, 70%, 10%" in play(world.phone("Sam"))


def test_a_busy_days_counts_are_spread(world):
    day = day_at(world.clock.now())
    for person in range(800):
        counts.count_run(world.app.repository, day, str(person), [True] * 6)
    assert max(item.version for item in world.store.scan()) < 2 * 800 / counts.SHARDS
    assert counts.others(world.app, day, "0", [True] * 6, is_counted=False).runs == 799


def test_start_says_where_the_puzzle_stands(world):
    ada = world.friend("Ada")
    play(ada, "OO")
    assert "4 cards left" in ada.whisper("/start")
    assert "today||||" in datas(ada.last)


def test_a_private_bot_keeps_the_puzzle_to_those_it_allows():
    world = World(ALLOWED_CHATS="-1005", SMS_HOSTS=None)
    for stranger in (world.friend("Ada"), world.phone("Sam")):
        for text in ("/today", "/today remind", "/start today_aaaaaaaaaaaaa"):
            stranger.whisper(text)
        assert run_of(stranger).day == 0
    assert not [item for item in world.store.scan() if item.due]


def test_with_no_table_the_run_is_where_things_stand(world, player):
    assert "not in a game" in player.whisper("/status")
    play(player, "OO")
    assert shows(player.whisper("/status"), puzzle(world).asked[2])
    assert "4 cards left" in player.whisper("/games")
    assert len(run_of(player).tries) == 2


@pytest.mark.parametrize("beside", ["/rules", "/solo"])
@pytest.mark.parametrize("asking", ["/status", "/games", "/stats"])
def test_the_puzzle_and_the_streak_are_shown_where_things_stand(world, player, asking, beside):
    for _ in range(2):
        world.clock.advance(DAY)
        play(player)
    player.whisper(beside)
    reply = player.whisper(asking)
    assert "done today" in reply
    assert "streak: 2 days" in reply
    assert "finished a game" not in reply


def test_the_marks_differ_in_shape(world):
    assert "✅❌✅✅❌✅ 4/6" in play(world.friend("Ada"), "OXOOXO")
    assert "+-++-+ 4/6" in play(world.phone("Sam"), "OXOOXO")
