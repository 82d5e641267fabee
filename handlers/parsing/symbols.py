"""The letters and digits of a typed move. Case, spacing and punctuation don't matter."""

from handlers.parsing.patterns import lazily
from handlers.parsing.text import latin_capitals

# "Gap B" and "1 on C" are moves, but "and a" is the start of a sentence.
FILLERS = lazily(r"\b(?:GAP|CARD)\b(?=\W*\w)|(?<=\w)\W+(?:ONTO|ON|TO|THEN|AND)\b(?=\W*\w)")


def symbols_in(text: str) -> str:
    """Letters and digits of any script, so that a word in another one is never dropped to leave a move."""
    return "".join(filter(str.isalnum, FILLERS.sub(" ", latin_capitals(text))))
