"""Checks that a step has all its time, and that a game of `anytime` keeps its last date."""

import math

from domain.table.flow import LATENESS_MADE_UP
from domain.table.outages import ExtendedClock
from domain.table.settings import MINUTE
from domain.table.timing import allowed_seconds, clock_start
from domain.table.view import view_of
from infra.records.uptime import SHORTEST_OUTAGE

LATEST_TIMER = 15 * MINUTE  # the clock meets faults too


class Clocks:
    def __init__(self, world, ledger):
        self.world, self.ledger = world, ledger
        self._owed = 0  # to the step beyond its pace: what the day before left over, less its time before a pause
        self._last_date = None  # as shown at the start, and infinite once something has moved the schedule

    def table_written(self, record, sent, item):
        before, table = self.ledger.before, record.table
        if not sent and any(a.misses < b.misses for a, b in zip(before.seats, table.seats, strict=False)):
            had, owed = self._uptime_of(before), allowed_seconds(before) + self._owed
            assert had >= owed - SHORTEST_OUTAGE, f"step {before.step} expired after only {had:.0f} s of uptime"
        if (before.moment, before.stalled) != (table.moment, table.stalled):
            self._owed = max(-table.clock.spent, -LATENESS_MADE_UP) if table.by_day else 0
        elif before.is_moving and table.paused:
            self._owed -= self._uptime_of(before)
        if table.by_day and table.game:
            self._check_last_date(before, table)

    def memory(self):
        return self._owed

    def restored(self, memory):
        self._owed, self._last_date = memory, math.inf

    def _check_last_date(self, before, table):
        now = self.world.clock.now()
        if self.world.outages or table.paused or table.stalled or isinstance(table.clock, ExtendedClock):
            self._last_date = math.inf
        elif self._last_date is None:
            self._last_date = view_of(table, None, self.ledger.cards, now).ends_by
        if before.is_open:
            late = now - self._last_date
            assert late <= LATEST_TIMER, f"the game is {late:.0f} s past its last date"
            self.world.weather.counts["last dates kept"] += not table.is_open and self._last_date < math.inf

    def _uptime_of(self, table):
        start, elapsed, outages = clock_start(table), table.timing.hours.elapsed, self.world.outages
        down, until = 0, start
        for began, ended in sorted(outages):  # a restore's gap can hold other outages
            down, until = down + elapsed(max(until, began), ended), max(until, ended)
        return elapsed(start, self.world.clock.now()) - down
