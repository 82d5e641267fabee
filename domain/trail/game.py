"""Pain Trail with one card on the table: by turns, or `together`."""

from dataclasses import dataclass, replace

from domain.game import Context, Move, Outcome, Setup, leaders
from domain.refusals import Refusal, RefusalReason
from domain.trail.gaps import gap_named_by, moves_on
from domain.trail.rules import TrailRules
from domain.trail.view import GuessSaved, TrailView, TryFailed


@dataclass(frozen=True, kw_only=True)
class PainTrail(TrailRules):
    together: bool
    turn: int
    card: int | None = None
    up: int = 0  # by turns: the seat that is trying the card
    tries: tuple[tuple[int, int | None], ...] = ()  # seat and gap, None for a pass
    missed: tuple[int, ...] = ()  # whose pass on this card was the clock's

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "PainTrail":
        options = setup.options
        game = cls(
            target=cls.target_for(options),
            pile=setup.pile,
            fair=not options.wild,
            together=options.together,
            turn=setup.first,
        )
        return game._dealt_in(setup.seats, context)

    def awaited(self, context: Context) -> tuple[int, ...]:
        tried = dict(self.tries)
        return tuple(seat for seat in context.active if self._may_try(seat) and seat not in tried)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        return moves_on(self.trails[seat]) if self._may_try(seat) else ()

    def view(self, viewer: int | None, context: Context) -> TrailView:
        seen = (one for one in self.tries if one[0] == viewer or not self.together)
        tries, view = (
            tuple(self._attempt(self._try_at(*one), context) for one in seen),
            self._view(self.card, viewer, context),
        )
        return view._replace(own=next(iter(tries), None)) if self.together else view._replace(failed=tries)

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if self.card is None or not self._may_try(seat):
            raise Refusal(RefusalReason.NOT_YOUR_TURN)
        gap = gap_named_by(move, self.trails[seat])
        missed = tuple(other for other in self.missed if other != seat)
        game = replace(self, tries=(*self._tries_without(seat), (seat, gap)), missed=missed)
        saved = GuessSaved(seat, context.cards[self.card].face, self._attempt(self._try_at(seat, gap), context).gap)
        return game, (saved,) if self.together else ()

    def expire(self, missed: tuple[int, ...], context: Context) -> "PainTrail":
        return replace(self, tries=(*self.tries, *((seat, None) for seat in missed)), missed=self.missed + missed)

    def advance(self, context: Context) -> Outcome | None:
        guessing = range(len(self.trails)) if self.together else (self.up, *dict(self.tries))
        if (paid := self._paid(() if self.card is None else guessing, context)) is not self:
            return paid, ()
        if self.card is None:
            return self._turn_up_card(context)
        if self.awaited(context):
            return None
        tries = [self._try_at(*one) for one in self.tries]
        game, settled = self._settled(self.round, self.card, None if self.together else self.turn, tries, context)
        attempts = tuple(one._replace(missed=one.seat in self.missed) for one in settled.attempts)
        thief = None if self.together else self._next_thief(context)
        if thief is None or any(attempt.right for attempt in attempts):
            return replace(game, card=None, tries=(), missed=()), (replace(settled, attempts=attempts),)
        face = context.cards[self.card].face
        failed = tuple(TryFailed(face, attempt) for attempt in attempts if attempt.seat == self.up)
        return replace(self, up=thief, step=self.step + 1), failed

    def vacated(self, seat: int) -> "PainTrail":
        return replace(self, tries=self._tries_without(seat)) if self.together else self

    def next_round_for(self, seat: int) -> int:
        return self.round if self.card is not None and seat not in dict(self.tries) else self.round + 1

    def undecided(self) -> tuple[int, ...]:
        return () if self.card is None else (self.card,)

    def _card_before(self, seat: int) -> int | None:
        return self.card

    def _may_try(self, seat: int) -> bool:
        return self.card is not None and (self.together or seat == self.up)

    def _tries_without(self, seat: int) -> tuple[tuple[int, int | None], ...]:
        return tuple(entry for entry in self.tries if entry[0] != seat)

    def _next_thief(self, context: Context) -> int | None:
        order = self._clockwise_from(self.turn)
        return next((seat for seat in order[order.index(self.up) + 1 :] if seat in context.active), None)

    def _turn_up_card(self, context: Context) -> Outcome | None:
        ahead = leaders(self.scores, context.present)
        if len(ahead) == 1 and self.scores[ahead[0]] >= self.target:
            return replace(self, over=True, winners=ahead), ()
        if not context.enough:
            return None
        first = self.turn + 1 if self.round else self.turn
        turn = next(seat for seat in self._clockwise_from(first) if seat in context.active)
        card, pile = self._draw_for(context.active if self.together else (turn,), context)
        if card is None:
            return replace(self, over=True, winners=ahead), ()
        return replace(self, pile=pile, card=card, turn=turn, up=turn, round=self.round + 1, step=self.step + 1), ()
