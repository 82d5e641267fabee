"""Reads the sheet of cards from an xlsx workbook. Importing this loads openpyxl."""

import datetime
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from infra.decks.file_kinds import SAVE_AS
from infra.decks.layout import is_card_table
from infra.decks.limits import MAX_COLUMNS, MAX_ROWS, DeckError, quoted, refusal, too_many_cards
from infra.decks.table import DateCell, Row, Table, filled_rows
from infra.decks.workbook_archive import too_large, unpack

# Gaps are filled in with empty rows and cells. This leaves room for a stray cell in a sheet's very last row.
_MAX_CELLS_VISITED = 2_500_000
_MAX_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class _Place:
    sheet: str
    row: int
    column: int


def read_workbook_table(content: bytes) -> Table:
    try:
        with warnings.catch_warnings():
            # openpyxl warns about features that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            sheets = _read_sheets(unpack(content))
    except DeckError:
        raise
    except Exception as error:
        # Damage surfaces from zipfile, zlib, the XML parser and openpyxl as almost any exception.
        raise refusal(f"the workbook is damaged and cannot be opened. {SAVE_AS}") from error
    names = [name for name, rows in sheets.items() if is_card_table(rows)] or list(sheets)
    if len(names) > 1:
        listed = ", ".join(quoted(name) for name in names[:3])
        raise refusal(f"several sheets have cards ({listed}). Keep one, and delete or hide the others.")
    return Table(sheets[names[0]] if names else ())


def _read_sheets(archive: bytes) -> dict[str, tuple[Row, ...]]:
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
    return _rows_by_sheet(texts)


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
                    if cell.column > MAX_COLUMNS:
                        raise refusal(f"there are more than {MAX_COLUMNS} columns. Delete those beyond.", number)
                    yield _Place(sheet.title, number, cell.column - 1), cell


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
