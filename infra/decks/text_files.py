"""Reads a text file as a table: its characters, whether it is a deck at all, and what separates its cells."""

import csv
import json
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from textwrap import dedent

from infra.decks.emoji import is_emoji
from infra.decks.fields import is_date, is_number
from infra.decks.flashcards import as_shown, split_directives
from infra.decks.headers import HEADER_SEARCH_ROWS, find_header
from infra.decks.limits import MAX_FILE_BYTES, not_a_deck, refusal
from infra.decks.table import TYPED_QUOTE, Row, Table, filled_rows
from infra.languages import translatable

# The comma is last, so that it loses a tie: in `Stub a toe;4,5` it is a decimal comma.
_SEPARATORS = ("\t", ";", "|", ",")
_PUNCTUATION = (";", ",")
_SAMPLE_ROWS = 500
_SAMPLE_CHARACTERS = 200_000
_LINE_ENDING = re.compile(r"\r{1,2}\n|[\r\x85\u2028\u2029]")
_NO_SEPARATOR = "\u2028"  # a line ending, so none is left in the text
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[ \t;,]*\n', re.IGNORECASE)
_MARKDOWN_FENCE_OR_RULE = re.compile(r"^(?:```\w* *|\|[ :]*--[-:| ]*)$", re.MULTILINE)
_LIST_MARKER = re.compile(r"^ *+(?:[-*•–]|\d{1,4}[.)]) +", re.MULTILINE)
_QUOTED = r'"(?>(?:[^"]++|"")*)"'

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\u0a00]")  # U+0A00 is a line break with its bytes swapped
_OTHER_OPENING = re.compile(
    r"""%PDF- | %YAML | \{\\rtf | BEGIN:V | (?:INSERT\ INTO|CREATE\ TABLE)\ \S+\ ?(?:\(|VALUES)
    | (?i: <[?!][a-z-] | <(?:html|table)\b )
    | (?i: <(?!(?:[abipu]|br|div|em|font|img|span|strong|su[bp])\b)[a-z][^<>]*+>(?:\s*<|[^<]*+</) )  # not formatting
    | \[\s*\{ | \[[\[\s]*+(?:"[^"]*"|'[^']*')\s*[],] | \{\s*+(?:["']|\w+:\ ) | (?:[\w ]+=\ *)?[\[{]\ *\n  # JSON
    | \[\[?[a-z_.]+]]?\ *\n  # INI and TOML
    | ---\ *\n\s*+(?:-\ |[\w-]+:) | -\ [a-z_]+:\ .*\Z  # YAML""",
    re.VERBOSE,
)
_NESTED_DATA = re.compile(r"^[a-z_]+: *\n(?: +\S|- )|^ *- +[\w-]+:.*\n +[\w-]+:\s|^\w+ ?= ?\[", re.MULTILINE)
# "Monday: rain" is a card, and "card: Rain", "Rain: 4" and "Card=Rain" are not.
_KEY_AND_VALUE = re.compile(r"""(?:- +)?\{?(?:[a-z_][\w.-]*:(?: |$)|[\w.-]+ ?=|.+(?:: |= ?)["']?\d+(?:\.\d+)?["']?$)""")

csv.field_size_limit(MAX_FILE_BYTES)


def read_text_table(content: bytes, file_name: str) -> Table:
    # Text copied from a chat often keeps its Markdown. The lines stay, so that row numbers hold.
    directives, text = split_directives(_MARKDOWN_FENCE_OR_RULE.sub("", _decoded(content)))
    sample = dedent(text.rstrip("\x00")[:_SAMPLE_CHARACTERS]).lstrip()
    if separator := directives.separator:
        if separator not in text:
            # A spreadsheet that saves the export again keeps the directive, but uses its own separator.
            separator = _evident_separator(sample, named_as_table=False) or separator
        return as_shown(_table(text, separator), directives)
    table = _guess_table(text, sample, file_name)
    if _is_other_kind(sample, table):
        raise not_a_deck()
    return as_shown(table, directives)


def without_list_markers(text: str) -> str:
    """Drops bullets or numbering, if most lines have them: a lone dash or number belongs to its card."""
    bare, marked = _LIST_MARKER.subn("", text)
    return bare if marked > 1 and 2 * marked > sum(1 for line in text.split("\n") if line.strip()) else text


def _decoded(content: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32. An old code page is refused, as its letters could only be guessed."""
    try:
        return _LINE_ENDING.sub("\n", content.decode(json.detect_encoding(content)).lstrip("\ufeff"))
    except UnicodeDecodeError as error:
        if b"\x00" in content:
            raise not_a_deck() from error
        raise refusal(
            translatable(
                "The file is in an old encoding whose letters cannot be told for certain. Save the cards as "
                ".xlsx or as CSV UTF-8, and send that."
            ),
            len(error.object[: error.end].splitlines()),
        ) from error


def _is_other_kind(sample: str, table: Table) -> bool:
    """Whether this is binary data, a document or structured text, any of which would make junk cards."""
    if 10 * len(_NOT_TEXT.findall(sample)) > len(sample) + 5:  # more than a stray one
        return True
    header = find_header(table.rows)
    lines = [line for line in sample.split("\n") if line.strip() and not line.startswith(("#", "//", "; "))]
    body = "\n".join(lines[:_SAMPLE_ROWS])
    if _OTHER_OPENING.match(body):
        return True
    if header and not header.row.filled[-1].endswith(":"):  # `cards:` is a key
        return False
    pairs = sum(1 for line in lines if _KEY_AND_VALUE.match(line.strip()))
    return bool(_NESTED_DATA.search(body)) or (pairs > 1 and 2 * pairs >= len(lines))


def _guess_table(text: str, sample: str, file_name: str) -> Table:
    if declared := _SEPARATOR_LINE.match(text):
        return _table(text[declared.end() - 1 :], declared[1])
    named_as_table = file_name.lower().endswith((".csv", ".tsv", ".tab"))
    separator = _evident_separator(sample, named_as_table)
    if separator or named_as_table or _quoted_by_spreadsheet(sample):
        return _table(text, separator)
    lines = enumerate(without_list_markers(text).split("\n"), 1)
    return Table(filled_rows(Row(number, (line,)) for number, line in lines if line.strip()))


def _table(text: str, separator: str) -> Table:
    return Table(filled_rows(_rows(text, separator)), separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Splits text with the csv module, once hand-typed cells are safe from it.

    It would drop the quotes of `"Surprise" party`, and let an unclosed quote swallow the rows below. So a cell counts
    as quoted only when its closing quote ends it.
    """
    separator = separator or _NO_SEPARATOR
    ends = re.escape(f"\n{separator}")
    opening_quote = rf'(?<![^{ends}])[^\S{ends}]*+(?:({_QUOTED})[^\S{ends}]*+(?![^{ends}])|(?="))'
    text = re.sub(opening_quote, lambda cell: cell[1] or cell[0] + TYPED_QUOTE, text)
    rows = enumerate(csv.reader(StringIO(text), delimiter=separator), 1)
    return (Row(number, tuple(cells)) for number, cells in rows if "".join(cells).strip())


def _evident_separator(sample: str, named_as_table: bool) -> str:
    """The separator that shows a header, or else ratings, or else is on most lines. Empty for a plain list."""
    readings = {mark: [row for row in islice(_rows(sample, mark), _SAMPLE_ROWS) if row.filled] for mark in _SEPARATORS}
    return (
        _separator_of_header(readings, named_as_table)
        or _separator_of_ratings(readings, named_as_table)
        or _separator_of_most_lines(sample, named_as_table)
    )


def _separator_of_header(readings: dict[str, list[Row]], named_as_table: bool) -> str:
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


def _separator_of_ratings(readings: dict[str, list[Row]], named_as_table: bool) -> str:
    counts = {separator: sum(map(_has_rating_or_emoji, rows)) for separator, rows in readings.items()}
    separator = max(counts, key=lambda name: counts[name])
    # A plain list may well hold a line such as "Lose $1,000".
    could_be_prose = separator in _PUNCTUATION and not named_as_table
    needed = max(1, len(readings[separator]) // 2) if could_be_prose else 0
    return separator if counts[separator] > needed else ""


def _has_rating_or_emoji(row: Row) -> bool:
    return len(row.filled) > 1 and any(is_number(cell) or is_date(cell) or is_emoji(cell) for cell in row.filled)


def _separator_of_most_lines(sample: str, named_as_table: bool) -> str:
    lines = [line for line in re.sub(r'"[^"]*"', "_", sample).split("\n") if line.strip()]
    for separator in ("\t", *_PUNCTUATION) if named_as_table else ("\t",):
        # Punctuation has a space after it, and a separator rarely does.
        between_cells = re.compile(rf"{separator}(?! |\d{{3}}\b)")
        if 2 * sum(1 for line in lines if between_cells.search(line)) > len(lines):
            return separator
    return ""


def _quoted_by_spreadsheet(sample: str) -> bool:
    """A column saved as .txt has quotes around exactly the cells with a comma or a quote in them."""
    lines = [line.strip() for line in sample.split("\n") if '"' in line or "," in line]
    return bool(lines) and all(re.fullmatch(_QUOTED, line) and ("," in line or '""' in line) for line in lines)
