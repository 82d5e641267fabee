"""What every store promises."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

PROBE = "probe"
PROBE_BYTES = 32 * 1024  # as much as a large table


class Item(NamedTuple):
    key: str
    version: int  # 1 when new
    body: bytes
    due: int | None = None  # when the clock should next look at it
    expires: int | None = None  # an expired item can stay readable for days


class Conflict(Exception):
    """The stored version was not the one before. After a lost reply, it may be this very write."""


class StoreDown(Exception):
    """A passing fault. A write that raised it may still have been made."""


class Store(Protocol):
    def get(self, key: str) -> Item | None:
        """Strongly consistent."""

    def put(self, item: Item) -> None:
        """Writes only over version `item.version - 1`, where 0 is no item, or raises `Conflict`."""

    def restore(self, item: Item) -> None:
        """Writes whatever is there. For imports, and for items that have one writer."""

    def delete(self, key: str) -> None: ...

    def due(self, now: float, limit: int) -> list[str]:
        """Keys whose timer has run out, oldest first. May lag, so check each against the live item."""

    def scan(self) -> Iterator[Item]:
        """For exports only."""

    def purge(self, now: float) -> None:
        """Deletes expired items, where the store doesn't do that by itself."""


def check_writable(store: Store) -> None:
    """Raises `StoreDown` with the cause. A store that is read-only or full still answers reads."""
    store.restore(Item(PROBE, 1, bytes(PROBE_BYTES)))
    store.delete(PROBE)
