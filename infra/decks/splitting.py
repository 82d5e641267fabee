"""Splits text into rows and cells.

The csv module drops the quotes of a hand-typed `"Surprise" party`, and lets one unclosed quote swallow the rows
below. Here a cell counts as quoted only when its closing quote ends it.
"""

import re
from collections.abc import Iterator

from infra.decks.limits import MAX_COLUMNS, refusal
from infra.decks.table import Row
from infra.languages import translatable


class UnclosedQuote(str):
    """A cell that opens a quote and never closes it."""


def split_rows(text: str, separator: str, first_number: int = 1) -> Iterator[Row]:
    """With no separator, each row is one cell. A quoted line break stays in its row, as in a spreadsheet."""
    mark = re.escape(separator)
    padding = rf"[^\S\n{mark}]*+"
    blank_lines = re.compile(rf"[\s{mark}]*\n")
    cell_pattern = re.compile(rf'(?:{padding}"((?>(?:[^"]++|"")*))"{padding}|([^\n{mark}]*+))([\n{mark}])')
    text += "\n"
    position, number = 0, first_number
    while position < len(text):
        if blank := blank_lines.match(text, position):
            position, number = blank.end(), number + blank[0].count("\n")
            continue
        cells: list[str] = []
        for found in cell_pattern.finditer(text, position):
            cells.append(_bare_cell(found[2]) if found[1] is None else found[1].replace('""', '"'))
            if found[3] == "\n":
                position = found.end()
                break
            if len(cells) >= MAX_COLUMNS:
                raise refusal(
                    translatable("There are more than {most} columns. Put each card on its own row."),
                    number,
                    most=MAX_COLUMNS,
                )
        yield Row(number, tuple(cells))
        number += 1


def _bare_cell(cell: str) -> str:
    return UnclosedQuote(cell) if cell.lstrip().startswith('"') and cell.count('"') == 1 else cell


def split_lines(text: str) -> Iterator[Row]:
    """One cell a line, quotes and all."""
    return (Row(number, (line,)) for number, line in enumerate(text.split("\n"), 1) if line.strip())
