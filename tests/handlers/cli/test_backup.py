"""`export` and `import`, item by item. test_moving.py moves a real game."""

import json
import stat

import pytest

from infra.backup import write_backup
from infra.records.keys import HEARTBEAT
from infra.stores.base import Item, StoreDown
from infra.stores.memory import MemoryStore
from infra.stores.sqlite import SqliteStore

ITEMS = [Item("deck/é", 1, bytes(range(256))), Item("person/b", 3, b"b", None, 99), Item("table/a", 7, b"a", 50, 99)]


def holding(store, items):
    for item in items:
        store.restore(item)
    return store


@pytest.fixture
def backup(tmp_path):
    write_backup(holding(MemoryStore(), ITEMS), path := tmp_path / "backup.jsonl", 1_800_000_000)
    return path


def test_an_export_is_private_and_has_a_header_and_an_end(cli, sqlite_path, tmp_path):
    holding(SqliteStore(sqlite_path), [*ITEMS, Item(HEARTBEAT, 1, b"tick")])
    (file := tmp_path / "backup.jsonl").write_text("last week's")
    assert cli("export", file).out.startswith("Exported 3 items")
    header, *items, end = map(json.loads, file.read_text().splitlines())
    assert header.pop("taken") == pytest.approx(file.stat().st_mtime, abs=60)
    assert header == {"backup": "could-be-worse", "format": 1, "outages": []}
    assert [item["key"] for item in items] == [item.key for item in ITEMS]
    assert end["items"] == 3
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_export_that_fails_leaves_the_last_one_as_it_was(backup):
    class Failing(MemoryStore):
        def scan(self):
            yield ITEMS[0]
            raise StoreDown

    before = backup.read_bytes()
    with pytest.raises(StoreDown):
        write_backup(Failing(), backup, 1_800_000_000)
    assert backup.read_bytes() == before
    assert list(backup.parent.iterdir()) == [backup]


def test_an_export_needs_a_store_and_a_fit_place(cli, sqlite_path, backup, tmp_path):
    assert "there is no SQLite file" in cli("export", backup).complaint(1)
    store = holding(SqliteStore(sqlite_path), ITEMS)
    assert "own SQLite file" in cli("export", sqlite_path).complaint(2)
    assert "not a regular file" in cli("export", tmp_path).complaint(2)
    assert "cannot write" in cli("export", tmp_path / "nowhere" / "backup").complaint(1)
    assert list(store.scan()) == ITEMS


def test_an_import_restores_every_field_and_can_be_repeated(cli, sqlite_path, backup):
    assert "3 new, 0 replaced, 0 already there" in cli("import", backup).out
    assert "0 new, 0 replaced, 3 already there" in cli("import", backup).out
    assert list(SqliteStore(sqlite_path).scan()) == ITEMS


def test_a_backup_whose_line_endings_were_changed_still_imports(cli, backup):
    backup.write_bytes(backup.read_bytes().replace(b"\n", b"\r\n"))
    assert "3 new" in cli("import", backup).out


def test_differing_items_are_overwritten_only_on_request(cli, sqlite_path, backup):
    newer, other = Item("table/a", 9, b"later"), Item("table/z", 1, b"z")
    store = holding(SqliteStore(sqlite_path), [newer, other])
    assert "--replace" in cli("import", backup).complaint(1)
    assert list(store.scan()) == [newer, other]

    assert "2 new, 1 replaced" in cli("import", backup, "--replace").out
    assert list(store.scan()) == [*ITEMS[:2], ITEMS[2]._replace(version=10), other]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [], "not a backup"),
        (lambda lines: [b"\xff\x00SQLite"], "not a backup"),
        (lambda lines: [lines[0].replace(b":1", b":2", 1), *lines[1:]], "format 2"),
        (lambda lines: [lines[0].replace(b"[]", b"[7]"), *lines[1:]], "line 1 is damaged"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:2], lines[2][:20]], "cut short"),
        (lambda lines: [*lines[:2], *lines[3:]], "checksum"),
        (lambda lines: [line.replace(b'"due":50', b'"due":51') for line in lines], "checksum"),
        (lambda lines: [line.replace(b'"due":50', b'"due":"soon"') for line in lines], "line 4 is damaged"),
        (lambda lines: [line.replace(b"YQ==", b"!") for line in lines], "line 4 is damaged"),
        (lambda lines: lines * 2, "after the end marker"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_written(cli, sqlite_path, backup, spoil, cause):
    backup.write_bytes(b"".join(spoil(backup.read_bytes().splitlines(keepends=True))))
    assert cause in cli("import", backup).complaint(1)
    assert not sqlite_path.exists()


def test_a_store_that_is_down_gets_one_line(cli, backup, monkeypatch, dead_url):
    monkeypatch.setenv("TABLE_NAME", "games")
    monkeypatch.setenv("AWS_ENDPOINT_URL_DYNAMODB", dead_url)
    assert "DynamoDB GetItem on games failed" in cli("export", backup).complaint(1)
    assert "safe to run again" in cli("import", backup).complaint(1)
