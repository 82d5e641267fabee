"""Tests of whether a player's private command could be meant for a table."""

from collections.abc import Callable

from domain.table.state import Cards, Table


def is_playing(table: Table, player: str) -> bool:
    return table.is_playing(player)


def hosts(table: Table, player: str) -> bool:
    return table.is_playing(player) and table.host == player


def is_in_lobby(table: Table, player: str) -> bool:
    return table.is_playing(player) and table.stage == "lobby"


def asks_who_is_oldest(table: Table, player: str) -> bool:
    return is_in_lobby(table, player) and table.traits.oldest_starts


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
    return table.is_open and any(seat.id == player and seat.status != "active" for seat in table.seats)


def sits_out_a_step(table: Table, player: str) -> bool:
    seat, game = table.index_of(player), table.game
    return table.is_open and game is not None and seat is not None and game.seated(seat, table.context(Cards())) != game


def for_move(verb: str) -> tuple[Callable[[Table, str], bool], ...]:
    def fits(table: Table, player: str) -> bool:
        return table.is_playing(player) and table.is_moving and verb in table.step_traits.verbs

    def awaits(table: Table, player: str) -> bool:
        return fits(table, player) and table.index_of(player) in table.awaited()

    def would_take(table: Table, player: str) -> bool:
        seat = table.index_of(player)
        return fits(table, player) and seat is not None and (table.may_move(seat) or table.seats[seat].status == "away")

    return awaits, would_take
