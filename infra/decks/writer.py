"""Writes cards as the CSV that the reader takes back."""

from collections.abc import Sequence

from domain.cards import Card
from infra.decks.formula_guard import guard


def write_csv(cards: Sequence[Card]) -> str:
    lines = ["text,rating,emoji"]
    for card in cards:
        rating = "" if card.rating is None else f"{card.rating:.1f}"
        lines.append(f"{_cell(card.text)},{rating},{_cell(card.emoji)}")
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    text = guard(text)
    # Unlike the csv module this quotes semicolons, where a European spreadsheet would start a new cell or formula.
    if any(mark in text for mark in ',;"\t\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
