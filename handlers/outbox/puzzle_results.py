"""A group's results of the last few days, and the board that is drawn from them."""

from dataclasses import replace

from domain.today.puzzle import day_at
from handlers.core.request import Message
from handlers.messages import puzzle
from handlers.wording.context import RenderContext
from infra.records.keys import puzzle_results_key
from infra.records.repository import Repository
from infra.records.today import PuzzleResult, PuzzleResults

DAYS_KEPT = 3  # as many dates as can be in use at once, around the world
MOST_ROWS = 6000  # well within an item


def results_of(repository: Repository, table_id: str) -> tuple[PuzzleResult, ...]:
    return (repository.find(puzzle_results_key(table_id), PuzzleResults) or PuzzleResults()).rows


def add_result(repository: Repository, table_id: str, result: PuzzleResult) -> None:
    """A person's first of the day stands."""

    def with_result(results: PuzzleResults) -> PuzzleResults:
        if any((row.day, row.player) == (result.day, result.player) for row in results.rows):
            return results
        rows = (row for row in results.rows if row.day > result.day - DAYS_KEPT)
        return PuzzleResults((*rows, result)[-MOST_ROWS:])

    repository.update(puzzle_results_key(table_id), PuzzleResults(), with_result)


def erase_results(repository: Repository, table_id: str, player: str) -> None:
    repository.update(
        puzzle_results_key(table_id),
        PuzzleResults(),
        lambda results: replace(results, rows=tuple(row for row in results.rows if row.player != player)),
    )


def board_of(repository: Repository, context: RenderContext, day: int) -> Message:
    results = repository.find(puzzle_results_key(context.table_id), PuzzleResults) or PuzzleResults()
    return puzzle.board(context.fmt, context.table_id, day, results.rows, day < day_at(context.now, context.zone))
