"""Coming and going."""

from dataclasses import replace
from itertools import count

from domain.game import Strength, with_item
from domain.refusals import Refusal, Why
from domain.table.flow import end
from domain.table.settings import ADULT_DECK
from domain.table.state import Seat, Table
from domain.table.turn import Actor, Turn

COMPUTER_NAMES = ("Gizmo", "Pixel", "Rusty", "Widget", "Bolt", "Chip", "Dot", "Servo", "Tinny", "Watt", "Zap")
FORGOTTEN_NAME = "Someone"
REMEMBERED_KICKS = 12


def fresh_seat(seat: Seat) -> Seat:
    return Seat(seat.id, seat.name, seat.computer, seat.texting)


def join(turn: Turn, player: Seat) -> None:
    turn.require_open()
    table = turn.table
    if any(seat.id == player.id for seat in table.kicked):
        raise Refusal(Why.KICKED)
    index = table.index_of(player.id)
    if index is not None:
        come_back(turn, index)
    elif table.game is None:
        turn.tell("joined", take_lobby_seat(turn, player))
    else:
        _join_late(turn, _admitted(table, player))
    turn.touch()


def take_lobby_seat(turn: Turn, player: Seat) -> Seat:
    if len(turn.table.seats) >= turn.table.rules.most:
        raise Refusal(Why.TABLE_FULL, most=turn.table.rules.most)
    seat = _admitted(turn.table, player)
    turn.table.seats += (seat,)
    turn.touch()
    return seat


def come_back(turn: Turn, index: int) -> None:
    table = turn.table
    seat = table.seats[index]
    game = table.game.seated(index, turn.context) if table.game else None
    if seat.status == "active" and game == table.game:
        raise Refusal(Why.ALREADY_SEATED)
    table.game = game
    # Someone back from being away is one miss from being away again.
    turn.tell("returned", turn.change_seat(index, status="active", misses=min(seat.misses, 1)))


def add_computer(turn: Turn, actor: Actor, strength: Strength) -> None:
    turn.require_open()
    table = turn.table
    if not actor.admin:
        turn.require_seat(actor.id)
    if table.game and not table.rules.joins_late and _seat_to_take_over(table, by_computer=True) is None:
        raise Refusal(Why.NO_ROOM_FOR_COMPUTER)
    taken = {seat.id for seat in table.seats}
    name = next((name for name in COMPUTER_NAMES if f"computer-{name}" not in taken), None)
    if name is None:
        raise Refusal(Why.TABLE_FULL, most=table.rules.most)
    join(turn, Seat(f"computer-{name}", name, strength))


def leave(turn: Turn, player: str) -> None:
    table = turn.table
    if queued := next((seat for seat in table.queue if seat.id == player), None):
        table.queue = tuple(seat for seat in table.queue if seat is not queued)
        turn.tell("left", queued)
        return
    index = turn.require_seat(player)
    if table.private:
        end(turn, "finished")
        return
    turn.tell("left", table.seats[index])
    _vacate(turn, index)


def withdraw(turn: Turn, player: str) -> None:
    """For someone who can no longer be reached. After a game, it keeps a rematch from seating them."""
    table = turn.table
    if table.is_open or any(seat.id == player for seat in table.queue):
        leave(turn, player)
    elif (index := table.index_of(player)) is not None and table.seats[index].status == "active":
        turn.change_seat(index, status="away")


def kick(turn: Turn, actor: Actor, player: str) -> None:
    turn.require_open()
    turn.require_host(actor)
    table = turn.table
    seat = next((seat for seat in table.seats + table.queue if seat.id == player), None)
    if seat is None or any(other.id == player for other in table.kicked):
        raise Refusal(Why.NO_SUCH_PLAYER)
    if seat.computer is None:
        table.kicked = (*table.kicked, fresh_seat(seat))[-REMEMBERED_KICKS:]
    turn.tell("kicked", seat)
    table.queue = tuple(other for other in table.queue if other is not seat)
    if (index := table.index_of(player)) is not None:
        _vacate(turn, index)


def readmit(turn: Turn, actor: Actor, player: str) -> None:
    turn.require_open()
    turn.require_host(actor)
    table = turn.table
    seat = next((seat for seat in table.kicked if seat.id == player), None)
    if seat is None:
        raise Refusal(Why.NOT_KICKED)
    table.kicked = tuple(other for other in table.kicked if other is not seat)
    join(turn, seat)


def forget(turn: Turn, player: str) -> None:
    """Empties the player's seat, and leaves nothing on it that says whose it was."""
    table = turn.table
    table.queue = tuple(seat for seat in table.queue if seat.id != player)
    table.kicked = tuple(seat for seat in table.kicked if seat.id != player)
    index = table.index_of(player)
    if index is None:
        return
    was_playing = table.is_open and table.seats[index].status != "left"
    nobody = Seat(f"forgotten-{index}", FORGOTTEN_NAME, status="left")
    table.seats = with_item(table.seats, index, nobody)
    table.host = nobody.id if table.host == player else table.host
    table.oldest = "" if table.oldest == player else table.oldest
    if was_playing and table.private:
        end(turn, "finished")
    elif was_playing:
        turn.tell("left", nobody)
        _vacate(turn, index)


def _vacate(turn: Turn, index: int) -> None:
    table = turn.table
    if table.game:
        table.game = table.game.vacated(index)
        turn.change_seat(index, status="left", unconfirmed=None)
        return
    table.seats = table.seats[:index] + table.seats[index + 1 :]
    if not any(seat.is_active_human for seat in table.seats):
        end(turn, "finished")


def _admitted(table: Table, player: Seat) -> Seat:
    if player.texting and ADULT_DECK in table.deck_names:
        raise Refusal(Why.ADULT_DECK_NO_SMS)
    return named_apart(player, table.seats + table.queue)


def named_apart(player: Seat, others: tuple[Seat, ...]) -> Seat:
    taken = {seat.name.casefold() for seat in others if seat.id != player.id}
    names = (player.name if number == 1 else f"{player.name} {number}" for number in count(1))
    return replace(player, name=next(name for name in names if name.casefold() not in taken))


def _seat_to_take_over(table: Table, by_computer: bool) -> int | None:
    # Only a person can restart a table with no active human, and they will want their seat.
    if table.has_enough or (by_computer and not any(seat.is_active_human for seat in table.seats)):
        return None
    # An away player keeps their seat wherever a newcomer can be dealt a new one.
    can_deal_in = table.rules.joins_late and len(table.seats) < table.rules.most
    statuses = ("left",) if can_deal_in else ("left", "away")
    return next((at for status in statuses for at, seat in enumerate(table.seats) if seat.status == status), None)


def _join_late(turn: Turn, player: Seat) -> None:
    table = turn.table
    assert table.game is not None
    queued = any(seat.id == player.id for seat in table.queue)
    empty = _seat_to_take_over(table, by_computer=player.computer is not None)
    if empty is not None:
        turn.tell("took_over", player, table.seats[empty])
        game = table.game.vacated(empty)
        table.seats = with_item(table.seats, empty, replace(player, since=game.next_round_for(empty)))
        table.queue = tuple(seat for seat in table.queue if seat.id != player.id)
        table.game = game.seated(empty, turn.context)
    elif queued:
        raise Refusal(Why.ALREADY_QUEUED)
    elif len(table.seats if table.rules.joins_late else table.queue) >= table.rules.most:
        raise Refusal(Why.TABLE_FULL, most=table.rules.most)
    elif table.rules.joins_late:
        table.game = table.game.seated(len(table.seats), turn.context)
        table.seats += (player,)
        turn.tell("joined", player)
    else:
        table.queue += (player,)
        turn.tell("queued", player)
