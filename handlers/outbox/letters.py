"""Adds letters to a table's outbox, and keeps it short and up to date."""

from collections.abc import Iterator
from typing import Any

from domain.table.settings import DAY, HOUR
from domain.table.state import Table
from handlers.outbox.scenes import is_texting
from handlers.request import Message
from infra.records.room import GROUP, JOBS, Letter, LetterKind, Room

LONGEST_MESSAGE = 3500  # Telegram's limit is 4096
MOST_REPLIES = 4
MOST_LAZY = 4
# Letters and characters that may wait for one recipient. Past them, table talk goes, and then the oldest news.
BACKLOG = (60, 16_000)
SMS_BACKLOG = (12, 1_500)
REMARK = "remark"
REPLY_KINDS = ("reply", "status", "scale", "edit")


def post(room: Room, now: float, to: str, kind: LetterKind, **fields: Any) -> None:
    room.letters += 1
    letter = Letter(to, kind, id=room.letters, made=int(now), **fields)
    kept = tuple(other for other in room.outbox if not _supersedes(letter, other))
    room.outbox = _within_bounds((*kept, letter), to, SMS_BACKLOG if is_texting(room, to) else BACKLOG)


def post_message(room: Room, now: float, to: str, kind: LetterKind, words: Message, **fields: Any) -> None:
    """A long one is split between paragraphs, and its buttons go with the last part."""
    parts = list(split(words.text))
    rows = () if is_texting(room, to) else tuple(tuple(map(tuple, row)) for row in words.buttons)
    for number, part in enumerate(parts, 1):
        post(room, now, to, kind, text=part, buttons=rows if number == len(parts) else (), **fields)


def post_prompt(room: Room, now: float, to: str, **fields: Any) -> None:
    post(room, now, to, "prompt", moment=(room.table.number, room.table.step), **fields)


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
    if table.game and table.game.phase == "worse":
        awaited = table.movers()
    return [table.seats[index].id for index in awaited if table.seats[index].computer is None]


def is_current(room: Room, letter: Letter, now: float) -> bool:
    if letter.to == GROUP and not room.chat:
        return False
    if letter.to not in (GROUP, JOBS):
        contact = room.contacts.get(letter.to)
        if contact is None or (contact.number and contact.closed):
            return False
    if letter.kind == "prompt":
        return _is_still_asked(room.table, letter)
    return letter.kind == "record" or now - letter.made < (6 * HOUR if letter.kind in REPLY_KINDS else 3 * DAY)


def _is_still_asked(table: Table, letter: Letter) -> bool:
    if letter.moment != (table.number, table.step):
        return False
    if letter.to == GROUP:
        return bool(table.awaited())
    index = table.index_of(letter.to)
    if index is None or table.game is None:
        return False
    return table.may_move(index) if letter.direct or table.game.phase == "worse" else index in table.awaited()


def _supersedes(new: Letter, old: Letter) -> bool:
    same = (new.to, new.kind, new.message, new.about) == (old.to, old.kind, old.message, old.about)
    return same and new.kind in ("prompt", "board", "status", "scale", "edit", "export")


def _within_bounds(outbox: tuple[Letter, ...], to: str, backlog: tuple[int, int]) -> tuple[Letter, ...]:
    lane = [letter for letter in outbox if letter.to == to]
    dropped = [
        *[letter for letter in lane if letter.kind in REPLY_KINDS][:-MOST_REPLIES],
        *[letter for letter in lane if letter.lazy][:-MOST_LAZY],
        *[letter for letter in lane if letter.kind == "picture"][:-1],
    ]
    gone = {letter.id for letter in dropped}
    news = [letter for letter in lane if letter.kind == "news" and letter.id not in gone]
    news.sort(key=lambda letter: letter.about != REMARK)
    most_letters, most_characters = backlog
    while len(news) > 1 and (len(news) > most_letters or sum(len(one.text) for one in news) > most_characters):
        gone.add(news.pop(0).id)
    return tuple(letter for letter in outbox if letter.id not in gone) if gone else outbox
