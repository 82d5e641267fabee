"""Gives a step back the time in which nobody could move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.table.draft import TableDraft
from domain.table.settings import HOUR, MINUTE
from domain.table.state import StepClock, Table
from domain.table.timing import clock_start, deadline, idle_limit, idle_warning_time

SHORTEST_EXTENSION = MINUTE  # time to read that there is one


@dataclass(frozen=True)
class Outage:
    began: int
    ended: int


@dataclass(frozen=True)
class ExtendedClock(StepClock):
    """A step's clock once time has been given back to it, by lowering `spent`."""

    repaid_until: float = 0


def passed_limit(table: Table, now: float) -> float | None:
    """The latest time that has run out and would end the step or the game, or warn that the game will end."""
    limits = (deadline(table), idle_warning_time(table), idle_limit(table))
    return max((limit for limit in limits if limit and limit <= now), default=None)


def give_back(draft: TableDraft, outages: Sequence[Outage]) -> None:
    """For when a limit has passed. Most steps end sooner, and their players need never hear of the outage."""
    table = draft.table
    _put_off_closing(draft, outages)
    due = deadline(table)
    if due is None or due > draft.now:
        return
    repaid_until = table.clock.repaid_until if isinstance(table.clock, ExtendedClock) else 0
    lost = sum(
        table.timing.hours.elapsed(max(start, repaid_until, outage.began), min(end, outage.ended))
        for start, end in (*table.clock.ran, (clock_start(table), draft.now))
        for outage in outages
    )
    late = table.timing.hours.elapsed(due, draft.now)
    if lost > late:
        spent = table.clock.spent - max(lost, late + SHORTEST_EXTENSION)
        table.clock = replace(ExtendedClock(**vars(table.clock)), spent=spent, repaid_until=draft.now)
        draft.tell("extended")


def _put_off_closing(draft: TableDraft, outages: Sequence[Outage]) -> None:
    """Counts a table's idle time anew after an outage that hid its closing, or that took over an hour from it."""
    table, closes = draft.table, idle_limit(draft.table)
    if closes is None:
        return
    if any(one.began < closes <= one.ended for one in outages):
        draft.touch()
    elif ends := [one.ended for one in outages if one.ended - max(one.began, table.touched) > HOUR]:
        table.touched, table.idle_warned = max(ends), False
