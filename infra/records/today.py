"""What is stored for the day's puzzle."""

from dataclasses import dataclass, field, replace

from domain.today.puzzle import ASKED
from domain.today.run import Run, Streak
from infra.records.address import Address

DAYS_OPEN = 5  # more than the dates that a change of zone or a group's board can take someone back


@dataclass(frozen=True)
class Puzzler:
    """One person's part. The run that they are playing is at a table of their own.

    Days can be played out of order, so the streak is settled only for those that can no longer be played.
    """

    runs: tuple[Run, ...] = ()  # of the last few days, finished or not
    spared: tuple[int, ...] = ()  # the last few days that break no streak
    streak: Streak = field(default_factory=Streak)  # up to those
    boards: tuple[str, ...] = ()  # the tables of the groups that see their results
    zone: str = "UTC"  # of the last of those groups
    # The rest is a run as it was stored before runs had tables. Nothing writes it but `carried_over`.
    run: Run = field(default_factory=Run)  # no earlier day can be played, as it may have been
    excused: int = 0  # a spared day
    since: float = 0  # when its current card came up, or 0 once it has been carried over
    asked: float = 0
    guesses: tuple[str, ...] = ()  # the ids of the messages that were taken as tries
    prompt: int = 0  # the message whose buttons are live
    prompted: Run = field(default_factory=Run)  # as it stood in the last message that was delivered
    published: int = 0  # the last day whose result reached the counts and the boards

    @property
    def every_run(self) -> tuple[Run, ...]:
        return (self.run, *self.runs)

    @property
    def latest(self) -> int:
        """The last day that they opened or were spared."""
        return max(self.excused, *self.spared, *(run.day for run in self.every_run))

    @property
    def has_played(self) -> bool:
        return self.latest > 0

    def run_on(self, day: int) -> Run:
        return max((Run(day), *(run for run in self.every_run if run.day == day)), key=lambda run: len(run.tries))

    def streak_until(self, last: int) -> Streak:
        streak, spared = self.streak, {self.excused, *self.spared}
        for day in sorted(day for day in spared | {run.day for run in self.runs} if day <= last):
            streak = streak.with_run(self.run_on(day))
            streak = streak.sparing(day) if day in spared else streak
        return streak

    def days_running(self, today: int) -> int:
        return self.streak_until(self.latest).on(today)

    def with_run(self, run: Run) -> "Puzzler":
        """A try is never taken back."""
        furthest = max(run, self.run_on(run.day), key=lambda one: len(one.tries))
        runs = sorted((furthest, *(one for one in self.runs if one.day != run.day)), key=lambda one: one.day)
        return replace(self, runs=tuple(runs))._settled()

    def sparing(self, *days: int) -> "Puzzler":
        return replace(self, spared=tuple(sorted({*self.spared, *days})))._settled()

    def carried_over(self) -> "Puzzler":
        return replace(self, since=0, asked=0, guesses=(), prompt=0, prompted=Run(), published=0)

    def _settled(self) -> "Puzzler":
        last = self.latest - DAYS_OPEN
        runs, spared = (
            tuple(run for run in self.runs if run.day > last),
            tuple(day for day in self.spared if day > last),
        )
        return replace(self, runs=runs, spared=spared, streak=self.streak_until(last))


@dataclass(frozen=True)
class PuzzleDay:
    digest: str = ""  # of the deck that the day began with
    fair: bool = False  # which way it is dealt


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
    chosen: int  # when it was turned on, which is its time of day unless it has a `minute`
    day: int  # the last that has been dealt with
    sent: int = 0  # the day of the last one sent
    ignored: int = 0  # in a row, that one included
    minute: int | None = None  # after midnight, wherever they are
