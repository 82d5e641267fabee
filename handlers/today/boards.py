"""Who is on which group's board. The board itself goes by the table's outbox, and so within the group's allowance."""

from dataclasses import replace

from domain.table.state import Seat
from domain.today.puzzle import day_at
from handlers.core.request import HOUSEKEEPING, Sender
from handlers.outbox.puzzle_results import add_result, erase_results, results_of
from handlers.outbox.queue import post
from handlers.outbox.storage import LoadedTable, load_table
from handlers.ports.app import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.people import REMEMBERED_TABLES, load_person, update_person, with_profile
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today.days import puzzle_of
from infra.records.items import Person
from infra.records.keys import person_key
from infra.records.repository import Repository
from infra.records.table import GROUP
from infra.records.today import PuzzleResult

BOARDS_TOLD = 10  # the last that a person has joined


def show(request: TableRequest) -> None:
    """/today in a group puts its one board at the bottom of the chat, with the asker on it."""
    app, day = request.app, day_at(request.now, request.table.settings.zone)
    if not request.sender.masked:
        person = _with_board(app.repository, request.sender, request.table_id, request.record.group)
        _add(app, request.table_id, with_profile(request.incoming, person).sender, person)
    post(request.record, request.now, GROUP, "puzzle", about=str(day))


def join(app: App, sender: Sender, table_id: str) -> bool:
    """By the board's link, which anyone may have been passed."""
    loaded = load_table(app.repository, table_id)
    if loaded.record is None or not _belongs(app, sender, loaded, surely=app.config.is_restricted):
        return False
    _tell(app, loaded, sender, _with_board(app.repository, sender, loaded.id, loaded.record.group))
    return True


def publish(app: App, sender: Sender, person: Person) -> None:
    """Safe to repeat."""
    for table_id in person.today.boards[-BOARDS_TOLD:]:
        loaded = load_table(app.repository, table_id)
        if _belongs(app, sender, loaded):
            _tell(app, loaded, sender, person)


def listed(request: TableRequest) -> list[Seat]:
    """Those who are on the board with no seat at the table, so that they can be kicked too."""
    names = {row.player: row.name for row in results_of(request.app.repository, request.table_id)}
    others = (Seat(player, name) for player, name in names.items() if player != request.player)
    return [seat for seat in others if not request.table.is_attending(seat.id)]


def take_off(request: TableRequest, player: str) -> None:
    erase_results(request.app.repository, request.table_id, player)
    if request.record.puzzle_board.message:
        post(request.record, request.now, GROUP, "puzzle")


def member_left(app: App, table_id: str, leaver: Sender) -> None:
    """Their later results stay off it too, even where the group hides its members."""

    def without_it(person: Person) -> Person:
        boards = tuple(other for other in person.today.boards if other != table_id)
        return replace(person, today=replace(person.today, boards=boards))

    if table_id in load_person(app.repository, leaver).today.boards:
        _take_off(app, table_id, leaver.player)
        update_person(app.repository, leaver, without_it)


def erase(app: App, person: Person) -> None:
    for table_id in person.today.boards:
        _take_off(app, table_id, person.player)


def _belongs(app: App, sender: Sender, loaded: LoadedTable, surely: bool = False) -> bool:
    """A group that hides its members can't say, and then the link is taken as proof."""
    record = loaded.record
    if record is None or not record.chat or record.table.has_kicked(sender.player) or not allows_chat(app, record.chat):
        return False
    standing = app.channels[sender.address.channel].standing(record.chat, sender.address)
    return standing in ("member", "admin") or (standing == "unknown" and not surely)


def _with_board(repository: Repository, sender: Sender, table_id: str, group: str) -> Person:
    """It is written before any result, so that /forget can find them all."""

    def joined(person: Person) -> Person:
        boards = (*(other for other in person.today.boards if other != table_id), table_id)[-REMEMBERED_TABLES:]
        groups = tuple(dict.fromkeys((*person.groups, group)))[-REMEMBERED_TABLES:]
        return replace(person, groups=groups, today=replace(person.today, boards=boards))

    return update_person(repository, sender, joined)


def _add(app: App, table_id: str, sender: Sender, person: Person) -> bool:
    run = person.today.run
    if not run.over or run.day < day_at(app.clock.now()) - 1:
        return False
    add_result(
        app.repository, table_id, PuzzleResult(run.day, person.player, sender.name, run.marks(puzzle_of(app, run.day)))
    )
    return True


def _tell(app: App, loaded: LoadedTable, sender: Sender, person: Person) -> None:
    if not _add(app, loaded.id, sender, person):
        return
    if app.repository.find(person_key(sender.person), Person):
        _redraw(app, loaded.id, person.today.run.day)
    else:  # forgotten meanwhile
        _take_off(app, loaded.id, person.player)


def _take_off(app: App, table_id: str, player: str) -> None:
    erase_results(app.repository, table_id, player)
    _redraw(app, table_id)


def _redraw(app: App, table_id: str, day: int | None = None) -> None:
    """A group that has not asked for that day's board hears nothing."""

    def queue_an_edit(request: TableRequest) -> None:
        record = request.record
        is_up = record.puzzle_board.message and day in (None, record.puzzle_board.day)
        if is_up or any(entry.kind == "puzzle" for entry in record.outbox):
            post(record, request.now, GROUP, "puzzle")

    at_table(app, table_id, HOUSEKEEPING, queue_an_edit, max_wait=0)
