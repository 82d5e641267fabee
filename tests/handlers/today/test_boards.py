from dataclasses import replace
from functools import partial
from random import Random

import pytest

from domain.dates import day_at
from domain.table.settings import DAY, HOUR
from domain.today.run import Run
from handlers.core.request import Sender
from handlers.messages.puzzle import MOST_ON_A_BOARD
from handlers.outbox.puzzle_results import add_result, results_of
from handlers.outbox.schedule import MINOR_ALLOWANCE
from handlers.tables.people import update_person
from infra.records.address import Address
from infra.records.codec import decode, encode
from infra.records.keys import puzzle_results_key
from infra.records.today import Puzzler, PuzzleResult, PuzzleResults
from infra.stores.base import Item
from tests.handlers.today.kit import link, play, run_of, streak
from tests.kit import World


def with_board(world, count=3):
    chat = world.group(world.friends(count))
    chat.members[0].say("/today", chat)
    return chat, *chat.members


def test_one_board_is_edited_as_members_finish_with_the_best_first(world):
    chat, ada, bo, cy = with_board(world)
    board = chat.last
    play(ada, "OXXXXX")
    play(cy)
    play(bo, "OOOXXX", link(chat))
    assert [row.split()[1:] for row in board.text.splitlines() if "/6" in row] == [["3/6", "Bo"], ["1/6", "Ada"]]
    cy.whisper(link(chat))
    assert "6/6 Cy" in board.text
    assert chat.messages() == [board]


def test_asking_again_moves_the_board_and_a_new_day_is_silent_until_asked(world):
    chat, ada, bo, _ = with_board(world)
    play(bo)
    bo.say("/today", chat)
    assert ["Bo" in one.text for one in chat.messages()] == [True]
    world.clock.advance(DAY)
    yesterday = chat.text()
    play(bo, "XXXXXX")
    assert chat.text() == yesterday
    ada.say("/today", chat)
    assert "0/6 Bo" in chat.text()
    assert "6/6" not in chat.text()


def test_two_hundred_keep_within_the_allowance_and_the_list_says_that_it_is_cut(world):
    chat = world.group([world.friend(f"Member {number} <{'x' * 50}", started=False) for number in range(200)])
    chat.members[0].say("/today", chat)
    start, world.pause, finished = link(chat), 0.5, Puzzler((Run(day_at(world.clock.now()), (0,) * 6),))
    for member in chat.members:
        update_person(
            world.app.repository,
            Sender(str(member.id), "", Address("telegram", str(member.id))),
            partial(replace, today=finished),
        )
        world.deliver(member.update(start))
    world.wait(180)
    (board,) = chat.messages()
    assert "200 have played" in board.text
    assert f"{200 - MOST_ON_A_BOARD} more" in board.text
    assert not [call for call in world.telegram.calls if call.description]
    assert board.edits <= 3 * MINOR_ALLOWANCE  # in under three minutes


def test_a_stranger_with_the_link_plays_but_is_not_on_the_board(world):
    chat, ada, *_ = with_board(world)
    assert "6/6" in play(world.friend("Zed"), start=link(chat))
    world.deliver(world.telegram.depart(chat.group, ada.user))
    play(ada)
    assert "/6" not in chat.text()


def test_a_private_bot_lets_its_groups_members_in_by_the_link():
    world = World()
    chat = world.group(world.friends(2, started=False))
    world.env["ALLOWED_CHATS"] = str(chat.id)
    world.restart()
    (ada, bo), zed = chat.members, world.friend("Zed", started=False)
    ada.say("/today", chat)
    play(bo, start=link(chat))
    zed.whisper(link(chat))
    assert "6/6 Bo" in chat.text()
    assert run_of(zed).day == 0


def test_the_board_follows_a_group_that_is_upgraded(world):
    chat = world.group([ada := world.friend("Ada")], kind="group")
    ada.say("/today", chat)
    for update in world.telegram.migrate(chat.group):
        world.deliver(update)
    play(ada)
    assert "6/6 Ada" in ada.say("/today", chat)


def test_forget_erases_the_run_the_reminder_and_the_name_on_every_board(world):
    chat, ada, bo, _ = with_board(world)
    topic = world.group([ada, bo], kind="forum").in_topic(7)
    ada.say("/today", topic)
    play(ada)
    play(bo, start=link(chat))
    ada.whisper("/today remind")
    assert "Ada" in topic.text()
    ada.whisper("/forget me")
    assert "Ada" not in chat.text() + topic.text()
    assert "Bo" in chat.text()
    everything = [repr(decode(item.body)) for item in world.store.scan() if not item.key.startswith("deck/")]
    assert [one for one in everything if "Ada" in one or f"'{ada.id}'" in one] == []
    assert streak(ada).days == 0


def test_play_on_yesterdays_board_brings_up_todays(world):
    chat, _, bo, _ = with_board(world)
    world.clock.advance(DAY)
    play(bo, start=link(chat))
    (board,) = chat.messages()
    assert "5 January" in board.text
    assert "6/6 Bo" in board.text


@pytest.mark.parametrize("own_zone", ["", "Tokyo"])
def test_a_boards_button_plays_that_boards_puzzle(world, own_zone):
    chat = world.group(world.friends(2))
    ada, bo = chat.members
    chat.open("/new trail live")
    ada.say("/settings zone Chicago", chat)
    bo.whisper(f"/me zone {own_zone}")
    world.clock.advance(14 * HOUR)  # 20:00 in Chicago
    if own_zone:
        assert "5 January" in play(bo, "XXXXXX")
    ada.say("/today", chat)
    assert "4 January" in play(bo, start=link(chat))
    assert "6/6 Bo" in chat.last.text
    assert streak(bo).days == 1 + bool(own_zone)


def test_names_on_a_board_are_told_apart_kept_fresh_and_cut_with_a_mark(world):
    chat = world.group([world.friend(name) for name in ("Amy", "Amy", "Wolfeschlegelsteinhausenbergerdorff", "Bo")])
    chat.members[0].say("/today", chat)
    for member in chat.members:
        play(member, start=link(chat))
    chat.members[3].whisper("/me name Robert")
    names = [row.partition("/6 ")[2] for row in chat.last.text.splitlines() if "/6" in row]
    assert names == ["Amy", "Amy 2", "Wolfeschlegelsteinhause…", "Robert"]


@pytest.mark.parametrize("how", ["kicked", "left"])
def test_a_kick_or_leaving_takes_off_the_row_of_someone_who_never_had_a_seat(world, how):
    ada, spam = world.friend("Ada"), world.friend("Spam t.me/evil")
    chat = world.group([ada, spam], admins=[ada])
    ada.say("/today", chat)
    board, start = chat.last, link(chat)
    play(spam, start=start)
    assert "Spam" in board.text
    if how == "kicked":
        ada.say("/kick Spam", chat)
    else:
        world.deliver(world.telegram.depart(chat.group, spam.user))
    assert "Spam" not in board.text
    spam.whisper(start)
    assert "Spam" not in board.text


def test_no_boards_item_can_pass_400_kb(world):
    dice, key, repository = Random(1), puzzle_results_key("a"), world.app.repository

    def row(marks):
        name = "".join(chr(dice.randrange(0x10000, 0x110000)) for _ in range(128))
        return PuzzleResult(20_000, str(dice.getrandbits(52)), name, marks)

    rows = tuple(row((False, *dice.choices([True, False], k=5))) for _ in range(6000))
    world.store.restore(Item(key, 1, encode(PuzzleResults(rows)), None, None))
    add_result(repository, "a", best := row((True,) * 6))
    assert len(world.store.get(key).body) < 300_000
    assert results_of(repository, "a")[0].player == best.player
