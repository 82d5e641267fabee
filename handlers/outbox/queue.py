"""Adds letters to a table's outbox, and keeps it short and up to date."""

from collections.abc import Iterator
from typing import Any

from domain.table.settings import DAY, HOUR
from domain.table.state import Table
from handlers.channels.registry import channel_of, is_by_phone
from handlers.request import Message
from infra.records.table import GROUP, JOBS, EntryKind, OutboxEntry, TableRecord

LONGEST_MESSAGE = 3500  # Telegram's limit is 4096
MOST_REPLIES = 4
MOST_LAZY = 4
REMARK = "remark"
REPLY_KINDS = ("reply", "status", "scale", "edit")


def post(record: TableRecord, now: float, to: str, kind: EntryKind, **fields: Any) -> None:
    record.entries += 1
    entry = OutboxEntry(to, kind, id=record.entries, made=int(now), **fields)
    kept = tuple(other for other in record.outbox if not _supersedes(entry, other))
    record.outbox = _within_bounds((*kept, entry), to, channel_of(record, to).backlog)


def post_message(record: TableRecord, now: float, to: str, kind: EntryKind, words: Message, **fields: Any) -> None:
    """A long one is split between paragraphs, and its buttons go with the last part."""
    parts = list(split(words.text))
    rows = () if is_by_phone(record, to) else tuple(tuple(map(tuple, row)) for row in words.buttons)
    for number, part in enumerate(parts, 1):
        post(record, now, to, kind, text=part, buttons=rows if number == len(parts) else (), **fields)


def post_prompt(record: TableRecord, now: float, to: str, **fields: Any) -> None:
    post(record, now, to, "prompt", moment=(record.table.number, record.table.step), **fields)


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def split(text: str) -> Iterator[str]:
    part = ""
    for paragraph in text.split("\n\n"):
        if part and length(part) + length(paragraph) > LONGEST_MESSAGE:
            yield part
            part = ""
        part = f"{part}\n\n{paragraph}" if part else paragraph
    if part:
        yield part


def asked(table: Table) -> list[str]:
    """The awaited, and those who sat out a red-card step and can't return to it unless they are still offered it."""
    awaited = table.awaited()
    if table.step_traits.optional:
        awaited = table.movers()
    return [table.seats[index].id for index in awaited if table.seats[index].computer is None]


def is_current(record: TableRecord, entry: OutboxEntry, now: float) -> bool:
    if entry.to == GROUP and not record.chat:
        return False
    if entry.to not in (GROUP, JOBS):
        contact = record.contacts.get(entry.to)
        if contact is None or (contact.closed and is_by_phone(record, entry.to)):
            return False
    if entry.kind == "prompt":
        return _is_still_asked(record.table, entry)
    return entry.kind == "record" or now - entry.made < (6 * HOUR if entry.kind in REPLY_KINDS else 3 * DAY)


def _is_still_asked(table: Table, entry: OutboxEntry) -> bool:
    if entry.moment != (table.number, table.step):
        return False
    if entry.to == GROUP:
        return bool(table.awaited())
    index = table.index_of(entry.to)
    if index is None or table.game is None:
        return False
    return table.may_move(index) if entry.direct or table.step_traits.optional else index in table.awaited()


def _supersedes(new: OutboxEntry, old: OutboxEntry) -> bool:
    same = (new.to, new.kind, new.message, new.about) == (old.to, old.kind, old.message, old.about)
    return same and new.kind in ("prompt", "board", "status", "scale", "edit", "export")


def _within_bounds(outbox: tuple[OutboxEntry, ...], to: str, backlog: tuple[int, int]) -> tuple[OutboxEntry, ...]:
    """Past the backlog, table talk goes, and then the oldest news."""
    queue = [entry for entry in outbox if entry.to == to]
    dropped = [
        *[entry for entry in queue if entry.kind in REPLY_KINDS][:-MOST_REPLIES],
        *[entry for entry in queue if entry.lazy][:-MOST_LAZY],
        *[entry for entry in queue if entry.kind == "picture"][:-1],
    ]
    gone = {entry.id for entry in dropped}
    news = [entry for entry in queue if entry.kind == "news" and entry.id not in gone]
    news.sort(key=lambda entry: entry.about != REMARK)
    most_letters, most_characters = backlog
    while len(news) > 1 and (len(news) > most_letters or sum(len(one.text) for one in news) > most_characters):
        gone.add(news.pop(0).id)
    return tuple(entry for entry in outbox if entry.id not in gone) if gone else outbox
