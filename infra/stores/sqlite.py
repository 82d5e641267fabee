"""A store in one file, which threads and processes can share."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import starmap
from pathlib import Path

from infra.stores.base import Conflict, Item, StoreDown

BUSY_SECONDS = 5.0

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
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS items (
    key TEXT PRIMARY KEY NOT NULL, version INTEGER NOT NULL, body BLOB NOT NULL, due INTEGER, expires INTEGER
);
CREATE INDEX IF NOT EXISTS timers ON items (due, key) WHERE due IS NOT NULL;
CREATE INDEX IF NOT EXISTS expiries ON items (expires) WHERE expires IS NOT NULL;
"""


class InUse(Exception):
    pass


class SqliteStore:
    """Each write is one statement, so it is atomic without a transaction of ours."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._lock = threading.Lock()
        self._is_read_only = False
        with self._turn():
            self._open()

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
        """The store at one moment. It has a connection of its own, so that a slow reader holds up no writer."""
        try:
            with closing(sqlite3.connect(self._path, timeout=BUSY_SECONDS, check_same_thread=False)) as db:
                yield from starmap(Item, db.execute(f"SELECT {_COLUMNS} FROM items ORDER BY key"))
        except sqlite3.Error as error:
            raise _fault(self._path, error) from None

    def purge(self, now: float) -> None:
        with self._turn():
            self._db.execute("DELETE FROM items WHERE expires <= ?", (now,))
            # The log still holds what has been deleted. Waiting for a scan to end would hold everyone up.
            with closing(sqlite3.connect(self._path, timeout=0)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._turn():
            self._db.close()

    def _open(self) -> None:
        _create_private(self._path)
        self._db = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        self._close = weakref.finalize(self, self._db.close)
        _set_up(self._db)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            try:
                if self._is_read_only:  # a connection stays so, even once its file is mended
                    self._close()
                    self._open()
                    self._is_read_only = False
                yield
            except (sqlite3.Error, OSError) as error:
                self._is_read_only |= _code_of(error).startswith("SQLITE_READONLY")
                raise _fault(self._path, error) from None


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Raises `InUse` if another holds it. The lock is on a file beside the store, and ends with its process."""
    lock = Path(f"{path.resolve()}-lock")
    try:
        _create_private(lock)
        db = sqlite3.connect(lock, timeout=0, isolation_level=None)
        try:
            db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.Error:
            db.close()
            raise
    except (sqlite3.Error, OSError) as error:
        raise (InUse() if _code_of(error).startswith("SQLITE_BUSY") else _fault(lock, error)) from None
    with closing(db):
        yield


def _code_of(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))


def _fault(path: Path, error: Exception) -> StoreDown:
    return StoreDown(f"cannot use the SQLite file {path}: {error}")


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
