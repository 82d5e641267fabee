"""The rows of a deck file, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from infra.decks.fields import clean
from infra.decks.limits import MAX_COLUMNS, MAX_ROWS, Note, refusal, too_many_cards
from infra.languages import translatable

# Stands before a quote that is part of a cell's text. It is invisible, and goes when the cell is cleaned.
TYPED_QUOTE = "\u2060"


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
    """The rows that hold something. Refuses a table that is too long or too wide."""
    kept = tuple(islice((row for row in rows if row.filled), MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise too_many_cards()
    if wide := next((row for row in kept if any(row.raw[MAX_COLUMNS:])), None):
        sentence = translatable("There are more than {most} columns. Put each card on its own row.")
        raise refusal(sentence, wide.number, most=MAX_COLUMNS)
    return kept
