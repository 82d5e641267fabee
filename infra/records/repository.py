"""Reads and writes records over any store."""

from collections.abc import Callable
from contextlib import suppress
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
        self.clock = clock
        self._entropy = entropy

    def load(self, key: str) -> Loaded:
        item = self.store.get(key)
        if item is None:
            return Loaded(None, 0, None)
        expired = item.expires is not None and item.expires <= self.clock.now()
        return Loaded(None if expired else decode(item.body), item.version, item.due)

    def find(self, key: str, kind: type[T]) -> T | None:
        record = self.load(key).record
        return record if isinstance(record, kind) else None

    def save(self, key: str, record: object, over: int, due: int | None = None) -> None:
        seconds = lifetime(record)
        expires = None if seconds is None else int(self.clock.now()) + seconds
        self.store.put(Item(key, over + 1, encode(record), due, expires))

    def update(self, key: str, blank: T, change: Callable[[T], T]) -> T:
        """`change` must be safe to repeat, since a write can succeed and still report failure."""

        def attempt(number: int) -> T:
            stored, version, _due = self.load(key)
            before = stored if isinstance(stored, type(blank)) else blank
            after = change(before)
            if after != before:
                self.save(key, after, version)
            return after

        return self.until_stored(attempt)

    def overwrite(self, key: str, record: object) -> None:
        self.until_stored(lambda _: self.save(key, record, item.version if (item := self.store.get(key)) else 0))

    def until_stored(self, attempt: Callable[[int], T]) -> T:
        """Tries again after each `Conflict`."""
        for number in range(MOST_ATTEMPTS):
            self.pause_before(number)
            with suppress(Conflict):
                return attempt(number)
        raise StoreDown("too many writers at once")

    def pause_before(self, attempt: int) -> None:
        """A random one, so that those who lost a race don't meet again."""
        if attempt:
            self.clock.sleep(self._entropy.uniform(0, min(LONGEST_PAUSE, 0.005 * 2**attempt)))
