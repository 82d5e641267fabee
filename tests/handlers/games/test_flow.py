"""What every game promises of its chats, from the first prompt to the last."""

import html
import re
from collections import Counter

import pytest

from handlers.outbox.contexts import cards_of
from handlers.wording.context import RenderContext
from tests.handlers.commands.kit import csv_of, upload
from tests.handlers.games.kit import cards_on, deadline_in
from tests.handlers.kit import DAY, MINUTE, gap_for, rank_all, scores
from tests.kit import actions_in, make_a_move, play_out, play_until
from tests.transcripts import acting

MOVES = ("guess", "pass", "pick", "worse", "rank", "redo", "next", "move", "begin")
GAMES = ["trail quick", "trail together quick", "worst quick", "worst quick live", "worst quick party"]


def live_in(screen):
    return [one for one in screen.messages() if any(action.split()[0] in MOVES for action in actions_in(one))]


def waits(message):
    return "<tg-time" in message.html or "Waiting for" in message.text


@pytest.mark.parametrize("how", ["tapped", "typed"])
@pytest.mark.parametrize("game", GAMES)
def test_a_chat_has_one_live_keyboard_and_nothing_old_still_waits(world, game, how):
    chat, *friends = world.game(f"/new {game}")
    while chat.show()["phase"] != "over" and chat.show()["round"] < 4:
        if world.choices.random() < 0.1:
            friends[0].say("/skip", chat)
        else:
            (acting.move if how == "tapped" else make_a_move)(chat, chat.awaited()[0])
        world.clock.advance(30)
        world.tick()
        for screen in (chat, *friends):
            live = live_in(screen)
            assert len(live) <= 1, screen.text()
            assert [one.text for one in screen.messages() if waits(one) and one not in live] == []
        for friend, seat in zip(friends, chat.record.table.seats, strict=True):
            if seat.status == "away":
                friend.say("/join", chat)
    friends[0].say("/finish", chat)
    world.wait(2 * MINUTE)

    for screen in (chat, *friends):
        assert [one.text for one in screen.messages() if waits(one) or one in live_in(screen)] == []


@pytest.mark.parametrize("game", ["trail together", "worst"])
def test_a_lesson_is_taught_once_and_not_again_in_another_group(world, monkeypatch, game):
    taught, is_new = [], RenderContext.is_new

    def noting(context, lesson):
        if answer := is_new(context, lesson):
            taught.append((context.reader, lesson, context.table_id, context.view.round))
        return answer

    monkeypatch.setattr(RenderContext, "is_new", noting)
    chat, *friends = world.game(f"/new {game}")
    play_until(chat, lambda state: state["round"] == 5)
    friends[0].say("/finish", chat)
    other = world.group(friends)
    other.open(f"/new {game}")
    friends[0].say("/begin", other)
    play_until(other, lambda state: state["round"] == 2)

    occasions = Counter((reader, lesson) for reader, lesson, *_ in set(taught) if reader)
    assert set(occasions.values()) == {1}
    assert len({reader for reader, _ in occasions}) == 3


def test_the_next_prompt_opens_with_one_s_own_result_and_the_victim_s_order(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    old = cards_on(chat)
    for friend, order in ((bo, "CAEDB"), (cy, "ACBDE"), (ada, "CAEBD")):
        friend.whisper(order)

    for friend, matches in ((bo, 3), (cy, 0)):
        result, found, _ = friend.last.text.partition(cards_on(chat)["A"])
        assert found
        assert f"{matches} of 5 (+{scores(chat)[friend.name]})" in result
        assert sorted("ABCDE", key=lambda letter: result.index(old[letter][:20])) == [*"CAEBD"]  # a long card is cut
    assert f"{scores(chat)['Ada']} points" in ada.last.text.partition(cards_on(chat)["A"])[0]


def test_a_wrong_guess_never_gets_a_green_tick(world):
    chat, ada, bo = world.game("/new trail together", 2)
    ada.press(f"guess {gap_for(chat, ada, right=False)}")
    assert "✅" not in ada.text()
    bo.press(f"guess {gap_for(chat, bo, right=True)}")

    assert ("❌" in ada.last.text, "❌" in bo.last.text, "✅" in bo.last.text) == (True, False, True)


@pytest.mark.parametrize("game", ["trail quick", "trail together quick", "worst quick nored"])
def test_everyone_is_told_of_the_end(world, game):
    chat, *friends = world.lobby(f"/new {game}")
    sam = chat.invite(world.phone("Sam"))
    friends[0].say("/begin", chat)
    play_out(chat)

    for ending in (chat.last.text, sam.last, *(friend.last.text for friend in friends)):
        assert all(f"{name} {score}" in ending for name, score in scores(chat).items()), ending


@pytest.mark.parametrize(("pace", "allowed"), [("live", 6 * MINUTE), ("daily", DAY)])
def test_in_live_play_the_step_after_a_reveal_allows_for_reading_it(world, pace, allowed):
    chat, *friends = world.game(f"/new worst nored {pace}")
    rank_all(friends)
    deadline = deadline_in(chat.last)
    assert deadline - world.clock.now() == pytest.approx(allowed, abs=1)

    world.wait(allowed - 2)
    assert chat.show()["round"] == 2


def test_a_group_s_own_red_cards_are_dealt_and_played(world):
    chat, ada, bo, cy = world.lobby("/new worst")
    upload(chat, ada, "twists.csv", csv_of(8, "twist", rated=False))
    for command in ("/deck red twists", "/begin"):
        ada.say(command, chat)
    for friend in (bo, cy):
        assert str(friend.last.buttons).count("twist number") == 2
    bo.whisper("1 A")
    cy.whisper("/pass")

    assert re.search(r"twist number \d\.? \(Bo\)", chat.last.text)


@pytest.mark.parametrize("game", ["trail together", "worst"])
def test_one_tap_in_the_lobby_makes_it_a_family_game_and_the_next_one_too(world, game):
    chat, ada, *_ = world.lobby(f"/new {game}")
    ada.press("settings family on", chat)
    for command in ("/begin", "/finish", f"/new {game}", "/addbot", "/addbot", "/begin"):
        ada.say(command, chat)
    play_until(chat, lambda state: state["round"] == 5)

    cards = cards_of(world.app, chat.record.group, chat.record.table)
    said = html.unescape("".join(call.params.get("text", "") for call in world.telegram.calls))
    assert {card.family for card in cards.main} == {True, False}
    assert {card.family for card in (*cards.main, *cards.reds) if card.text in said} == {True}
