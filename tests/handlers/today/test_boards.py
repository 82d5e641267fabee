from dataclasses import replace
from functools import partial

from domain.table.settings import DAY
from domain.today.puzzle import day_at
from domain.today.run import Run
from handlers.core.request import Sender
from handlers.messages.puzzle import MOST_ON_A_BOARD
from handlers.outbox.schedule import MINOR_ALLOWANCE
from handlers.tables.people import update_person
from infra.records.address import Address
from infra.records.codec import decode
from infra.records.today import Puzzler
from tests.handlers.today.kit import play, stored
from tests.kit import World


def link(chat):
    return f"/start {chat.last.buttons[0][0]['url'].partition('=')[2]}"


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
    start, world.pause, finished = link(chat), 0.5, Puzzler(Run(day_at(world.clock.now()), (0,) * 6))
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
    assert stored(zed).run.day == 0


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
    assert stored(ada).streak.days == 0
