"""Keeps each update in the store, from before it is confirmed to Telegram until it has been handled."""

import json
import logging
import math
import threading
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from domain.table.settings import DAY
from handlers.ports.app import App
from infra.clock import is_within
from infra.logs import log
from infra.records.codec import Unreadable, decode, encode
from infra.records.inbox import INBOX, InboxIndex, StoredUpdate, update_key
from infra.stores.base import Item

Update = dict[str, Any]

MOST_WAITING = 20_000  # Telegram keeps the rest meanwhile
MOST_IN_ONE_CHAT = 1_000  # so that no flood can fill the inbox
KEPT_SECONDS = 30 * DAY  # if `serve` never runs again
_CROWDS_TAPS = ("crowd|", "laugh|")


@dataclass(eq=False)
class Entry:
    """All that memory holds of an update."""

    number: int
    chat: int
    sent_after: float
    failures: int = 0
    handled: bool = False  # and only waiting to be deleted
    rest: tuple[float, float] = (0, 0)  # how long, and from when


class Inbox:
    """One thread adds. Any may take, and a chat's next update is not given out until the last is finished."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._chats: dict[int, deque[Entry]] = {}
        self._free: deque[int] = deque()  # chats with an update waiting and none in hand, in turn
        self._index = app.repository.find(INBOX, InboxIndex) or InboxIndex()
        self._enqueue(list(self._left_over()))

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._chats.values()))

    def add(self, updates: Sequence[Update], sent_after: float) -> None:
        """Once it returns, the batch may be confirmed. If it raises, it is safe to repeat."""
        entries: list[Entry] = []
        now = self._app.clock.now()
        for update in updates:
            if update["update_id"] in self._index.unconfirmed:
                continue
            entry = Entry(self._index.end + len(entries), chat_of(update), sent_after)
            if len(self._chats.get(entry.chat, ())) >= MOST_IN_ONE_CHAT:
                log("update_dropped", logging.WARNING, update=update["update_id"], why="its chat is flooding")
                continue
            self._write(update_key(entry.number), StoredUpdate(json.dumps(update)), int(now) + KEPT_SECONDS)
            entries.append(entry)
        with self._lock:
            first = min((waiting[0].number for waiting in self._chats.values()), default=self._index.end)
        index = InboxIndex(first, self._index.end + len(entries), tuple(update["update_id"] for update in updates))
        if index != self._index:
            self._write(INBOX, index)
        self._index = index
        self._enqueue(entries)

    def take(self) -> Entry | None:
        now = self._app.clock.now()
        with self._lock:
            for chat in self._free:
                if not is_within(*self._chats[chat][0].rest, now):
                    self._free.remove(chat)
                    return self._chats[chat][0]
        return None

    def read(self, number: int) -> Update | None:
        item = self._app.store.get(update_key(number))
        try:
            stored = decode(item.body) if item else None
        except Unreadable:
            log("update_dropped", logging.ERROR, why="it is damaged")
            return {}
        return json.loads(stored.text) if isinstance(stored, StoredUpdate) else None

    def put_back(self, entry: Entry, seconds: float) -> None:
        entry.rest = seconds, self._app.clock.now()
        with self._lock:
            self._free.append(entry.chat)

    def finish(self, entry: Entry) -> None:
        self._app.store.delete(update_key(entry.number))
        with self._lock:
            self._chats[entry.chat].popleft()
            if self._chats[entry.chat]:
                self._free.append(entry.chat)
            else:
                del self._chats[entry.chat]

    def may_hold(self, chats: Collection[int], sent_by: float) -> bool:
        """Whether one of these chats has an update waiting that could have been sent by then."""
        with self._lock:
            return any(self._chats[chat][0].sent_after <= sent_by for chat in chats if chat in self._chats)

    def _left_over(self) -> Iterator[Entry]:
        for number in range(self._index.first, self._index.end):
            if (update := self.read(number)) is not None:
                yield Entry(number, chat_of(update), -math.inf)
        # A batch that was cut off before its index was written was never confirmed, and comes again.
        end = self._index.end
        while self._app.store.get(update_key(end)):
            end += 1
        for number in reversed(range(self._index.end, end)):
            self._app.store.delete(update_key(number))

    def _enqueue(self, entries: Sequence[Entry]) -> None:
        with self._lock:
            for entry in entries:
                if entry.chat not in self._chats:
                    self._chats[entry.chat] = deque()
                    self._free.append(entry.chat)
                self._chats[entry.chat].append(entry)

    def _write(self, key: str, record: object, expires: int | None = None) -> None:
        self._app.store.restore(Item(key, 1, encode(record), expires=expires))


def chat_of(update: Update) -> int:
    match update:
        # A crowd's taps would queue in front of the group's players, and need only each person's own order.
        case {"callback_query": {"data": str(data), "from": {"id": int(chat)}}} if data.startswith(_CROWDS_TAPS):
            return chat
        case (
            {"message": {"chat": {"id": int(chat)}}}
            | {"edited_message": {"chat": {"id": int(chat)}}}
            | {"my_chat_member": {"chat": {"id": int(chat)}}}
            | {"callback_query": {"message": {"chat": {"id": int(chat)}}}}
        ):
            return chat
    return 0
