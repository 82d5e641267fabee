"""Reads a group's own cards, from a file or from chat. Every refusal is a DeckError."""

import re

from domain.cards import Card
from infra.decks.emoji import leading_emoji
from infra.decks.fields import clean, make_card
from infra.decks.limits import MAX_FILE_BYTES, refusal, too_large
from infra.decks.table_cards import DeckFile, Pile, cards_of
from infra.decks.text_files import read_text_table, without_list_markers
from infra.languages import translatable

# Not a rating: the end of "Lose $1,000", of "Count 1, 2, 3" or of "May 4, 1999".
_RATING_AFTER_COMMA = re.compile(r"(?:[,;] |(?<!\d),|;)(-?\d{1,3}(?:\.\d+|,\d{1,2})? ?%?)\.?$")
_LIST_OF_NUMBERS = re.compile(r"\b\d+, \d+, \d+$")
_TAB_BEFORE_NUMBER = re.compile(r"\t(?=[\d.,]+ *$)")


def read_deck_file(content: bytes, file_name: str) -> DeckFile:
    if len(content) > MAX_FILE_BYTES:
        raise too_large()
    if content.startswith(b"PK\x03\x04"):
        # openpyxl is slow to import, and most runs never see a workbook.
        from infra.decks.workbook import read_workbook_table

        table = read_workbook_table(content)
    else:
        table = read_text_table(content, file_name)
    if not table.rows:
        raise refusal(translatable("The file is empty. Put one card on each row."))
    return cards_of(table)


def read_cards(typed: str) -> tuple[Card, ...]:
    """One card a line. One bad line refuses them all."""
    listed = without_list_markers("\n".join(typed.splitlines())).split("\n")
    lines = {number: line for number, line in enumerate(listed, 1) if clean(line)}
    if len(lines) < 2:
        return (read_card("".join(lines.values())),)
    pile = Pile(typed=True)
    for number, line in lines.items():
        with pile.reading(number):
            pile.add(read_card(line), number)
    return pile.cards()


def read_card(typed: str) -> Card:
    """`text`, `text | 42.5` or `text, 42.5`, with an optional emoji in front."""
    text, rating = _split_rating(clean(_TAB_BEFORE_NUMBER.sub("|", typed)))
    emoji = leading_emoji(text)
    return make_card(text.removeprefix(emoji).strip(), rating.strip(), emoji)


def _split_rating(line: str) -> tuple[str, str]:
    text, bar, rating = line.rpartition("|")
    if bar:
        return text, rating
    found = _RATING_AFTER_COMMA.search(line.replace("，", ",").replace("،", ","))
    return (line[: found.start()], found[1]) if found and not _LIST_OF_NUMBERS.search(line) else (line, "")
