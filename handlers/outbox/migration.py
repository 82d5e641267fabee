"""A group that becomes a supergroup gets a new id. Its item keeps its key, and the new id points to it."""

from handlers.outbox import keyboards
from handlers.outbox.queue import post, post_prompt
from handlers.outbox.schedule import board_moment
from infra.records.keys import chat_table_id, table_key
from infra.records.repository import Repository
from infra.records.table import GROUP, Alias, Board, TableRecord
from infra.records.today import PuzzleBoard


def point_to(repository: Repository, table_id: str, old_chat: int, new_chat: int) -> None:
    """Safe to repeat. A greeting may have made an empty table under the new id already, and that gives way."""
    key = table_key(chat_table_id(new_chat))
    if key == table_key(table_id):
        return

    def point(attempt: int) -> None:
        record, version, _due = repository.load(key)
        if not (isinstance(record, Alias) or (isinstance(record, TableRecord) and record.table.stage == "playing")):
            repository.save(key, Alias(table_id, old_chat), version)

    repository.until_stored(point)


def move_table(record: TableRecord, new_chat: int, now: float) -> None:
    """Safe to repeat. Message ids don't survive the move."""
    if record.chat == new_chat:
        return
    record.former_chat, record.chat, record.chat_closed = record.chat, new_chat, False
    record.outbox = tuple(entry for entry in record.outbox if entry.to != GROUP or not entry.message)
    keyboards.forget(record, GROUP)
    record.board, record.puzzle_board, record.last_message = Board(), PuzzleBoard(), 0
    repost(record, now)


def repost(record: TableRecord, now: float) -> None:
    """Puts the board, or the current turn, at the bottom of the group again."""
    if board_moment(record.table):
        record.board = Board(record.board.message, closing=record.board.closing, disposable=True)
        post(record, now, GROUP, "board")
    elif record.table.awaited() and not any((one.to, one.kind) == (GROUP, "prompt") for one in record.outbox):
        post_prompt(record, now, GROUP, direct=True)
