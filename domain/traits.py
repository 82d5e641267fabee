"""What shared code may ask of a kind of game, so that it need never ask which one it is."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.game import Context, Game, Options, Setup


class Step(NamedTuple):
    verbs: tuple[str, ...]
    optional: bool = False  # it gets less time, missing it is no miss, and computers let people go first
    ceremony: bool = False  # a tap in front of everyone: it gets two minutes, and nobody is prompted or misses it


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
    oldest_starts: bool = False
    option_for_two: str = ""  # what a lobby that is too small for the game is offered
    one_score: Callable[[Options], bool] = never  # its players have no rivals, only their own best
    alone: bool = False  # it hides what is undecided at its player's other tables
    daily: bool = False  # it has one run a day, which counts in a streak and not in the statistics

    @property
    def verbs(self) -> set[str]:
        return {verb for step in self.steps.values() for verb in step.verbs}
