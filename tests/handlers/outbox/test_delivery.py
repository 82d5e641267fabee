"""Updates that come twice, late, at once, or to a new process."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from infra.stores.base import Conflict, StoreDown
from infra.stores.memory import MemoryStore
from tests.handlers.games.kit import reveals_in
from tests.handlers.kit import rank_all, scores, stored, waiting
from tests.kit import World, actions_in, play_out


class FaultyStore(MemoryStore):
    """`fault` is raised by the next write, either before or after it is made."""

    fault = None
    made_first = False

    def put(self, item):
        fault, self.fault = self.fault, None
        if not fault or self.made_first:
            super().put(item)
        if fault:
            raise fault


def at_once(world, updates):
    with ThreadPoolExecutor(len(updates)) as pool:
        list(pool.map(world.deliver, updates))
    world.wait(120)


def test_a_new_process_for_every_update_plays_the_same_game():
    def transcript(forgetful):
        world = World()
        world.forgetful = forgetful
        chat, *_ = world.game("/new worst quick")
        return play_out(chat), chat.text()

    assert transcript(forgetful=True) == transcript(forgetful=False)


@pytest.mark.parametrize("together", [False, True])
def test_one_update_twice_is_one_move_and_the_same_text_again_is_another(world, together):
    chat, ada, *_ = world.game("/new worst nored")
    update, before = ada.update("ABCDE"), len(ada.messages())
    if together:
        at_once(world, [update] * 4)
    else:
        world.deliver(update)
        world.deliver(update)
    assert (chat.record.table.moves, len(ada.messages())) == (1, before + 1)

    ada.whisper("ABCDE")
    assert chat.record.table.moves == 2


def test_a_redelivered_command_does_not_reach_into_the_next_game(world):
    chat, ada, *_ = world.game("/new trail")
    finish = ada.update("/finish", chat)
    world.deliver(finish)
    ada.say("/rematch", chat)
    world.deliver(finish)

    assert chat.show()["phase"] == "lobby"


def test_six_rankings_at_once_give_one_reveal_scored_once(world):
    chat, *friends = world.game("/new worst nored", 6)
    at_once(world, [friend.update("ABCDE") for friend in friends])

    (round_,) = chat.record.table.game.log
    assert round_.rankings == ("ABCDE",) * 6
    assert tuple(scores(chat).values()) == round_.points
    assert len(reveals_in(chat)) == 1


def test_a_failed_write_says_nothing_and_makes_telegram_retry():
    world = World(FaultyStore())
    chat, ada, *_ = world.game("/new worst nored")
    update, said = ada.update("ABCDE"), len(world.telegram.calls)
    world.store.fault, world.strict = StoreDown("down"), False

    assert world.deliver(update)["statusCode"] == 503
    assert (len(world.telegram.calls), len(waiting(chat))) == (said, 3)
    assert world.deliver(update)["statusCode"] == 200
    assert (waiting(chat), len(world.telegram.calls) > said) == (["Bo", "Cy"], True)


def test_a_write_that_succeeds_and_reports_failure_counts_once():
    world = World(FaultyStore())
    chat, ada, *_ = world.game("/new worst nored")
    world.store.fault, world.store.made_first = Conflict(), True
    before = len(ada.messages())
    ada.whisper("ABCDE")

    assert (chat.record.table.moves, len(ada.messages())) == (1, before + 1)


@pytest.mark.parametrize("since", ["card", "game"])
def test_a_button_from_the_last_card_or_game_changes_nothing(world, since):
    chat, ada, bo = world.game("/new trail", 2)
    stale = ada.press_update("guess A", chat)
    if since == "card":
        while chat.show()["round"] == 1 or waiting(chat) != ["Ada"]:
            chat.awaited()[0].say("/pass", chat)
    else:
        for command in ("/finish", "/rematch", "/begin"):
            ada.say(command, chat)
    before = stored(world), len(chat.messages()), len(bo.messages())

    assert "moved on" in world.deliver(stale)["body"]
    assert (stored(world), len(chat.messages()), len(bo.messages())) == before


def test_a_button_from_the_last_round_changes_nothing(world):
    chat, *friends = world.game("/new worst nored")
    stale = friends[0].press_update("pick C")
    rank_all(friends)
    before = stored(world)

    assert "moved on" in world.deliver(stale)["body"]
    assert stored(world) == before
    assert len(waiting(chat)) == 3


def test_one_player_s_move_leaves_the_others_buttons_working(world):
    chat, ada, bo, _ = world.game("/new trail together")
    tap = bo.press_update("guess A")
    ada.press("guess A")
    world.deliver(tap)

    assert waiting(chat) == ["Cy"]


def test_a_typed_move_from_the_last_round_is_not_applied_to_the_new_cards(world):
    chat, *friends = world.game("/new worst nored")
    late = friends[0].update("EDCBA")
    rank_all(friends)
    world.deliver(late)

    assert "before the current cards" in friends[0].last.text
    assert len(waiting(chat)) == 3


def during_the_next_edit(world, meanwhile):
    request, waiting = world.transport.request, [meanwhile]

    def interrupted(method, url, *rest, **options):
        answer = request(method, url, *rest, **options)
        if url.endswith("/editMessageText") and waiting:
            waiting.pop()()
        return answer

    world.transport.request = interrupted


def test_a_lobby_that_is_posted_again_while_it_is_being_edited_is_not_lost(world):
    chat, ada, _ = world.lobby("/new worst", 2)
    cy, world.pause = chat.add(world.friend("Cy")), 0
    world.wait(60)
    during_the_next_edit(world, lambda: ada.say("/status", chat))
    cy.press("join", chat)
    world.wait(60)

    [lobby] = [message for message in chat.messages() if "join" in actions_in(message)]
    assert (lobby.id, "Cy" in lobby.text) == (chat.record.board.message, True)
