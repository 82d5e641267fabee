"""What happens when a deadline, a reminder or an idle table's time comes."""

from dataclasses import replace

from domain.table.draft import Happening, TableDraft
from domain.table.flow import end
from domain.table.objections import rule_if_decided
from domain.table.seating import come_back
from domain.table.timing import deadline, idle_limit, idle_warning_time, reminder_times

MISSES_UNTIL_AWAY = 2


def tick(draft: TableDraft) -> None:
    """Does what is due by the live table, so a timer for a step that has ended does nothing."""
    table = draft.table

    def due(time: float | None) -> bool:
        return time is not None and time <= draft.now

    if due(idle_limit(table)):
        end(draft, "idle")
        return
    if table.objection and due(table.objection.closes):
        rule_if_decided(draft, must_close=True)
    if due(idle_warning_time(table)):
        table.idle_warned = True
        draft.tell("idle_warning")
    if due(deadline(table)):
        expire(draft, "missed")
    elif seats := tuple(index for index, time in reminder_times(table).items() if due(time)):
        table.clock = replace(table.clock, reminders=table.clock.reminders + seats)
        draft.tell("reminded", *(table.seats[index] for index in seats))


def expire(draft: TableDraft, how: Happening) -> None:
    table, game = draft.table, draft.require_moving()
    missed, context = table.awaited(), draft.context
    unreached = [index for index in missed if table.seats[index].excused and not table.step_traits.ceremony]
    if how == "missed" and unreached and len(set(context.active) - set(context.excused)) < table.fewest:
        _set_aside(draft, unreached)  # and so the game waits, with this step still to play
        return
    table.game = game.expire(missed, context)
    if table.step_traits.ceremony or not missed:
        return
    if blamed := [index for index in missed if index not in (*unreached, *table.clock.unrung) or how == "skipped"]:
        draft.tell(how, *(table.seats[index] for index in blamed))
    for index in missed:
        seat = table.seats[index]
        counts = not table.step_traits.optional and not seat.excused and index not in table.clock.unrung
        misses, steps = seat.misses + counts, (*seat.counted_misses, *[game.step] * counts)
        draft.change_seat(index, misses=misses, missed_steps=steps, missed_round=game.round, unconfirmed=None)
        draft.change_seat(index, unreached=seat.unreached + 1 if seat.excused else 0)
        if misses >= MISSES_UNTIL_AWAY:
            draft.tell("away", draft.change_seat(index, status="away"))
    _set_aside(draft, [index for index in unreached if table.seats[index].unreached >= MISSES_UNTIL_AWAY])


def _set_aside(draft: TableDraft, unreached: list[int]) -> None:
    if unreached:
        draft.tell("unreachable", *(draft.change_seat(index, status="away") for index in unreached))


def forgive(draft: TableDraft, index: int, step: int) -> None:
    """Takes back a counted miss, when it turns out that the player was never asked."""
    seat = draft.table.seats[index]
    if seat.status == "away":
        come_back(draft, index)
    steps = tuple(one for one in seat.counted_misses if one != step)
    draft.change_seat(index, misses=min(seat.misses, MISSES_UNTIL_AWAY) - 1, missed_steps=steps)
