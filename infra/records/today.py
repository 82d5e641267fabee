"""What is stored for the day's puzzle."""

from dataclasses import dataclass, field

from domain.today.puzzle import ASKED
from domain.today.run import Run, Streak
from infra.records.address import Address


@dataclass(frozen=True)
class Puzzler:
    """One person's part. It is inside their own item, so a guess is one conditional write."""

    run: Run = field(default_factory=Run)
    streak: Streak = field(default_factory=Streak)
    excused: int = 0  # the last day on which a table's secret held the puzzle up
    since: float = 0  # when the current card came up
    asked: float = 0  # when it was last put to them, or 0 once they have turned to a table
    guesses: tuple[str, ...] = ()  # the ids of the last messages that were taken as tries
    prompt: int = 0  # the message whose buttons are live
    prompted: Run = field(default_factory=Run)  # as it stood in the last message that was delivered
    published: int = 0  # the last day whose result has reached the counts and the boards
    boards: tuple[str, ...] = ()  # the tables of the groups that see their results


@dataclass(frozen=True)
class PuzzleDay:
    digest: str = ""  # of the deck that the day began with


@dataclass(frozen=True)
class PuzzleCounts:
    """One shard of a day's."""

    runs: int = 0
    right: tuple[int, ...] = (0,) * ASKED
    latest: tuple[str, ...] = ()  # a token for each of the last runs, so that a repeat is not counted


@dataclass(frozen=True)
class PuzzleResult:
    day: int
    player: str
    name: str
    marks: tuple[bool, ...]


@dataclass(frozen=True)
class PuzzleResults:
    """One group's, in the order of finishing. They are kept beside its table, which every move must write."""

    rows: tuple[PuzzleResult, ...] = ()


@dataclass(frozen=True)
class PuzzleBoard:
    """The message in which a group sees them."""

    day: int = 0
    message: int = 0
    digest: str = ""


@dataclass(frozen=True)
class Reminder:
    address: Address
    chosen: int  # when it was turned on, which is its time of day
    day: int  # the last that has been dealt with
    sent: int = 0  # the day of the last one sent
    ignored: int = 0  # in a row, that one included
