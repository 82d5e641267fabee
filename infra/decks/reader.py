"""Reads a group's own cards, from a file or from chat. Every refusal is a DeckError."""

from domain.cards import Card
from infra.decks.decoding import decode
from infra.decks.emoji import leading_emoji
from infra.decks.fields import clean, make_card
from infra.decks.file_kinds import is_zip, refuse_other_binary, refuse_other_text
from infra.decks.limits import MAX_FILE_BYTES, refusal, too_large
from infra.decks.table import Table
from infra.decks.table_cards import cards_of
from infra.decks.text_tables import read_text_table


def read_deck(content: bytes, file_name: str) -> tuple[Card, ...]:
    if len(content) > MAX_FILE_BYTES:
        raise too_large()
    table = _read_table(content, file_name)
    if not table.rows:
        raise refusal("the file is empty. Put one card on each row.")
    return cards_of(table)


def read_card(typed: str) -> Card:
    """`text` or `text | 42.5`, with an optional emoji in front."""
    line = clean(typed)
    text, rating = line.rsplit("|", 1) if "|" in line else (line, "")
    emoji = leading_emoji(text)
    return make_card(text.removeprefix(emoji).strip(), rating.strip(), emoji)


def _read_table(content: bytes, file_name: str) -> Table:
    if is_zip(content):
        # openpyxl is slow to import, and most runs never see a workbook.
        from infra.decks.workbook import read_workbook_table

        return read_workbook_table(content)
    refuse_other_binary(content)
    text = decode(content)
    refuse_other_text(text)
    return read_text_table(text, file_name)
