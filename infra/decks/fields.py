"""Cleans and checks the text, rating and emoji of one card."""

import hashlib
import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

from domain.cards import SCALE_TOP, Card
from infra.decks.emoji import MAX_EMOJI, is_emoji, is_lost_emoji
from infra.decks.limits import MAX_TEXT, quoted, refusal
from infra.languages import translatable

_ID_LENGTH = 10
# Joiners and tag characters stay, because emoji and several scripts are spelled with them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # a terminal's colour code goes whole, or its digits would be left behind
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
_NUMBER = re.compile(r"'?([-+]?(?:\d{1,20}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?) ?%?")
_FULL_WIDTH_MARKS = str.maketrans("．，％", ".,%")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},000")
_MONTH = r"[^\W\d_]{3,5}\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[ T].*)?|\d{{1,2}}:\d\d(?::\d\d)?"
    rf"|\d{{1,2}}(?:[-.] ?){_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}-\d\d"
)
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null", "\\n"})


def clean(raw: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", raw).split()))


def means_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def is_number(cell: str) -> bool:
    return _match_number(cell) is not None


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def make_card(text: str, rating: str, emoji: str) -> Card:
    """Takes cleaned cells."""
    _check_text(text)
    card_id = hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]
    return Card(card_id, text, _read_rating(rating), _read_emoji(emoji))


def _match_number(cell: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(cell.translate(_FULL_WIDTH_MARKS))


def _check_text(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise refusal(
            translatable("The card {card} is too long. Shorten it from {length} characters to {most} or fewer."),
            card=quoted(text),
            length=len(text),
            most=MAX_TEXT,
        )
    if all(unicodedata.category(character) in ("Cf", "Mn", "Zs") for character in text):
        raise refusal(translatable("The card has no text. Write what happens in a few words."))


def _read_rating(cell: str) -> float | None:
    if means_nothing(cell):
        return None
    if is_date(cell):
        raise refusal(
            translatable(
                "The rating {rating} is a date or time, which spreadsheets make of numbers such as 12.5. "
                "Format the column as numbers and type the rating again."
            ),
            rating=quoted(cell),
        )
    if cell.startswith("="):
        raise refusal(
            translatable("The rating {rating} is a formula without a result. Type the number itself."),
            rating=quoted(cell),
        )
    number = _match_number(cell)
    if number and not _THOUSANDS.fullmatch(cell):
        rating = Decimal(number[1].replace(",", "."))
        if 0 <= rating <= SCALE_TOP:
            # abs() turns -0 into 0.
            return float(abs(rating).quantize(Decimal("0.1"), ROUND_HALF_UP))
    raise refusal(
        translatable("The rating {rating} is not a number from 0 to {top}."), rating=quoted(cell), top=SCALE_TOP
    )


def _read_emoji(cell: str) -> str:
    emoji = cell.replace(" ", "")
    if means_nothing(emoji) or is_lost_emoji(emoji):
        return ""
    if not is_emoji(emoji):
        raise refusal(
            translatable("{cell} is not an emoji. Put up to {most} emoji in that column, or leave it empty."),
            cell=quoted(cell),
            most=MAX_EMOJI,
        )
    return emoji
