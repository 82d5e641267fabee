"""Makes the cards of a table, or lists what is wrong with its rows."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from domain.cards import Card
from infra.decks.emoji import is_emoji, is_lost_emoji
from infra.decks.fields import is_date, is_number, make_card, means_nothing
from infra.decks.layout import Layout, find_layout
from infra.decks.limits import MAX_CARDS, DeckError, Note, Problem, note, quoted, refusal, too_many_cards
from infra.decks.table import TYPED_QUOTE, DateCell, Row, Table
from infra.decks.writer import SPREADSHEET_ERROR, SUMMARY_LABEL, unguard
from infra.languages import translatable

_CLASH_WITH_ROW = translatable("The card {card} is rated {here} here and {there} in row {other}. Keep one of the two.")
_CLASH_WITH_LINE = translatable(
    "The card {card} is rated {here} here and {there} in line {other}. Keep one of the two."
)


class DeckFile(NamedTuple):
    cards: tuple[Card, ...]
    notes: tuple[Note, ...]  # what was left out


class Pile:
    """Gathers cards row by row, with their repeats and their problems."""

    def __init__(self, typed: bool = False) -> None:
        self._typed = typed
        self._cards: dict[str, Card] = {}
        self._rated_in_row: dict[str, int] = {}
        self._repeats: list[str] = []
        self._problems: list[Problem] = []

    @contextmanager
    def reading(self, row: int) -> Iterator[None]:
        """Keeps a row's problem for later, so that all of them are told at once."""
        try:
            yield
        except DeckError as error:
            self._problems.extend(replace(problem, row=row, typed=self._typed) for problem in error.problems)
        if len(self._cards) > MAX_CARDS:
            raise too_many_cards()

    def add(self, card: Card, row: int) -> None:
        key = card.text.casefold()  # a game tells cards apart in the same way
        if card.rating is not None:
            self._rated_in_row.setdefault(key, row)
        if earlier := self._cards.get(key):
            if earlier.rating is not None and card.rating is not None and card.rating != earlier.rating:
                raise refusal(
                    _CLASH_WITH_LINE if self._typed else _CLASH_WITH_ROW,
                    card=quoted(card.text),
                    here=card.rating,
                    there=earlier.rating,
                    other=str(self._rated_in_row[key]),
                )
            self._repeats.append(str(row))
            rating = card.rating if earlier.rating is None else earlier.rating
            card = replace(earlier, rating=rating, emoji=earlier.emoji or card.emoji)
        self._cards[key] = card

    def cards(self) -> tuple[Card, ...]:
        if self._problems:
            raise DeckError(*self._problems)
        return tuple(self._cards.values())

    def notes(self) -> Iterator[Note]:
        if self._repeats:
            sentence = translatable("Rows left out for repeating an earlier card: {rows} ({count} in all).")
            yield note(sentence, rows=tuple(self._repeats), count=len(self._repeats))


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
        if cell.lstrip().startswith(f'{TYPED_QUOTE}"') and cell.count('"') == 1:
            raise refusal(
                translatable("The quote that opens {cell} is never closed. Close it or remove it."),
                cell=quoted(cell.partition('"')[2]),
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
