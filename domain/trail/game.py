"""The rules of Pain Trail, by turns or `together`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.cards import rating_of
from domain.chance import Pile
from domain.game import Call, ComputerPlayer, Confession, Context, Move, Options, Outcome, Setup, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.trail.gaps import DEALT_CARDS, Gap, Guess, Trail, gap_named_by, gaps_of, in_order, moves_on
from domain.trail.view import Attempt, CardSettled, CardWon, GuessSaved, TrailView, TryFailed

TARGET = 10
QUICK_TARGET = 6
LOG_LIMIT = 300  # keeps the stored game small however long it runs


class Placement(NamedTuple):
    """A row of the log. `low` and `high` are the neighbouring cards, or -1 at an end of the trail."""

    round: int
    seat: int
    card: int
    low: int
    high: int
    right: int
    steal: int


@dataclass(frozen=True)
class PainTrail:
    target: int
    together: bool
    pile: Pile
    turn: int
    trails: tuple[Trail, ...] = ()
    card: int | None = None
    up: int = 0  # by turns: the seat that is trying the card
    tries: tuple[tuple[int, int | None], ...] = ()  # seat and gap, None for a pass
    missed: tuple[int, ...] = ()  # whose pass on this card was the clock's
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
        return DEALT_CARDS * (seats - 1) + PainTrail.target_for(options)

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "PainTrail":
        game = cls(cls.target_for(setup.options), setup.options.together, setup.pile, setup.first)
        for seat in range(setup.seats):
            game = game.seated(seat, context)
        return game

    @property
    def phase(self) -> str:
        return "guess"

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.trails))

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile,)

    def awaited(self, context: Context) -> tuple[int, ...]:
        tried = dict(self.tries)
        return tuple(seat for seat in context.active if self._may_try(seat) and seat not in tried)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        return moves_on(self.trails[seat]) if self._may_try(seat) else ()

    def view(self, viewer: int | None, context: Context) -> TrailView:
        seen = [(seat, gap) for seat, gap in self.tries if seat == viewer or not self.together]
        tries = [Attempt(seat, self._gap(seat, gap, context)) for seat, gap in seen]
        return TrailView(
            round=self.round,
            target=self.target,
            together=self.together,
            card=None if self.card is None else context.cards[self.card].face,
            trails=tuple(tuple(context.cards[card] for card in trail) for trail in self.trails),
            failed=() if self.together else tuple(tries),
            own=tries[0] if self.together and tries else None,
        )

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if self.card is None or not self._may_try(seat):
            raise Refusal(RefusalReason.NOT_YOUR_TURN)
        gap = gap_named_by(move, self.trails[seat])
        missed = tuple(other for other in self.missed if other != seat)
        game = replace(self, tries=(*self._tries_without(seat), (seat, gap)), missed=missed)
        saved = GuessSaved(seat, context.cards[self.card].face, self._gap(seat, gap, context))
        return game, (saved,) if self.together else ()

    def expire(self, missed: tuple[int, ...], context: Context) -> "PainTrail":
        return replace(self, tries=(*self.tries, *((seat, None) for seat in missed)), missed=self.missed + missed)

    def advance(self, context: Context) -> Outcome | None:
        if self.card is None:
            return self._turn_up_card(context)
        if self.awaited(context):
            return None
        attempts = self._judged(self.card, context)
        thief = None if self.together else self._next_thief(context)
        if thief is None or any(attempt.right for attempt in attempts):
            return self._settle(self.card, attempts, context)
        face = context.cards[self.card].face
        failed = tuple(TryFailed(face, attempt) for attempt in attempts if attempt.seat == self.up)
        return replace(self, up=thief, step=self.step + 1), failed

    def seated(self, seat: int, context: Context) -> "PainTrail":
        if seat < len(self.trails):
            return self
        dealt, pile = self.pile.deal(DEALT_CARDS, context.rated, self._held())
        if len(dealt) < DEALT_CARDS:
            raise Refusal(RefusalReason.NO_CARDS_LEFT)
        return replace(self, pile=pile, trails=(*self.trails, in_order(dealt, context.cards)))

    def vacated(self, seat: int) -> "PainTrail":
        return replace(self, tries=self._tries_without(seat)) if self.together else self

    def next_round_for(self, seat: int) -> int:
        return self.round if self.card is not None and seat not in dict(self.tries) else self.round + 1

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        assert self.card is not None
        card = context.cards[self.card]
        hunch = computer_player.sense(card.id, rating_of(card))
        gaps = gaps_of(self.trails[seat], context.cards)
        return Guess(next(index for index, gap in enumerate(gaps) if gap.fits(hunch)))

    def calls(self) -> tuple[Call, ...]:
        return tuple(Call(row.round, row.seat, row.right, 1) for row in self._placements())

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return ()

    def reveals(self, context: Context) -> tuple[CardWon, ...]:
        def rating(card: int) -> float | None:
            return None if card < 0 else context.cards[card].rating

        return tuple(
            CardWon(
                row.round, row.seat, context.cards[row.card], Gap(rating(row.low), rating(row.high)), bool(row.steal)
            )
            for row in self._placements()
            if row.right
        )

    def undecided(self) -> tuple[int, ...]:
        return () if self.card is None else (self.card,)

    def _placements(self) -> list[Placement]:
        return [Placement(*row) for row in self.log]

    def _may_try(self, seat: int) -> bool:
        return self.card is not None and (self.together or seat == self.up)

    def _tries_without(self, seat: int) -> tuple[tuple[int, int | None], ...]:
        return tuple(entry for entry in self.tries if entry[0] != seat)

    def _gap(self, seat: int, gap: int | None, context: Context) -> Gap | None:
        return None if gap is None else gaps_of(self.trails[seat], context.cards)[gap]

    def _held(self) -> set[int]:
        return {card for trail in self.trails for card in trail} | ({self.card} if self.card is not None else set())

    def _clockwise_from(self, seat: int) -> list[int]:
        return [(seat + offset) % len(self.trails) for offset in range(len(self.trails))]

    def _next_thief(self, context: Context) -> int | None:
        order = self._clockwise_from(self.turn)
        return next((seat for seat in order[order.index(self.up) + 1 :] if seat in context.active), None)

    def _judged(self, card: int, context: Context) -> tuple[Attempt, ...]:
        rating = rating_of(context.cards[card])
        gaps = [(seat, self._gap(seat, gap, context)) for seat, gap in self.tries]
        return tuple(
            Attempt(seat, gap, gap is not None and gap.fits(rating), seat in self.missed) for seat, gap in gaps
        )

    def _turn_up_card(self, context: Context) -> Outcome | None:
        ahead = leaders(self.scores, context.present)
        if len(ahead) == 1 and self.scores[ahead[0]] >= self.target:
            return replace(self, over=True, winners=ahead), ()
        if not context.enough:
            return None
        card, pile = self.pile.draw(context.rated, self._held())
        if card is None:
            return replace(self, over=True, winners=ahead), ()
        first = self.turn + 1 if self.round else self.turn
        turn = next(seat for seat in self._clockwise_from(first) if seat in context.active)
        return replace(self, pile=pile, card=card, turn=turn, up=turn, round=self.round + 1, step=self.step + 1), ()

    def _settle(self, card: int, attempts: tuple[Attempt, ...], context: Context) -> Outcome:
        trails = self.trails
        log = list(self.log)
        for (seat, gap), attempt in zip(self.tries, attempts, strict=True):
            if gap is None:
                continue
            low, high = (-1, *self.trails[seat], -1)[gap : gap + 2]
            steal = not self.together and seat != self.turn
            log.append(Placement(self.round, seat, card, low, high, int(attempt.right), int(steal)))
            if attempt.right:
                trails = with_item(trails, seat, in_order((*trails[seat], card), context.cards))
        game = replace(self, trails=trails, card=None, tries=(), missed=(), log=tuple(log[-LOG_LIMIT:]))
        return game, (CardSettled(context.cards[card], attempts, game.scores, self.together),)
