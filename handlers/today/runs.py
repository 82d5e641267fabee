"""Brings a day's run to its player's own table. From there on it is routed, played and delivered as any game is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.table import puzzle_seat
from domain.table.settings import HOUR
from domain.table.state import Seat
from handlers.core.own_day import day_of
from handlers.core.request import Answer, IncomingMessage
from handlers.games.today.presenter import HELD
from handlers.messages import moves
from handlers.outbox import puzzle_runs
from handlers.outbox.contexts import formatter_for
from handlers.outbox.queue import post, post_prompt
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.people import update_person
from handlers.tables.request import TableCommand, TableRequest
from handlers.tables.transaction import at_table
from handlers.today.deals import deal_of
from infra.records.items import Person
from infra.records.keys import own_table_id, puzzle_key
from infra.records.repository import Repository
from infra.records.table import Keyboard, TableRecord
from infra.records.today import PuzzleDay, Puzzler

UNDER_WAY = HOUR  # since its last card: such a run is picked up though its day has turned


def table_id_of(player: str) -> str:
    return own_table_id(player, puzzle_seat.KIND)


def up_to_date(repository: Repository, person: Person) -> Person:
    """With the run that is on their table, which their own item hears of only when it ends."""
    record = load_table(repository, table_id_of(person.player)).record if person.today.has_played else None
    return puzzle_runs.with_table(person, record.table) if record else person


def open_run(app: App, incoming: IncomingMessage, person: Person, board_day: int | None = None) -> Answer:
    """Begins a run, picks it up, or shows its result: that of a group's board, or else of their own day."""
    person, now = carry_over(app, incoming, person), app.clock.now()
    record, today = load_table(app.repository, table_id_of(person.player)).record, day_of(person, now)
    table = (record or TableRecord()).table
    day = max(today if board_day is None else board_day, person.today.run.day)
    if table.is_open and now - table.touched < UNDER_WAY and (board_day is None or table.number < min(day, today)):
        day = table.number
    current = puzzle_runs.with_table(person, table)
    if not (run := current.today.run_on(day)).over:
        return _at_their_table(app, incoming, partial(_sit_down, day, today))
    is_counted, fmt = person.today.run_on(day).over, formatter_for(app, incoming)
    result = puzzle_runs.ending(app, fmt, incoming.sender.person, current, deal_of(app, day)[1], run, is_counted)
    return Answer(messages=[result])


def carry_over(app: App, incoming: IncomingMessage, person: Person) -> Person:
    """Moves a run that is stored in the person's own item to their table, if it is still to be played or counted."""
    old = person.today
    if not old.since:
        return person
    pin = app.repository.find(puzzle_key(old.run.day), PuzzleDay)
    if pin and old.run.day != old.published:
        _at_their_table(app, incoming._replace(id="", place="nowhere", tapped=None), partial(_take_up, old))
    return update_person(app.repository, incoming.sender, lambda one: replace(one, today=one.today.carried_over()))


def _at_their_table(app: App, incoming: IncomingMessage, work: TableCommand) -> Answer:
    return at_table(app, table_id_of(incoming.sender.player), incoming, work, TableRecord)


def _sit_down(day: int, today: int, request: TableRequest) -> None:
    # Noted before the table's run is replaced, so that no card of it can be tried again.
    run = _note(request, lambda own: own).run_on(day)
    if run.over:  # its last guess overtook this message, and is being answered
        return
    seat, (deck, puzzle) = _seat(request), deal_of(request.app, day)
    is_on_the_table, withheld = request.table.is_open and request.table.number == day, request.cards.withheld
    # Even with its text masked, a card that is new to them would be known for the one at their other table.
    unseen = puzzle.asked[len(run.tries) :] + (() if is_on_the_table or run.tries else puzzle.start)
    if any(card.text in withheld for card in unseen):
        _note(request, lambda own: own.sparing(day, today))
        request.reply(request.fmt.say(HELD))
        return
    if is_on_the_table:
        request.act(lambda draft: None)  # masks what has come up at another table meanwhile
    else:
        # A board's puzzle stands in for their own day's.
        between = set(range(min(day, today), max(day, today) + 1)) - {day}
        _note(request, lambda own: own.with_run(run).sparing(*between))
        request.act(lambda draft: puzzle_seat.begin(draft, seat, deck, puzzle, run))
    request.announce()
    if run.tries:
        post(request.record, request.now, request.player, "status", about=request.player, direct=True)
    post_prompt(request.record, request.now, request.player, direct=True)


def _note(request: TableRequest, change: Callable[[Puzzler], Puzzler]) -> Puzzler:
    def noted(person: Person) -> Person:
        return replace(person, today=change(puzzle_runs.with_table(person, request.table).today))

    return update_person(request.app.repository, request.sender, noted).today


def _seat(request: TableRequest) -> Seat:
    """A phone reads its table's language, so this table takes the person's."""
    settings = replace(request.table.settings, language=formatter_for(request.app, request.incoming).language.code)
    request.record.table = replace(request.table, private=True, kind=puzzle_seat.KIND, settings=settings)
    return request.prepare_seat()


def _take_up(old: Puzzler, request: TableRequest) -> None:
    """Sends only what its player has yet to see."""
    record, player = request.record, request.player
    if request.table.game:
        return
    seat, (deck, puzzle) = _seat(request), deal_of(request.app, old.run.day)
    request.act(lambda draft: puzzle_seat.begin(draft, seat, deck, puzzle, old.run))
    request.change_contact(closed=False)
    record.table = replace(record.table, touched=old.since, clock=replace(record.table.clock, began=old.since))
    record.seen = {player: " ".join(old.guesses)}
    request.announce()
    if old.prompted == old.run:
        record.outbox = tuple(entry for entry in record.outbox if entry.to != player)
    if old.prompt:
        closing = moves.closing(request.context()) or request.context().game_name
        record.keyboards = {player: Keyboard(old.prompt, (old.prompted.day, len(old.prompted.tries)), closing)}
