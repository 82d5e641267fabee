"""Coming and going."""

from dataclasses import replace
from itertools import count

from domain.game import Strength, with_item
from domain.refusals import Refusal, RefusalReason
from domain.table.draft import TableDraft
from domain.table.flow import end
from domain.table.settings import ADULT_DECK
from domain.table.state import Seat, Table

COMPUTER_NAMES = ("Gizmo", "Pixel", "Rusty", "Widget", "Bolt", "Chip", "Dot", "Servo", "Tinny", "Watt", "Zap")
FORGOTTEN_NAME = "Someone"
REMEMBERED_KICKS = 12


def fresh_seat(seat: Seat) -> Seat:
    return Seat(seat.id, seat.name, seat.computer, seat.by_phone)


def join(draft: TableDraft, player: Seat) -> None:
    draft.require_open()
    table = draft.table
    if any(seat.id == player.id for seat in table.kicked):
        raise Refusal(RefusalReason.KICKED)
    index = table.index_of(player.id)
    if index is not None:
        come_back(draft, index)
    elif table.game is None:
        draft.tell("joined", take_lobby_seat(draft, player))
    else:
        _join_late(draft, _admitted(table, player))
    draft.touch()


def take_lobby_seat(draft: TableDraft, player: Seat) -> Seat:
    if len(draft.table.seats) >= draft.table.most:
        raise Refusal(RefusalReason.TABLE_FULL, most=draft.table.most)
    seat = _admitted(draft.table, player)
    draft.table.seats += (seat,)
    draft.touch()
    return seat


def come_back(draft: TableDraft, index: int) -> None:
    table = draft.table
    seat = table.seats[index]
    game = table.game.seated(index, draft.context) if table.game else None
    if seat.status == "active" and game == table.game:
        raise Refusal(RefusalReason.ALREADY_SEATED)
    table.game = game
    # Someone back from being away is one miss from being away again.
    draft.tell("returned", draft.change_seat(index, status="active", misses=min(seat.misses, 1)))


def add_computer(draft: TableDraft, strength: Strength) -> None:
    draft.require_open()
    table = draft.table
    if table.game and not table.traits.joins_late and _seat_to_take_over(table, by_computer=True) is None:
        raise Refusal(RefusalReason.NO_ROOM_FOR_COMPUTER)
    taken = {seat.id for seat in table.seats}
    name = next((name for name in COMPUTER_NAMES if f"computer-{name}" not in taken), None)
    if name is None:
        raise Refusal(RefusalReason.TABLE_FULL, most=table.most)
    join(draft, Seat(f"computer-{name}", name, strength))


def leave(draft: TableDraft, player: str) -> None:
    table = draft.table
    if queued := next((seat for seat in table.queue if seat.id == player), None):
        table.queue = tuple(seat for seat in table.queue if seat is not queued)
        draft.tell("left", queued)
        return
    index = draft.require_seat(player)
    if table.private:
        end(draft, "finished")
        return
    draft.tell("left", table.seats[index])
    _vacate(draft, index)


def withdraw(draft: TableDraft, player: str) -> None:
    """For someone who can no longer be reached. After a game, it keeps a rematch from seating them."""
    table = draft.table
    if table.is_open or any(seat.id == player for seat in table.queue):
        leave(draft, player)
    elif (index := table.index_of(player)) is not None and table.seats[index].status == "active":
        draft.change_seat(index, status="away")


def kick(draft: TableDraft, player: str) -> None:
    draft.require_open()
    table = draft.table
    seat = next((seat for seat in table.seats + table.queue if seat.id == player), None)
    if seat is None or any(other.id == player for other in table.kicked):
        raise Refusal(RefusalReason.NO_SUCH_PLAYER)
    if seat.computer is None:
        table.kicked = (*table.kicked, fresh_seat(seat))[-REMEMBERED_KICKS:]
    draft.tell("kicked", seat)
    table.queue = tuple(other for other in table.queue if other is not seat)
    if (index := table.index_of(player)) is not None:
        _vacate(draft, index)


def readmit(draft: TableDraft, player: str) -> None:
    draft.require_open()
    table = draft.table
    seat = next((seat for seat in table.kicked if seat.id == player), None)
    if seat is None:
        raise Refusal(RefusalReason.NOT_KICKED)
    table.kicked = tuple(other for other in table.kicked if other is not seat)
    join(draft, seat)


def forget(draft: TableDraft, player: str) -> None:
    """Empties the player's seat, and leaves nothing on it that says whose it was."""
    table = draft.table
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
        end(draft, "finished")
    elif was_playing:
        draft.tell("left", nobody)
        _vacate(draft, index)


def _vacate(draft: TableDraft, index: int) -> None:
    table = draft.table
    if table.game:
        table.game = table.game.vacated(index)
        draft.change_seat(index, status="left", unconfirmed=None)
        return
    table.seats = table.seats[:index] + table.seats[index + 1 :]
    if not any(seat.is_active_human for seat in table.seats):
        end(draft, "finished")


def _admitted(table: Table, player: Seat) -> Seat:
    if player.by_phone and ADULT_DECK in table.deck_names:
        raise Refusal(RefusalReason.ADULT_DECK_NO_SMS)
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
    can_deal_in = table.traits.joins_late and len(table.seats) < table.most
    statuses = ("left",) if can_deal_in else ("left", "away")
    return next((at for status in statuses for at, seat in enumerate(table.seats) if seat.status == status), None)


def _join_late(draft: TableDraft, player: Seat) -> None:
    table = draft.table
    assert table.game is not None
    queued = any(seat.id == player.id for seat in table.queue)
    empty = _seat_to_take_over(table, by_computer=player.computer is not None)
    if empty is not None:
        draft.tell("took_over", player, table.seats[empty])
        game = table.game.vacated(empty)
        table.seats = with_item(table.seats, empty, replace(player, since=game.next_round_for(empty)))
        table.queue = tuple(seat for seat in table.queue if seat.id != player.id)
        table.game = game.seated(empty, draft.context)
    elif queued:
        raise Refusal(RefusalReason.ALREADY_QUEUED)
    elif len(table.seats if table.traits.joins_late else table.queue) >= table.most:
        raise Refusal(RefusalReason.TABLE_FULL, most=table.most)
    elif table.traits.joins_late:
        table.game = table.game.seated(len(table.seats), draft.context)
        table.seats += (player,)
        draft.tell("joined", player)
    else:
        table.queue += (player,)
        draft.tell("queued", player)
