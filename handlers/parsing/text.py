"""Tidies what a person typed."""

import re
import unicodedata

LONGEST_NAME = 32
# These draw nothing, though some count as letters. The joiners are left out, as emoji and some scripts need them.
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0]"
)
_LOOK_ALIKES = str.maketrans("АВСЕНІЈКМОРЅТХУΑΒϹΕΗΙΚΜΝΟΡΤΧΥΖ", "ABCEHIJKMOPSTXYABCEHIKMNOPTXYZ")
_LETTER_EMOJI = re.compile("[ℹⓂ]\ufe0f?")


def words_of(args: str) -> list[str]:
    return re.findall(r"[\w-]+", args.lower())


def is_a_phrase(text: str) -> bool:
    """Two words or more, which a stray number or a slip of the thumb is not."""
    return sum(any(map(str.isalpha, word)) for word in text.split()) > 1


def one_line(text: str, longest: int | None = None) -> str:
    """Drops what could break out of a line or turn it round, and keeps the joiners that emoji need."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and not ("\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069")
    )
    return "".join(kept)[:longest].strip()


def latin_capitals(text: str) -> str:
    """With ordinary digits, and Latin letters for the Cyrillic and Greek ones that look the same."""
    if text.isascii():
        return text.upper()
    plain = unicodedata.normalize("NFKC", _LETTER_EMOJI.sub(" ", INVISIBLE.sub("", text))).upper()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), plain).translate(_LOOK_ALIKES)


def folded(text: str) -> str:
    """Only for comparing: the words alone, without case, accents or apostrophes, and with look-alikes made one."""
    bare = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’ʼ`]", "", latin_capitals("".join(bare))))).lower()


# "Gap B" and "1 on C" are moves, but "and a" is the start of a sentence.
FILLERS = re.compile(r"\b(?:GAP|CARD)\b(?=\W*\w)|(?<=\w)\W+(?:ONTO|ON|TO|THEN|AND)\b(?=\W*\w)")


def symbols_in(text: str) -> str:
    """Letters and digits of any script, so that a word in another one is never dropped to leave a move."""
    return "".join(filter(str.isalnum, FILLERS.sub(" ", latin_capitals(text))))
