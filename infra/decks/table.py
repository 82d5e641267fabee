"""The rows of a deck file, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from infra.decks.fields import clean
from infra.decks.limits import MAX_ROWS, Note, too_many_cards


class DateCell(str):
    """A workbook cell that holds a date or time. What was typed into it is lost."""


@dataclass(frozen=True)
class Row:
    number: int
    raw: tuple[str, ...]

    @cached_property
    def cells(self) -> tuple[str, ...]:
        return tuple(cell and clean(cell) for cell in self.raw)

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    # Empty where a cell cannot spill into the next: in a workbook or a plain list.
    separator: str = ""
    notes: tuple[Note, ...] = ()
    flashcards: bool = False  # so the first column of text is the front


def filled_rows(rows: Iterable[Row]) -> tuple[Row, ...]:
    kept = tuple(islice((row for row in rows if row.filled), MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise too_many_cards()
    return kept
