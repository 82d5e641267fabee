"""One person's go at a day's puzzle, and their streak of days."""

from dataclasses import dataclass, replace

from domain.cards import Card, Face, rating_of
from domain.refusals import Refusal, RefusalReason
from domain.today.puzzle import ASKED, Puzzle
from domain.trail.gaps import DEALT_CARDS, Guess, gap_named_by, gaps_between


@dataclass(frozen=True)
class Run:
    """Every `puzzle` here is that of `day`."""

    day: int = 0
    tries: tuple[int, ...] = ()  # the gap named for each card so far

    @property
    def over(self) -> bool:
        return len(self.tries) == ASKED

    def trail(self, puzzle: Puzzle) -> tuple[Card, ...]:
        """A missed card is on it too."""
        return _trail_before(len(self.tries), puzzle)

    def card(self, puzzle: Puzzle) -> Face | None:
        return None if self.over else puzzle.asked[len(self.tries)].face

    def with_guess(self, gap: int) -> "Run":
        if self.over:
            raise Refusal(RefusalReason.TOO_LATE)
        gap_named_by(Guess(gap), tuple(range(DEALT_CARDS + len(self.tries))))  # refuses a gap that the trail lacks
        return replace(self, tries=(*self.tries, gap))

    def marks(self, puzzle: Puzzle) -> tuple[bool, ...]:
        """Whether each try so far was right."""
        return tuple(gap == right_gap(number, puzzle) for number, gap in enumerate(self.tries))


@dataclass(frozen=True)
class Streak:
    """Days in a row with a finished run, whatever its score."""

    last_day: int = 0
    days: int = 0
    best: int = 0

    def with_run(self, run: Run) -> "Streak":
        """A run counts once, however often it is offered."""
        if not run.over or run.day <= self.last_day:
            return self
        days = self.on(run.day) + 1
        return Streak(run.day, days, max(self.best, days))

    def sparing(self, day: int) -> "Streak":
        """Such a day neither adds to it nor breaks it."""
        return replace(self, last_day=day) if day == self.last_day + 1 else self

    def on(self, today: int) -> int:
        """Its length, which holds until a whole day has been missed."""
        return self.days if today <= self.last_day + 1 else 0


def right_gap(number: int, puzzle: Puzzle) -> int:
    """Where the asked card `number`, from 0, belongs on the trail as it then stands."""
    gaps = gaps_between(map(rating_of, _trail_before(number, puzzle)))
    return next(at for at, gap in enumerate(gaps) if gap.fits(rating_of(puzzle.asked[number])))


def _trail_before(number: int, puzzle: Puzzle) -> tuple[Card, ...]:
    return tuple(sorted((*puzzle.start, *puzzle.asked[:number]), key=rating_of))
