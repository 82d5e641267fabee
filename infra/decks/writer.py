"""Writes cards as the CSV that the reader takes back, with the apostrophe that keeps a spreadsheet from running one."""

import re
from collections.abc import Sequence

from domain.cards import Card

# The reader takes these for a spreadsheet's own work, so a card with such a text is guarded too.
SUMMARY_LABEL = re.compile(
    r"(?i:(?:grand |sub)?total[se]?|sum|summe|gesamt|итого|всего|разом|всього|jumlah|jumlah|average):?$"
)
SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)$")

# Apostrophes already in front count too, or a card that really starts with '= would lose one when read back.
_NEEDS_GUARD = re.compile(rf"'*(?:[-=+@<＝＋－＠]|{SPREADSHEET_ERROR.pattern}|{SUMMARY_LABEL.pattern})")


def write_csv(cards: Sequence[Card]) -> str:
    lines = ["text,rating,emoji"]
    for card in cards:
        rating = "" if card.rating is None else f"{card.rating:.1f}"
        lines.append(f"{_cell(card.text)},{rating},{_cell(card.emoji)}")
    return "\n".join(lines) + "\n"


def unguard(text: str) -> str:
    return text.removeprefix("'") if _NEEDS_GUARD.match(text) else text


def _cell(text: str) -> str:
    text = f"'{text}" if _NEEDS_GUARD.match(text) else text
    # Unlike the csv module this quotes semicolons, where a European spreadsheet would start a new cell or formula.
    if any(mark in text for mark in ',;"\t\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
