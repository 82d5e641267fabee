"""The rules of a solo run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.cards import Card, Face, rating_of
from domain.chance import Pile
from domain.events import Event
from domain.game import PASS, Call, ComputerPlayer, Confession, Context, Move, Options, Outcome, Setup
from domain.trail.gaps import DEALT_CARDS, Trail, clear_of, gap_named_by, gaps_of, in_order, moves_on
from domain.trail.view import Attempt

LIVES = 3
TARGET = 25


class SoloView(NamedTuple):
    card: Face | None
    trail: tuple[Card, ...]  # a card that is undecided at another table has no text here
    lives: int
    target: int


@dataclass(frozen=True)
class SoloJudged(Event):
    card: Card
    attempt: Attempt
    lives: int


@dataclass(frozen=True)
class CardWithdrawn(Event):
    """The card came up at another table, where its rating is still a secret."""


@dataclass(frozen=True)
class SoloRun:
    pile: Pile
    trail: Trail
    card: int | None = None
    lives: int = LIVES
    round: int = 0
    over: bool = False
    masked: tuple[int, ...] = ()

    @staticmethod
    def cards_needed(seats: int, options: Options) -> int:
        return TARGET

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "SoloRun":
        dealt, pile = setup.pile.deal(DEALT_CARDS, context.rated, _withheld(context))
        return cls(pile, in_order(dealt, context.cards))

    @property
    def step(self) -> int:
        return self.round

    @property
    def phase(self) -> str:
        return "guess"

    @property
    def winners(self) -> tuple[int, ...]:
        return (0,) if len(self.trail) >= TARGET else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return (len(self.trail),)

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile,)

    @property
    def log(self) -> tuple[object, ...]:
        return ()

    @property
    def takes_latecomers(self) -> bool:
        return False

    def awaited(self, context: Context) -> tuple[int, ...]:
        return () if self.card is None else context.active

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        return () if self.card is None else moves_on(self.trail)

    def view(self, viewer: int | None, context: Context) -> SoloView:
        cards, masked = context.cards, {*self.masked, *_withheld(context)}
        trail = tuple(Card("", "", cards[card].rating) if card in masked else cards[card] for card in self.trail)
        return SoloView(None if self.card is None else cards[self.card].face, trail, self.lives, TARGET)

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        assert self.card is not None
        named = gap_named_by(move, self.trail)
        if self.card in _withheld(context):
            return self, ()  # `advance` swaps it, at no cost
        card = context.cards[self.card]
        gap = None if named is None else gaps_of(self.trail, context.cards)[named]
        if gap is not None and gap.fits(rating_of(card)):
            game = replace(self, card=None, trail=in_order((*self.trail, self.card), context.cards))
        else:
            game = replace(self, card=None, lives=self.lives - 1)
        return game, (SoloJudged(card, Attempt(seat, gap, game.lives == self.lives), game.lives),)

    def expire(self, missed: tuple[int, ...], context: Context) -> "SoloRun":
        return self

    def advance(self, context: Context) -> Outcome | None:
        withheld = _withheld(context)
        masked = tuple(card for card in self.trail if card in withheld)
        if masked != self.masked:
            return replace(self, masked=masked), ()
        if self.card is not None:
            return (replace(self, card=None), (CardWithdrawn(),)) if self.card in withheld else None
        card, pile = self.pile.draw(context.rated, {*self.trail, *withheld}, clear_of(self.trail, context.cards))
        if card is None or not self.lives or self.winners:
            return replace(self, over=True), ()
        return replace(self, card=card, pile=pile, round=self.round + 1), ()

    def seated(self, seat: int, context: Context) -> "SoloRun":
        return self

    def vacated(self, seat: int) -> "SoloRun":
        return self

    def next_round_for(self, seat: int) -> int:
        return self.round

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        return PASS

    def calls(self) -> tuple[Call, ...]:
        return ()

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return ()

    def reveals(self, context: Context) -> tuple[Event, ...]:
        return ()

    def undecided(self) -> tuple[int, ...]:
        return () if self.card is None else (self.card,)


def _withheld(context: Context) -> set[int]:
    return {index for index, card in enumerate(context.cards) if card.text in context.withheld}
