"""A group that becomes a supergroup gets a new id. Its item keeps its key, and the new id points to it."""

from handlers.outbox.letters import post, post_prompt
from handlers.outbox.schedule import board_moment
from handlers.runtime import App
from infra.records.keys import chat_table_id, table_key
from infra.records.room import GROUP, Alias, Board, Room
from infra.stores.base import Conflict


def point_to(app: App, table_id: str, old_chat: int, new_chat: int) -> None:
    """Safe to repeat. A greeting may have made an empty table under the new id already, and that gives way."""
    key = table_key(chat_table_id(new_chat))
    if key == table_key(table_id):
        return
    for _ in app.archive.attempts():
        record, version, _due = app.archive.load(key)
        if isinstance(record, Alias) or (isinstance(record, Room) and record.table.stage == "playing"):
            return
        try:
            app.archive.save(key, Alias(table_id, old_chat), version)
        except Conflict:
            continue
        return


def move_room(room: Room, new_chat: int, now: float) -> None:
    """Safe to repeat. Message ids don't survive the move."""
    if room.chat == new_chat:
        return
    room.former_chat, room.chat, room.chat_closed = room.chat, new_chat, False
    room.outbox = tuple(letter for letter in room.outbox if (letter.to, letter.kind) != (GROUP, "edit"))
    room.board, room.last_message = Board(), 0
    repost(room, now)


def repost(room: Room, now: float) -> None:
    """Puts the board, or the current turn, at the bottom of the group again."""
    if board_moment(room.table):
        room.board = Board(room.board.message, closing=room.board.closing)
        post(room, now, GROUP, "board")
    elif room.table.awaited():
        post_prompt(room, now, GROUP)
