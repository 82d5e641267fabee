"""A store that lasts as long as the process."""

import threading
from collections.abc import Iterator

from infra.stores.base import Conflict, Item


class MemoryStore:
    def __init__(self) -> None:
        self._items: dict[str, Item] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> Item | None:
        with self._lock:
            return self._items.get(key)

    def put(self, item: Item) -> None:
        with self._lock:
            stored = self._items.get(item.key)
            if (stored.version if stored else 0) != item.version - 1:
                raise Conflict
            self._items[item.key] = item

    def restore(self, item: Item) -> None:
        with self._lock:
            self._items[item.key] = item

    def delete(self, key: str) -> None:
        with self._lock:
            self._items.pop(key, None)

    def due(self, now: float, limit: int) -> list[str]:
        timers = sorted((item.due, item.key) for item in self.scan() if item.due is not None and item.due <= now)
        return [key for _, key in timers[:limit]]

    def scan(self) -> Iterator[Item]:
        with self._lock:
            return iter(list(self._items.values()))

    def purge(self, now: float) -> None:
        with self._lock:
            self._items = {key: item for key, item in self._items.items() if item.expires is None or item.expires > now}
