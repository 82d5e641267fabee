"""Applies an action, and then plays on until a person is needed."""

from collections.abc import Callable
from dataclasses import replace

from domain.days import DONE, ByDay
from domain.events import Event
from domain.game import ComputerPlayer, Context, Game, Outcome
from domain.table.draft import Happened, TableDraft
from domain.table.objections import rule_if_decided
from domain.table.settings import MINUTE
from domain.table.state import Cards, Ending, StepClock, Table
from domain.table.timing import allowed_seconds, deadline

Action = Callable[[TableDraft], object]

READING_SECONDS = 60
LATENESS_MADE_UP = 10 * MINUTE  # of a timer, so that the days don't drift
REMEMBERED_TEAMS = 20


def apply(table: Table, action: Action, now: float, cards: Cards) -> tuple[Table, list[Event]]:
    """The new table and what happened, or a `Refusal`. The table passed in is never changed."""
    draft = TableDraft(replace(table), now, cards)
    action(draft)
    settle(draft)
    if table.by_day and draft.table.moment == table.moment and not all(one.owner is not None for one in draft.events):
        _doubt_the_displaced(draft, table)
    return draft.table, draft.events


def settle(draft: TableDraft) -> None:
    table = draft.table
    if table.is_open:
        _pass_host_on(draft)
    rule_if_decided(draft)
    if table.stage != "playing" or table.paused:
        return
    assert table.game is not None
    while not table.game.over and (outcome := _next_change(draft, table.game)):
        if outcome[0].over and table.objection:  # which may yet change the winner
            rule_if_decided(draft, must_close=True)
        else:
            draft.take(outcome)
    if table.game.over:
        end(draft, "played")
        return
    stalled = not table.has_enough
    if stalled and (resumed := Happened("resumed")) in draft.events:
        draft.events.remove(resumed)
        draft.tell("stalled")
    elif stalled != table.stalled:
        draft.tell("stalled" if stalled else "unstalled")
    if table.game.step != table.clock.step or table.stalled != stalled:
        table.clock, table.stalled = _fresh_clock(draft), stalled


def end(draft: TableDraft, ending: Ending) -> None:
    table = draft.table
    rule_if_decided(draft, must_close=True)
    if table.game:
        table.dealt = {**table.dealt, **_dealt_by_deck(table, table.game)}
        if table.team and not table.replaced:
            others = [(team, best) for team, best in table.bests.items() if team != table.team][-REMEMBERED_TEAMS:]
            table.bests = {**dict(others), table.team: max(table.best, *table.game.scores)}
    table.stage, table.ending = "over", ending
    table.paused = table.stalled = False
    draft.tell("ended")


def _doubt_the_displaced(draft: TableDraft, before: Table) -> None:
    """Whoever has had a hand revealed or voided from under them may still be typing their answer to it."""
    table = draft.table
    for index, seat in enumerate(before.seats if table.game and table.is_open else ()):
        then, now = before.ask(index), table.ask(index)
        is_unmoved = seat.is_active_human and (seat.id, seat.last) == (table.seats[index].id, table.seats[index].last)
        if table.game and is_unmoved and then.phase == now.phase != DONE and then.step != now.step:
            draft.change_seat(index, missed_round=table.game.round - 1)


def _fresh_clock(draft: TableDraft) -> StepClock:
    table = draft.table
    if table.by_day:
        return StepClock(table.step, draft.now, started=draft.now, spent=-_time_in_hand(table, draft.now))
    if table.step_traits.ceremony:
        return StepClock(table.step, draft.now)
    if table.settings.pace == "live":
        return StepClock(table.step, draft.now, spent=-READING_SECONDS * any(one.is_reveal for one in draft.events))
    sleepers = (hours for index in table.movers() if (hours := table.seats[index].hours) and hours.quiet)
    return StepClock(table.step, draft.now, sleepers=tuple(dict.fromkeys(sleepers)))


def _time_in_hand(table: Table, now: float) -> float:
    """What is left of the day before, so that a day closes when it was always going to, however soon it opens."""
    due = deadline(table) if table.clock.step else None
    if due is None:
        return 0
    hours, days_gone = table.timing.hours, table.step - table.clock.step
    left = hours.elapsed(now, due) - min(hours.elapsed(due, now), LATENESS_MADE_UP)
    return left + (days_gone - 1) * allowed_seconds(table)


def _next_change(draft: TableDraft, game: Game) -> Outcome | None:
    context = draft.context
    if not context.quorum and draft.table.is_cut_off:
        return None  # nothing is played unseen
    if isinstance(game, ByDay):  # computers take their steals and red cards before a day can end
        return _computer_move(draft, game, context) or game.advance(context)
    return game.advance(context) or _computer_move(draft, game, context)


def _pass_host_on(draft: TableDraft) -> None:
    table = draft.table
    start = table.index_of(table.host) or 0
    heir = next((seat for seat in table.seats[start:] + table.seats[:start] if seat.is_active_human), None)
    if heir and heir.id != table.host:
        draft.tell("host", heir)
    table.host = heir.id if heir else ""


def _computer_move(draft: TableDraft, game: Game, context: Context) -> Outcome | None:
    seats = draft.table.seats
    if isinstance(game, ByDay):
        awaited = tuple(at for at in context.active if seats[at].computer and game.ask(at, context).phase != DONE)
    else:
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
