"""A store in one file, which threads and processes can share."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from infra.stores.base import Conflict, Item, StoreDown

BUSY_SECONDS = 5.0
SCAN_PAGE = 100

_COLUMNS = "key, version, body, due, expires"  # in the order of Item's fields
_ROW = f"items ({_COLUMNS}) VALUES (:key, :version, :body, :due, :expires)"
_CREATE = f"INSERT INTO {_ROW} ON CONFLICT (key) DO NOTHING"
_UPDATE = """
UPDATE items SET version = :version, body = :body, due = :due, expires = :expires
WHERE key = :key AND version = :version - 1
"""
_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS items (
    key TEXT PRIMARY KEY NOT NULL, version INTEGER NOT NULL, body BLOB NOT NULL, due INTEGER, expires INTEGER
);
CREATE INDEX IF NOT EXISTS timers ON items (due, key) WHERE due IS NOT NULL;
CREATE INDEX IF NOT EXISTS expiries ON items (expires) WHERE expires IS NOT NULL;
"""


class SqliteStore:
    """Each write is one statement, so it is atomic without a transaction of ours."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._lock = threading.Lock()
        with self._turn():
            _create_private(self._path)
            self._db = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            weakref.finalize(self, self._db.close)
            _set_up(self._db)

    def get(self, key: str) -> Item | None:
        with self._turn():
            row = self._db.execute(f"SELECT {_COLUMNS} FROM items WHERE key = ?", (key,)).fetchone()
        return Item(*row) if row else None

    def put(self, item: Item) -> None:
        with self._turn():
            written = self._db.execute(_CREATE if item.version == 1 else _UPDATE, item._asdict()).rowcount
        if not written:
            raise Conflict

    def restore(self, item: Item) -> None:
        with self._turn():
            self._db.execute(f"REPLACE INTO {_ROW}", item._asdict())

    def delete(self, key: str) -> None:
        with self._turn():
            self._db.execute("DELETE FROM items WHERE key = ?", (key,))

    def due(self, now: float, limit: int) -> list[str]:
        with self._turn():
            rows = self._db.execute("SELECT key FROM items WHERE due <= ? ORDER BY due, key LIMIT ?", (now, limit))
            return [key for (key,) in rows]

    def scan(self) -> Iterator[Item]:
        # By the page, so that a slow reader holds no lock.
        last = ""
        while page := self._page_after(last):
            yield from page
            last = page[-1].key

    def purge(self, now: float) -> None:
        with self._turn():
            self._db.execute("DELETE FROM items WHERE expires <= ?", (now,))

    def close(self) -> None:
        with self._turn():
            self._db.close()

    def _page_after(self, key: str) -> list[Item]:
        with self._turn():
            rows = self._db.execute(
                f"SELECT {_COLUMNS} FROM items WHERE key > ? ORDER BY key LIMIT ?", (key, SCAN_PAGE)
            )
            return [Item(*row) for row in rows]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            raise StoreDown(f"cannot use the SQLite file {self._path}: {error}") from None


def _create_private(path: Path) -> None:
    """SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Opening and closing an existing file would drop the locks that this process holds on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def _set_up(db: sqlite3.Connection) -> None:
    """When two processes switch a new file to WAL at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.executescript(_SET_UP)
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
