"""A group's results of the last few days, and the board that is drawn from them. Every write is safe to repeat."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from domain.dates import day_at
from handlers.core.request import Message
from handlers.messages import puzzle
from handlers.outbox.queue import post
from handlers.outbox.storage import commit, load_table
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from handlers.wording.formatter import shortened
from infra.records.address import Address
from infra.records.items import Person
from infra.records.keys import person_key, puzzle_results_key
from infra.records.repository import Repository
from infra.records.table import GROUP, Lease, TableRecord
from infra.records.today import PuzzleResult, PuzzleResults

DAYS_KEPT = 3  # as many dates as can be in use at once, around the world
BOARDS_TOLD = 10  # the last that a person has joined
LONGEST_NAME = 24
MOST_ROWS = 2500  # with names of that length, under 400 KB even if no name or id could be compressed

Rows = tuple[PuzzleResult, ...]
Flush = Callable[[str], None]  # sends what is waiting at the table with that id


def results_of(repository: Repository, table_id: str) -> Rows:
    return (repository.find(puzzle_results_key(table_id), PuzzleResults) or PuzzleResults()).rows


def add_result(repository: Repository, table_id: str, result: PuzzleResult) -> None:
    """A person's first of the day stands. A full list loses its oldest day's lowest scores first."""

    def with_result(rows: Rows) -> Iterable[PuzzleResult]:
        if not any((row.day, row.player) == (result.day, result.player) for row in rows):
            rows = (*(row for row in rows if row.day > result.day - DAYS_KEPT), result)
        rows = tuple(_renamed(rows, result.player, result.name))
        return sorted(rows, key=lambda row: (-row.day, -sum(row.marks)))[:MOST_ROWS] if len(rows) > MOST_ROWS else rows

    _change(repository, table_id, with_result)


def rename(repository: Repository, table_id: str, player: str, name: str) -> bool:
    """Whether any row changed."""
    return _change(repository, table_id, lambda rows: _renamed(rows, player, name))


def erase_results(repository: Repository, table_id: str, player: str) -> None:
    _change(repository, table_id, lambda rows: (row for row in rows if row.player != player))


def belongs(app: App, record: TableRecord, player: str, address: Address, surely: bool = False) -> bool:
    """Whether they may be on this group's board. One that hides its members can't say, and the link is then proof."""
    is_allowed = not app.config.is_restricted or app.config.allowed_chats & {record.chat, record.former_chat}
    if not record.chat or not is_allowed or record.table.has_kicked(player):
        return False
    standing = app.channels[address.channel].standing(record.chat, address)
    return standing in ("member", "admin") or (standing == "unknown" and not surely)


def publish(app: App, address: Address, person: Person, result: PuzzleResult, flush: Flush) -> None:
    """Puts a result on each of the person's boards."""
    repository = app.repository
    for table_id in person.today.boards[-BOARDS_TOLD:]:
        loaded = load_table(repository, table_id)
        if loaded.record and belongs(app, loaded.record, person.player, address):
            add_result(repository, loaded.id, result)
            if repository.find(person_key(address.person), Person) is None:  # forgotten meanwhile
                erase_results(repository, loaded.id, person.player)
            _queue_an_edit_at(repository, loaded.id, result.day)
            flush(loaded.id)


def queue_an_edit(record: TableRecord, now: float, day: int | None = None) -> None:
    """A group that has not asked for that day's board hears nothing."""
    is_up = record.puzzle_board.message and day in (None, record.puzzle_board.day)
    if is_up or any(entry.kind == "puzzle" for entry in record.outbox):
        post(record, now, GROUP, "puzzle")


def board_of(repository: Repository, context: RenderContext, day: int) -> Message:
    rows = [row for row in results_of(repository, context.table_id) if row.player not in context.view.kicked]
    return puzzle.board(context.fmt, context.table_id, day, rows, day < day_at(context.now, context.zone))


def _queue_an_edit_at(repository: Repository, table_id: str, day: int) -> None:
    def attempt(number: int) -> None:
        loaded = load_table(repository, table_id)
        if loaded.record:
            draft = replace(loaded.record)
            queue_an_edit(draft, repository.clock.now(), day)
            commit(repository, loaded, draft, Lease())

    repository.until_stored(attempt)


def _renamed(rows: Rows, player: str, name: str) -> Iterable[PuzzleResult]:
    return (replace(row, name=shortened(name if row.player == player else row.name, LONGEST_NAME)) for row in rows)


def _change(repository: Repository, table_id: str, change: Callable[[Rows], Iterable[PuzzleResult]]) -> bool:
    changed = False

    def applied(old: PuzzleResults) -> PuzzleResults:
        nonlocal changed
        new = PuzzleResults(tuple(change(old.rows)))
        changed |= new != old
        return new

    repository.update(puzzle_results_key(table_id), PuzzleResults(), applied)
    return changed
