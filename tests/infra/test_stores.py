import json
import multiprocessing
import sqlite3
import stat
from base64 import b64decode
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from infra.config import Config
from infra.http import Unreachable
from infra.standins.server import LoopbackServer
from infra.store_choice import open_store
from infra.stores.base import Conflict, Item, StoreDown
from infra.stores.dynamo import ATTEMPTS, DynamoStore
from infra.stores.memory import MemoryStore
from infra.stores.sqlite import SqliteStore
from tests.dynamo import REGION, TABLE_NAME, moto_table
from tests.infra.fakes import Scripted, modules_loaded_by

EVERY_BYTE = bytes(range(256))
LOCAL = ["memory", "sqlite"]


@pytest.fixture(params=[*LOCAL, "dynamo"])
def store(request, tmp_path):
    if request.param == "dynamo":
        with moto_table():
            yield DynamoStore(TABLE_NAME, region=REGION)
    else:
        yield MemoryStore() if request.param == "memory" else SqliteStore(tmp_path / "games.sqlite3")


def count_up(store, times):
    while times:
        seen = store.get("count") or Item("count", 0, b"0")
        with suppress(Conflict):
            store.put(Item("count", seen.version + 1, b"%d" % (int(seen.body) + 1)))
            times -= 1


def count_up_in_file(path, times, start):
    start.wait(60)
    count_up(SqliteStore(path), times)


def aws_error(code, status=400):
    return status, {"__type": f"com.amazonaws.dynamodb.v20120810#{code}", "message": "about a secret move"}


class TestEveryStore:
    @pytest.mark.parametrize(
        "item",
        [
            Item("table#-100é🎲'", 1, EVERY_BYTE, due=1_800_000_000, expires=1_900_000_000),
            Item("empty", 1, b""),
            Item("zeroes", 1, b"0", due=0, expires=0),
        ],
    )
    def test_an_item_comes_back_as_it_went_in(self, store, item):
        assert store.get(item.key) is None
        store.put(item)
        assert store.get(item.key) == item

    def test_the_next_version_replaces_the_whole_item(self, store):
        store.put(Item("a", 1, b"lobby", due=5, expires=9))
        store.put(Item("a", 2, b"over"))
        assert store.get("a") == Item("a", 2, b"over")
        assert store.due(100, 10) == []

    @pytest.mark.parametrize("version", [1, 2, 4])
    def test_any_other_version_conflicts_and_changes_nothing(self, store, version):
        store.restore(Item("a", 2, b"kept"))
        with pytest.raises(Conflict):
            store.put(Item("a", version, b"lost", due=1))
        assert store.get("a") == Item("a", 2, b"kept")

    def test_a_deleted_item_starts_again_at_one(self, store):
        store.put(Item("a", 1, b"old", due=1))
        store.delete("a")
        store.delete("a")
        assert (store.get("a"), store.due(5, 10)) == (None, [])
        with pytest.raises(Conflict):
            store.put(Item("a", 2, b"stale"))
        store.put(Item("a", 1, b"new"))
        assert store.get("a").body == b"new"

    def test_a_restored_item_overwrites_and_play_goes_on_from_it(self, store):
        store.put(Item("a", 1, b"here"))
        store.restore(Item("a", 7, b"imported", due=3))
        assert store.due(3, 10) == ["a"]
        store.put(Item("a", 8, b"next"))
        assert store.get("a") == Item("a", 8, b"next")

    def test_timers_run_out_oldest_first(self, store):
        for key, due in {"a": 100, "b": 9, "c": None, "d": 101, "e": 20}.items():
            store.put(Item(key, 1, b"", due=due))
        assert store.due(8.9, 10) == []
        assert store.due(100, 10) == store.due(100.9, 10) == ["b", "e", "a"]
        assert store.due(200, 2) == ["b", "e"]
        assert store.due(200, 0) == []

    def test_a_timer_can_be_put_back(self, store):
        store.put(Item("a", 1, b"", due=10))
        store.put(Item("a", 2, b"", due=50))
        assert (store.due(49, 10), store.due(50, 10)) == ([], ["a"])

    def test_a_scan_finds_everything_across_pages(self, store):
        items = [Item(f"k{n:03}", 1, EVERY_BYTE * 50, due=n) for n in range(120)]  # over a megabyte
        for item in items:
            store.put(item)
        assert sorted(store.scan()) == items

    def test_the_store_can_be_written_during_a_scan(self, store):
        for key in "abc":
            store.put(Item(key, 1, b""))
        for item in store.scan():
            store.delete(item.key)
        assert list(store.scan()) == []

    def test_a_purge_keeps_what_has_not_expired(self, store):
        kept = [Item("for ever", 1, b""), Item("for now", 1, b"", expires=101)]
        for item in kept:
            store.put(item)
        store.purge(100)
        assert sorted(store.scan()) == kept


@pytest.mark.parametrize("store", LOCAL, indirect=True)
class TestLocalStores:
    def test_a_purge_deletes_what_has_expired(self, store):
        store.put(Item("a", 1, b"", due=1, expires=100))
        store.purge(100)
        assert (store.get("a"), store.due(100, 10)) == (None, [])

    def test_racing_threads_lose_no_write(self, store):
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(count_up, [store] * 8, [25] * 8))
        assert store.get("count") == Item("count", 200, b"200")


class TestSqlite:
    def test_processes_that_race_to_a_new_file_lose_no_write(self, tmp_path):
        path, spawn = tmp_path / "games.sqlite3", multiprocessing.get_context("spawn")
        with spawn.Manager() as manager, ProcessPoolExecutor(3, spawn) as pool:
            list(pool.map(count_up_in_file, [path] * 3, [30] * 3, [manager.Barrier(3)] * 3))
        assert SqliteStore(path).get("count") == Item("count", 90, b"90")

    def test_games_outlast_a_restart(self, tmp_path):
        path = tmp_path / "games.sqlite3"
        with closing(SqliteStore(path)) as store:
            store.put(Item("a", 1, b"round 3", due=5))
        assert SqliteStore(path).get("a") == Item("a", 1, b"round 3", due=5)
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            plan = db.execute("EXPLAIN QUERY PLAN SELECT key FROM items WHERE due <= 5 ORDER BY due, key").fetchall()
            assert "INDEX timers" in str(plan)

    def test_only_the_owner_can_read_the_files(self, tmp_path):
        store = SqliteStore(tmp_path / "new" / "folder" / "games.sqlite3")
        store.put(Item("a", 1, b"secret"))
        modes = [stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "new" / "folder").iterdir()]
        assert modes == [0o600] * 3

    def test_some_other_file_is_named_and_left_alone(self, tmp_path):
        notes = tmp_path / "notes.txt"
        notes.write_text("not a database, " * 20)
        with pytest.raises(StoreDown, match=r"notes\.txt: file is not a database"):
            SqliteStore(notes)
        with pytest.raises(StoreDown, match=r"notes\.txt"):
            SqliteStore(notes / "games.sqlite3")
        assert notes.read_text() == "not a database, " * 20


class TestDynamo:
    def test_a_row_has_the_documented_shape(self):
        with moto_table() as client:
            store = DynamoStore(TABLE_NAME, region=REGION)
            store.put(Item("timed", 1, EVERY_BYTE, due=5, expires=9))
            store.put(Item("idle", 1, b"x"))
            rows = {row.pop("pk")["S"]: row for row in client.scan(TableName=TABLE_NAME)["Items"]}
        timer = {"lane": {"S": "0"}, "due": {"N": "5"}}
        assert rows["timed"] == {"version": {"N": "1"}, "body": {"B": EVERY_BYTE}, "expires": {"N": "9"}, **timer}
        assert rows["idle"] == {"version": {"N": "1"}, "body": {"B": b"x"}}

    def test_on_the_wire_a_body_is_base64_once_and_a_read_is_consistent(self):
        aws = Scripted((200, {}))
        with LoopbackServer(aws) as server:
            store = DynamoStore(TABLE_NAME, server.url, REGION)
            store.put(Item("a", 1, EVERY_BYTE))
            store.get("a")
        write, read = (json.loads(request.body) for request in aws.requests)
        assert b64decode(write["Item"]["body"]["B"]) == EVERY_BYTE
        assert read["ConsistentRead"] is True

    @pytest.mark.parametrize(
        ("answer", "reason", "attempts"),
        [
            (aws_error("ProvisionedThroughputExceededException"), "ProvisionedThroughput", ATTEMPTS),
            (aws_error("InternalServerError", 500), "InternalServerError", ATTEMPTS),
            (Unreachable(), "ConnectionClosedError", ATTEMPTS),
            (aws_error("ResourceNotFoundException"), f"{TABLE_NAME} failed: ResourceNotFound", 1),
        ],
    )
    def test_a_fault_is_named_after_few_attempts(self, answer, reason, attempts):
        aws = Scripted(answer)
        with LoopbackServer(aws) as server, pytest.raises(StoreDown, match=reason) as caught:
            DynamoStore(TABLE_NAME, server.url, REGION).put(Item("a", 1, b""))
        assert len(aws.requests) == attempts
        assert "secret" not in str(caught.value)
        assert caught.value.__context__ is None

    def test_a_write_whose_reply_is_lost_comes_back_as_a_conflict(self):
        aws = Scripted(Unreachable(), aws_error("ConditionalCheckFailedException"))
        with LoopbackServer(aws) as server, pytest.raises(Conflict):
            DynamoStore(TABLE_NAME, server.url, REGION).put(Item("a", 1, b""))

    def test_a_garbled_list_of_timers_is_a_fault(self):
        with LoopbackServer(Scripted((200, b"<html>Welcome</html>"))) as server:
            store = DynamoStore(TABLE_NAME, server.url, REGION)
            with pytest.raises(StoreDown, match="unreadable"):
                store.due(5, 10)


class TestChoice:
    def test_a_table_name_chooses_dynamodb(self, tmp_path):
        with moto_table() as client:
            open_store(Config(table_name=TABLE_NAME, region=REGION, sqlite_path=tmp_path / "x")).put(Item("a", 1, b""))
            assert client.scan(TableName=TABLE_NAME)["Count"] == 1
        assert list(tmp_path.iterdir()) == []

    def test_otherwise_it_is_sqlite_and_no_aws_library_is_loaded(self, tmp_path):
        path = tmp_path / "games.sqlite3"
        modules = modules_loaded_by(
            "from infra.config import load_config; from infra.store_choice import open_store\n"
            f"open_store(load_config({{'SQLITE_PATH': {str(path)!r}}}))"
        )
        assert path.exists()
        assert not modules & {"botocore", "pynamodb"}
