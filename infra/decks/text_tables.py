"""Decides whether text is a table or a plain list, and what separates its cells."""

import re
from itertools import islice

from infra.decks.emoji import is_emoji
from infra.decks.fields import is_date, is_number
from infra.decks.flashcards import as_shown, split_directives
from infra.decks.headers import HEADER_SEARCH_ROWS, find_header
from infra.decks.limits import DeckError
from infra.decks.splitting import split_lines, split_rows
from infra.decks.table import Row, Table, filled_rows

# The comma is last, so that it loses a tie: in `Stub a toe;4,5` it is a decimal comma.
SEPARATORS = ("\t", ";", "|", ",")

_PUNCTUATION = (";", ",")
_SAMPLE_ROWS = 500
_SAMPLE_CHARACTERS = 200_000
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[ \t;,]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_LIST_MARKER = re.compile(r"^ *+(?:[-*•–]|\d{1,4}[.)]) +", re.MULTILINE)
_QUOTED_SPAN = re.compile(r'"[^"]*"')
_QUOTED_LINE = re.compile(r'"(?>(?:[^"]++|"")*)"')


def read_text_table(text: str, file_name: str) -> Table:
    # Text copied from a chat often keeps its fences. Their lines stay, so that row numbers hold.
    directives, text = split_directives(_CODE_FENCE.sub("", text))
    if separator := directives.separator:
        if separator not in text:
            # A spreadsheet that saves the export again keeps the directive, but uses its own separator.
            separator = _evident_separator(_sample_of(text), named_as_table=False) or separator
        return as_shown(Table(filled_rows(split_rows(text, separator)), separator), directives)
    return as_shown(_guess_table(text, file_name), directives)


def _guess_table(text: str, file_name: str) -> Table:
    if declared := _SEPARATOR_LINE.match(text):
        return Table(filled_rows(split_rows(text[declared.end() :], declared[1], first_number=2)), declared[1])
    named_as_table = file_name.lower().endswith((".csv", ".tsv", ".tab"))
    sample = _sample_of(text)
    separator = _evident_separator(sample, named_as_table)
    if separator or named_as_table or _quoted_by_spreadsheet(sample):
        return Table(filled_rows(split_rows(text, separator)), separator)
    return Table(filled_rows(split_lines(without_list_markers(text))))


def without_list_markers(text: str) -> str:
    """Only when most lines have one: a lone dash or number belongs to its card."""
    bare, marked = _LIST_MARKER.subn("", text)
    return bare if marked > 1 and 2 * marked > sum(1 for line in text.split("\n") if line.strip()) else text


def _sample_of(text: str) -> str:
    return text.lstrip()[:_SAMPLE_CHARACTERS]


def _evident_separator(sample: str, named_as_table: bool) -> str:
    readings = {separator: _sample_rows(sample, separator) for separator in SEPARATORS}
    return (
        _separator_of_header(readings, named_as_table)
        or _separator_of_ratings(readings, named_as_table)
        or _separator_of_most_lines(sample, named_as_table)
    )


def _sample_rows(sample: str, separator: str) -> tuple[Row, ...]:
    try:
        return filled_rows(islice(split_rows(sample, separator), _SAMPLE_ROWS))
    except DeckError:
        return ()


def _separator_of_header(readings: dict[str, tuple[Row, ...]], named_as_table: bool) -> str:
    candidates = []
    for separator, rows in readings.items():
        header = find_header(rows)
        if header is None or len(header.row.cells) == 1:
            continue
        # In a plain list, "Text, then regret it" is a card.
        same_width = all(len(row.cells) == len(header.row.cells) for row in rows[:HEADER_SEARCH_ROWS])
        if len(header.columns) > 1 or named_as_table or separator not in _PUNCTUATION or same_width:
            candidates.append((-len(header.columns), header.row.number, separator))
    return min(candidates)[2] if candidates else ""


def _separator_of_ratings(readings: dict[str, tuple[Row, ...]], named_as_table: bool) -> str:
    counts = {separator: sum(map(_has_rating_or_emoji, rows)) for separator, rows in readings.items()}
    separator = max(counts, key=lambda name: counts[name])
    # A plain list may well hold a line such as "Lose $1,000".
    could_be_prose = separator in _PUNCTUATION and not named_as_table
    needed = max(1, len(readings[separator]) // 2) if could_be_prose else 0
    return separator if counts[separator] > needed else ""


def _has_rating_or_emoji(row: Row) -> bool:
    return len(row.filled) > 1 and any(is_number(cell) or is_date(cell) or is_emoji(cell) for cell in row.filled)


def _separator_of_most_lines(sample: str, named_as_table: bool) -> str:
    lines = [line for line in _QUOTED_SPAN.sub("_", sample).split("\n") if line.strip()]
    for separator in ("\t", *_PUNCTUATION) if named_as_table else ("\t",):
        # Punctuation has a space after it, and a separator rarely does.
        between_cells = re.compile(rf"{separator}(?! |\d{{3}}\b)")
        if 2 * sum(1 for line in lines if between_cells.search(line)) > len(lines):
            return separator
    return ""


def _quoted_by_spreadsheet(sample: str) -> bool:
    """A column saved as .txt has quotes around exactly the cells with a comma or a quote in them."""
    lines = [line.strip() for line in sample.split("\n") if '"' in line or "," in line]
    return bool(lines) and all(_QUOTED_LINE.fullmatch(line) and ("," in line or '""' in line) for line in lines)
