"""Keeps a second `serve` off a DynamoDB table, where there is no file to lock.

The holder rewrites one item every few seconds. A newcomer watches it and compares no times, so no machine's clock
matters: a claim that changes has a live holder, and one that doesn't was left by a crash.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from infra.records.codec import encode
from infra.records.uptime import CLAIM, Claim
from infra.stores.base import Conflict, Item, Store, StoreDown
from infra.stores.sqlite import InUse

RENEW_SECONDS = 10
WATCH_SECONDS = 25  # a holder may miss one renewal


class TableClaim:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._body = encode(Claim(secrets.token_hex(8)))

    def take(self, sleep: Callable[[float], None], on_wait: Callable[[], None]) -> None:
        """Raises `InUse` as soon as another shows itself to be alive."""
        found = self._store.get(CLAIM)
        if found:
            on_wait()
        for _ in range(WATCH_SECONDS):
            if found is None:
                break
            sleep(1)
            before, found = found, self._store.get(CLAIM)
            if found not in (before, None):
                raise InUse
        if not self._write_over(found):
            raise InUse

    def renew(self) -> bool:
        """False once another has taken it, as while this machine slept."""
        try:
            found = self._store.get(CLAIM)
            return (found is None or self._is_own(found)) and self._write_over(found)
        except StoreDown:
            return True

    def release(self) -> None:
        with suppress(StoreDown):
            if self._is_own(self._store.get(CLAIM)):
                self._store.delete(CLAIM)

    @contextmanager
    def held(self, on_loss: Callable[[], None]) -> Iterator[None]:
        """Raises `InUse` on the way out if it was lost."""
        done, lost = threading.Event(), threading.Event()

        def keep() -> None:
            while not done.wait(RENEW_SECONDS):
                if not self.renew():
                    lost.set()
                    on_loss()
                    return

        keeper = threading.Thread(target=keep, daemon=True)
        keeper.start()
        try:
            yield
        finally:
            done.set()
            keeper.join()
            self.release()
        if lost.is_set():
            raise InUse

    def _write_over(self, found: Item | None) -> bool:
        try:
            self._store.put(Item(CLAIM, found.version + 1 if found else 1, self._body))
        except Conflict:  # which may be this very write, sent twice
            return self._is_own(self._store.get(CLAIM))
        return True

    def _is_own(self, item: Item | None) -> bool:
        return item is not None and item.body == self._body
