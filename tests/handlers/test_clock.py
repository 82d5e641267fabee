"""The clock reads only what is due, survives a broken table, and keeps to its time."""

from types import SimpleNamespace

from handlers import clock
from infra.records.keys import HEARTBEAT, chat_table_id, table_key
from tests.handlers.kit import MINUTE, waiting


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
    chats, request = games(world, 12), world.transport.request
    monkeypatch.setattr(world.transport, "request", lambda *call: world.clock.advance(4) or request(*call))
    monkeypatch.setattr(clock, "deployed_app", lambda: world.app)
    world.clock.advance(6 * MINUTE)
    started = world.clock.now()

    counts = clock.handle({}, SimpleNamespace(get_remaining_time_in_millis=lambda: 30_000))

    assert world.clock.now() - started < 30
    assert counts["attended"] + counts["left"] == 12
    assert 0 < counts["left"] < 12
    world.wait(3 * MINUTE)
    assert [chat.text().count("Ada ran out of time") for chat in chats] == [1] * 12


def test_a_backlog_longer_than_one_batch_is_cleared_in_one_run(world, monkeypatch):
    monkeypatch.setattr(clock, "BATCH", 2)
    games(world, 5)
    world.clock.advance(6 * MINUTE)
    assert world.tick()["attended"] == 5
