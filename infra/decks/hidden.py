"""Finds what a workbook hides, which openpyxl does not tell when it streams the cells."""

from contextlib import closing
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.xml.functions import fromstring

from infra.decks.limits import MAX_COLUMNS


@dataclass(frozen=True)
class Hidden:
    sheets: list[str] = field(default_factory=list)
    rows: set[tuple[str, int]] = field(default_factory=set)  # by sheet, from 1
    columns: set[tuple[str, int]] = field(default_factory=set)  # by sheet, from 0


def find_hidden(archive: bytes) -> Hidden:
    hidden = Hidden()
    with closing(load_workbook(BytesIO(archive), read_only=True, keep_links=False)) as workbook:
        sheets: list[Any] = list(workbook.worksheets)
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                with sheet._get_source() as source:
                    _scan(fromstring(source.read()), sheet.title, hidden)
            else:
                hidden.sheets.append(sheet.title)
    return hidden


def _scan(sheet: Any, title: str, hidden: Hidden) -> None:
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
