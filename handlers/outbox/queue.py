"""Adds entries to a table's outbox, and keeps it short and up to date."""

from typing import Any

from domain.table.settings import DAY, HOUR
from domain.table.state import Table
from handlers.core.abilities import abilities_of, is_by_phone
from handlers.core.request import Message
from infra.records.table import GROUP, JOBS, EntryKind, OutboxEntry, TableRecord

MOST_REPLIES = 4
MOST_LAZY = 4
MOST_SHRINKS = 20
REMARK = "remark"
DISPOSABLE = "disposable"  # a board that the next one repeats, so it can go altogether
RESULT = "result"  # repeats what an old prompt has shrunk to, so it need not outlast the next one
REVEAL = "reveal"  # waits for a phone's next text, however long that takes and whatever else waits
REPLY_KINDS = ("reply", "status", "scale", "edit")


def post(record: TableRecord, now: float, to: str, kind: EntryKind, rings: bool = False, **fields: Any) -> None:
    """Only a reveal, an ending and a person's own turn ring."""
    record.entries += 1
    entry = OutboxEntry(to, kind, id=record.entries, made=int(now), silent=not rings, **fields)
    kept = tuple(other for other in record.outbox if not _supersedes(entry, other))
    record.outbox = _within_bounds((*kept, entry), to, abilities_of(record, to).backlog)


def post_message(record: TableRecord, now: float, to: str, kind: EntryKind, words: Message, **fields: Any) -> None:
    if words.text:
        rows = () if is_by_phone(record, to) else tuple(tuple(map(tuple, row)) for row in words.buttons)
        post(record, now, to, kind, text=words.text, buttons=rows, **fields)


def post_prompt(record: TableRecord, now: float, to: str, **fields: Any) -> None:
    post(record, now, to, "prompt", moment=record.table.moment_for(to), **fields)


def asked(table: Table) -> list[str]:
    """The awaited, and those who sat out a red-card step and can't return to it unless they are still offered it."""
    awaited = table.awaited()
    if table.step_traits.optional:
        awaited = table.movers()
    return [table.seats[index].id for index in awaited if table.seats[index].computer is None]


def can_answer(table: Table, reader: str) -> bool:
    if reader == GROUP:
        return bool(table.awaited())
    index = table.index_of(reader)
    if index is not None and table.by_day and table.is_moving:  # even a day that is done has its last screen
        return table.seats[index].status == "active"
    return index is not None and (table.stage == "lobby" or table.may_move(index))


def is_current(record: TableRecord, entry: OutboxEntry, now: float) -> bool:
    if entry.to == GROUP and not record.chat:
        return False
    if entry.to not in (GROUP, JOBS):
        contact = record.contacts.get(entry.to)
        if contact is None or (contact.closed and is_by_phone(record, entry.to)):
            return False
    if entry.kind == "prompt":
        return _is_still_asked(record.table, entry)
    if entry.lazy and entry.about == REVEAL:
        return True
    return entry.kind == "record" or now - entry.made < (6 * HOUR if entry.kind in REPLY_KINDS else 3 * DAY)


def _is_still_asked(table: Table, entry: OutboxEntry) -> bool:
    if entry.moment != table.moment_for(entry.to):
        return False
    may_be_unasked = (
        entry.direct or table.by_day or table.step_traits.optional or table.stage == "lobby" or entry.to == GROUP
    )
    return can_answer(table, entry.to) and (may_be_unasked or table.index_of(entry.to) in table.awaited())


def _supersedes(new: OutboxEntry, old: OutboxEntry) -> bool:
    same = (new.to, new.kind, new.message, new.about) == (old.to, old.kind, old.message, old.about)
    is_stale_result = old.lazy and old.about == RESULT
    return same and (
        is_stale_result or new.kind in ("prompt", "board", "puzzle", "status", "scale", "edit", "shrink", "export")
    )


def _within_bounds(outbox: tuple[OutboxEntry, ...], to: str, backlog: tuple[int, int]) -> tuple[OutboxEntry, ...]:
    """Past the backlog, table talk goes, and then the oldest news."""
    queue = [entry for entry in outbox if entry.to == to]
    lazy = [entry for entry in queue if entry.lazy and entry.kind != "prompt" and entry.about != REVEAL]
    dropped = [
        *[entry for entry in queue if entry.kind in REPLY_KINDS][:-MOST_REPLIES],
        *[entry for entry in lazy if entry.about != REMARK][:-MOST_LAZY],
        *[entry for entry in lazy if entry.about == REMARK][:-MOST_LAZY],  # apart, so that talk displaces no result
        *[entry for entry in queue if entry.table and entry.kind == "picture"][:-1],
        *[entry for entry in queue if entry.kind == "shrink"][:-MOST_SHRINKS],
    ]
    gone = {entry.id for entry in dropped}
    news = [entry for entry in queue if entry.kind in ("news", "picture") and entry.id not in gone]
    news.sort(key=lambda entry: entry.about != REMARK)
    most_entries, most_characters = backlog
    while len(news) > 1 and (len(news) > most_entries or sum(len(one.text) for one in news) > most_characters):
        gone.add(news.pop(0).id)
    return tuple(entry for entry in outbox if entry.id not in gone) if gone else outbox
