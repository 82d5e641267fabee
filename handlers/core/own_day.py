"""Whose day it is. The puzzle, the streak, the boards and the reminder all ask here."""

from dataclasses import replace

from domain.dates import day_at, midnight_of
from infra.records.items import Person
from infra.records.table import TableRecord


def has_own_zone(person: Person) -> bool:
    """Setting only quiet hours stores UTC too, which is no choice of zone."""
    return person.hours is not None and (person.hours.zone != "UTC" or person.hours.quiet is None)


def zone_of(person: Person) -> str:
    """Their own, or else that of the group whose board they play from, or else UTC."""
    return person.hours.zone if person.hours and has_own_zone(person) else person.today.zone


def day_of(person: Person, now: float) -> int:
    return day_at(now, zone_of(person))


def board_day(record: TableRecord, now: float) -> int:
    """The day of a group's board, which a change of its zone never turns back."""
    return max(day_at(now, record.table.settings.zone), record.puzzle_board.day)


def with_streak_kept(before: Person, after: Person, now: float) -> Person:
    """A move to the east cuts days short, or skips one, and such days break no streak."""
    old, new = zone_of(before), zone_of(after)
    if old == new or not after.today.has_played:
        return after
    today = day_at(now, old)
    if midnight_of(today + 1, new) >= midnight_of(today + 1, old):
        return after
    return replace(after, today=after.today.sparing(*range(today, day_at(now, new) + 1)))
