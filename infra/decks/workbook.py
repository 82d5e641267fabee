"""Reads the sheet of cards from an xlsx workbook. Importing this loads openpyxl."""

import datetime
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.xml.functions import fromstring

from infra.decks.layout import is_card_table
from infra.decks.limits import MAX_COLUMNS, MAX_ROWS, DeckError, Note, not_a_deck, note, quoted, refusal, too_many_cards
from infra.decks.table import DateCell, Row, Table, filled_rows
from infra.decks.workbook_archive import too_large, unpack
from infra.languages import translatable

# Gaps are filled in with empty rows and cells. This leaves room for a stray cell in a sheet's very last row.
_MAX_CELLS_VISITED = 2_500_000
_MAX_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class _Place:
    sheet: str
    row: int
    column: int


@dataclass(frozen=True)
class _Hidden:
    sheets: list[str] = field(default_factory=list)
    rows: set[tuple[str, int]] = field(default_factory=set)  # by sheet, from 1
    columns: set[tuple[str, int]] = field(default_factory=set)  # by sheet, from 0


def read_workbook_table(content: bytes) -> Table:
    try:
        with warnings.catch_warnings():
            # openpyxl warns about features that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            archive = unpack(content)
            texts, hidden = _read_texts(archive), _find_hidden(archive)
    except DeckError:
        raise
    except Exception as error:
        # Damage surfaces from zipfile, zlib, the XML parser and openpyxl as almost any exception.
        raise not_a_deck() from error
    sheets = _rows_by_sheet({place: text for place, text in texts.items() if _is_shown(place, hidden)})
    if not sheets and (hidden.sheets or hidden.rows or hidden.columns):
        raise refusal(
            translatable("No cards are showing, and hidden rows, columns and sheets are left out. Unhide the cards.")
        )
    names = [name for name, rows in sheets.items() if is_card_table(rows)] or list(sheets)
    if len(names) > 1:
        raise refusal(
            translatable("Several sheets have cards ({sheets}). Keep one, and delete or hide the others."),
            sheets=tuple(map(quoted, names)),
        )
    if not names:
        return Table(())
    filled = [place for place, text in texts.items() if place.sheet == names[0] and text.strip()]
    others = [name for name in sheets if name != names[0]]
    return Table(sheets[names[0]], notes=tuple(_left_out(filled, hidden, others)))


def _is_shown(place: _Place, hidden: _Hidden) -> bool:
    return (place.sheet, place.row) not in hidden.rows and (place.sheet, place.column) not in hidden.columns


def _left_out(filled: list[_Place], hidden: _Hidden, other_sheets: list[str]) -> Iterator[Note]:
    if rows := sorted({place.row for place in filled if (place.sheet, place.row) in hidden.rows}):
        yield note(
            translatable("Hidden rows left out: {rows} ({count} in all)."), rows=tuple(map(str, rows)), count=len(rows)
        )
    if columns := sorted({place.column for place in filled if (place.sheet, place.column) in hidden.columns}):
        letters = tuple(get_column_letter(column + 1) for column in columns)
        yield note(translatable("Hidden columns left out: {columns}."), columns=letters)
    if hidden.sheets:
        yield note(translatable("Hidden sheets left out: {sheets}."), sheets=tuple(map(quoted, hidden.sheets)))
    if other_sheets:
        yield note(
            translatable("Sheets left out, having no header or ratings: {sheets}."),
            sheets=tuple(map(quoted, other_sheets)),
        )


def _read_texts(archive: bytes) -> dict[_Place, str]:
    texts: dict[_Place, str] = {}
    formulas: set[_Place] = set()
    characters = 0
    for place, cell in _cells(archive, results=False):
        if cell.value is not None:
            texts[place] = _cell_text(cell)
            # Many cells can share one long string, so the unpacked size does not bound this.
            characters += len(texts[place])
            if characters > _MAX_CHARACTERS:
                raise too_large()
        if cell.data_type == "f":
            formulas.add(place)
    if formulas:
        for place, cell in _cells(archive, results=True):
            # A formula with an error or no result stays as typed: it is usually a card that starts with "=".
            has_result = cell.data_type != "e" and (cell.value is not None or cell.data_type == "str")
            if place in formulas and has_result:
                texts[place] = _cell_text(cell)
    return texts


def _cells(archive: bytes, results: bool) -> Iterator[tuple[_Place, Any]]:
    visited = 0
    with closing(load_workbook(BytesIO(archive), read_only=True, data_only=results, keep_links=False)) as workbook:
        sheets: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            # The size that a sheet claims is often wrong, in either direction.
            sheet.reset_dimensions()
            filled = 0
            for number, cells in enumerate(sheet.iter_rows(), 1):
                visited += 1 + len(cells)
                if visited > _MAX_CELLS_VISITED:
                    raise too_large()
                if not cells:
                    continue
                found = [cell for cell in cells if cell.value is not None or cell.data_type == "str"]
                filled += bool(found)
                if filled > MAX_ROWS:
                    raise too_many_cards()
                for cell in found:
                    yield _Place(sheet.title, number, cell.column - 1), cell


def _find_hidden(archive: bytes) -> _Hidden:
    """Reads each sheet's XML, as openpyxl does not tell what is hidden when it streams the cells."""
    hidden = _Hidden()
    with closing(load_workbook(BytesIO(archive), read_only=True, keep_links=False)) as workbook:
        sheets: list[Any] = list(workbook.worksheets)
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                with sheet._get_source() as source:
                    _scan(fromstring(source.read()), sheet.title, hidden)
            else:
                hidden.sheets.append(sheet.title)
    return hidden


def _scan(sheet: Any, title: str, hidden: _Hidden) -> None:
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(float(row.get("r", number + 1)))
        if _is_hidden(row, size="ht"):
            hidden.rows.add((title, number))
    for span in sheet.findall("{*}cols/{*}col")[:MAX_COLUMNS]:
        if _is_hidden(span, size="width"):
            first, last = max(int(span.get("min", 1)), 1), min(int(span.get("max", 0)), MAX_COLUMNS)
            hidden.columns.update((title, column) for column in range(first - 1, last))


def _is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size) or 1) == 0


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateCell(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        is_percentage = "%" in cell.number_format.replace('"%"', "").replace("\\%", "")
        return f"{value * 100:.15g}%" if is_percentage else f"{value:.15g}"
    # An array formula is an object that holds its text.
    text = unescape(value if isinstance(value, str) else getattr(value, "text", None) or "=")
    # Some programs escape an emoji as its two UTF-16 halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _rows_by_sheet(texts: dict[_Place, str]) -> dict[str, tuple[Row, ...]]:
    sheets: dict[str, dict[int, list[str]]] = {}
    for place, text in texts.items():
        cells = sheets.setdefault(place.sheet, {}).setdefault(place.row, [])
        cells.extend([*[""] * (place.column - len(cells)), text])
    return {
        name: rows
        for name, sheet in sheets.items()
        if (rows := filled_rows(Row(number, tuple(cells)) for number, cells in sheet.items()))
    }
