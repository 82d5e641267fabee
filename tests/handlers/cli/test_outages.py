"""`serve` loses nobody a move or their time, when it is down or its machine's clock is wrong."""

import threading
from email.utils import formatdate

import pytest

from domain.table.settings import DAY, HOUR, MINUTE
from domain.table.timing import deadline
from handlers.cli.serve.workers import WorkerPool
from handlers.core.flood import BURST
from infra.clock import Machine, SteadyClock
from infra.http import PooledTransport
from infra.records.keys import chat_table_id, table_key
from infra.standins.server import BackgroundServer, QuietHandler
from infra.stores.base import StoreDown
from tests.handlers.cli.kit import eventually
from tests.handlers.cli.served import Served
from tests.kit.world import MONDAY_NOON


@pytest.fixture
def world():
    return Served()


def begun(world, command, count=2):
    host, *guests = friends = world.friends(count)
    chat = world.group(friends)
    host.say(command, chat)
    for guest in guests:
        guest.say("/join", chat)
    host.say("/begin", chat)
    world.wait(MINUTE)
    return chat, *friends


def time_left(chat):
    return deadline(chat.record.table) - chat.world.clock.now()


def misses(chat):
    return sum(seat.misses for seat in chat.record.table.seats)


def test_rankings_sent_while_it_was_off_count_even_if_the_clock_looks_first(world):
    chat, *friends = begun(world, "/new worst nored", 3)
    world.on = False
    world.wait(18 * HOUR, HOUR)
    for friend in friends:
        friend.whisper("/rank ABCDE")
    world.wait(DAY, HOUR)
    world.switch_on()
    world.attend_all()
    world.wait(MINUTE)
    assert (chat.record.table.game.log[0].rankings, misses(chat)) == (("ABCDE",) * 3, 0)


def test_a_deadline_waits_for_a_move_in_the_inbox_and_no_other_table_does(world):
    chat, ada, _ = begun(world, "/new trail live")
    other, *_ = begun(world, "/new trail live")
    world.telegram.queue(ada.update("/pass", chat))
    world.poll()
    in_hand = world.engine.dispatcher.next_job()
    world.wait(5 * MINUTE)
    assert (misses(chat), misses(other)) == (0, 1)
    in_hand()
    assert chat.record.table.moves == 1


def switched_off(world, seconds):
    world.clock.advance(seconds)
    world.switch_on()


def asleep(world, seconds):
    world.clock.advance(seconds)


def offline(world, seconds):
    world.telegram.fail("getUpdates", 502, "Bad Gateway", times=10_000)
    world.wait(seconds, MINUTE)
    world.telegram.stop_failing()


def disk_full(world, seconds):
    def refuse(item):
        raise StoreDown("full")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.store, "put", refuse)
        world.wait(seconds, MINUTE)


@pytest.mark.parametrize("outage", [switched_off, asleep, offline, disk_full])
def test_each_outage_is_given_back_once_and_then_the_deadline_acts(world, outage):
    chat, *_ = begun(world, "/new trail live")
    for _ in range(2):
        left = time_left(chat)
        outage(world, HOUR)
        world.wait(40)
        assert misses(chat) == 0
        assert left - 40 <= time_left(chat) <= left + 20  # it may have gone down just after the last beat
    world.wait(time_left(chat) + 20)
    assert misses(chat) == 1


def test_an_outage_before_the_step_or_a_quick_restart_adds_nothing(world):
    chat, ada, _ = begun(world, "/new trail live")
    switched_off(world, HOUR)
    world.wait(10)
    ada.say("/pass", chat)
    due = deadline(chat.record.table)
    switched_off(world, 20)
    world.wait(due + 10 - world.clock.now())
    assert misses(chat) == 1


def test_a_table_is_not_closed_as_idle_by_an_outage(world):
    chat, *_ = begun(world, "/new trail")
    switched_off(world, 20 * DAY)
    world.wait(MINUTE)
    assert (chat.show()["phase"], misses(chat)) == ("guess", 0)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("error", [-HOUR, -30, 30, HOUR])
def test_a_clock_that_is_set_wrong_refuses_no_move_and_holds_up_no_message(world, error, restart):
    chat, *_ = begun(world, "/new trail live")
    world.clock_error = error
    world.wait(2, every=1)
    for moves in range(1, 5):
        if restart:
            world.restart()
        assert chat.awaited()[0].say("/pass", chat)
        assert (chat.record.table.moves, misses(chat)) == (moves, 0)
    world.wait(5 * MINUTE + 20)
    assert misses(chat) == 1


def test_a_clock_that_was_fast_from_the_start_follows_telegram():
    world = Served()
    world.clock_error = 30
    world.restart()
    chat, ada, bo = begun(world, "/new trail live")
    ada.say("/pass", chat)
    bo.say("/pass", chat)
    assert chat.record.table.moves == 2


def test_the_flood_gate_neither_fills_nor_empties_when_the_clock_goes_back(world):
    gate = world.app.flood
    assert [gate.check("calm", now) for now in (HOUR, 0)] == ["pass", "pass"]
    assert {gate.check("flooding", HOUR) for _ in range(BURST)} == {"pass"}
    assert [gate.check("flooding", now) for now in (0, 0, 5)] == ["warn", "drop", "pass"]


@pytest.mark.parametrize(("date", "error"), [(formatdate(MONDAY_NOON, usegmt=True), 0), ("soon", HOUR), ("", HOUR)])
def test_the_date_of_any_answer_sets_the_time(date, error):
    class Dated(QuietHandler):
        def do_GET(self):
            self.answer(200, b"", {"Date": date})

    clock = SteadyClock(Machine(lambda: MONDAY_NOON + HOUR, lambda: 0), has_telegram=True)
    with BackgroundServer(Dated) as server:
        PooledTransport(on_date=clock.hear_header).request("GET", server.url, {}, b"")
    assert clock.now() == MONDAY_NOON + error


def test_tables_whose_chats_hang_hold_up_no_other_table_s_deadline(world):
    world.pause = 0
    chats = [world.game("/new trail live", 2)[0] for _ in range(20)]
    due = world.store.due(world.clock.now() + HOUR, 2)
    stuck = [chat for chat in chats if table_key(chat_table_id(chat.id)) in due]
    world.wait(4 * MINUTE + 50)
    released = threading.Event()
    for chat in stuck:
        world.telegram.hang(chat.id, lambda timeout: released.wait())
    heard = {chat: len(chat.messages()) for chat in chats if chat not in stuck}
    world.clock.advance(30)
    world.poll()
    with WorkerPool(world.engine.ticker.next_job, len(stuck) + 1, 0.01):
        try:
            eventually(lambda: all(misses(chat) and len(chat.messages()) > count for chat, count in heard.items()))
        finally:
            released.set()
    assert len(stuck) == 2


@pytest.mark.parametrize("pauses", [1, 3])
@pytest.mark.parametrize("minutes", [3, 60])
def test_an_outage_before_a_pause_is_still_given_back(world, minutes, pauses):
    chat, ada, _ = begun(world, "/new trail live")
    left = time_left(chat)
    switched_off(world, minutes * MINUTE)
    world.telegram.queue(ada.update("/pause", chat))
    for _ in range(pauses):
        ada.say("/pause", chat)
        world.wait(10 * MINUTE)
        assert chat.record.table.paused
        ada.say("/resume", chat)
    world.wait(left - 40)
    assert misses(chat) == 0
    world.wait(2 * MINUTE)
    assert misses(chat) == 1
