"""What one player, or the whole group, may see of a table. All wording is made from this."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from domain.cards import Card
from domain.days import ByDay, Day
from domain.events import Event, Who
from domain.game import Call, Context, Options, Strength
from domain.table.host_powers import nudge_refusal
from domain.table.objections import contestable
from domain.table.seating import has_room, has_room_for_computer, seats_at_once
from domain.table.settings import MOVE_SECONDS, Settings
from domain.table.state import Cards, Ending, Stage, Status, Table
from domain.table.timing import deadline
from domain.trail.rules import Placement
from domain.trail.traits import TrailGame
from domain.traits import Step, Traits


class Player(NamedTuple):
    id: str
    name: str
    computer: Strength | None
    by_phone: bool
    status: Status
    score: int


class TableView(NamedTuple):
    number: int
    step: int
    kind: str
    traits: Traits
    secret_moves: bool
    options: Options
    settings: Settings
    decks: tuple[str, ...]
    stage: Stage
    ending: Ending
    phase: str
    round: int
    private: bool
    paused: bool
    stalled: bool
    fewest: int
    players: tuple[Player, ...]
    queue: tuple[Who, ...]
    kicked: frozenset[str]
    replaced: tuple[tuple[Who, int, int], ...]  # who had which seat, until which round
    has_room: bool
    has_room_for_computer: bool
    is_for_adults: bool
    may_nudge: bool
    host: int | None
    oldest: int | None
    awaited: tuple[int, ...]
    began: float  # this step
    deadline: float | None
    winners: tuple[int, ...]
    best: int
    calls: tuple[Call, ...]  # once the game is over
    reveals: Callable[[], tuple[Event, ...]]
    by_day: bool  # also of a lobby
    seats_at_once: bool
    # The rest depend on the viewer, as do the step and the phase.
    viewer: int | None = None
    may_move: bool = False
    game: object = None
    day: Day | None = None  # in `anytime`
    ends_by: float | None = None  # the game, in `anytime`
    played_last_step: bool = False  # the viewer did, and so has seen its cards
    contestable: Card | None = None  # a card just missed, to which the viewer, or for the group someone, may object

    @property
    def is_open(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def step_traits(self) -> Step:
        return self.traits.steps.get(self.phase) or Step(())

    def holder(self, seat: int, round: int) -> Player | Who:
        """A move stays with whoever made it, even if the seat has been taken over since."""
        return next((who for who, at, until in self.replaced if at == seat and round < until), self.players[seat])


class Views:
    """For the readers of one unchanging table. What is the same for them all is worked out once."""

    def __init__(self, table: Table, cards: Cards, now: float) -> None:
        self.table, self._cards, self._context = table, cards, table.context(cards)
        self._common = _common_view(table, self._context, now)

    def of(self, viewer: str | None) -> TableView:
        table, game, context, due = self.table, self.table.game, self._context, self._common.deadline
        index = None if viewer is None else table.index_of(viewer)
        ask, last = table.ask(index), None if index is None else table.seats[index].last
        day = game.day(index, context) if game and isinstance(game, ByDay) else None
        step_seconds = MOVE_SECONDS[table.settings.pace]
        return self._common._replace(
            step=ask.step,
            phase=ask.phase if game and table.is_open else table.stage,
            viewer=index,
            may_move=index is not None and table.may_move(index),
            game=game.view(index, context) if game else None,
            day=day,
            ends_by=table.settings.hours.after(due, day.days_to_come * step_seconds) if day and due else None,
            played_last_step=last is not None and last.step == table.step - 1,
            contestable=_just_missed(table, index, self._cards),
        )


def view_of(table: Table, viewer: str | None, cards: Cards, now: float) -> TableView:
    return Views(table, cards, now).of(viewer)


def _common_view(table: Table, context: Context, now: float) -> TableView:
    game = table.game
    scores = game.scores if game else (0,) * len(table.seats)
    return TableView(
        number=table.number,
        step=table.step,
        kind=table.kind,
        traits=table.traits,
        secret_moves=table.secret_moves,
        options=table.options,
        settings=table.settings,
        decks=table.deck_names,
        stage=table.stage,
        ending=table.ending,
        phase=table.stage,
        round=game.round if game else 0,
        private=table.private,
        paused=table.paused,
        stalled=table.stalled,
        fewest=table.fewest,
        players=tuple(
            Player(seat.id, seat.name, seat.computer, seat.by_phone, seat.status, score)
            for seat, score in zip(table.seats, scores, strict=True)
        ),
        queue=tuple(seat.who for seat in table.queue),
        kicked=frozenset(seat.id for seat in table.kicked),
        replaced=tuple((seat.who, at, until) for seat, at, until in table.replaced),
        has_room=has_room(table),
        has_room_for_computer=has_room_for_computer(table),
        may_nudge=table.is_moving and not table.private and nudge_refusal(table, now) is None,
        is_for_adults=table.is_for_adults,
        host=table.index_of(table.host),
        oldest=table.index_of(table.oldest),
        awaited=table.awaited(),
        began=table.clock.began,
        deadline=deadline(table, prompted_at=now),
        winners=game.winners if game else (),
        best=table.best,
        calls=game.calls() if game and not table.is_open else (),
        reveals=partial(game.reveals, context) if game else tuple,
        by_day=table.by_day,
        seats_at_once=seats_at_once(table),
    )


def _just_missed(table: Table, index: int | None, cards: Cards) -> Card | None:
    if not isinstance(table.game, TrailGame) or not cards.main:
        return None
    log = table.game.log
    rows = log[-len(table.seats) :] if index is None else [row for row in log if row[1] == index][-1:]
    latest = [Placement(*row) for row in reversed(rows)]
    recent = (one for one in latest if one.round == latest[0].round and contestable(table, one.seat) == one)
    return next((cards.main[one.card] for one in recent), None)
