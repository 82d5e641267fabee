"""The apostrophe that keeps a spreadsheet from running a card, and its exact inverse."""

import re

# The reader takes these for a spreadsheet's own work, so a card with such a text is guarded too.
SUMMARY_LABEL = re.compile(r"(?i:(?:grand |sub)?totals?|sum|average):?$")
SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)$")

# Apostrophes already in front count too, or a card that really starts with '= would lose one when read back.
_NEEDS_GUARD = re.compile(rf"'*(?:[-=+@<＝＋－＠]|{SPREADSHEET_ERROR.pattern}|{SUMMARY_LABEL.pattern})")


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if _NEEDS_GUARD.match(text) else text
