"""Tests of whether a command suits a table: to find the one that it is meant for, and to offer only what would work."""

from collections.abc import Callable

from domain.refusals import Refusal
from domain.table import talk
from domain.table.objections import contestable
from domain.table.seating import has_room, has_room_for_computer
from domain.table.state import Cards, Table


def is_playing(table: Table, player: str) -> bool:
    return table.is_playing(player)


def hosts(table: Table, player: str) -> bool:
    return table.is_playing(player) and table.host == player


def is_in_lobby(table: Table, player: str) -> bool:
    return table.is_playing(player) and table.stage == "lobby"


def asks_who_is_oldest(table: Table, player: str) -> bool:
    return is_in_lobby(table, player) and table.traits.oldest_starts and not table.seat_of(table.oldest)


def needs_players(table: Table, player: str) -> bool:
    return table.is_playing(player) and (table.stage == "lobby" or table.stalled)


def is_paused(table: Table, player: str) -> bool:
    return table.paused


def is_between_games(table: Table, player: str) -> bool:
    """A lobby may be the very rematch that is asked for, if someone else asked first."""
    return table.stage != "playing"


def wants_an_ok(table: Table, player: str) -> bool:
    return table.is_open and any(seat.id == player and seat.unconfirmed for seat in table.seats)


def is_absent(table: Table, player: str) -> bool:
    seat = table.seat_of(player)
    is_in = seat.status == "active" if seat else table.is_attending(player)
    return table.is_open and not is_in and not table.has_kicked(player)


def sits_out_a_step(table: Table, player: str) -> bool:
    seat, game = table.index_of(player), table.game
    return table.is_open and game is not None and seat is not None and game.seated(seat, table.context(Cards())) != game


def always(table: Table, player: str) -> bool:
    return True


def is_running(table: Table, player: str) -> bool:
    return table.stage == "playing" and not table.paused


def is_moving(table: Table, player: str) -> bool:
    return table.is_moving


def is_open(table: Table, player: str) -> bool:
    return table.is_open


def can_open_a_lobby(table: Table, player: str) -> bool:
    return not table.is_open or (table.stage == "lobby" and table.host == player)


def can_join(table: Table, player: str) -> bool:
    return is_absent(table, player) and (table.seat_of(player) is not None or has_room(table))


def can_leave(table: Table, player: str) -> bool:
    return table.is_playing(player) or any(seat.id == player for seat in table.queue)


def can_begin(table: Table, player: str) -> bool:
    return is_in_lobby(table, player) and len(table.seats) >= table.fewest


def can_rematch(table: Table, player: str) -> bool:
    return table.stage == "over" and table.game is not None and not table.traits.daily


def can_add_computer(table: Table, player: str) -> bool:
    return has_room_for_computer(table)


def has_others(table: Table, player: str) -> bool:
    return not table.private and any(seat.id != player for seat in table.attending)


def has_kicked_someone(table: Table, player: str) -> bool:
    return bool(table.kicked)


def may_explain(table: Table, player: str) -> bool:
    try:
        talk.round_to_explain(table, player)
    except Refusal:
        return False
    return not table.private


def has_writings(table: Table, player: str) -> bool:
    return bool(talk.writings(table))


def has_written(table: Table, player: str) -> bool:
    return any((author := talk.author_of(table, one)) and author.id == player for one in talk.writings(table))


def may_laugh(table: Table, player: str) -> bool:
    return any(one.is_revealed and one.seat != table.index_of(player) for one in talk.writings(table))


def may_object(table: Table, player: str) -> bool:
    return contestable(table, table.index_of(player)) is not None


def may_vote(table: Table, player: str) -> bool:
    return table.objection is not None and table.objection.player != player


def for_move(verb: str) -> tuple[Callable[[Table, str], bool], ...]:
    def fits(table: Table, player: str) -> bool:
        is_on = table.is_playing(player) and table.is_moving
        return is_on and verb in table.traits.steps[table.ask(table.index_of(player)).phase].verbs

    def awaits(table: Table, player: str) -> bool:
        return fits(table, player) and table.index_of(player) in table.awaited()

    def would_take(table: Table, player: str) -> bool:
        seat = table.index_of(player)
        return fits(table, player) and seat is not None and (table.may_move(seat) or table.seats[seat].status == "away")

    return awaits, would_take
