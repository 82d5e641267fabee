"""What a run of the puzzle leaves behind: its player's streak, the day's counts, and the message that ends it.

The counts are spread over several items, so that a busy day's writes don't queue on one.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

from domain.table.state import Table
from domain.today.game import PuzzleGame
from domain.today.puzzle import Puzzle
from domain.today.run import Run
from handlers.core.own_day import day_of, has_own_zone, zone_of
from handlers.core.request import Message
from handlers.messages import puzzle as words
from handlers.outbox.contexts import cards_of
from handlers.outbox.puzzle_results import Flush, publish
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter
from infra.records.items import Person
from infra.records.keys import person_key, puzzle_counts_key, reminder_key, short_id
from infra.records.repository import Repository
from infra.records.table import OutboxEntry, TableRecord
from infra.records.today import PuzzleCounts, PuzzleResult, Reminder

SHARDS = 16
TOKENS_KEPT = 500  # in each shard


def with_table(person: Person, table: Table) -> Person:
    """Brings their item up to date with the run on their table. Safe to repeat."""
    if not isinstance(game := table.game, PuzzleGame) or not table.knows(person.player):
        return person
    own = person.today.with_run(game.run)
    return replace(person, today=own.sparing(game.run.day) if game.held else own)


def record_run(app: App, record: TableRecord, entry: OutboxEntry, flush: Flush) -> None:
    """The job of a run that has ended. Safe to repeat."""
    table = entry.table
    assert table is not None
    if not isinstance(game := table.game, PuzzleGame) or (contact := record.contacts.get(table.seats[0].id)) is None:
        return

    def with_run(person: Person) -> Person:
        taught = tuple(dict.fromkeys(person.taught + contact.taught))
        return replace(with_table(person, table), taught=taught) if person.player else person  # or else forgotten

    key, run = contact.address.person, game.run
    marks = run.marks(game.puzzle(cards_of(app, record.group, table).main))
    if run.over:
        count_run(app.repository, run.day, key, marks)
    person = app.repository.update(person_key(key), Person(""), with_run)
    if run.over:
        publish(app, contact.address, person, PuzzleResult(run.day, person.player, table.seats[0].name, marks), flush)


def count_run(repository: Repository, day: int, person: str, marks: Sequence[bool]) -> None:
    """Safe to repeat."""
    token = _token(day, person)

    def with_run(shard: PuzzleCounts) -> PuzzleCounts:
        if token in shard.latest:
            return shard
        right = tuple(count + mark for count, mark in zip(shard.right, marks, strict=True))
        return PuzzleCounts(shard.runs + 1, right, (*shard.latest, token)[-TOKENS_KEPT:])

    repository.update(puzzle_counts_key(day, crc32(token.encode()) % SHARDS), PuzzleCounts(), with_run)


def others(app: App, day: int, key: str, own_marks: Sequence[bool], is_counted: bool) -> PuzzleCounts:
    """The day's counts without the asker's own run, which `is_counted` says is surely among them."""
    reads = [partial(app.repository.find, puzzle_counts_key(day, shard), PuzzleCounts) for shard in range(SHARDS)]
    shards = [shard for shard in app.run_all(reads, SHARDS) if shard]
    own = is_counted or any(_token(day, key) in shard.latest for shard in shards)
    runs = max(0, sum(shard.runs for shard in shards) - own)
    right = (sum(shard.right[card] for shard in shards) - (own and mark) for card, mark in enumerate(own_marks))
    # After /forget, the run that was counted may not be this one.
    return PuzzleCounts(runs, tuple(min(max(0, count), runs) for count in right))


def ending(app: App, fmt: Formatter, key: str, person: Person, puzzle: Puzzle, run: Run, is_counted: bool) -> Message:
    """The result of a finished run. `key` is the person's id."""
    now = app.clock.now()
    outlook = words.Outlook(
        person.today,
        day_of(person, now),
        zone_of(person),
        has_own_zone(person),
        reminded=app.repository.find(reminder_key(key), Reminder) is not None,
    )
    return words.ending(fmt, puzzle, run, others(app, run.day, key, run.marks(puzzle), is_counted), outlook)


def last_words(app: App, record: TableRecord, context: RenderContext) -> Message:
    """For a table whose run has just ended, and so has yet to be counted."""
    table, key = record.table, record.contacts[context.reader].address.person
    assert isinstance(table.game, PuzzleGame)
    if not table.game.over:
        return Message(context.fmt.say(words.PUT_ASIDE))
    person = with_table(app.repository.find(person_key(key), Person) or Person(context.reader), table)
    puzzle = table.game.puzzle(cards_of(app, record.group, table).main)
    return ending(app, context.fmt, key, person, puzzle, table.game.run, is_counted=False)


def _token(day: int, person: str) -> str:
    return short_id("today", day, person)[:8]
