"""When a step ends, when each player is reminded, and when an idle table closes."""

from dataclasses import replace

from domain.table.hours import Hours
from domain.table.settings import DAY, HOUR, MINUTE, MOVE_SECONDS
from domain.table.state import Seat, Table

SHORTEST_OPTIONAL_STEP = 2 * MINUTE
SHORTEST_REMINDED_STEP = 4 * MINUTE
REMINDER_SHARE = 0.75
WAKING_SECONDS = 2 * HOUR
TIME_TO_ANSWER = HOUR  # a reminder, over days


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
    woken = (hours.after(_texted_at(table, hours, start), WAKING_SECONDS) for hours in table.clock.sleepers)
    return max((table.timing.hours.after(start, allowed_seconds(table) - table.clock.spent), *woken))


def _texted_at(table: Table, own: Hours, start: float) -> float:
    """A player's own night may run into the table's, and a text is held in both."""
    morning = own.quiet_until(start) or start
    return table.timing.hours.quiet_until(morning) or morning


def reminder_times(table: Table) -> dict[int, float]:
    """For each awaited seat that has yet to have its one reminder."""
    allowed, clock, due = allowed_seconds(table), table.clock, deadline(table)
    if due is None or clock.reminded or allowed < SHORTEST_REMINDED_STEP:
        return {}
    late = table.timing.hours.after(clock_start(table), max(0, allowed * REMINDER_SHARE - clock.spent))
    seats = [index for index in table.awaited() if index not in clock.reminders]
    if table.timing.pace == "live":
        return dict.fromkeys(seats, late)
    times = {index: _while_awake(table, table.seats[index], late, due) for index in seats}
    return {index: time for index, time in times.items() if time is not None}


def _while_awake(table: Table, seat: Seat, late: float, due: float) -> float | None:
    """The time nearest to `late` at which this player is awake and, for a call in the group, the others too."""
    start, last_call = clock_start(table), due - TIME_TO_ANSWER
    nights = [hours for hours in (seat.hours, table.timing.hours) if hours and hours.quiet]
    if nights or not seat.seen_at:
        hourly = (late + hour * HOUR for hour in range(-12, 12))
        times = [time for time in hourly if time == late or start < time <= last_call]
    else:
        latest = due + TIME_TO_ANSWER  # whoever plays just after the deadline's time of day is up just before it
        lately = (latest - (latest - minute * MINUTE) % DAY for minute in seat.seen_at)
        times = [min(time, last_call) for time in lately if time >= start + TIME_TO_ANSWER]
    awake = [time for time in times if not any(hours.quiet_until(time) for hours in nights)]
    if not awake or not any(one.hours for one in table.seats):
        return min(awake, key=lambda time: abs(time - late), default=None)
    return min(awake, key=lambda time: (table.quiet_until(None, time) is not None, abs(time - late)))


def idle_limit(table: Table) -> float | None:
    if not table.is_open or table.private:
        return None
    return table.touched + DAY * (2 if table.stage == "lobby" else 60 if table.paused else 14)


def idle_warning_time(table: Table) -> float | None:
    limit = idle_limit(table)
    return None if limit is None or table.idle_warned else limit - DAY


def next_timer(table: Table) -> float | None:
    vote = table.objection.closes if table.objection else None
    times = (deadline(table), vote, *reminder_times(table).values(), idle_warning_time(table), idle_limit(table))
    return min((time for time in times if time is not None), default=None)


def with_clock_started(table: Table, now: float) -> Table:
    """For when the step's prompts have all been sent or given up on."""
    if not table.is_moving or table.clock.started is not None:
        return table
    return replace(table, clock=replace(table.clock, started=now))
