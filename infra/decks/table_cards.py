"""Makes the cards of a table, or lists what is wrong with its rows."""

import re
from dataclasses import replace
from statistics import mode

from domain.cards import Card
from infra.decks.emoji import is_emoji, is_lost_emoji
from infra.decks.fields import is_date, is_number, make_card, means_nothing
from infra.decks.formula_guard import SPREADSHEET_ERROR, SUMMARY_LABEL, unguard
from infra.decks.layout import Layout, find_layout
from infra.decks.limits import MAX_CARDS, MAX_PROBLEMS, DeckError, Problem, quoted, refusal, too_many_cards
from infra.decks.splitting import UnclosedQuote
from infra.decks.table import DateCell, Row, Table

_SEPARATOR_NAMES = {",": "comma", ";": "semicolon", "\t": "tab"}


def cards_of(table: Table) -> tuple[Card, ...]:
    layout = find_layout(table.rows)
    usual_width = mode(len(row.cells) for row in layout.body) if layout.body else 0
    cards: dict[str, Card] = {}
    rated_in_row: dict[str, int] = {}
    problems: list[Problem] = []
    for row in layout.body:
        if not any(row.cell(column) for column in (layout.text, layout.rating, layout.emoji)):
            continue
        try:
            _check_intact(row, layout)
            if table.separator and _is_shifted(row, layout, table.separator, usual_width):
                raise _shifted(row, layout, table.separator)
            card = make_card(unguard(row.cell(layout.text)), row.cell(layout.rating), row.cell(layout.emoji))
            if card.rating is not None:
                rated_in_row.setdefault(card.text, row.number)
            cards[card.text] = _merge(cards.get(card.text, card), card, rated_in_row.get(card.text))
        except DeckError as error:
            problems.extend(replace(problem, row=row.number) for problem in error.problems)
        if len(cards) > MAX_CARDS:
            raise too_many_cards()
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [Problem(None, f"more rows with problems: {len(problems) - MAX_PROBLEMS:,}.")]
    if problems:
        raise DeckError(*problems)
    if not cards:
        raise refusal("the file has no cards. Put one card on each row.")
    return tuple(cards.values())


def _merge(earlier: Card, repeat: Card, rated_in_row: int | None) -> Card:
    if earlier.rating is not None and repeat.rating not in (None, earlier.rating):
        raise refusal(
            f"the card {quoted(repeat.text)} is rated {repeat.rating:g} here and {earlier.rating:g} "
            f"in row {rated_in_row}. Keep one of the two."
        )
    rating = repeat.rating if earlier.rating is None else earlier.rating
    return replace(earlier, rating=rating, emoji=earlier.emoji or repeat.emoji)


def _check_intact(row: Row, layout: Layout) -> None:
    for cell in row.raw:
        if isinstance(cell, UnclosedQuote):
            raise refusal(f"the quote that opens {quoted(cell.lstrip()[1:])} is never closed. Close it or remove it.")
    text = row.cell(layout.text)
    if text and (isinstance(row.raw[layout.text], DateCell) or SPREADSHEET_ERROR.match(text)):
        raise refusal(f"the spreadsheet turned this card into {quoted(text)}. Type it again after an apostrophe (').")
    if SUMMARY_LABEL.match(text) and row is layout.body[-1] and row.cell(layout.rating):
        raise refusal(f"{quoted(text)} looks like a summary of the ratings, not a card. Delete the row.")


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
    name = _SEPARATOR_NAMES.get(separator, f'"{separator}"')
    return refusal(
        f"a {name} seems to split a cell of {quoted(row.cell(layout.text))}, which shifts the columns. "
        f"Put double quotes around a cell with a {name} in it, and give every column a name."
    )
