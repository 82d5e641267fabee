"""What players are shown and told of Worst Case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.cards import Face
from domain.events import Event, Fact, OwnEvent, Who
from domain.worst.scoring import LETTERS, Wheel, matched_chips

WRITTEN = "written"  # the id of a red card that a player wrote


class Writing(NamedTuple):
    """A Victim's line or a written red card. A round and a seat name one."""

    round: int
    seat: int
    text: str
    is_line: bool
    is_revealed: bool


class Scenario(NamedTuple):
    letter: str
    face: Face
    red: Face | None = None
    red_by: int | None = None


class DayHand(NamedTuple):
    """One of a day's rounds that is not yet revealed."""

    round: int
    place: int
    victim: int
    scenarios: tuple[Scenario, ...]
    ranking: str  # the viewer's own


class WorstView(NamedTuple):
    round: int
    rounds: int
    phase: str
    victim: int
    wheel: Wheel  # none until it has been spun
    scenarios: tuple[Scenario, ...]  # empty between rounds
    hand: tuple[Face, ...]  # the viewer's own
    ranking: str  # the viewer's own
    skips_red_step: bool = False  # red cards no longer wait for the viewer
    turned: tuple[tuple[int, ...], ...] = ()  # in a party: for each card turned over, each seat's chip, or 0
    may_write: bool = False  # the viewer has yet to write their one red card
    unexplained: Scenario | None = None  # the viewer's own worst, while it is sealed and has no line
    writings: tuple[Writing, ...] = ()  # those revealed
    is_early: bool = False  # the viewer has sat down, and plays from the next round or day
    today: tuple[DayHand, ...] = ()  # in `anytime`
    sealed: tuple[int, ...] = ()  # the Victims whose earlier rounds still wait for them
    first: int = 0  # of today's rounds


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
    mildest: str = ""  # the letter of the card that is rated well below the rest, if one is
    shared: bool = False  # a duo's one score
    why: str = ""

    @property
    def quotation(self) -> tuple[int, str] | None:
        return (self.victim, self.why) if self.why else None

    @property
    def holds_writing(self) -> bool:
        return bool(self.why) or any(one.red and one.red.id == WRITTEN for one in self.scenarios)

    @property
    def truth(self) -> str:
        return self.rankings[self.victim]

    @property
    def matches(self) -> dict[int, int]:
        """For each seat that made a prediction."""
        predictions = ((seat, order) for seat, order in enumerate(self.rankings) if order and seat != self.victim)
        return {seat: len(matched_chips(order, self.truth)) for seat, order in predictions}

    def scenario(self, letter: str) -> Scenario:
        return self.scenarios[LETTERS.index(letter)]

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


@dataclass(frozen=True)
class Explained(Event):
    """A Victim's line that came after the reveal."""

    round: int
    victim: int
    worst: Scenario
    why: str

    @property
    def quotation(self) -> tuple[int, str]:
        return self.victim, self.why
