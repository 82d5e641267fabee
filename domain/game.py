"""What every game answers. A game knows players only as seat numbers; the table knows who sits there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeVar

from domain.cards import Card, distinct, rated
from domain.chance import Pile, noise
from domain.events import Event
from domain.fears.taste import Taste

Strength = Literal["easy", "medium", "hard"]
T = TypeVar("T")

# How far a computer's sense of a rating is off, as a standard deviation.
BLUR: dict[Strength, float] = {"easy": 26.0, "medium": 13.0, "hard": 5.0}


@dataclass(frozen=True)
class Move:
    """A player's move. On its own it is a pass; each game adds its own kinds."""

    @property
    def names_cards(self) -> bool:
        """Whether it would mean something else if other cards had come up."""
        return True


PASS = Move()


@dataclass(frozen=True)
class Options:
    quick: bool = False
    together: bool = False
    nored: bool = False
    wild: bool = False
    duo: bool = False
    party: bool = False
    anytime: bool = False  # asked for in a lobby, and settled when the game begins
    turns: bool = False
    family: bool = False  # the table's choice, as it stood when the game began


class Context(NamedTuple):
    cards: tuple[Card, ...]
    reds: tuple[Card, ...]
    active: tuple[int, ...]  # seats that are waited for
    present: tuple[int, ...]  # seats that can win: the active and the away
    enough: bool = True  # whether new cards may be turned up
    excused: tuple[int, ...] = ()  # seats that the bot could not prompt
    withheld: frozenset[str] = frozenset()  # texts whose rating is a secret at another table
    family: bool = False
    quorum: bool = True  # whether the active alone are enough

    @property
    def rated(self) -> list[int]:
        return self._suitable(self.cards, rated(self.cards))

    @property
    def distinct(self) -> list[int]:
        return self._suitable(self.cards, distinct(self.cards))

    @property
    def red_cards(self) -> list[int]:
        return self._suitable(self.reds, range(len(self.reds)))

    def _suitable(self, cards: tuple[Card, ...], positions: Iterable[int]) -> list[int]:
        return [at for at in positions if cards[at].family or not self.family]


class Setup(NamedTuple):
    seats: int
    first: int
    options: Options
    pile: Pile
    red_pile: Pile


class ComputerPlayer(NamedTuple):
    """A computer player."""

    name: str
    strength: Strength
    seed: str
    tastes: tuple[Taste | None, ...] = ()  # by seat, from earlier games here

    def sense(self, card_id: str, rating: float) -> float:
        return rating + BLUR[self.strength] * noise(self.seed, self.name, card_id)


class Call(NamedTuple):
    """One revealed judgement, for the statistics. `about` is the seat that was being predicted, if any."""

    round: int
    seat: int
    hits: int
    tries: int
    about: int | None = None


class Confession(NamedTuple):
    """How a player honestly ranked some cards, once everyone has seen it."""

    round: int
    seat: int
    mildest_first: tuple[Card, ...]
    reddened: tuple[Card, ...]


class Chronicle(Protocol):
    """What a game has revealed, for the statistics, the pictures and the ending."""

    @property
    def log(self) -> tuple[object, ...]:
        """What has been revealed so far."""

    def calls(self) -> tuple[Call, ...]: ...

    def confessions(self, context: Context) -> tuple[Confession, ...]: ...

    def reveals(self, context: Context) -> tuple[Event, ...]:
        """What everyone has seen and may see again: in a picture, on a tap, or as the game's best moment."""


class Game(Chronicle, Protocol):
    """What it takes to play one."""

    @property
    def round(self) -> int:
        """Counts the times that new cards were turned up."""

    @property
    def step(self) -> int:
        """Counts the times that a new answer was asked for. Buttons and deadlines belong to one step."""

    @property
    def phase(self) -> str: ...

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def piles(self) -> tuple[Pile, ...]: ...

    @property
    def takes_latecomers(self) -> bool:
        """Whether someone who sat down now would get to play."""

    def awaited(self, context: Context) -> tuple[int, ...]: ...

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]: ...

    def view(self, viewer: int | None, context: Context) -> object:
        """What one seat may see or, for None, the whole group."""

    def apply(self, seat: int, move: Move, context: Context) -> "Outcome":
        """Records the move, or raises a `Refusal`."""

    def expire(self, missed: tuple[int, ...], context: Context) -> "Game":
        """Stops waiting for the seats whose time ran out."""

    def advance(self, context: Context) -> "Outcome | None":
        """Makes the next change that needs no player, if there is one."""

    def seated(self, seat: int, context: Context) -> "Game":
        """Someone sat down at a new seat, or came back to an old one."""

    def vacated(self, seat: int) -> "Game": ...

    def next_round_for(self, seat: int) -> int:
        """The first round in which this seat's answer is still to come."""

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move: ...

    def undecided(self) -> tuple[int, ...]:
        """The cards that are face up, with their ratings still secret."""


Outcome = tuple[Game, tuple[Event, ...]]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def leaders(scores: tuple[int, ...], among: tuple[int, ...]) -> tuple[int, ...]:
    best = max((scores[seat] for seat in among), default=0)
    return tuple(seat for seat in among if scores[seat] == best)
