"""Quiet hours and times of day, as people type them."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

Span = tuple[int, int]  # from and until, in minutes after local midnight

DEFAULT_SPAN = (22 * 60, 8 * 60)
_DAY = 24 * 60
_HALF_DAY = 12 * 60
_LONGEST_SPAN = 16 * 60  # a clock that hardly ever runs would be a stall
_OFF = ("off", "none", "no", "never", "disable")
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(?: ?(?:h|hrs|uhr|o'?clock))? ?(am|pm|a|p)?"
_SPAN = re.compile(rf"(?:from |between )?{_TIME} ?(?:[-‐–—−~〜→ ]|to|until|till?|through|and) ?{_TIME}")
_PLAINER = (
    (r"^(?:hours|on(?= ))|,? ?\bplease\b", ""),
    (r"(?:12 ?)?midnight", "12am"),
    (r"(?:12 ?)?(?:noon|midday)\b", "12pm"),
    (r"([ap])\. ?m\b\.?|([ap]) m\b", r"\1\2m"),
    (r"\b((?:[6-9]|1[01])(?:[:.][0-9]{2})?) at night", r"\1pm"),
    (r"in the morning|at night", "am"),
    (r"in the (?:evening|afternoon)", "pm"),
)


class Hours(NamedTuple):
    """With `choices`, nothing is settled: ask which is meant. Without, a `span` of None turns quiet hours off."""

    span: Span | None
    choices: tuple[Span, ...] = ()


def read_hours(text: str) -> Hours:
    """Raises ValueError for what is not a span of up to 16 hours."""
    plain = _plain(text)
    if plain in _OFF:
        return Hours(None)
    if plain in ("on", "yes", ""):
        return Hours(DEFAULT_SPAN)
    found = _SPAN.fullmatch(plain)
    if not found:
        raise ValueError("not two times of day")
    begins, ends = _readings(*found.group(1, 2, 3)), _readings(*found.group(4, 5, 6))
    # "9-11pm" begins in the evening, though fourteen hours would be allowed.
    leans_on_end = found[6] and len(begins) > 1 and not found[1].startswith("0")
    if 0 < _length(as_written := (begins[0], ends[0])) <= (_HALF_DAY if leans_on_end else _LONGEST_SPAN):
        return Hours(as_written)
    # A leading zero shows a 24-hour clock, which has no second reading.
    on_24_hour_clock = any(hour.startswith("0") and not half for hour, half in (found.group(1, 3), found.group(4, 6)))
    spans = [span for span in product(begins, ends) if 0 < _length(span) <= _HALF_DAY]
    if on_24_hour_clock or not spans:
        raise ValueError("no time at all, or more than 16 hours")
    night_first = sorted(spans, key=lambda span: span[1])
    return Hours(spans[0]) if len(spans) == 1 else Hours(None, tuple(night_first))


def read_time(text: str) -> int:
    """Minutes after midnight, as written if it has no am or pm. Raises ValueError for what is not one time of day."""
    found = re.fullmatch(rf"(?:at |around |@ ?)?{_TIME}", _plain(text))
    if not found:
        raise ValueError("not a time of day")
    return _readings(*found.group(1, 2, 3))[0]


def _plain(text: str) -> str:
    visible = (sign for sign in unicodedata.normalize("NFKC", text) if unicodedata.category(sign) != "Cf")
    plain = " ".join("".join(str(unicodedata.decimal(sign, sign)) for sign in visible).lower().split())
    for pattern, replacement in _PLAINER:
        plain = re.sub(pattern, replacement, plain)
    return " ".join(plain.split()).strip(" .!")


def _readings(hour: str, minute: str | None, half: str | None) -> tuple[int, ...]:
    """The time as written, and then the other half of the day if that could be meant."""
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        raise ValueError("not a time of day")
    if half:
        return ((hours % 12 + 12 * half.startswith("p")) * 60 + minutes,)
    written = hours % 24 * 60 + minutes
    return (written, (written + _HALF_DAY) % _DAY) if 1 <= hours <= 12 else (written,)


def _length(span: Span) -> int:
    return (span[1] - span[0]) % _DAY
