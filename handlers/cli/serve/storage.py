"""The store as `serve` needs it: its own, writable, and quick to say when it no longer is."""

import logging
import math
import signal
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from handlers.cli.console import Failure, say
from handlers.cli.serve.claim import WATCH_SECONDS, TableClaim
from handlers.cli.settings import store_name
from handlers.cli.store_advice import mend_store
from infra.config import Config
from infra.logs import log
from infra.records.codec import FORMAT
from infra.records.keys import HEARTBEAT
from infra.store_choice import open_store
from infra.stores.base import Item, Store, StoreDown, check_writable
from infra.stores.sqlite import InUse, sole_use

REPEAT_SECONDS = 60


@contextmanager
def own_store(config: Config) -> Iterator[Store]:
    store = open_store(config)
    try:
        with _sole_use_of_table(store) if config.table_name else sole_use(config.sqlite_path):
            if (beat := store.get(HEARTBEAT)) and beat.body[:1] > bytes([FORMAT]):
                raise Failure(
                    f"a later release has used the {store_name(config)}. Run that release, or `import` the backup "
                    "that it took into a new store"
                )
            check_writable(store)
            yield WatchedStore(store)
    except InUse:
        setting = "TABLE_NAME" if config.table_name else "SQLITE_PATH"
        raise Failure(
            f"another `couldbeworse serve` is using the {store_name(config)}. Stop it, or set {setting}"
        ) from None


def _sole_use_of_table(store: Store) -> AbstractContextManager[None]:
    claim = TableClaim(store)
    claim.take(time.sleep, lambda: say(f"Checking, for up to {WATCH_SECONDS} seconds, that the last `serve` is gone."))
    return claim.held(on_loss=lambda: signal.raise_signal(signal.SIGTERM))


class WatchedStore:
    """Logs a fault's cause at once, whoever met it, and then once a minute until a write succeeds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._logged_at = -math.inf

    def get(self, key: str) -> Item | None:
        with self._watching():
            return self._store.get(key)

    def put(self, item: Item) -> None:
        with self._watching(writes=True):
            self._store.put(item)

    def restore(self, item: Item) -> None:
        with self._watching(writes=True):
            self._store.restore(item)

    def delete(self, key: str) -> None:
        with self._watching():
            self._store.delete(key)

    def due(self, now: float, limit: int) -> list[str]:
        with self._watching():
            return self._store.due(now, limit)

    def scan(self) -> Iterator[Item]:
        return self._store.scan()

    def purge(self, now: float) -> None:
        with self._watching():
            self._store.purge(now)

    @contextmanager
    def _watching(self, writes: bool = False) -> Iterator[None]:
        try:
            yield
        except StoreDown as error:
            if time.monotonic() - self._logged_at >= REPEAT_SECONDS:
                self._logged_at = time.monotonic()
                log("store_failed", logging.ERROR, reason=str(error), mend=mend_store(error))
            raise
        if writes and self._logged_at > -math.inf:
            self._logged_at = -math.inf
            log("store_mended")
