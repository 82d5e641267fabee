"""Tidies what a person typed."""

import re
import unicodedata

LONGEST_NAME = 32


def words_of(args: str) -> list[str]:
    return re.findall(r"[\w-]+", args.lower())


def one_line(text: str, longest: int | None = None) -> str:
    """Drops what could break out of a line or turn it round, and keeps the joiners that emoji need."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and not ("\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069")
    )
    return "".join(kept)[:longest].strip()
