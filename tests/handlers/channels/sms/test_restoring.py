"""A restore is an outage, and undoes no stop or kick."""

import json

import pytest

from domain.table.timing import deadline
from infra.backup import checked_backup, write_backup
from infra.restoration import restore_backup
from infra.stores.memory import MemoryStore
from tests.handlers.channels.sms.kit import game, names_at, person_of, status_of
from tests.handlers.kit import DAY, HOUR, MINUTE, rank_all, waiting


@pytest.fixture
def path(tmp_path):
    return tmp_path / "backup.jsonl"


def seated(world, command):
    """Ada, Bo and Cy in a group, and Sam by SMS."""
    ada, *others = friends = world.friends(3)
    chat = world.group(friends)
    ada.say(command, chat)
    for friend in others:
        friend.say("/join", chat)
    return chat, *friends, chat.invite(world.phone("Sam"))


def begun(world, command="/new worst nored turns"):
    chat, ada, *others = seated(world, command)
    ada.say("/begin", chat)
    world.wait(MINUTE)
    return chat, ada, *others


def back_up(world, path):
    write_backup(world.store, path, world.clock.now())


def put_back(world, path, after, *, lost=True, restart=True):
    world.clock.advance(after)
    world.store = MemoryStore() if lost else world.store
    if restart:
        world.restart()
    with checked_backup(path) as backup:
        _, held = restore_backup(backup, world.app.repository, replace=not lost)
    world.wait(3 * MINUTE)
    return held


def without_its_date(path):
    _, *rest = path.read_text().splitlines(keepends=True)
    path.write_text("".join([json.dumps({"backup": "could-be-worse", "format": 1}), "\n", *rest]))


@pytest.mark.parametrize("gap", [30 * HOUR, 13.5 * DAY, 15 * DAY, 40 * DAY])
@pytest.mark.parametrize("is_dated", [True, False])
def test_the_gap_is_given_back_to_the_deadline_and_the_idle_limit(hosting, path, gap, is_dated):
    world = hosting()
    chat, ada, bo, *_ = begun(world)
    rank_all([ada, bo])
    left, said = deadline(chat.record.table) - world.clock.now(), len(chat.messages())
    back_up(world, path)
    if not is_dated:
        without_its_date(path)
    put_back(world, path, gap)

    table = chat.record.table
    assert (chat.show()["round"], waiting(chat), table.idle_warned) == (1, ["Cy", "Sam"], False)
    assert deadline(table) - world.clock.now() == pytest.approx(left, abs=5 * MINUTE)
    assert "close" not in chat.text(said)


@pytest.mark.parametrize("gap", [30 * HOUR, 15 * DAY])
@pytest.mark.parametrize("kind", ["worst", "trail"])
def test_a_day_of_play_at_any_time_gets_the_gap_back(hosting, path, kind, gap):
    world = hosting()
    chat, *_ = begun(world, f"/new {kind} anytime")
    before, left = chat.show(), deadline(chat.record.table) - world.clock.now()
    back_up(world, path)
    put_back(world, path, gap)
    assert chat.show() == before
    assert deadline(chat.record.table) - world.clock.now() == pytest.approx(left, abs=5 * MINUTE)


def test_the_time_that_it_was_already_down_is_given_back_too(hosting, path):
    world = hosting()
    chat, *_ = begun(world)
    world.clock.advance(2 * DAY)
    back_up(world, path)
    put_back(world, path, MINUTE)
    assert (chat.show()["round"], len(waiting(chat))) == (1, 4)


def test_a_bot_that_is_running_gives_the_gap_back(hosting, path):
    world = hosting()
    chat, ada, *_ = begun(world)
    back_up(world, path)
    ada.say("/finish", chat)
    world.clock.advance(30 * HOUR)
    world.wait(MINUTE)
    put_back(world, path, 1, lost=False, restart=False)
    assert (chat.show()["round"], len(waiting(chat))) == (1, 4)


def test_after_an_old_backup_no_phone_is_texted_until_it_has_texted(hosting, path):
    world = hosting()
    chat, ada, bo, cy, sam = begun(world)
    puzzler = world.phone("Kim")
    puzzler.text("TODAY REMIND")
    back_up(world, path)
    before = sam.texts(), puzzler.texts()
    assert put_back(world, path, 25 * HOUR) == 2
    rank_all([ada, bo, cy])
    for command in ("/nudge", "/say hi", "/skip"):
        ada.say(command, chat)
    assert (sam.texts(), puzzler.texts()) == before

    assert sam.text("STATUS")
    ada.say("/say welcome back", chat)
    assert "welcome back" in sam.last


@pytest.mark.parametrize("schedule", ["anytime", "together"])
def test_a_guess_at_a_card_from_play_that_was_undone_is_not_played_on_another(hosting, path, schedule):
    world = hosting()
    chat, *others, sam = begun(world, f"/new trail {schedule}")
    back_up(world, path)
    for player in (*others, sam):
        player.whisper("/pass")
    put_back(world, path, 25 * HOUR)
    texts, moves = len(sam.texts()), chat.record.table.moves

    assert "OK" in sam.text("A")
    assert (len(sam.texts()), chat.record.table.moves) == (texts + 1, moves)
    sam.text("OK")
    assert chat.record.table.moves == moves + 1


def test_a_move_to_another_store_holds_no_phone(hosting, path):
    world = hosting()
    chat, ada, _, _, sam = begun(world)
    back_up(world, path)
    assert put_back(world, path, 10 * MINUTE) == 0
    ada.say("/say moved", chat)
    assert "moved" in sam.last


@pytest.mark.parametrize("gap", [MINUTE, 2 * HOUR])
def test_a_stop_and_a_kick_outlast_a_restore_over_the_store(hosting, path, gap):
    world = hosting()
    chat, ada, _, cy, sam = begun(world, "/new trail live")
    back_up(world, path)
    sam.text("please stop texting me")
    sam.text("FORGET ME")
    ada.say("/kick Cy", chat)
    before = sam.texts()
    put_back(world, path, gap, lost=False)
    ada.say("/say hi", chat)
    cy.say("/join", chat)
    sam.text("hello")

    assert (sam.texts(), person_of(sam).opted_out) == (before, True)
    assert (status_of(chat, "Cy"), chat.record.invite, names_at(chat)[0]) == ("left", "", "Ada")


def test_a_table_of_held_phones_waits_and_goes_on_once_they_have_texted(hosting, path):
    world = hosting()
    table, *phones = game(world, "NEW WORST NORED LIVE")
    back_up(world, path)
    put_back(world, path, DAY)
    world.wait(HOUR)
    assert (table.show()["round"], table.record.table.stalled) == (1, True)

    for phone in phones:
        phone.text("hello")
    assert (table.show()["round"], len(waiting(table)), table.record.table.stalled) == (1, 3, False)
