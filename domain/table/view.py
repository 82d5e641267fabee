"""What one player, or the whole group, may see of a table. All wording is made from this."""

from typing import NamedTuple

from domain.game import Call, Options, Strength
from domain.table.deadlines import deadline
from domain.table.settings import Settings
from domain.table.state import Cards, Ending, Stage, Status, Table
from domain.traits import Traits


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
    queue: tuple[str, ...]
    host: int | None
    oldest: int | None
    awaited: tuple[int, ...]
    deadline: float | None
    winners: tuple[int, ...]
    best: int
    calls: tuple[Call, ...]  # once the game is over
    viewer: int | None
    may_move: bool
    game: object


def view_of(table: Table, viewer: str | None, cards: Cards, now: float) -> TableView:
    game = table.game
    index = None if viewer is None else table.index_of(viewer)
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
        phase=game.phase if game and table.is_open else table.stage,
        round=game.round if game else 0,
        private=table.private,
        paused=table.paused,
        stalled=table.stalled,
        fewest=table.fewest,
        players=tuple(
            Player(seat.id, seat.name, seat.computer, seat.by_phone, seat.status, score)
            for seat, score in zip(table.seats, scores, strict=True)
        ),
        queue=tuple(seat.name for seat in table.queue),
        host=table.index_of(table.host),
        oldest=table.index_of(table.oldest),
        awaited=table.awaited(),
        deadline=deadline(table, prompted_at=now),
        winners=game.winners if game else (),
        best=table.best,
        calls=game.calls() if game and not table.is_open else (),
        viewer=index,
        may_move=index is not None and table.may_move(index),
        game=game.view(index, table.context(cards)) if game else None,
    )
