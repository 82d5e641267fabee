"""The GSM-7 alphabet, and what a text costs in segments."""

import math
import re
import unicodedata

BASIC = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
EXTENDED = frozenset("^{}\\[~]|€\f")  # two places each
ALPHABET = BASIC | EXTENDED
MAX_BODY = 1600
_QUOTES = str.maketrans(dict.fromkeys("`´ʼʻ", "'") | dict.fromkeys("«»„", '"'))


def is_gsm(text: str) -> bool:
    return ALPHABET.issuperset(text)


def is_toll_free(number: str) -> bool:
    return number.startswith(("+1800", "+1833", "+1844", "+1855", "+1866", "+1877", "+1888"))


def segments(text: str, sender: str = "") -> int:
    """Each part of a split text holds one less from a toll-free `sender`."""
    if is_gsm(text):
        length, single, part = len(text) + sum(char in EXTENDED for char in text), 160, 153
    else:
        length, single, part = len(text.encode("utf-16-le", "replace")) // 2, 70, 67
    return 1 if length <= single else math.ceil(length / (part - is_toll_free(sender)))


def to_gsm(text: str, *, romanise: bool = False) -> str:
    """Drops emoji, and flattens punctuation and accents.

    Other scripts are kept, at UCS-2 prices, since a romanised sentence loses its meaning. A name survives it.
    """
    if is_gsm(text):
        return text
    from anyascii import anyascii

    def plain(char: str) -> str:
        if char in ALPHABET:
            return char
        category = unicodedata.category(char)
        if category[0] == "L" and (ordinary := unicodedata.normalize("NFKC", char)).isascii():
            return ordinary  # bold or full-width lettering
        if category in ("So", "Sk", "Me") or category[0] == "C" or "VARIATION" in unicodedata.name(char, ""):
            return ""
        foreign = category[0] in "LM" and not unicodedata.name(char, "").startswith(("LATIN", "COMBINING"))
        return char if foreign and not romanise else str(anyascii(char)).replace("`", "'")

    text = re.sub(r"\bÈ(?= )", "E'", text)  # Italian for "is", where a bare E is "and"
    flat = "".join(map(plain, unicodedata.normalize("NFC", text).translate(_QUOTES)))
    if not flat.strip():
        # Nothing but emoji: the first one's name still says something.
        return unicodedata.name(text.strip()[:1] or " ", "?").title()
    return re.sub(" {2,}", " ", flat)
