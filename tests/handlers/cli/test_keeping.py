"""The backups that `serve` takes, and its health check."""

import signal
import stat
import time
import zlib
from pathlib import Path

import pytest

from domain.table.settings import DAY, HOUR
from handlers.cli.serve.backups import Backups
from infra.backup import checked_backup, restore
from infra.records.codec import FORMAT, encode
from infra.records.keys import HEARTBEAT
from infra.records.uptime import Heartbeat
from infra.stores.base import Item
from infra.stores.sqlite import SqliteStore
from tests.handlers.cli.hosted import hosted
from tests.handlers.cli.kit import eventually
from tests.infra.records.sample import HERE
from tests.kit import World, make_a_move, play_out


@pytest.fixture
def folder(sqlite_path):
    return Path(f"{sqlite_path}-backups")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def items_in(path):
    with checked_backup(path) as backup:
        return sorted(backup)


def test_a_backup_that_serve_took_is_restored_and_its_game_played_to_the_end(cli, sqlite_path, folder, monkeypatch):
    world = World(SqliteStore(sqlite_path))
    chat, *_ = world.game("/new trail quick", 2)
    make_a_move(chat, chat.awaited()[0])
    before = chat.show()
    with hosted(sqlite_path) as host:
        host.start()
        [backup] = eventually(lambda: list(folder.glob("*-daily.jsonl")))
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, backup)] == [0o700, 0o600]

    monkeypatch.setenv("SQLITE_PATH", str(folder / "new.sqlite3"))
    assert cli("import", backup).code == 0
    world.store = SqliteStore(folder / "new.sqlite3")
    world.restart()
    assert chat.show() == before
    assert play_out(chat)["winners"]


def test_one_is_taken_a_day_and_only_the_newest_are_kept(folder):
    world = World()
    folder.mkdir()
    (folder / "mine.jsonl").touch()
    for _ in range(20):
        Backups(world.store, world.clock, folder, 3).rotate()
        world.clock.advance(6 * HOUR)
    assert names(folder) == [*(f"2027-01-0{day}T120000Z-daily.jsonl" for day in (6, 7, 8)), "mine.jsonl"]


def test_a_failure_is_logged_costs_no_older_backup_and_is_tried_again(folder, monkeypatch, caplog):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    world = World()
    backups = Backups(world.store, world.clock, folder, 1)
    backups.rotate()
    world.clock.advance(DAY)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        backups.rotate()
    assert names(folder) == ["2027-01-04T120000Z-daily.jsonl"]
    assert "No space left" in caplog.text
    world.clock.advance(HOUR)
    backups.rotate()
    assert names(folder) == ["2027-01-05T130000Z-daily.jsonl"]


def test_a_backup_is_of_one_moment_and_holds_up_no_write(sqlite_path):
    store = SqliteStore(sqlite_path)
    items = [Item(f"k{number:03}", 1, b"old") for number in range(200)]
    restore(items, store, replace=False)
    scan = store.scan()
    first = next(scan)
    store.put(Item("k199", 2, b"new"))
    store.purge(0)
    assert [first, *scan] == items


@pytest.fixture
def older(sqlite_path):
    items = items_in(HERE / "format-1.jsonl")
    restore(items, SqliteStore(sqlite_path), replace=False)
    return [item for item in items if item.key != HEARTBEAT]


@pytest.mark.parametrize("has_run", [True, False])
def test_an_older_format_is_backed_up_untouched_and_only_once(older, sqlite_path, folder, has_run):
    with hosted(sqlite_path) as world:
        world.store.delete(HEARTBEAT)
        if has_run:
            world.store.restore(Item(HEARTBEAT, 1, b"\x01" + encode(Heartbeat(1))[1:]))
        for _ in range(2):
            world.start()
            eventually(lambda: (beat := world.store.get(HEARTBEAT)) and beat.body[0] == FORMAT)
            assert world.bot.stop(signal.SIGTERM) == 0
    [backup] = folder.glob(f"*-before-format-{FORMAT}.jsonl")
    assert items_in(backup) == older


def test_the_backup_of_an_older_format_outlasts_the_daily_ones_for_30_days(older, sqlite_path, folder):
    world = World()
    backups = Backups(SqliteStore(sqlite_path), world.clock, folder, 1)
    path = backups.before_migration()
    for days, is_kept in ((29, True), (2, False)):
        world.clock.advance(days * DAY)
        backups.rotate()
        assert path.exists() == is_kept


def test_it_does_not_migrate_without_a_backup_unless_told_to(older, sqlite_path, folder):
    folder.touch()
    with hosted(sqlite_path) as world:
        refused = world.process()
        assert refused.wait() == 1
        assert "--keep-backups 0" in refused.output
        assert [item for item in world.store.scan() if item.key != HEARTBEAT] == older
        world.start("--keep-backups", "0")


def test_it_leaves_a_later_release_s_store_alone(sqlite_path):
    with hosted(sqlite_path) as world:
        world.store.restore(Item(HEARTBEAT, 1, bytes([FORMAT + 1]) + zlib.compress(b"{}")))
        refused = world.process()
        assert refused.wait() == 1
        assert "a later release" in refused.output


def test_health_passes_once_serve_is_running(cli, sqlite_path):
    assert "there is no SQLite file" in cli("health").complaint(1)
    with hosted(sqlite_path) as world:
        assert "never run" in cli("health").complaint(1)
        world.start()
        eventually(lambda: cli("health").code == 0)


@pytest.mark.parametrize(
    ("age", "behind", "skew", "fault"),
    [(600, 0, 0, "stopped"), (0, 600, 0, "Telegram"), (HOUR, 0, -HOUR, ""), (600 - HOUR, 0, HOUR, "stopped")],
)
def test_health_names_what_is_wrong_whatever_the_machine_s_clock(cli, sqlite_path, age, behind, skew, fault):
    SqliteStore(sqlite_path).restore(Item(HEARTBEAT, 1, encode(Heartbeat(int(time.time()) - age, behind, skew=skew))))
    ran = cli("health")
    assert ran.code == bool(fault)
    assert fault in ran.err
