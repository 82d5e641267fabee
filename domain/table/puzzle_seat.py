"""Sitting down to a day's puzzle."""

from domain.cards import Deck
from domain.game import Options
from domain.table import lobby
from domain.table.draft import TableDraft
from domain.table.state import Seat, StepClock
from domain.today.game import PuzzleGame
from domain.today.puzzle import Puzzle
from domain.today.run import Run

KIND = "today"


def begin(draft: TableDraft, seat: Seat, deck: Deck, puzzle: Puzzle, run: Run) -> None:
    """Puts `run` on the table, in place of any other. The game's number is its day, which is what its buttons name."""
    table = draft.table
    table.stage = "empty"
    lobby.open_lobby(draft, seat, KIND, Options())
    lobby.begin(draft, seat.id, str(run.day), (deck,))
    table.game = PuzzleGame(tuple(map(deck.cards.index, puzzle.start + puzzle.asked)), run)
    table.number, table.clock = run.day, StepClock(table.step, draft.now)
