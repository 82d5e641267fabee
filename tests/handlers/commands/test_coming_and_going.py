"""Leaving, finishing and looking, in every phase."""

import pytest

from domain.refusals import RefusalReason as Why
from tests.handlers.commands.kit import of_others, offers, says, suggests
from tests.handlers.kit import rank_all, scores, waiting
from tests.kit import make_a_move, play_out

RUNNING = ["/new trail", "/new trail together", "/new worst", "/new worst nored"]


@pytest.mark.parametrize("command", RUNNING)
@pytest.mark.parametrize("how", ["/leave", "/leave in private", "leaves the group"])
def test_play_goes_on_at_once_when_the_last_awaited_player_leaves(world, command, how):
    chat, *_ = world.game(command, 4)
    step = chat.record.table.step
    while len(waiting(chat)) > 1:
        make_a_move(chat, chat.awaited()[0])
    (last,) = chat.awaited()
    if how == "leaves the group":
        world.deliver(world.telegram.depart(chat.group, last.user))
    else:
        last.say("/leave", None if "private" in how else chat)

    assert chat.record.table.step > step
    assert waiting(chat)
    assert last.name not in waiting(chat)
    assert says(chat.text(), of_others("left").format(names=last.name))


def test_rankings_for_a_victim_who_left_do_not_count_for_the_next_cards(world):
    chat, ada, bo, cy, _ = world.game("/new worst nored", 4)
    rank_all([bo, cy])

    ada.say("/leave", chat)
    assert (chat.show()["round"], waiting(chat)) == (2, ["Bo", "Cy", "Di"])
    assert set(scores(chat).values()) == {0}


def test_a_leaver_who_returns_has_the_same_seat_and_cards(world):
    chat, _, bo, _ = world.game("/new trail")
    before = chat.show()["players"]
    bo.say("/leave", chat)
    bo.say("/join", chat)

    assert chat.show()["players"] == before


def test_a_game_below_its_minimum_says_so_once_and_a_newcomer_takes_the_seat(world):
    chat, _, bo, _ = world.game("/new worst nored")
    bo.say("/leave", chat)
    world.wait(3 * 86400)
    assert sum(suggests(message.text, "addbot") for message in chat.messages()) == 1

    chat.add(world.friend("Di")).say("/join", chat)
    assert list(scores(chat)) == ["Ada", "Di", "Cy"]
    assert play_out(chat)["winners"]


@pytest.mark.parametrize("command", RUNNING)
@pytest.mark.parametrize("stage", ["lobby", "playing", "paused"])
def test_the_host_can_finish_in_every_phase_and_nobody_wins(world, command, stage):
    chat, ada, bo, _ = world.lobby(command) if stage == "lobby" else world.game(command)
    if stage == "paused":
        ada.say("/pause", chat)
    assert says(bo.say("/finish", chat), Why.NOT_HOST)
    assert chat.show()["phase"] != "over"

    ada.say("/finish", chat)
    assert (chat.show()["phase"], chat.show()["winners"]) == ("over", [])
    assert stage == "lobby" or all(name in chat.last.text for name in scores(chat))


def test_when_the_host_leaves_the_next_player_hosts(world):
    chat, ada, bo, _ = world.game("/new trail")

    assert says(ada.say("/leave", chat), of_others("host"))
    bo.say("/finish", chat)
    assert chat.show()["phase"] == "over"


@pytest.mark.parametrize("command", RUNNING)
def test_status_says_who_is_awaited_and_what_the_asker_can_do(world, command):
    chat, *_ = world.game(command, 4)
    make_a_move(chat, chat.awaited()[0])
    awaited = chat.awaited()[0]
    idle = next(member for member in chat.members if member not in chat.awaited())
    onlooker = chat.add(world.friend("Max"))

    awaited.say("/status", chat)
    assert any(offer.startswith(("move", "guess")) for offer in offers(chat))
    assert "/join" in onlooker.say("/status", chat)
    for where in (chat, None):
        reply = idle.say("/status", where)
        assert says(reply, f"Waiting for {awaited.name}")
        assert "/nudge" in reply
    awaited.whisper("/status")
    assert any("callback_data" in button for row in awaited.last.buttons for button in row)


def test_status_answers_before_between_and_after_games(world):
    chat = world.group(world.friends(2))
    ada = chat.members[0]
    assert "/new" in ada.say("/status", chat)
    chat.open("/new trail quick")
    lobby = chat.last
    ada.say("/status", chat)
    assert (chat.last is lobby, chat.last.text) == (False, lobby.text)
    ada.say("/begin", chat)
    (winner,) = play_out(chat)["winners"]

    assert winner in ada.say("/status", chat)


def test_the_board_of_a_together_game_goes_on_hold_between_cards(world):
    chat, ada, bo = world.game("/new trail together", 2)
    ada.whisper("/pass")
    bo.say("/leave", chat)
    assert "On hold" in chat.text()


def test_someone_waiting_for_the_next_game_can_be_kicked_and_is_not_mistaken_for_a_longer_name(world):
    chat = world.group([world.friend(name) for name in ("Ada", "Bo", "Samantha")])
    chat.open("/new worst")
    ada = chat.members[0]
    ada.say("/begin", chat)
    sam = chat.add(world.friend("Sam"))
    sam.say("/join", chat)

    ada.say("/kick Sam", chat)

    assert (chat.record.table.queue, waiting(chat)) == ((), ["Bo", "Samantha"])
    assert says(sam.say("/join", chat), Why.KICKED)


def test_someone_who_leaves_the_group_between_games_is_not_in_the_rematch(world):
    chat, ada, _, cy = world.game("/new trail")
    ada.say("/finish", chat)
    world.deliver(world.telegram.depart(chat.group, cy.user))
    ada.say("/rematch", chat)
    assert [player["name"] for player in chat.show()["players"]] == ["Ada", "Bo"]


def test_the_host_s_change_of_game_keeps_the_lobby_however_long_it_was_quiet(world):
    chat, ada, *_ = world.lobby("/new trail")
    world.wait(3600)
    ada.say("/new worst", chat)
    assert (chat.show()["game"], len(chat.show()["players"])) == ("worst", 3)
