"""Who is on which group's board. The board itself goes by the table's outbox, and so within the group's allowance."""

from dataclasses import replace

from domain.table.state import Seat
from handlers.core.own_day import board_day
from handlers.core.request import HOUSEKEEPING, Sender
from handlers.outbox import puzzle_results
from handlers.outbox.puzzle_results import BOARDS_TOLD, erase_results, queue_an_edit, results_of
from handlers.outbox.queue import post
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.people import REMEMBERED_TABLES, load_person, update_person, with_profile
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today.deals import deal_of
from handlers.today.runs import up_to_date
from infra.records.items import Person
from infra.records.keys import person_key
from infra.records.repository import Repository
from infra.records.table import GROUP, TableRecord
from infra.records.today import PuzzleResult


def show(request: TableRequest) -> None:
    """/today in a group puts its one board at the bottom of the chat, with the asker on it."""
    app, day = request.app, board_day(request.record, request.now)
    if not request.sender.masked and not request.table.has_kicked(request.player):
        person = _with_board(app.repository, request.sender, request.table_id, request.record)
        _add(app, request.table_id, with_profile(request.incoming, person).sender, person, day)
    post(request.record, request.now, GROUP, "puzzle", about=str(day))


def join(app: App, sender: Sender, table_id: str) -> int | None:
    """By the board's link, which anyone may have been passed. Returns the board's day, if they may be on it."""
    loaded, surely = load_table(app.repository, table_id), app.config.is_restricted
    if loaded.record is None or not puzzle_results.belongs(app, loaded.record, sender.player, sender.address, surely):
        return None
    day = board_day(loaded.record, app.clock.now())
    is_added = _add(app, loaded.id, sender, _with_board(app.repository, sender, loaded.id, loaded.record), day)

    def bring_up_to_date(request: TableRequest) -> None:
        if request.record.puzzle_board.day < day:
            post(request.record, request.now, GROUP, "puzzle", about=str(day))
        else:
            queue_an_edit(request.record, request.now, day)

    if is_added or loaded.record.puzzle_board.day < day:
        at_table(app, loaded, HOUSEKEEPING, bring_up_to_date, max_wait=0)
    return day


def rename(app: App, person: Person, name: str) -> None:
    for table_id in person.today.boards[-BOARDS_TOLD:]:
        if puzzle_results.rename(app.repository, table_id, person.player, name):
            _redraw(app, table_id)


def listed(request: TableRequest) -> list[Seat]:
    """Those who are on the board with no seat at the table, so that they can be kicked too."""
    names = {row.player: row.name for row in results_of(request.app.repository, request.table_id)}
    others = (Seat(player, name) for player, name in names.items() if player != request.player)
    return [seat for seat in others if not request.table.is_attending(seat.id)]


def take_off(request: TableRequest, player: str) -> None:
    erase_results(request.app.repository, request.table_id, player)
    queue_an_edit(request.record, request.now)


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


def _with_board(repository: Repository, sender: Sender, table_id: str, record: TableRecord) -> Person:
    """It is written before any result, so that /forget can find them all."""

    def joined(person: Person) -> Person:
        boards = (*(other for other in person.today.boards if other != table_id), table_id)[-REMEMBERED_TABLES:]
        groups = tuple(dict.fromkeys((*person.groups, record.group)))[-REMEMBERED_TABLES:]
        own = replace(person.today, boards=boards, zone=record.table.settings.zone)
        return replace(person, groups=groups, today=own)

    return update_person(repository, sender, joined)


def _add(app: App, table_id: str, sender: Sender, person: Person, day: int) -> bool:
    """Lists the results that they have already, of that day and of any that the board has yet to reach."""
    finished = [run for run in up_to_date(app.repository, person).today.every_run if run.over and run.day >= day]
    for run in finished:
        result = PuzzleResult(run.day, person.player, sender.name, run.marks(deal_of(app, run.day)[1]))
        puzzle_results.add_result(app.repository, table_id, result)
    if finished and app.repository.find(person_key(sender.person), Person) is None:  # forgotten meanwhile
        erase_results(app.repository, table_id, person.player)
    return bool(finished)


def _take_off(app: App, table_id: str, player: str) -> None:
    at_table(app, table_id, HOUSEKEEPING, lambda request: take_off(request, player), max_wait=0)


def _redraw(app: App, table_id: str) -> None:
    at_table(app, table_id, HOUSEKEEPING, lambda request: queue_an_edit(request.record, request.now), max_wait=0)
