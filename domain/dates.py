"""Days, counted from 1970, and where they begin."""

from datetime import date, datetime, time, timedelta

from domain.table.hours import tzinfo_of

DAY_ZERO = date(1970, 1, 1)


def day_at(now: float, zone: str = "UTC") -> int:
    return (datetime.fromtimestamp(now, tzinfo_of(zone)).date() - DAY_ZERO).days


def date_of(day: int) -> date:
    return DAY_ZERO + timedelta(days=day)


def midnight_of(day: int, zone: str) -> float:
    """When that day begins there."""
    return datetime.combine(date_of(day), time(), tzinfo_of(zone)).timestamp()
