"""Applies an action, and then plays on until a person is needed."""

from collections.abc import Callable
from dataclasses import replace

from domain.events import Event
from domain.game import ComputerPlayer, Game, Outcome
from domain.table.draft import TableDraft
from domain.table.state import Cards, Ending, StepClock, Table

Action = Callable[[TableDraft], object]

READING_SECONDS = 60
REMEMBERED_TEAMS = 20


def apply(table: Table, action: Action, now: float, cards: Cards) -> tuple[Table, list[Event]]:
    """The new table and what happened, or a `Refusal`. The table passed in is never changed."""
    draft = TableDraft(replace(table), now, cards)
    action(draft)
    settle(draft)
    return draft.table, draft.events


def settle(draft: TableDraft) -> None:
    table = draft.table
    if table.is_open:
        _pass_host_on(draft)
    if table.stage != "playing" or table.paused:
        return
    assert table.game is not None
    while not table.game.over and (outcome := table.game.advance(draft.context) or _computer_move(draft, table.game)):
        draft.take(outcome)
    if table.game.over:
        end(draft, "played")
        return
    stalled = not table.has_enough
    if stalled != table.stalled:
        draft.tell("stalled" if stalled else "unstalled")
    if table.game.step != table.clock.step or table.stalled != stalled:
        table.stalled = stalled
        table.clock = _fresh_clock(draft)


def end(draft: TableDraft, ending: Ending) -> None:
    table = draft.table
    if table.game:
        table.dealt = {**table.dealt, **_dealt_by_deck(table, table.game)}
        if table.team and not table.replaced:
            others = [(team, best) for team, best in table.bests.items() if team != table.team][-REMEMBERED_TEAMS:]
            table.bests = {**dict(others), table.team: max(table.best, *table.game.scores)}
    table.stage, table.ending = "over", ending
    table.paused = table.stalled = False
    draft.tell("ended")


def _fresh_clock(draft: TableDraft) -> StepClock:
    table = draft.table
    if table.step_traits.ceremony:
        return StepClock(table.step, draft.now)
    if table.settings.pace == "live":
        return StepClock(table.step, draft.now, spent=-READING_SECONDS * any(one.is_reveal for one in draft.events))
    sleepers = (hours for index in table.movers() if (hours := table.seats[index].hours) and hours.quiet)
    return StepClock(table.step, draft.now, sleepers=tuple(dict.fromkeys(sleepers)))


def _pass_host_on(draft: TableDraft) -> None:
    table = draft.table
    start = table.index_of(table.host) or 0
    heir = next((seat for seat in table.seats[start:] + table.seats[:start] if seat.is_active_human), None)
    if heir and heir.id != table.host:
        draft.tell("host", heir)
    table.host = heir.id if heir else ""


def _computer_move(draft: TableDraft, game: Game) -> Outcome | None:
    context, seats = draft.context, draft.table.seats
    awaited = game.awaited(context)
    if not context.enough or (
        draft.table.step_traits.optional and any(seats[index].computer is None for index in awaited)
    ):
        return None
    for index in awaited:
        if strength := seats[index].computer:
            computer_player = ComputerPlayer(
                seats[index].name, strength, draft.table.seed, tuple(seat.taste for seat in seats)
            )
            return game.apply(index, game.computer_move(index, computer_player, context), context)
    return None


def _dealt_by_deck(table: Table, game: Game) -> dict[str, str]:
    """Splits each pile by the decks that were mixed into it, so that any later mix goes on from there."""
    dealt = {}
    for pile, decks in zip(game.piles, (table.decks, table.red_decks), strict=False):
        bits = int(pile.dealt, 16)
        for deck in decks:
            dealt[deck.name] = f"{bits % (1 << deck.size):x}"
            bits >>= deck.size
    return dealt
