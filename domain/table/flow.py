"""Applies an action, and then plays on until a person is needed."""

from collections.abc import Callable
from dataclasses import replace

from domain.game import Event, Game, Mind, Outcome
from domain.table.state import Cards, Ending, StepClock, Table
from domain.table.turn import Turn

Action = Callable[[Turn], object]


def apply(table: Table, action: Action, now: float, cards: Cards) -> tuple[Table, list[Event]]:
    """The new table and what happened, or a `Refusal`. The table passed in is never changed."""
    turn = Turn(replace(table), now, cards)
    action(turn)
    settle(turn)
    return turn.table, turn.events


def settle(turn: Turn) -> None:
    table = turn.table
    if table.is_open:
        _pass_host_on(turn)
    if table.stage != "playing" or table.paused:
        return
    assert table.game is not None
    while not table.game.over and (outcome := table.game.advance(turn.context) or _computer_move(turn, table.game)):
        turn.take(outcome)
    if table.game.over:
        end(turn, "played")
        return
    stalled = not table.has_enough
    if stalled != table.stalled:
        turn.tell("stalled" if stalled else "unstalled")
    if table.game.step != table.clock.step or table.stalled != stalled:
        table.clock = StepClock(table.game.step, turn.now)
    table.stalled = stalled


def end(turn: Turn, ending: Ending) -> None:
    table = turn.table
    if table.game:
        table.dealt = {**table.dealt, **_dealt_by_deck(table, table.game)}
        if table.kind == "solo":
            table.best = max(table.best, *table.game.scores)
    table.stage, table.ending = "over", ending
    table.paused = table.stalled = False
    turn.tell("ended")


def _pass_host_on(turn: Turn) -> None:
    table = turn.table
    start = table.index_of(table.host) or 0
    heir = next((seat for seat in table.seats[start:] + table.seats[:start] if seat.is_active_human), None)
    if heir and heir.id != table.host:
        turn.tell("host", heir)
    table.host = heir.id if heir else ""


def _computer_move(turn: Turn, game: Game) -> Outcome | None:
    context, seats = turn.context, turn.table.seats
    awaited = game.awaited(context)
    if not context.enough or (game.phase == "worse" and any(seats[index].computer is None for index in awaited)):
        return None
    for index in awaited:
        if strength := seats[index].computer:
            mind = Mind(seats[index].name, strength, turn.table.seed)
            return game.apply(index, game.computer_move(index, mind, context), context)
    return None


def _dealt_by_deck(table: Table, game: Game) -> dict[str, str]:
    """Splits the game's pile by the decks that were mixed into it, so that any later mix goes on from there."""
    dealt = {}
    bits = int(game.piles[0].dealt, 16)
    for deck in table.decks:
        dealt[deck.name] = f"{bits % (1 << deck.size):x}"
        bits >>= deck.size
    if table.red_deck:
        dealt[table.red_deck.name] = game.piles[1].dealt
    return dealt
