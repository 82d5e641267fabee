"""What players are shown and told of Worst Case."""

from typing import NamedTuple

from domain.cards import Face
from domain.worst.scoring import Wheel


class Scenario(NamedTuple):
    letter: str
    face: Face
    red: Face | None = None
    red_by: int | None = None


class WorstView(NamedTuple):
    round: int
    rounds: int
    phase: str
    victim: int
    wheel: Wheel
    scenarios: tuple[Scenario, ...]  # empty between rounds
    hand: tuple[Face, ...]  # the viewer's own
    ranking: str  # the viewer's own
    skips_red_step: bool  # red cards no longer wait for the viewer


class RedPlayed(NamedTuple):
    seat: int
    scenario: Scenario


class RedPassed(NamedTuple):
    seat: int
    too_late: bool = False


class RankingSaved(NamedTuple):
    """For the ranker only."""

    seat: int
    scenarios: tuple[Scenario, ...]  # mildest first


class Revealed(NamedTuple):
    round: int
    victim: int
    wheel: Wheel
    scenarios: tuple[Scenario, ...]
    rankings: tuple[str, ...]  # by seat; empty where there was none
    points: tuple[int | None, ...]
    scores: tuple[int, ...]


class Voided(NamedTuple):
    round: int
    victim: int
    skipped: bool  # no cards were turned up


class Tied(NamedTuple):
    seats: tuple[int, ...]
