"""Which day it is for a person, and that day's cards."""

from dataclasses import replace

from domain.table.hours import Hours
from domain.table.settings import DAY
from domain.today.puzzle import Puzzle, day_at, puzzle_for
from domain.today.run import Run, Streak
from handlers.ports.app import App
from infra.records.items import Person
from infra.records.keys import puzzle_key
from infra.records.repository import Repository
from infra.records.today import PuzzleDay, Puzzler

DECK = "everyday"


def hours_of(person: Person) -> Hours:
    return person.hours or Hours()


def todays_run(repository: Repository, person: Person) -> Run:
    return person.today.run.on(day_at(repository.clock.now(), hours_of(person).zone))


def streak_before(own: Puzzler, day: int) -> Streak:
    """A day on which the puzzle was held up neither adds to it nor breaks it."""
    is_bridged = own.streak.last_day + 1 == own.excused < day
    return replace(own.streak, last_day=own.excused) if is_bridged else own.streak


def puzzle_of(app: App, day: int) -> Puzzle:
    """The day's first player pins the deck, so that a release with other cards changes nothing until tomorrow."""

    def pinned(old: PuzzleDay) -> PuzzleDay:
        return old if old.digest else PuzzleDay(app.decks.builtin_for_play(DECK).digest)

    digest = app.repository.update(puzzle_key(day), PuzzleDay(), pinned).digest
    return puzzle_for(day, app.decks.deck("", DECK, digest).cards)


def is_asking(repository: Repository, person: Person) -> bool:
    """It outlasts midnight, so that a guess at yesterday's card is not played at a table."""
    return not person.today.run.over and repository.clock.now() - person.today.asked < DAY
