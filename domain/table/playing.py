"""A person's move: is it meant for these cards, and does it count?"""

from dataclasses import replace

from domain.game import Move
from domain.refusals import Refusal, RefusalReason
from domain.table.draft import Declined, Moment, NeedsOk, TableDraft
from domain.table.flow import settle
from domain.table.seating import come_back
from domain.table.state import LastMove, Table

# Seconds after a tap. Any sooner, and the next prompt can't have been under the finger yet.
DOUBLE_TAP = (0.1, 0.5)
REPEAT_SECONDS = 2  # too soon to have read the next card


def check_moment(table: Table, moment: Moment | None, player: str) -> None:
    if moment and (moment.game != table.number or moment.step not in (None, table.moment_for(player)[1])):
        raise Refusal(RefusalReason.OLD_BUTTON)


def check_date(table: Table, typed_at: float | None, index: int | None = None) -> None:
    """Messages are dated in whole seconds, so one from the step's own second is given the benefit of the doubt."""
    if typed_at is not None and typed_at < int(table.asked_at(index)):
        raise Refusal(RefusalReason.TOO_LATE)


def play(
    draft: TableDraft,
    player: str,
    move: Move,
    moment: Moment | None = None,
    typed_at: float | None = None,
    is_unseen: bool = False,
) -> None:
    """A tap names its `moment`. A typed move has only its date, if that, and needs an OK for cards not yet shown."""
    table = draft.table
    if moment and (moment.game != table.number or not table.is_open):
        raise Refusal(RefusalReason.OLD_BUTTON)
    draft.require_game()
    index = draft.require_seat(player)
    if table.seats[index].status != "away":
        _make(draft, index, move, moment, typed_at, is_unseen)
        return
    come_back(draft, index)
    draft.touch()
    settle(draft)
    try:
        _make(draft, index, move, moment, typed_at, is_unseen)
    except Refusal as refusal:
        draft.events.append(Declined(index, refusal))
    draft.change_seat(index, misses=1)


def confirm(draft: TableDraft, player: str) -> None:
    draft.require_moving()
    index = draft.require_seat(player)
    waiting = draft.table.seats[index].unconfirmed
    if waiting is None or waiting[0] != draft.table.ask(index).step:
        raise Refusal(RefusalReason.NOTHING_TO_CONFIRM)
    _make(draft, index, waiting[1], Moment(draft.table.number, waiting[0]), None)


def _make(
    draft: TableDraft, index: int, move: Move, moment: Moment | None, typed_at: float | None, is_unseen: bool = False
) -> None:
    table, seat, step = draft.table, draft.table.seats[index], draft.table.ask(index).step
    check_moment(table, moment, seat.id)
    game = draft.require_moving()
    check_date(table, typed_at, index)
    _check_haste(draft, index, move, is_tap=moment is not None)
    outcome = game.apply(index, move, draft.context)
    draft.see(index)
    has_been_shown = seat.unconfirmed is not None and seat.unconfirmed[0] == step
    is_doubtful = is_unseen or (0 < seat.missed_round < game.round and not has_been_shown)
    if moment is None and is_doubtful and move.names_cards and not table.step_traits.ceremony:
        draft.change_seat(index, unconfirmed=(step, move))
        draft.events.append(NeedsOk(index, move))
        return
    answered = (
        {} if table.step_traits.ceremony else {"misses": 0, "unreached": 0, "missed_round": 0, "unconfirmed": None}
    )
    draft.change_seat(index, last=LastMove(step, move, draft.now), **answered)
    draft.take(outcome)
    table.moves += 1
    settle(draft)
    if moment and moment.step != table.ask(index).step:
        table.clock = replace(table.clock, tapped_by=index)


def _check_haste(draft: TableDraft, index: int, move: Move, is_tap: bool) -> None:
    """Refuses what came too soon after the player's own last move to be meant for the cards that it brought up."""
    table, last = draft.table, draft.table.seats[index].last
    if last is None or last.step == table.ask(index).step:
        return
    waited = draft.now - table.asked_at(index)
    if is_tap and table.clock.tapped_by == index and DOUBLE_TAP[0] <= waited < DOUBLE_TAP[1]:
        raise Refusal(RefusalReason.DOUBLE_TAP)
    if not is_tap and move == last.move and 0 <= draft.now - last.made < REPEAT_SECONDS:
        raise Refusal(RefusalReason.REPEATED)
