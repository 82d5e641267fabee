"""A person's move: is it meant for these cards, and does it count?"""

from domain.game import Move
from domain.refusals import Refusal, Why
from domain.table.flow import settle
from domain.table.seating import come_back
from domain.table.state import Table
from domain.table.turn import Declined, Moment, NeedsOk, Turn


def check_moment(table: Table, moment: Moment | None) -> None:
    if moment and (moment.game != table.number or moment.step not in (None, table.step)):
        raise Refusal(Why.OLD_BUTTON)


def check_date(table: Table, typed_at: float | None) -> None:
    """Messages are dated in whole seconds, so one from the step's own second is given the benefit of the doubt."""
    if typed_at is not None and typed_at < int(table.clock.began):
        raise Refusal(Why.TOO_LATE)


def play(turn: Turn, player: str, move: Move, moment: Moment | None = None, typed_at: float | None = None) -> None:
    """A tap names its `moment`. A typed move has only its date, if that."""
    table = turn.table
    if moment and (moment.game != table.number or not table.is_open):
        raise Refusal(Why.OLD_BUTTON)
    turn.require_game()
    index = turn.require_seat(player)
    if table.seats[index].status != "away":
        _make(turn, index, move, moment, typed_at)
        return
    come_back(turn, index)
    turn.touch()
    settle(turn)
    try:
        _make(turn, index, move, moment, typed_at)
    except Refusal as refusal:
        turn.events.append(Declined(refusal))
    turn.change_seat(index, misses=1)


def confirm(turn: Turn, player: str) -> None:
    turn.require_moving()
    index = turn.require_seat(player)
    waiting = turn.table.seats[index].unconfirmed
    if waiting is None or waiting[0] != turn.table.step:
        raise Refusal(Why.NOTHING_TO_CONFIRM)
    _make(turn, index, waiting[1], Moment(turn.table.number, waiting[0]), None)


def _make(turn: Turn, index: int, move: Move, moment: Moment | None, typed_at: float | None) -> None:
    table = turn.table
    check_moment(table, moment)
    game = turn.require_moving()
    check_date(table, typed_at)
    outcome = game.apply(index, move, turn.context)
    turn.touch()
    seat = table.seats[index]
    has_been_shown = seat.unconfirmed is not None and seat.unconfirmed[0] == game.step
    if moment is None and 0 < seat.missed_round < game.round and not has_been_shown:
        turn.change_seat(index, unconfirmed=(game.step, move))
        turn.events.append(NeedsOk(index, move))
        return
    turn.take(outcome)
    turn.change_seat(index, misses=0, missed_round=0, unconfirmed=None)
    table.moves += 1
