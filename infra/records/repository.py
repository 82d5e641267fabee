"""Reads and writes records over any store."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, TypeVar

from infra.clock import Clock
from infra.records.codec import decode, encode
from infra.records.retention import lifetime
from infra.stores.base import Conflict, Item, Store, StoreDown

T = TypeVar("T")

MOST_ATTEMPTS = 40  # a full table can race, along with whoever is sending
LONGEST_PAUSE = 0.2


class Loaded(NamedTuple):
    record: object  # None when there is none
    version: int
    due: int | None


class Repository:
    def __init__(self, store: Store, clock: Clock, entropy: Random) -> None:
        self.store = store
        self._clock = clock
        self._entropy = entropy

    def load(self, key: str) -> Loaded:
        item = self.store.get(key)
        if item is None:
            return Loaded(None, 0, None)
        expired = item.expires is not None and item.expires <= self._clock.now()
        return Loaded(None if expired else decode(item.body), item.version, item.due)

    def find(self, key: str, kind: type[T]) -> T | None:
        record = self.load(key).record
        return record if isinstance(record, kind) else None

    def save(self, key: str, record: object, over: int, due: int | None = None) -> None:
        seconds = lifetime(record)
        expires = None if seconds is None else int(self._clock.now()) + seconds
        self.store.put(Item(key, over + 1, encode(record), due, expires))

    def update(self, key: str, blank: T, change: Callable[[T], T]) -> T:
        """`change` must be safe to repeat, since a write can succeed and still report failure."""
        for _ in self.attempts():
            stored, version, _due = self.load(key)
            before = stored if isinstance(stored, type(blank)) else blank
            after = change(before)
            if after == before:
                return before
            try:
                self.save(key, after, version)
            except Conflict:
                continue
            return after
        raise AssertionError("attempts() ends by raising")

    def overwrite(self, key: str, record: object) -> None:
        for _ in self.attempts():
            item = self.store.get(key)
            try:
                self.save(key, record, item.version if item else 0)
            except Conflict:
                continue
            return

    def attempts(self) -> Iterator[int]:
        """Pauses at random between tries, so that those who lost a race don't meet again."""
        for attempt in range(MOST_ATTEMPTS):
            if attempt:
                self._clock.sleep(self._entropy.uniform(0, min(LONGEST_PAUSE, 0.005 * 2**attempt)))
            yield attempt
        raise StoreDown("too many writers at once")
