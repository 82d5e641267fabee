"""What shared code may ask of a kind of game, so that it need never ask which one it is."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.game import Context, Game, Options, Setup


class Step(NamedTuple):
    verbs: tuple[str, ...]
    optional: bool = False  # it gets less time, missing it is no miss, and computers let people go first


def always(options: Options) -> bool:
    return True


def never(options: Options) -> bool:
    return False


class Traits(NamedTuple):
    start: Callable[[Setup, Context], Game]
    cards_needed: Callable[[int, Options], int]
    players: Callable[[Options], range]
    steps: Mapping[str, Step]  # by phase
    deck_slot: str  # which of the table's choices of decks it deals from
    needs_ratings: bool
    secret_moves: Callable[[Options], bool]
    options: tuple[str, ...] = ()
    red_cards: Callable[[Options], bool] = never
    joins_late: bool = False
    oldest_starts: bool = False
    against_own_best: bool = False  # it has no rivals, and hides what is undecided at its player's other tables

    @property
    def verbs(self) -> set[str]:
        return {verb for step in self.steps.values() for verb in step.verbs}
