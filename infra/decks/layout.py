"""Works out which rows of a table are cards and which column holds what."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from domain.cards import SCALE_TOP
from infra.decks.emoji import is_emoji, is_lost_emoji
from infra.decks.fields import is_date, is_number, means_nothing
from infra.decks.headers import Field, Header, find_header
from infra.decks.limits import quoted, refusal
from infra.decks.table import Row

_ADD_HEADER = 'Put a row above the cards that names the columns "text", "rating" and "emoji".'


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: Sequence[Row]
    text: int
    rating: int | None
    emoji: int | None


def find_layout(rows: Sequence[Row]) -> Layout:
    header = find_header(rows)
    return _layout_from_header(rows, header) if header else _layout_from_content(rows)


def is_card_table(rows: Sequence[Row]) -> bool:
    """Tells a sheet of cards from a sheet of notes."""
    rated = sum(len(row.filled) > 1 and any(map(is_number, row.filled)) for row in rows)
    return find_header(rows) is not None or 2 * rated > len(rows)


def _layout_from_header(rows: Sequence[Row], header: Header) -> Layout:
    number = header.row.number
    for field, columns in header.columns.items():
        if len(columns) > 1:
            names = " and ".join(quoted(header.row.cell(column)) for column in columns[:2])
            raise refusal(f'{names} could both be the {field}. Name one "{field}", and rename the other.', number)
    text_columns = header.columns.get("text") or header.other_columns()
    if len(text_columns) != 1:
        raise refusal('no column is named "text". Give that name to the column with the cards.', number)
    body = [row for row in rows if row.number > number and row.cells != header.row.cells]
    if body and _explains_header(body[0], text_columns[0]):
        del body[0]
    layout = Layout(header.row, body, text_columns[0], _only(header.columns, "rating"), _only(header.columns, "emoji"))
    for row in rows:
        if row.number < number and _is_complete_card(row, layout):
            raise refusal(f"this looks like a card, but the header is below it in row {number}. Move it.", row.number)
    return layout


def _explains_header(row: Row, text_column: int) -> bool:
    """A second header line, with a unit or a hint such as "(0-100)" under the rating."""
    return not row.cell(text_column) and all(_field_like(cell) == "text" for cell in row.filled)


def _is_complete_card(row: Row, layout: Layout) -> bool:
    rating = row.cell(layout.rating)
    rated = is_number(rating) and len(re.split("[.,]", rating)[0]) <= len(str(SCALE_TOP))
    return bool(row.cell(layout.text)) and (rated or is_emoji(row.cell(layout.emoji)))


def _layout_from_content(rows: Sequence[Row]) -> Layout:
    _refuse_unsplit_columns(rows)
    votes: dict[int, Counter[Field]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if not means_nothing(cell):
                votes.setdefault(column, Counter())[_field_like(cell)] += 1
    columns: dict[Field, list[int]] = {}
    for column, counts in sorted(votes.items()):
        columns.setdefault(counts.most_common(1)[0][0], []).append(column)
    for field, found in columns.items():
        if len(found) > 1:
            raise refusal(
                f"there is no header, and more than one column could be the {field}. {_ADD_HEADER} "
                "In a CSV file, put double quotes around a cell with a comma in it.",
                next(row.number for row in rows if row.cell(found[1])),
            )
    if "text" not in columns:
        raise refusal(f"no column holds the text of the cards. {_ADD_HEADER}")
    layout = Layout(None, rows, columns["text"][0], _only(columns, "rating"), _only(columns, "emoji"))
    _refuse_possible_numbering(layout)
    _refuse_possible_title(rows)
    return layout


def _field_like(cell: str) -> Field:
    if is_number(cell) or is_date(cell):
        return "rating"
    return "emoji" if is_emoji(cell) or is_lost_emoji(cell) else "text"


def _refuse_unsplit_columns(rows: Sequence[Row]) -> None:
    """A spreadsheet that expects another separator opens a CSV file as one column, and saves it that way."""
    for row in rows[:5]:
        header = find_header([Row(row.number, tuple(re.split("[,;|]", row.filled[0], maxsplit=20)))])
        if header and len(header.columns) > 1:
            raise refusal(
                "the columns are all in one cell. Split them with Text to Columns, or send the original CSV file.",
                row.number,
            )


def _refuse_possible_numbering(layout: Layout) -> None:
    rows = layout.body
    if layout.rating is None or len(rows) < 2:
        return
    ratings = [row.cell(layout.rating) for row in rows]
    counting = [rating.rstrip(".") for rating in ratings] == [str(count + 1) for count in range(len(rows))]
    if counting and layout.rating < layout.text:
        raise refusal(f"the numbers 1, 2, 3… could be ratings, or could just count the cards. {_ADD_HEADER}")


def _refuse_possible_title(rows: Sequence[Row]) -> None:
    """Lone cells at the top may be unrated cards, unless they stand apart from the table below."""
    start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    table = rows[start:]
    if start == 0 or 2 * sum(len(row.filled) > 1 for row in table) <= len(rows):
        return
    gap_below = table[0].number - rows[0].number > start and table[-1].number - table[0].number < 2 * len(table) - 2
    narrower = all(len(row.cells) > len(rows[0].cells) for row in table)
    if gap_below or narrower:
        raise refusal(
            f"{quoted(rows[0].filled[0])} could be a title or a card without a rating. {_ADD_HEADER}", rows[0].number
        )


def _only(columns: dict[Field, list[int]], field: Field) -> int | None:
    return columns[field][0] if field in columns else None
