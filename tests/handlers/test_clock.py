"""The clock reads only what is due, survives a broken table, keeps to its time, and notices an outage."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from handlers import clock
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.clock import SystemClock
from infra.http import PARALLEL_CALLS
from infra.records.keys import HEARTBEAT, chat_table_id, table_key
from infra.stores.base import StoreDown
from infra.telegram.api import TelegramApi
from tests.handlers.cli.kit import PATIENCE_SECONDS, eventually
from tests.handlers.kit import DAY, MINUTE, waiting
from tests.kit import actions_in


def key_of(chat):
    return table_key(chat_table_id(chat.id))


def games(world, count, pace="live"):
    world.pause = 0
    return [world.game(f"/new trail {pace}", 2)[0] for _ in range(count)]


def test_only_due_tables_are_read(world, monkeypatch):
    due, _ = games(world, 2), games(world, 3, "daily")
    world.clock.advance(6 * MINUTE)
    read, get = set(), world.store.get
    monkeypatch.setattr(world.store, "get", lambda key: read.add(key) or get(key))

    assert world.tick() == {"attended": 2, "failed": 0, "left": 0}
    assert read == {HEARTBEAT, *map(key_of, due)}


def test_a_broken_table_is_left_as_it_is_and_the_others_go_on(world):
    broken, *others = games(world, 3)
    world.store.restore(world.store.get(key_of(broken))._replace(body=b"\x01rubbish", due=0))
    world.strict = False
    world.clock.advance(6 * MINUTE)

    assert world.tick() == {"attended": 2, "failed": 1, "left": 0}
    assert [waiting(chat) for chat in others] == [["Bo"], ["Bo"]]
    assert world.store.get(key_of(broken)).body == b"\x01rubbish"
    assert world.tick()["failed"] == 0


def test_a_run_stops_before_lambda_s_limit_and_the_next_takes_over(world, monkeypatch):
    chats, request = games(world, 12, "daily"), world.transport.request
    monkeypatch.setattr(world.transport, "request", lambda *call: world.clock.advance(4) or request(*call))
    monkeypatch.setattr(clock, "deployed_app", lambda: world.app)
    world.clock.advance(DAY + MINUTE)
    started = world.clock.now()

    counts = clock.handle({}, SimpleNamespace(get_remaining_time_in_millis=lambda: 30_000))

    assert world.clock.now() - started < 30
    assert counts["attended"] + counts["left"] == 12
    assert 0 < counts["left"] < 12
    world.wait(30 * MINUTE)
    assert [(waiting(chat), misses(chat), "guess A" in actions_in(chat.last)) for chat in chats] == [
        (["Bo"], 1, True)
    ] * 12


def test_a_backlog_longer_than_one_batch_is_cleared_in_one_run(world, monkeypatch):
    monkeypatch.setattr(clock, "BATCH", 2)
    games(world, 5)
    world.clock.advance(6 * MINUTE)
    assert world.tick()["attended"] == 5


def webhook_shows(world, monkeypatch):
    """What `getWebhookInfo` will answer, for the test to change."""
    info = {"pending_update_count": 0}
    monkeypatch.setattr(TelegramApi, "webhook_info", lambda api: info)
    return info


def run_for(world, minutes, each_minute=lambda: None):
    for _ in range(minutes):
        world.clock.advance(MINUTE)
        each_minute()
        world.tick()


def misses(chat):
    return sum(seat.misses for seat in chat.record.table.seats)


@pytest.mark.parametrize("clock_runs", [True, False])
def test_a_move_that_telegram_is_still_retrying_counts_and_the_others_get_their_time_back(
    world, monkeypatch, clock_runs
):
    (moved, silent), info = games(world, 2), webhook_shows(world, monkeypatch)
    run_for(world, 2)
    move = moved.members[0].update("/pass", moved)

    def fail():
        info.update(pending_update_count=1, last_error_date=int(world.clock.now()))

    if clock_runs:
        run_for(world, 60, fail)
    else:
        world.clock.advance(60 * MINUTE)
        fail()
    run_for(world, 2)
    world.deliver(move)
    info["pending_update_count"] = 0
    run_for(world, 3)

    assert (moved.record.table.moves, misses(moved), misses(silent)) == (1, 0, 0)
    run_for(world, 1)
    assert misses(silent) == 1


def test_a_backlog_that_never_clears_holds_a_deadline_only_for_as_long_as_a_retry_takes(world, monkeypatch):
    [chat], info = games(world, 1), webhook_shows(world, monkeypatch)
    world.clock.advance(60 * MINUTE)
    info["pending_update_count"] = 3
    run_for(world, 3)
    assert misses(chat) == 0
    run_for(world, 1)
    assert misses(chat) == 1


def test_time_in_which_the_store_refused_the_clock_is_given_back(world, monkeypatch):
    def refuse(now, limit):
        raise StoreDown("down")

    [chat] = games(world, 1)
    run_for(world, 2)
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "due", refuse)
        world.clock.advance(60 * MINUTE)
        with pytest.raises(StoreDown):
            world.tick()
    run_for(world, 3)
    assert misses(chat) == 0
    run_for(world, 1)
    assert misses(chat) == 1


def test_deadlines_act_when_telegram_will_not_say_how_the_webhook_is(world):
    [chat] = games(world, 1)
    world.telegram.fail("getWebhookInfo", 502, "Bad Gateway", times=100)
    run_for(world, 5)
    assert misses(chat) == 1


def test_a_bot_with_no_game_open_asks_telegram_nothing(world):
    run_for(world, 3)
    assert world.telegram.calls == []


def test_a_chat_that_hangs_holds_up_no_table_in_a_later_batch(world, monkeypatch):
    monkeypatch.setattr(clock, "BATCH", 2)
    chats, request = games(world, 6), world.transport.request
    world.clock.advance(6 * MINUTE)
    first = world.store.due(world.clock.now(), 1)[0]
    [stuck] = [chat for chat in chats if key_of(chat) == first]

    def hang(method, url, headers, body, *timeout):
        if str(stuck.id).encode() in body:
            eventually(lambda: all(map(misses, chats)))
        return request(method, url, headers, body, *timeout)

    monkeypatch.setattr(world.transport, "request", hang)
    world.app = wired(App(world.app.config, clock=world.clock, transport=world.transport, store=world.store))
    assert world.tick()["attended"] == 6


def test_a_full_run_at_full_tables_stays_within_lambda_s_threads(world):
    app, begun, may_end = App(world.app.config), [], threading.Event()
    sends = PARALLEL_CALLS + 1

    def table():
        own = threading.current_thread()

        def send():
            if threading.current_thread() is own:
                begun.append(own)
            return may_end.wait(PATIENCE_SECONDS)

        return app.run_all([send] * sends, PARALLEL_CALLS)

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(app.run_all, [table] * clock.TABLES_AT_ONCE, clock.TABLES_AT_ONCE)
        eventually(lambda: len(begun) == clock.TABLES_AT_ONCE)
        threads = threading.active_count()
        may_end.set()

    assert run.result() == [[True] * sends] * clock.TABLES_AT_ONCE
    assert clock.TABLES_AT_ONCE < threads < 900  # of 1,024, with a socket each and room for idle ones


@pytest.mark.parametrize(("skew", "followed"), [(-30, -30), (30, 30), (1, 0), (-86400, 0)])
def test_the_system_clock_follows_telegram_past_a_slow_reply(monkeypatch, skew, followed):
    monkeypatch.setattr("infra.clock.time", SimpleNamespace(time=lambda: 1_000_000))
    time = SystemClock()
    time.hear(1_000_000 + skew)
    time.hear(1_000_000 + skew - 8)
    assert time.now() == 1_000_000 + followed
