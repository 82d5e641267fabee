"""A run of the day's puzzle, as a game at its player's own table."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.cards import Card, Face, rating_of
from domain.chance import Pile
from domain.events import Event
from domain.game import Call, ComputerPlayer, Confession, Context, Move, Options, Outcome, Setup
from domain.refusals import Refusal, RefusalReason
from domain.today.puzzle import ASKED, Puzzle
from domain.today.run import Run
from domain.trail.gaps import DEALT_CARDS, Gap, Guess, gap_named_by, gaps_between, in_order


class PuzzleView(NamedTuple):
    day: int
    card: Face | None
    trail: tuple[Card, ...]  # a card that is undecided at another table has no text here
    marks: tuple[bool, ...]


@dataclass(frozen=True)
class Placed(Event):
    card: Card
    gap: Gap
    right: bool


@dataclass(frozen=True)
class HeldUp(Event):
    """The guess was not used, as a card that is still to be revealed is face up at another table."""


@dataclass(frozen=True)
class PuzzleGame:
    cards: tuple[int, ...]  # those that start the trail, and then those that are asked
    run: Run = field(default_factory=Run)
    held: bool = False  # its last guess was
    masked: tuple[int, ...] = ()

    @staticmethod
    def cards_needed(seats: int, options: Options) -> int:
        return DEALT_CARDS + ASKED

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "PuzzleGame":
        """Any nine cards. A table knows nothing of dates, so `sitting.begin` puts the day's in their place."""
        return cls(setup.pile.deal(DEALT_CARDS + ASKED, context.rated, ())[0])

    @property
    def step(self) -> int:
        return len(self.run.tries)

    @property
    def round(self) -> int:
        return self.step + 1

    @property
    def phase(self) -> str:
        return "guess"

    @property
    def over(self) -> bool:
        return self.run.over

    @property
    def winners(self) -> tuple[int, ...]:
        return ()

    @property
    def scores(self) -> tuple[int, ...]:
        return (self.step,)

    @property
    def piles(self) -> tuple[Pile, ...]:
        return ()

    @property
    def log(self) -> tuple[object, ...]:
        return ()

    @property
    def takes_latecomers(self) -> bool:
        return False

    def puzzle(self, cards: tuple[Card, ...]) -> Puzzle:
        dealt = tuple(cards[card] for card in self.cards)
        return Puzzle(dealt[:DEALT_CARDS], dealt[DEALT_CARDS:])

    def awaited(self, context: Context) -> tuple[int, ...]:
        return () if self.over else context.active

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        return () if self.over else tuple(map(Guess, range(len(self._placed) + 1)))

    def view(self, viewer: int | None, context: Context) -> PuzzleView:
        cards, puzzle, masked = context.cards, self.puzzle(context.cards), self.masked + self._withheld(context)
        trail = (Card("", "", cards[at].rating) if at in masked else cards[at] for at in in_order(self._placed, cards))
        return PuzzleView(self.run.day, self.run.card(puzzle), tuple(trail), self.run.marks(puzzle))

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        named, puzzle = gap_named_by(move, self._placed), self.puzzle(context.cards)
        if named is None:
            raise Refusal(RefusalReason.NO_PASS)
        if any(card.text in context.withheld for card in puzzle.asked[self.step :]):
            return replace(self, held=True), (HeldUp(),)
        gap, run = gaps_between(map(rating_of, self.run.trail(puzzle)))[named], self.run.with_guess(named)
        return replace(self, run=run, held=False), (Placed(puzzle.asked[self.step], gap, run.marks(puzzle)[-1]),)

    def expire(self, missed: tuple[int, ...], context: Context) -> "PuzzleGame":
        return self

    def advance(self, context: Context) -> Outcome | None:
        masked = self._withheld(context)
        return None if masked == self.masked else (replace(self, masked=masked), ())

    def seated(self, seat: int, context: Context) -> "PuzzleGame":
        return self

    def vacated(self, seat: int) -> "PuzzleGame":
        return self

    def next_round_for(self, seat: int) -> int:
        return self.round

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        return Guess(0)

    def calls(self) -> tuple[Call, ...]:
        return ()

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return ()

    def reveals(self, context: Context) -> tuple[Event, ...]:
        return ()

    def undecided(self) -> tuple[int, ...]:
        return self.cards[len(self._placed) :][:1]

    @property
    def _placed(self) -> tuple[int, ...]:
        return self.cards[: DEALT_CARDS + self.step]

    def _withheld(self, context: Context) -> tuple[int, ...]:
        return tuple(card for card in self._placed if context.cards[card].text in context.withheld)
