"""Finds the header row and the columns that it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from infra.decks.fields import is_number
from infra.decks.table import Row

Field = Literal["text", "rating", "emoji"]

HEADER_SEARCH_ROWS = 30

_UNMISTAKABLE_TEXT_NAMES = ("text", "card text", "card", "cards")
_NAMES: dict[Field, tuple[str, ...]] = {
    "text": (
        *_UNMISTAKABLE_TEXT_NAMES,
        *("texts", "event", "events", "scenario", "scenarios", "situation", "disaster", "description", "prompt"),
        *("what happens", "what happened"),
        *("texte", "texto", "testo", "tekst", "karte", "carte", "carta"),
    ),
    "rating": (
        *("rating", "ratings", "card rating", "score", "scores", "points", "value", "severity", "pain"),
        *("misery", "misery index", "bewertung", "punkte", "puntuación", "punteggio"),
        *("how bad", "how bad is it", "badness"),
    ),
    "emoji": ("emoji", "emojis", "emoticon", "icon", "illustration", "symbol"),
}
_FIELD_BY_NAME = {name.replace(" ", ""): field for field, names in _NAMES.items() for name in names}
_ID_NAMES = ("", "id", "no", "nr", "number", "index")
_LONGEST_NAME = 60
_REMARK_OR_PUNCTUATION = re.compile(r"\(.*\)|\[.*\]|\d+ ?(?:-|–|to) ?\d+|[\s_.:?*#'\"-]")


@dataclass(frozen=True)
class Header:
    row: Row
    # More than one column for a field means that the header is ambiguous.
    columns: dict[Field, list[int]]

    def other_columns(self) -> list[int]:
        """Columns whose name is unknown, and so might be the text."""
        names = [_name(cell) for cell in self.row.cells]
        return [column for column, name in enumerate(names) if name not in _FIELD_BY_NAME and name not in _ID_NAMES]


def find_header(rows: Sequence[Row]) -> Header | None:
    candidates = [
        header
        for row in rows[:HEADER_SEARCH_ROWS]
        if (header := Header(row, _named_columns(row))).columns and _is_header(header, first=row is rows[0])
    ]
    # A title may be "Cards" too, so the row that names the most wins.
    return max(candidates, key=lambda header: (len(header.columns), len(header.row.filled) > 1), default=None)


def _is_header(header: Header, first: bool) -> bool:
    if len(header.columns) > 1:
        return True
    cells = header.row.filled
    if any(map(is_number, cells)):
        return False
    if "text" not in header.columns:
        return first and len(cells) > 1
    # Further down, a lone "Disaster" is more likely a card, and taking it would drop the cards above.
    return first or any(cell.casefold() in _UNMISTAKABLE_TEXT_NAMES for cell in cells)


def _named_columns(row: Row) -> dict[Field, list[int]]:
    names = [_name(cell) for cell in row.cells]
    columns: dict[Field, list[int]] = {}
    for column, name in enumerate(names):
        field = _FIELD_BY_NAME.get(name)
        # A column with the field's own name outranks its synonyms.
        if field and (name == field or field not in names):
            columns.setdefault(field, []).append(column)
    return columns


def _name(cell: str) -> str:
    return _REMARK_OR_PUNCTUATION.sub("", cell.casefold()) if 0 < len(cell) <= _LONGEST_NAME else cell
