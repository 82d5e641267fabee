"""A person's move: is it meant for these cards, and does it count?"""

from dataclasses import replace

from domain.game import Move
from domain.refusals import Refusal, RefusalReason
from domain.table.draft import Declined, Moment, NeedsOk, TableDraft
from domain.table.flow import settle
from domain.table.seating import come_back
from domain.table.state import Table

# Seconds after a tap. Any sooner, and the next prompt can't have been under the finger yet.
DOUBLE_TAP = (0.1, 0.5)


def check_moment(table: Table, moment: Moment | None) -> None:
    if moment and (moment.game != table.number or moment.step not in (None, table.step)):
        raise Refusal(RefusalReason.OLD_BUTTON)


def check_date(table: Table, typed_at: float | None) -> None:
    """Messages are dated in whole seconds, so one from the step's own second is given the benefit of the doubt."""
    if typed_at is not None and typed_at < int(table.clock.began):
        raise Refusal(RefusalReason.TOO_LATE)


def play(
    draft: TableDraft, player: str, move: Move, moment: Moment | None = None, typed_at: float | None = None
) -> None:
    """A tap names its `moment`. A typed move has only its date, if that."""
    table = draft.table
    if moment and (moment.game != table.number or not table.is_open):
        raise Refusal(RefusalReason.OLD_BUTTON)
    draft.require_game()
    index = draft.require_seat(player)
    if table.seats[index].status != "away":
        _make(draft, index, move, moment, typed_at)
        return
    come_back(draft, index)
    draft.touch()
    settle(draft)
    try:
        _make(draft, index, move, moment, typed_at)
    except Refusal as refusal:
        draft.events.append(Declined(index, refusal))
    draft.change_seat(index, misses=1)


def confirm(draft: TableDraft, player: str) -> None:
    draft.require_moving()
    index = draft.require_seat(player)
    waiting = draft.table.seats[index].unconfirmed
    if waiting is None or waiting[0] != draft.table.step:
        raise Refusal(RefusalReason.NOTHING_TO_CONFIRM)
    _make(draft, index, waiting[1], Moment(draft.table.number, waiting[0]), None)


def _make(draft: TableDraft, index: int, move: Move, moment: Moment | None, typed_at: float | None) -> None:
    table = draft.table
    check_moment(table, moment)
    game = draft.require_moving()
    check_date(table, typed_at)
    if moment and table.clock.tapped_by == index and DOUBLE_TAP[0] <= draft.now - table.clock.began < DOUBLE_TAP[1]:
        raise Refusal(RefusalReason.DOUBLE_TAP)
    outcome = game.apply(index, move, draft.context)
    draft.touch()
    seat = table.seats[index]
    has_been_shown = seat.unconfirmed is not None and seat.unconfirmed[0] == game.step
    if moment is None and 0 < seat.missed_round < game.round and not has_been_shown and not table.step_traits.ceremony:
        draft.change_seat(index, unconfirmed=(game.step, move))
        draft.events.append(NeedsOk(index, move))
        return
    if not table.step_traits.ceremony:
        draft.change_seat(index, misses=0, missed_round=0, unconfirmed=None)
    draft.take(outcome)
    table.moves += 1
    settle(draft)
    if moment and moment.step != table.step:
        table.clock = replace(table.clock, tapped_by=index)
