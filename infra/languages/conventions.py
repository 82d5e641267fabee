"""How a language writes numbers, lists and dates. The defaults are English, and the rest come from CLDR."""

from collections.abc import Sequence
from typing import NamedTuple

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_TIME = "{0.hour:02}:{0.minute:02}"
_TIMES = tuple(f"{day} {_TIME}" for day in _DAYS)
_DATES = tuple("{0.day} " + month for month in _MONTHS)


class Conventions(NamedTuple):
    decimal: str = "."
    group: str = ","
    percent: str = "{0}%"
    # Each joins two items: a pair, and then the start, the middle and the end of a longer list.
    all_of: Sequence[str] = ("{0} and {1}", "{0}, {1}", "{0}, {1}", "{0} and {1}")
    one_of: Sequence[str] = ("{0} or {1}", "{0}, {1}", "{0}, {1}", "{0} or {1}")
    time: str = _TIME
    time_by_weekday: Sequence[str] = _TIMES
    date_by_month: Sequence[str] = _DATES
