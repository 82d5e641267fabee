"""Coming and going."""

from dataclasses import replace
from itertools import count
from typing import Any

from domain.game import Options, Strength, with_item
from domain.refusals import Refusal, RefusalReason
from domain.table import talk
from domain.table.draft import TableDraft
from domain.table.flow import end
from domain.table.state import Seat, Table

COMPUTER_NAMES = ("Gizmo", "Pixel", "Rusty", "Widget", "Bolt", "Chip", "Dot", "Servo", "Tinny", "Watt", "Zap")
FORGOTTEN_NAME = "Someone"
REMEMBERED_KICKS = 50
REMEMBERED_INVITATIONS = 24
REMEMBERED_TAKEOVERS = 24
_FORGOTTEN_ID = "forgotten"


def fresh_seat(seat: Seat) -> Seat:
    return Seat(seat.id, seat.name, seat.computer, seat.by_phone, hours=seat.hours, seen_at=seat.seen_at)


def is_ownerless(seat: Seat) -> bool:
    return seat.id.startswith(_FORGOTTEN_ID)


def join(draft: TableDraft, player: Seat) -> None:
    draft.require_open()
    table = draft.table
    if table.has_kicked(player.id):
        raise Refusal(RefusalReason.KICKED)
    index = table.index_of(player.id)
    if index is not None:
        _admitted(table, player)
        come_back(draft, index)
    elif table.game is None:
        draft.tell("joined", take_lobby_seat(draft, player))
    else:
        _join_late(draft, _admitted(table, player))
    table.invited = _without(table.invited, player.id)
    draft.touch()


def hold_seat(draft: TableDraft, player: Seat) -> None:
    """For someone who was invited while no game is open."""
    table = draft.table
    if table.has_kicked(player.id):
        raise Refusal(RefusalReason.KICKED)
    others = _without(table.queue, player.id)
    if len(others) >= table.most - 1:
        raise Refusal(RefusalReason.TABLE_FULL, most=table.most)
    table.queue = (*others, replace(_admitted(table, player), any_game=True))
    table.invited = _without(table.invited, player.id)
    draft.touch()
    draft.tell("held", table.queue[-1])


def invite(table: Table, *seats: Seat) -> None:
    people = {
        seat.id: fresh_seat(seat) for seat in table.invited + seats if not seat.computer and not is_ownerless(seat)
    }
    absent = (seat for seat in people.values() if not table.is_attending(seat.id) and not table.has_kicked(seat.id))
    table.invited = tuple(absent)[-REMEMBERED_INVITATIONS:]


def update_player(table: Table, player: str, **changes: Any) -> None:
    """For a new name or new hours, which are no news."""

    def updated(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        others = table.seats + table.queue
        return tuple(named_apart(replace(seat, **changes), others) if seat.id == player else seat for seat in seats)

    table.seats, table.queue, table.invited = updated(table.seats), updated(table.queue), updated(table.invited)


def seats_at_once(table: Table) -> bool:
    """Whether a newcomer would get a new seat in this very game."""
    return table.game is None or (table.game.takes_latecomers and len(table.seats) < table.most)


def has_room(table: Table) -> bool:
    """Whether a newcomer would get a seat, now or in the next game."""
    if table.game is None:
        return len(table.seats) < table.most
    return seats_at_once(table) or _has_a_place_in_the_rematch(table) or _seat_to_take_over(table, False) is not None


def _has_a_place_in_the_rematch(table: Table) -> bool:
    """A game for two gives way to the full one, if a third is waiting."""
    staying = sum(seat.status == "active" for seat in table.seats)
    return staying + len(table.queue) < table.traits.players(Options())[-1]


def has_room_for_computer(table: Table) -> bool:
    if not table.is_open or not any(seat.is_active_human for seat in table.seats) or not _computer_names(table):
        return False
    return (
        has_room(table) if table.game is None else seats_at_once(table) or _seat_to_take_over(table, True) is not None
    )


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
    draft.tell(
        "returned", draft.change_seat(index, status="active", misses=min(seat.misses, 1), excused=False, unreached=0)
    )


def add_computer(draft: TableDraft, strength: Strength) -> None:
    draft.require_open()
    table = draft.table
    if not has_room_for_computer(table):
        is_full = len(table.seats) >= table.most and table.has_enough
        raise Refusal(RefusalReason.TABLE_FULL if is_full else RefusalReason.NO_ROOM_FOR_COMPUTER, most=table.most)
    name = _computer_names(table)[0]
    join(draft, Seat(f"computer-{name}", name, strength))


def leave(draft: TableDraft, player: str) -> None:
    table = draft.table
    if queued := next((seat for seat in table.queue if seat.id == player), None):
        table.queue = _without(table.queue, player)
        invite(table, queued)
        draft.tell("left", queued)
        return
    index = draft.require_seat(player)
    if table.private:
        end(draft, "finished")
        return
    seat = table.seats[index]
    draft.tell("left", seat)
    _vacate(draft, index)
    if table.seat_of(player) is None:
        invite(table, seat)


def withdraw(draft: TableDraft, player: str) -> None:
    """For someone who can no longer be reached. After a game, it keeps a rematch from seating them."""
    table = draft.table
    if table.is_open or any(seat.id == player for seat in table.queue):
        leave(draft, player)
    elif (index := table.index_of(player)) is not None and table.seats[index].status == "active":
        draft.change_seat(index, status="away")


def kick(draft: TableDraft, player: str) -> None:
    """Between games too, when a held or former seat lets its owner talk to the table."""
    table = draft.table
    seat = next((seat for seat in table.seats + table.queue if seat.id == player), None)
    if seat is None or any(other.id == player for other in table.kicked):
        raise Refusal(RefusalReason.NO_SUCH_PLAYER)
    if seat.computer is None:
        table.kicked = (*table.kicked, fresh_seat(seat))[-REMEMBERED_KICKS:]
    draft.tell("kicked", seat)
    table.queue = _without(table.queue, player)
    if (index := table.index_of(player)) is not None:
        _vacate(draft, index)


def readmit(draft: TableDraft, player: str) -> None:
    """A seat that is still theirs is given back. Otherwise they may join again."""
    table = draft.table
    seat = next((seat for seat in table.kicked if seat.id == player), None)
    if seat is None:
        raise Refusal(RefusalReason.NOT_KICKED)
    table.kicked = _without(table.kicked, player)
    if table.is_open and (table.seat_of(player) or has_room(table)) and not _is_barred(table, seat):
        join(draft, seat)
    else:
        invite(table, seat)
        draft.tell("readmitted", seat)


def forget(draft: TableDraft, player: str) -> None:
    """Empties the player's seat, and leaves nothing on it that says whose it was."""
    table = draft.table
    table.queue, table.kicked, table.invited = (
        _without(one, player) for one in (table.queue, table.kicked, table.invited)
    )
    for writing in talk.writings(table):
        if (author := talk.author_of(table, writing)) and author.id == player:
            talk.unsay(table, writing)
    table.bests = {team: best for team, best in table.bests.items() if player not in team.split()}
    table.replaced = tuple(
        (replace(_nobody(at), since=seat.since) if seat.id == player else seat, at, until)
        for seat, at, until in table.replaced
    )
    index = table.index_of(player)
    if index is None:
        return
    was_playing = table.is_open and table.seats[index].status != "left"
    nobody = replace(_nobody(index), since=table.seats[index].since)
    table.seats = with_item(table.seats, index, nobody)
    table.host = nobody.id if table.host == player else table.host
    table.oldest = "" if table.oldest == player else table.oldest
    if was_playing and table.private:
        end(draft, "finished")
    elif was_playing:
        draft.tell("left", nobody)
        _vacate(draft, index)


def _nobody(index: int) -> Seat:
    return Seat(f"{_FORGOTTEN_ID}-{index}", FORGOTTEN_NAME, status="left")


def _vacate(draft: TableDraft, index: int) -> None:
    table = draft.table
    if table.game:
        table.game = table.game.vacated(index) if table.is_open else table.game
        draft.change_seat(index, status="left", unconfirmed=None)
        return
    table.seats = table.seats[:index] + table.seats[index + 1 :]
    if table.is_open and not any(seat.is_active_human for seat in table.seats):
        end(draft, "finished")


def _is_barred(table: Table, player: Seat) -> bool:
    return player.by_phone and table.is_for_adults


def _admitted(table: Table, player: Seat) -> Seat:
    if _is_barred(table, player):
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
    statuses = ("left",) if seats_at_once(table) else ("left", "away")
    free = [at for status in statuses for at, seat in enumerate(table.seats) if seat.status == status]
    return min(free, key=lambda at: not _is_unwanted(table, table.seats[at]), default=None)


def _is_unwanted(table: Table, seat: Seat) -> bool:
    return is_ownerless(seat) or seat.computer is not None or table.has_kicked(seat.id)


def _computer_names(table: Table) -> list[str]:
    taken = {seat.id for seat in table.seats}
    return [name for name in COMPUTER_NAMES if f"computer-{name}" not in taken]


def _without(seats: tuple[Seat, ...], player: str) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat.id != player)


def _join_late(draft: TableDraft, player: Seat) -> None:
    table = draft.table
    assert table.game is not None
    queued = any(seat.id == player.id for seat in table.queue)
    own = (at for seat, at, _ in table.replaced if seat.id == player.id and table.seats[at].status == "left")
    empty = next((at for at in own if _is_unwanted(table, table.seats[at])), None)
    empty = _seat_to_take_over(table, by_computer=player.computer is not None) if empty is None else empty
    if empty is not None:
        is_own = any((seat.id, at) == (player.id, empty) for seat, at, _ in table.replaced)
        if is_own:
            draft.tell("returned", player)
        else:
            draft.tell("took_over", player, table.seats[empty])
            talk.clear_seat(table, empty)
        game = table.game.vacated(empty)
        former, since = table.seats[empty], game.next_round_for(empty)
        table.seats = with_item(table.seats, empty, replace(player, since=since))
        table.replaced = (*table.replaced, (former, empty, since))[-REMEMBERED_TAKEOVERS:]
        table.queue = _without(table.queue, player.id)
        invite(table, former)
        table.game = game.seated(empty, draft.context)
    elif seats_at_once(table):
        table.queue = _without(table.queue, player.id)
        table.game = table.game.seated(len(table.seats), draft.context)
        table.seats += (player,)
        draft.tell("joined", player)
    elif queued:
        raise Refusal(RefusalReason.ALREADY_QUEUED)
    elif not _has_a_place_in_the_rematch(table):
        raise Refusal(RefusalReason.TABLE_FULL, most=table.most)
    else:
        table.queue += (player,)
        draft.tell("queued", player)
