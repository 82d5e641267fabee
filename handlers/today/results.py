"""A group's results of the last few days, and the board that is drawn from them."""

from dataclasses import replace

from domain.today.puzzle import day_at
from handlers.messages.context import RenderContext
from handlers.request import Message
from handlers.runtime import App
from handlers.today import wording
from infra.records.keys import puzzle_results_key
from infra.records.today import PuzzleResult, PuzzleResults

DAYS_KEPT = 3  # as many dates as can be in use at once, around the world
MOST_ROWS = 6000  # well within an item


def add_result(app: App, table_id: str, result: PuzzleResult) -> None:
    """A person's first of the day stands."""

    def with_result(results: PuzzleResults) -> PuzzleResults:
        if any((row.day, row.player) == (result.day, result.player) for row in results.rows):
            return results
        rows = (row for row in results.rows if row.day > result.day - DAYS_KEPT)
        return PuzzleResults((*rows, result)[-MOST_ROWS:])

    app.repository.update(puzzle_results_key(table_id), PuzzleResults(), with_result)


def erase_results(app: App, table_id: str, player: str) -> None:
    app.repository.update(
        puzzle_results_key(table_id),
        PuzzleResults(),
        lambda results: replace(results, rows=tuple(row for row in results.rows if row.player != player)),
    )


def board_of(app: App, context: RenderContext, day: int) -> Message:
    results = app.repository.find(puzzle_results_key(context.table_id), PuzzleResults) or PuzzleResults()
    return wording.board(context.fmt, context.table_id, day, results.rows, day < day_at(context.now, context.zone))
