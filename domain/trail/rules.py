"""Pain Trail's cards, judging and record, which are the same on every schedule."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from domain.cards import rating_of
from domain.chance import Pile
from domain.game import Call, ComputerPlayer, Confession, Context, Move, Options, with_item
from domain.refusals import Refusal, RefusalReason
from domain.trail.gaps import DEALT_CARDS, Gap, Guess, Trail, clear_of, gaps_of, in_order
from domain.trail.view import Attempt, CardSettled, CardWon, TrailView

TARGET = 10
QUICK_TARGET = 6
LOG_LIMIT = 300  # keeps the stored game small however long it runs

Try = tuple[int, tuple[int, ...] | None]  # a seat, and the cards on either side of its guess, or None for a pass


class Placement(NamedTuple):
    """A row of the log. `low` and `high` are the neighbouring cards, or -1 at an end of the trail."""

    round: int
    seat: int
    card: int
    low: int
    high: int
    right: int
    steal: int


@dataclass(frozen=True, kw_only=True)
class TrailRules(ABC):
    target: int
    pile: Pile
    trails: tuple[Trail, ...] = ()
    fair: bool = False  # a card is dealt clear of the trail that it is for
    owed: tuple[tuple[int, int], ...] = ()  # a seat, and a card that it has won by objection while in mid-guess
    round: int = 0
    step: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    log: tuple[tuple[int, ...], ...] = ()

    @staticmethod
    def target_for(options: Options) -> int:
        return QUICK_TARGET if options.quick else TARGET

    @staticmethod
    def cards_needed(seats: int, options: Options) -> int:
        """Enough to deal, and for one player to reach the target."""
        return DEALT_CARDS * (seats - 1) + TrailRules.target_for(options)

    @property
    def phase(self) -> str:
        return "guess"

    @property
    def scores(self) -> tuple[int, ...]:
        owed = [seat for seat, _ in self.owed]
        return tuple([len(trail) + owed.count(seat) for seat, trail in enumerate(self.trails)])

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile,)

    @property
    def takes_latecomers(self) -> bool:
        return True

    @abstractmethod
    def undecided(self) -> tuple[int, ...]: ...

    @abstractmethod
    def _card_before(self, seat: int) -> int | None: ...

    def seated(self, seat: int, context: Context) -> Self:
        """A latecomer gets as many cards as the shortest active trail."""
        if seat < len(self.trails):
            return self
        lengths = (len(trail) for other, trail in enumerate(self.trails) if other in context.active)
        dealt, pile = self.pile.deal(min(lengths, default=DEALT_CARDS), context.rated, self._held())
        if len(dealt) < DEALT_CARDS:
            raise Refusal(RefusalReason.NO_CARDS_LEFT)
        return replace(self, pile=pile, trails=(*self.trails, in_order(dealt, context.cards)))

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        offered = self._card_before(seat)
        assert offered is not None
        card = context.cards[offered]
        hunch = computer_player.sense(card.id, rating_of(card))
        gaps = gaps_of(self.trails[seat], context.cards)
        return Guess(next(index for index, gap in enumerate(gaps) if gap.fits(hunch)))

    def last_miss(self, seat: int) -> Placement | None:
        return next((Placement(*row) for row in reversed(self.log) if row[1] == seat and not row[5]), None)

    def awarded(self, seat: int, card: int) -> Self:
        """It counts at once, and joins the trail when that can't shift the ranges of a guess in hand."""
        return replace(self, owed=(*self.owed, (seat, card)))

    def calls(self) -> tuple[Call, ...]:
        return tuple(Call(row.round, row.seat, row.right, 1) for row in self._placements())

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return ()

    def reveals(self, context: Context) -> tuple[CardWon, ...]:
        return tuple(
            CardWon(
                row.round, row.seat, context.cards[row.card], _between((row.low, row.high), context), bool(row.steal)
            )
            for row in self._placements()
            if row.right
        )

    def _placements(self) -> list[Placement]:
        return [Placement(*row) for row in self.log]

    def _clockwise_from(self, seat: int) -> list[int]:
        return [(seat + offset) % len(self.trails) for offset in range(len(self.trails))]

    def _dealt_in(self, seats: int, context: Context) -> Self:
        game = self
        for seat in range(seats):
            game = game.seated(seat, context)
        return game

    def _paid(self, busy: Collection[int], context: Context) -> Self:
        game = self
        for seat, card in (debt for debt in self.owed if debt[0] not in busy):
            trails = with_item(game.trails, seat, in_order((*game.trails[seat], card), context.cards))
            game = replace(game, trails=trails, owed=tuple(debt for debt in game.owed if debt != (seat, card)))
        return game

    def _held(self) -> set[int]:
        return {card for trail in self.trails for card in trail} | {*self.undecided(), *(card for _, card in self.owed)}

    def _draw_for(self, seats: Iterable[int], context: Context) -> tuple[int | None, Pile]:
        neighbours = [card for seat in seats for card in self.trails[seat]] if self.fair else []
        return self.pile.draw(context.rated, self._held(), clear_of(neighbours, context.cards))

    def _try_at(self, seat: int, gap: int | None) -> Try:
        return seat, None if gap is None else (-1, *self.trails[seat], -1)[gap : gap + 2]

    def _attempt(self, one: Try, context: Context, card: int | None = None) -> Attempt:
        """Without the card it is not judged, and so gives nothing away."""
        gap = None if one[1] is None else _between(one[1], context)
        return Attempt(one[0], gap, gap is not None and card is not None and gap.fits(rating_of(context.cards[card])))

    def _view(self, card: int | None, viewer: int | None, context: Context) -> TrailView:
        face = None if card is None else context.cards[card].face
        trails = tuple(tuple(context.cards[card] for card in trail) for trail in self.trails)
        return TrailView(
            self.round, self.target, face, trails, sum(row[1] == viewer and not row[5] for row in self.log)
        )

    def _settled(
        self, number: int, card: int, owner: int | None, tries: Sequence[Try], context: Context
    ) -> tuple[Self, CardSettled]:
        """Whoever was right keeps the card. It has no `owner` if it was put to everyone at once."""
        trails, log = self.trails, list(self.log)
        attempts = tuple(self._attempt(one, context, card) for one in tries)
        for (seat, sides), attempt in zip(tries, attempts, strict=True):
            if sides is not None:
                log.append(
                    Placement(
                        number, seat, card, sides[0], sides[1], int(attempt.right), int(owner not in (None, seat))
                    )
                )
            if attempt.right:
                trails = with_item(trails, seat, in_order((*trails[seat], card), context.cards))
        game = replace(self, trails=trails, log=tuple(log[-LOG_LIMIT:]))
        return game, CardSettled(context.cards[card], attempts, game.scores, owner is None)


def _between(sides: Sequence[int], context: Context) -> Gap:
    low, high = (None if card < 0 else context.cards[card].rating for card in sides)
    return Gap(low, high)
