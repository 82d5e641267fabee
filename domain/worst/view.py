"""What players are shown and told of Worst Case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.cards import Face
from domain.events import Event, Fact, OwnEvent, Who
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


@dataclass(frozen=True)
class RedPlayed(OwnEvent):
    scenario: Scenario


@dataclass(frozen=True)
class RedPassed(OwnEvent):
    too_late: bool = False


@dataclass(frozen=True)
class RankingSaved(OwnEvent):
    scenarios: tuple[Scenario, ...]  # mildest first


@dataclass(frozen=True)
class Revealed(Event):
    round: int
    victim: int
    wheel: Wheel
    scenarios: tuple[Scenario, ...]
    rankings: tuple[str, ...]  # by seat; empty where there was none
    points: tuple[int | None, ...]
    scores: tuple[int, ...]

    @property
    def is_reveal(self) -> bool:
        return True

    def fact(self, players: Sequence[Who]) -> Fact:
        scored = [(players[seat], points) for seat, points in enumerate(self.points) if points is not None]
        who = (players[self.victim], *(player for player, _ in scored))
        return Fact("revealed", who, (self.round, *(points for _, points in scored)))


@dataclass(frozen=True)
class Voided(Event):
    round: int
    victim: int
    skipped: bool  # no cards were turned up

    def concerns(self, seat: int) -> bool:
        return not self.skipped

    def fact(self, players: Sequence[Who]) -> Fact:
        return Fact("round skipped" if self.skipped else "round void", (players[self.victim],), (self.round,))


@dataclass(frozen=True)
class Tied(Event):
    seats: tuple[int, ...]
