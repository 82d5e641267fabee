"""A time zone from a city, a country, an abbreviation, an offset or an IANA name.

places.tsv.gz is made by .tools/places.py from GeoNames (CC BY 4.0), the Unicode CLDR and the IANA time zone database.
"""

import pkgutil
import re
import unicodedata
from bisect import bisect_left
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

_LONGEST = 100
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?0?([0-9]{1,2}?)(?:[:h]?([0-9]{2})|[.,]([0-9]{1,2}))? ?(?:h|hours?)?")
_MINUTES_OF_DECIMALS = {"0": 0, "00": 0, "5": 30, "50": 30, "30": 30, "75": 45, "45": 45}
_FILLER = re.compile(
    r"^(?:(?:i'?m|i am|we'?re|we are|i live|we live) )?(?:in |to )?(?:the )?"
    r"|(?: (?:standard|daylight|summer))?(?: time(?: ?zone)?)?(?:,? please)?[.!]*$"
)


class _Place(NamedTuple):
    zones: list[str]  # of the places with this name, the likeliest first
    within: list[str]  # of the country or state with this name


def find_zone(text: str) -> str | None:
    """An IANA name, or a fixed offset such as UTC+05:30. A country with several clocks has no answer."""
    typed = _plain(text)
    if len(typed) > _LONGEST:
        return None
    bare = _FILLER.sub("", typed)
    if offset := _OFFSET.fullmatch(bare):
        return _fixed_zone(*offset.groups())
    # An offset that can't be read must not pass for the UTC or GMT in front of it.
    if re.search(r"[+-] ?[0-9]", typed):
        return _iana_names().get(typed)
    return _named(typed) or _named(bare) or _qualified(bare)


def key_of(name: str) -> str:
    """Spellings that differ in script, accents, case, spaces or punctuation share a key."""
    from anyascii import anyascii

    return re.sub(r"[^a-z0-9]", "", re.sub(r"\bsaint\b", "st", anyascii(name).lower()))


def _plain(text: str) -> str:
    visible = (sign for sign in unicodedata.normalize("NFKC", text) if unicodedata.category(sign) != "Cf")
    plain = "".join(str(unicodedata.decimal(sign, sign)) for sign in visible).lower()
    return " ".join(plain.translate(str.maketrans("−–—‐’_", "----' ")).split()).strip(" .()")


def _fixed_zone(sign: str, hours: str, minutes: str | None, decimals: str | None) -> str | None:
    past = _MINUTES_OF_DECIMALS.get(decimals) if decimals else int(minutes or 0)
    if past not in (0, 30, 45) or int(hours) * 60 + past > (14 if sign == "+" else 12) * 60:
        return None
    return f"UTC{sign}{int(hours):02}:{past:02}" if int(hours) or past else "UTC"


def _named(name: str) -> str | None:
    return _iana_names().get(name) or next(iter(_place(name).zones), None)


def _qualified(text: str) -> str | None:
    """A town and then its country or state, such as "Portland, Maine"."""
    for gap in re.finditer(r", ?| ", text):
        town, region = _place(text[: gap.start()]), _place(text[gap.end() :])
        if zone := next((zone for zone in town.zones if zone in region.within), None):
            return zone
        # A village is not listed, but its country may have only one clock.
        if "," in gap[0] and region.zones and region.zones[0] in region.within:
            return region.zones[0]
    return None


def _place(name: str) -> _Place:
    start, lines = f"{key_of(name)}\t", _places()
    line = lines[bisect_left(lines, start, hi=len(lines) - 1)]
    _, zones, within = line.split("\t") if line.startswith(start) else ("", "", "")
    return _Place(zones.split(), within.split())


@cache
def _places() -> list[str]:
    import gzip

    return gzip.decompress(pkgutil.get_data(__name__, "places.tsv.gz") or b"").decode().strip("\n").split("\n")


@cache
def _iana_names() -> dict[str, str]:
    """Bare names such as EST are left to the places, as IANA's EST never has summer time."""
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    spelled = {name: name.lower().replace("_", " ") for name in names}
    return {words.rpartition("/")[2]: name for name, words in spelled.items()} | {
        words: name for name, words in spelled.items()
    }
