"""Makes the cards of a table, or lists what is wrong with its rows."""

import re
from statistics import mode
from typing import NamedTuple

from domain.cards import Card
from infra.decks.emoji import is_emoji, is_lost_emoji
from infra.decks.fields import is_date, is_number, make_card, means_nothing
from infra.decks.formula_guard import SPREADSHEET_ERROR, SUMMARY_LABEL, unguard
from infra.decks.layout import Layout, find_layout
from infra.decks.limits import DeckError, Note, quoted, refusal
from infra.decks.pile import Pile
from infra.decks.splitting import UnclosedQuote
from infra.decks.table import DateCell, Row, Table
from infra.languages import translatable


class DeckFile(NamedTuple):
    cards: tuple[Card, ...]
    notes: tuple[Note, ...]  # what was left out


def cards_of(table: Table) -> DeckFile:
    layout = find_layout(table)
    usual_width = mode(len(row.cells) for row in layout.body) if layout.body else 0
    pile = Pile()
    for row in layout.body:
        if not any(row.cell(column) for column in (layout.text, layout.rating, layout.emoji)):
            continue
        with pile.reading(row.number):
            _check_intact(row, layout)
            if table.separator and _is_shifted(row, layout, table.separator, usual_width):
                raise _shifted(row, layout, table.separator)
            card = make_card(unguard(row.cell(layout.text)), row.cell(layout.rating), row.cell(layout.emoji))
            pile.add(card, row.number)
    if not (cards := pile.cards()):
        raise refusal(translatable("The file has no cards. Put one card on each row."))
    return DeckFile(cards, (*table.notes, *layout.notes, *pile.notes()))


def _check_intact(row: Row, layout: Layout) -> None:
    for cell in row.raw:
        if isinstance(cell, UnclosedQuote):
            raise refusal(
                translatable("The quote that opens {cell} is never closed. Close it or remove it."),
                cell=quoted(cell.lstrip()[1:]),
            )
    text = row.cell(layout.text)
    if text and (isinstance(row.raw[layout.text], DateCell) or SPREADSHEET_ERROR.match(text)):
        raise refusal(
            translatable("The spreadsheet turned this card into {cell}. Type it again after an apostrophe (')."),
            cell=quoted(text),
        )
    if SUMMARY_LABEL.match(text) and row is layout.body[-1] and row.cell(layout.rating):
        raise refusal(
            translatable("{cell} looks like a summary of the ratings, not a card. Delete the row."), cell=quoted(text)
        )


def _is_shifted(row: Row, layout: Layout, separator: str, usual_width: int) -> bool:
    """Whether a separator that belongs inside a cell has pushed the rest of the row to the right."""
    rating, emoji = row.cell(layout.rating), row.cell(layout.emoji)
    if separator == "," and re.fullmatch(r"0\d\d", rating) and row.cell(layout.text)[-1:].isdigit():
        return True  # Lose $1,000
    if is_number(emoji) and not (means_nothing(rating) or is_date(rating) or is_emoji(rating)):
        return True  # the rating, or its decimals, landed in the emoji column
    if layout.rating == layout.text + 1 and _reads_on(row, layout) and _is_words(rating):
        return True
    if layout.header is None:
        return False
    width = len(layout.header.cells)
    if any(row.cells[width:]):
        return True
    # A spill into an ignored column breaks no check, unless a rating or an emoji further right would move too.
    last_read = max(layout.text, layout.rating or 0, layout.emoji or 0)
    if not row.cell(last_read + 1) or is_emoji(emoji) or is_lost_emoji(emoji):
        return False
    return len(row.cells) > max(width, usual_width) or (last_read == layout.text and _reads_on(row, layout))


def _is_words(cell: str) -> bool:
    return cell[:1].isalpha() and not means_nothing(cell) and not is_date(cell)


def _reads_on(row: Row, layout: Layout) -> bool:
    """Whether the cell after the text starts like the rest of a sentence, in a file that does not pad its cells."""
    padded = row.raw[layout.text].startswith(" ") or (
        layout.header is not None and any(cell.startswith(" ") for cell in layout.header.raw)
    )
    return not padded and "".join(row.raw[layout.text + 1 : layout.text + 2]).startswith(" ")


def _shifted(row: Row, layout: Layout, separator: str) -> DeckError:
    card = quoted(row.cell(layout.text))
    if separator == ",":
        return refusal(
            translatable(
                "A comma seems to split a cell of {card}, which shifts the columns. Put double quotes around "
                "a cell with a comma in it, and give every column a name."
            ),
            card=card,
        )
    return refusal(
        translatable(
            "A separator ({sign}) seems to split a cell of {card}, which shifts the columns. Put double "
            "quotes around a cell with one in it, and give every column a name."
        ),
        card=card,
        sign=separator if separator.isprintable() else "⇥",
    )
