"""Works out which rows of a table are cards and which column holds what."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from domain.cards import SCALE_TOP
from infra.decks.emoji import is_emoji, is_lost_emoji
from infra.decks.fields import is_date, is_number, means_nothing
from infra.decks.headers import Field, Header, find_header
from infra.decks.limits import Note, note, quoted, refusal
from infra.decks.table import Row, Table
from infra.languages import translatable

_SCALE_HINT = re.compile(r"\b[01] ?(?:-|–|to) ?100\b|(?:out of |/ ?)100\b", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: Sequence[Row]
    text: int
    rating: int | None
    emoji: int | None
    notes: tuple[Note, ...] = ()


def find_layout(table: Table) -> Layout:
    rows = table.rows
    if header := find_header(rows):
        layout = _layout_from_header(rows, header)
    elif table.flashcards:
        layout = _layout_of_flashcards(rows)
    else:
        layout = _layout_under_unknown_header(rows) or _layout_from_content(rows)
    return replace(layout, notes=(*layout.notes, *_left_out(rows, layout)))


def is_card_table(rows: Sequence[Row]) -> bool:
    """Tells a sheet of cards from a sheet of notes."""
    rated = sum(len(row.filled) > 1 and any(map(is_number, row.filled)) for row in rows)
    return find_header(rows) is not None or 2 * rated > len(rows)


def _layout_from_header(rows: Sequence[Row], header: Header) -> Layout:
    number = header.row.number
    for field, columns in header.columns.items():
        if len(columns) > 1:
            first, second = (quoted(header.row.cell(column)) for column in columns[:2])
            raise refusal(
                translatable(
                    '{first} and {second} could both be the column "{name}". Give one that name, and rename the other.'
                ),
                number,
                first=first,
                second=second,
                name=field,
            )
    text_columns = header.columns.get("text") or header.other_columns()
    if len(text_columns) != 1:
        raise refusal(translatable('No column is named "text". Give that name to the column with the cards.'), number)
    body = [row for row in rows if row.number > number and row.cells != header.row.cells]
    if body and _explains_header(body[0], text_columns[0]):
        del body[0]
    rating = _only(header.columns, "rating") if "rating" in header.columns else _unnamed_rating(header, body)
    layout = Layout(header.row, body, text_columns[0], rating, _only(header.columns, "emoji"))
    for row in rows:
        if row.number < number and _is_complete_card(row, layout):
            raise refusal(
                translatable("This looks like a card, but the header is below it in row {header}. Move it."),
                row.number,
                header=str(number),
            )
    return layout


def _unnamed_rating(header: Header, body: Sequence[Row]) -> int | None:
    """Finds the ratings under any name with "(0-100)", or under a "Note" that holds numbers."""
    hinted = [column for column in header.other_columns() if _SCALE_HINT.search(header.row.cell(column))] or [
        column for column in header.rating_or_remark() if column in _columns_by_content(body).get("rating", ())
    ]
    return hinted[0] if len(hinted) == 1 and "text" in header.columns else None


def _layout_under_unknown_header(rows: Sequence[Row]) -> Layout | None:
    """A header in any words shows itself by the name that stands over a column of numbers."""
    start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    top, body = rows[start], rows[start + 1 :]
    columns = _columns_by_content(body)
    if len(columns.get("text", ())) != 1 or len(columns.get("rating", ())) != 1:
        return None
    text, rating = top.cell(columns["text"][0]), top.cell(columns["rating"][0])
    if not text or means_nothing(rating) or any(_field_like(cell) != "text" for cell in top.filled):
        return None
    # "Rain,lots" is a card with a bad rating, and "Rats move in, and stay" is one with a comma.
    like_a_name = rating[0].isalpha() and (not rating[0].islower() or text[0].islower())
    if not (_SCALE_HINT.search(rating) or (like_a_name and len(body) > 1)):
        return None
    guess = note(
        translatable("Row {row} was read as the header, so {cell} is not a card."),
        row=str(top.number),
        cell=quoted(text),
    )
    return replace(_layout_from_content(body), header=top, notes=(guess,))


def _layout_of_flashcards(rows: Sequence[Row]) -> Layout:
    columns = _columns_by_content(rows)
    if len(columns.get("text", ())) < 2:
        return _layout_from_content(rows)
    return Layout(None, rows, columns["text"][0], _only(columns, "rating"), _only(columns, "emoji"))


def _left_out(rows: Sequence[Row], layout: Layout) -> Iterator[Note]:
    header = layout.header
    body = {row.number for row in layout.body}
    if titles := [row for row in rows if row.number not in body and header and row.cells != header.cells]:
        yield note(
            translatable("Left out as a title or remark: {cells}."),
            cells=tuple(quoted(row.filled[0]) for row in titles),
        )
    samples: dict[int, str] = {}
    for row in layout.body:
        for column, cell in enumerate(row.cells):
            if column not in (layout.text, layout.rating, layout.emoji) and not means_nothing(cell):
                samples.setdefault(column, (header and header.cell(column)) or cell)
    if samples:
        yield note(
            translatable("Columns left out, each named by its first cell: {cells}."),
            cells=tuple(quoted(samples[column]) for column in sorted(samples)),
        )


def _explains_header(row: Row, text_column: int) -> bool:
    """A second header line, with a unit or a hint such as "(0-100)" under the rating."""
    return not row.cell(text_column) and all(_field_like(cell) == "text" for cell in row.filled)


def _is_complete_card(row: Row, layout: Layout) -> bool:
    rating = row.cell(layout.rating)
    rated = is_number(rating) and len(re.split("[.,]", rating)[0]) <= len(str(SCALE_TOP))
    return bool(row.cell(layout.text)) and (rated or is_emoji(row.cell(layout.emoji)))


def _columns_by_content(rows: Sequence[Row]) -> dict[Field, list[int]]:
    votes: dict[int, Counter[Field]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if not means_nothing(cell):
                votes.setdefault(column, Counter())[_field_like(cell)] += 1
    columns: dict[Field, list[int]] = {}
    for column, counts in sorted(votes.items()):
        columns.setdefault(counts.most_common(1)[0][0], []).append(column)
    return columns


def _layout_from_content(rows: Sequence[Row]) -> Layout:
    _refuse_unsplit_columns(rows)
    columns = _columns_by_content(rows)
    for field, found in columns.items():
        if len(found) > 1:
            raise refusal(
                translatable(
                    'There is no header, and more than one column could be the column "{name}". Put a row above '
                    'the cards that names the columns "text", "rating" and "emoji". In a CSV file, put double '
                    "quotes around a cell with a comma in it."
                ),
                next(row.number for row in rows if row.cell(found[1])),
                name=field,
            )
    if "text" not in columns:
        raise refusal(
            translatable(
                "No column holds the text of the cards. Put a row above the cards that names the columns "
                '"text", "rating" and "emoji".'
            )
        )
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
                translatable(
                    "The columns are all in one cell. Split them with Text to Columns, or send the original CSV file."
                ),
                row.number,
            )


def _refuse_possible_numbering(layout: Layout) -> None:
    rows = layout.body
    if layout.rating is None or len(rows) < 2:
        return
    ratings = [row.cell(layout.rating) for row in rows]
    counting = [rating.rstrip(".") for rating in ratings] == [str(count + 1) for count in range(len(rows))]
    if counting and layout.rating < layout.text:
        raise refusal(
            translatable(
                "The numbers 1, 2, 3… could be ratings, or could just count the cards. Put a row above the "
                'cards that names the columns "text", "rating" and "emoji".'
            )
        )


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
            translatable(
                "{cell} could be a title or a card without a rating. Put a row above the cards that names the"
                ' columns "text", "rating" and "emoji".'
            ),
            rows[0].number,
            cell=quoted(rows[0].filled[0]),
        )


def _only(columns: dict[Field, list[int]], field: Field) -> int | None:
    return columns[field][0] if field in columns else None
