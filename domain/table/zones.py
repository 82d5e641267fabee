"""A table's time zone is an IANA name, or a fixed offset written as UTC+05:30."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo


@lru_cache(256)
def tzinfo_of(zone: str) -> tzinfo:
    if offset := re.fullmatch(r"UTC([+-])([0-9]{2}):([0-9]{2})", zone):
        distance = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-distance if offset[1] == "-" else distance)
    return ZoneInfo(zone)
