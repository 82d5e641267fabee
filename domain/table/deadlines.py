"""Deadlines, reminders and idle tables."""

from dataclasses import replace

from domain.table.draft import Happening, TableDraft
from domain.table.flow import end
from domain.table.seating import come_back
from domain.table.settings import DAY, HOUR, MINUTE, MOVE_SECONDS
from domain.table.state import Table

SHORTEST_OPTIONAL_STEP = 2 * MINUTE
SHORTEST_REMINDED_STEP = 4 * MINUTE
REMINDER_SHARE = 0.75
MISSES_UNTIL_AWAY = 2
WAKING_SECONDS = 2 * HOUR


def allowed_seconds(table: Table) -> float:
    if table.step_traits.ceremony:
        return SHORTEST_OPTIONAL_STEP
    move = MOVE_SECONDS[table.timing.pace]
    return max(move / 4, SHORTEST_OPTIONAL_STEP) if table.step_traits.optional else move


def clock_start(table: Table) -> float:
    latest = table.timing.hours.after(table.clock.began, MOVE_SECONDS[table.timing.pace])
    return latest if table.clock.started is None else min(table.clock.started, latest)


def deadline(table: Table, prompted_at: float | None = None) -> float | None:
    """`prompted_at` is for the prompt itself, whose sending starts the clock."""
    if not table.is_moving or table.private:
        return None
    start = clock_start(table) if prompted_at is None else min(clock_start(table), prompted_at)
    woken = (hours.after(start, WAKING_SECONDS) for hours in table.clock.sleepers)
    return max((table.timing.hours.after(start, allowed_seconds(table) - table.clock.spent), *woken))


def reminder_time(table: Table) -> float | None:
    allowed = allowed_seconds(table)
    if not table.is_moving or table.private or table.clock.reminded or allowed < SHORTEST_REMINDED_STEP:
        return None
    return table.timing.hours.after(clock_start(table), max(0, allowed * REMINDER_SHARE - table.clock.spent))


def idle_limit(table: Table) -> float | None:
    if not table.is_open or table.private:
        return None
    return table.touched + DAY * (2 if table.stage == "lobby" else 60 if table.paused else 14)


def idle_warning_time(table: Table) -> float | None:
    limit = idle_limit(table)
    return None if limit is None or table.idle_warned else limit - (12 * HOUR if table.stage == "lobby" else DAY)


def next_timer(table: Table) -> float | None:
    times = (deadline(table), reminder_time(table), idle_warning_time(table), idle_limit(table))
    return min((time for time in times if time is not None), default=None)


def with_clock_started(table: Table, now: float) -> Table:
    """For when the step's prompts have all been sent or given up on."""
    if not table.is_moving or table.clock.started is not None:
        return table
    return replace(table, clock=replace(table.clock, started=now))


def tick(draft: TableDraft) -> None:
    """Does what is due by the live table, so a timer for a step that has ended does nothing."""
    table = draft.table

    def due(time: float | None) -> bool:
        return time is not None and time <= draft.now

    if due(idle_limit(table)):
        end(draft, "idle")
        return
    if due(idle_warning_time(table)):
        table.idle_warned = True
        draft.tell("idle_warning")
    if due(deadline(table)):
        expire(draft, "missed")
    elif due(reminder_time(table)):
        table.clock = replace(table.clock, reminded=True)
        draft.tell("reminded", *(table.seats[index] for index in table.awaited()))


def expire(draft: TableDraft, how: Happening) -> None:
    table, game = draft.table, draft.require_moving()
    missed = table.awaited()
    table.game = game.expire(missed, draft.context)
    if table.step_traits.ceremony:
        return
    draft.tell(how, *(table.seats[index] for index in missed))
    for index in missed:
        seat = table.seats[index]
        counts = not table.step_traits.optional and not seat.excused
        misses, steps = seat.misses + counts, (*seat.counted_misses, *[game.step] * counts)
        draft.change_seat(index, misses=misses, missed_steps=steps, missed_round=game.round, unconfirmed=None)
        if misses >= MISSES_UNTIL_AWAY:
            draft.tell("away", draft.change_seat(index, status="away"))


def forgive(draft: TableDraft, index: int, step: int) -> None:
    """Takes back a counted miss, when it turns out that the player was never asked."""
    seat = draft.table.seats[index]
    if seat.status == "away":
        come_back(draft, index)
    steps = tuple(one for one in seat.counted_misses if one != step)
    draft.change_seat(index, misses=min(seat.misses, MISSES_UNTIL_AWAY) - 1, missed_steps=steps)
