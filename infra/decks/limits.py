"""How much a deck file may hold, and the error that says why one was refused."""

from dataclasses import dataclass

MEGABYTE = 1024 * 1024

MAX_CARDS = 3000
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_TEXT = 100
MAX_UNPACKED_BYTES = 10 * MEGABYTE
MAX_SHEETS = 20
# Rows that hold something. Titles, notes and repeats are not cards, so there is room to spare.
MAX_ROWS = 3 * MAX_CARDS
MAX_COLUMNS = 200
MAX_PROBLEMS = 20

_LONGEST_QUOTE = 30


@dataclass(frozen=True)
class Problem:
    """The message starts in lower case, so that it reads on after a row number."""

    row: int | None
    message: str

    def __str__(self) -> str:
        if self.row is None:
            return self.message[:1].upper() + self.message[1:]
        return f"Row {self.row}: {self.message}"


class DeckError(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems: tuple[Problem, ...] = problems

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems)


def refusal(message: str, row: int | None = None) -> DeckError:
    return DeckError(Problem(row, message))


def too_large() -> DeckError:
    return refusal(f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Send just the cards, or fewer.")


def too_many_cards() -> DeckError:
    return refusal(f"a deck holds at most {MAX_CARDS:,} cards, and this file has more. Split it into smaller decks.")


def quoted(cell: str) -> str:
    """Enough of a cell to find it by, and safe to print."""
    shown = "".join(filter(str.isprintable, " ".join(cell.split())[: _LONGEST_QUOTE + 1]))
    return f'"{shown[:_LONGEST_QUOTE]}…"' if len(shown) > _LONGEST_QUOTE else f'"{shown}"'
