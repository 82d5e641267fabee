"""Backs the SQLite file up once a day, and before a release first writes to it in a newer format."""

import logging
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from domain.table.settings import DAY, HOUR
from infra.backup import write_backup
from infra.clock import Clock, is_within
from infra.logs import log, log_fault
from infra.records.codec import FORMAT
from infra.records.keys import HEARTBEAT
from infra.stores.base import PROBE, Store, StoreDown

MIGRATION_KEPT_SECONDS = 30 * DAY  # not for good, since /forget can't reach a backup
LOOK_SECONDS = 60

_STAMP = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-(daily|before-format)(-\d+)?\.jsonl")


class Backups:
    """Each is what `export` writes. Files of other names in the folder are left alone."""

    def __init__(self, store: Store, clock: Clock, folder: Path, keep: int) -> None:
        self._store, self._clock, self.folder, self._keep = store, clock, folder, keep
        self._failed_at = -math.inf

    def before_migration(self) -> Path | None:
        """Call it before the clock first runs. Raises OSError."""
        # An item is migrated only when next written, so old ones linger. The clock's tells which release ran last.
        beat = self._store.get(HEARTBEAT)
        items = [beat] if beat else (item for item in self._store.scan() if item.key != PROBE)
        is_older = any(item.body[:1] < bytes([FORMAT]) for item in items)
        return self._write(f"before-format-{FORMAT}") if is_older else None

    def rotate(self) -> None:
        """An old backup goes only once a new one is whole. A failure is logged, and tried again in an hour."""
        now = self._clock.now()
        if is_within(HOUR, self._failed_at, now):
            return
        try:
            if not any(abs(now - made) < DAY for made, _ in self._made("daily")):
                newest = self._write("daily")
                for path in [path for _, path in self._made("daily") if path != newest][self._keep - 1 :]:
                    path.unlink()
            for made, path in self._made("before-format"):
                if now - made > MIGRATION_KEPT_SECONDS:
                    path.unlink()
        except (OSError, StoreDown) as error:
            self._failed_at = now
            log("backup_failed", logging.ERROR, reason=str(error))

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()

        def run() -> None:
            while not stopping.is_set():
                try:
                    self.rotate()
                except Exception as error:
                    log_fault("backup_crashed", error)
                stopping.wait(LOOK_SECONDS)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()

    def _write(self, kind: str) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for draft in self.folder.glob(".couldbeworse-*.part"):  # left by a kill
            draft.unlink()
        path = self.folder / f"{datetime.fromtimestamp(self._clock.now(), UTC):{_STAMP}}-{kind}.jsonl"
        log("backed_up", file=path.name, items=write_backup(self._store, path, self._clock.now()))
        return path

    def _made(self, kind: str) -> list[tuple[float, Path]]:
        """Newest first."""
        names = filter(None, (_NAME.fullmatch(path.name) for path in self.folder.glob("*.jsonl")))
        made = [
            (datetime.fromisoformat(name[1]).timestamp(), self.folder / name[0]) for name in names if name[2] == kind
        ]
        return sorted(made, reverse=True)
