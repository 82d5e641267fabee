"""Each chat has one message with live buttons for a table. One that is out of date shrinks to its outcome."""

from dataclasses import replace

from handlers.outbox.queue import DISPOSABLE, can_answer, post, post_prompt
from handlers.outbox.schedule import board_moment, has_a_board_to_show
from infra.records.table import GROUP, Board, Keyboard, TableRecord


def make_live(record: TableRecord, now: float, to: str, keyboard: Keyboard) -> None:
    old = record.keyboards.get(to)
    if old and old.message != keyboard.message:
        if old.moment == record.table.moment_for(to) != keyboard.moment:  # a tap overtook it as it was being sent
            _post_shrink(record, now, to, keyboard)
            return
        _shrink(record, now, to)
    record.keyboards = record.keyboards | {to: keyboard}


def close_with(record: TableRecord, to: str, closing: str) -> None:
    record.keyboards = record.keyboards | {to: replace(record.keyboards[to], closing=closing)}


def forget(record: TableRecord, to: str) -> None:
    record.keyboards = {other: keyboard for other, keyboard in record.keyboards.items() if other != to}


def is_stale(record: TableRecord, to: str) -> bool:
    keyboard = record.keyboards.get(to)
    return keyboard is not None and (keyboard.moment != record.table.moment_for(to) or not can_answer(record.table, to))


def resend_a_lost_prompt(record: TableRecord, now: float, to: str) -> None:
    """For a closed chat that has turned out to be open, by whatever sign."""
    has_one = to in record.keyboards and not is_stale(record, to)
    is_coming = any(entry.to == to and entry.kind == "prompt" for entry in record.outbox)
    if record.table.index_of(to) in record.table.awaited() and not has_one and not is_coming:
        post_prompt(record, now, to, direct=True)


def doubt_the_prompt(record: TableRecord, now: float, to: str) -> None:
    """Over days, for a phone that has not got its cards. They go with its next text, and a move first needs an OK."""
    index, is_coming = record.table.index_of(to), any((one.to, one.kind) == (to, "prompt") for one in record.outbox)
    if record.table.by_day and index is not None and record.table.may_move(index) and not is_coming:
        post_prompt(record, now, to, lazy=True)


def shrink_the_stale(record: TableRecord, now: float) -> None:
    table, board = record.table, record.board
    for to in record.keyboards:
        if is_stale(record, to):
            _shrink(record, now, to)
    if board.message and board.moment != board_moment(table):
        record.board = Board()
        if has_a_board_to_show(record) and not any(entry.kind == "board" for entry in record.outbox):
            post(record, now, GROUP, "board")
        if board.closing:
            post(
                record,
                now,
                GROUP,
                "shrink",
                message=board.message,
                text=board.closing,
                about=DISPOSABLE if board.disposable else "",
            )


def _shrink(record: TableRecord, now: float, to: str) -> None:
    keyboard = record.keyboards[to]
    forget(record, to)
    _post_shrink(record, now, to, keyboard)


def _post_shrink(record: TableRecord, now: float, to: str, keyboard: Keyboard) -> None:
    post(
        record,
        now,
        to,
        "shrink",
        message=keyboard.message,
        text="\n\n".join(filter(None, (keyboard.lead, keyboard.closing))),
    )
