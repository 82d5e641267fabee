"""Pain Trail in days: three turns each, and a missed card waits at the next seat."""

from dataclasses import dataclass, replace

from domain.days import DONE, Ask, ByDay, Day, DayOpened
from domain.events import Event
from domain.game import Context, Move, Outcome, Setup, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.trail.gaps import gap_named_by, moves_on
from domain.trail.rules import TrailRules, Try
from domain.trail.view import CardSettled, DaySettled, TrailView, TryFailed

TURNS_A_DAY = 3
MOST_DAYS = 5


@dataclass(frozen=True)
class Offer:
    """A card that is face up, with the seat that may try it now."""

    number: int
    card: int
    owner: int
    seat: int
    tries: tuple[Try, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TrailByDay(ByDay, TrailRules):
    offers: tuple[Offer, ...] = ()  # a seat meets its own in this order, so a new one never displaces another
    turns: tuple[int, ...] = ()  # that each seat has yet to take today
    decided: tuple[tuple[int, int | None], ...] = ()  # today's cards, each with whoever kept it

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "TrailByDay":
        game = cls(target=cls.target_for(setup.options), pile=setup.pile, fair=not setup.options.wild)
        return game._dealt_in(setup.seats, context)

    def ask(self, seat: int, context: Context) -> Ask:
        offer = self._offer_to(seat)
        return Ask(offer.number, self.phase) if offer else Ask(0, DONE)

    def awaited(self, context: Context) -> tuple[int, ...]:
        return tuple(seat for seat in context.active if self.turns[seat])

    def day(self, viewer: int | None, context: Context) -> Day:
        days = self.step if self._is_last_day() else MOST_DAYS
        made = 0 if viewer is None else TURNS_A_DAY - self.turns[viewer]
        return Day(self.step, days, days - self.step, self.gains, made, TURNS_A_DAY, viewer not in self.moved)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        return moves_on(self.trails[seat]) if self._offer_to(seat) else ()

    def view(self, viewer: int | None, context: Context) -> TrailView:
        offer = self._offer_to(viewer)
        if offer is None:
            return self._view(None, viewer, context)
        failed = tuple(self._attempt(one, context) for one in offer.tries)
        return self._view(offer.card, viewer, context)._replace(failed=failed)

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        offer = self._offer_to(seat)
        if offer is None:
            raise Refusal(RefusalReason.DONE_FOR_TODAY)
        tried = self._try_at(seat, gap_named_by(move, self.trails[seat]))
        attempt = self._attempt(tried, context, offer.card)
        turns = with_item(self.turns, seat, self.turns[seat] - (seat == offer.owner))
        game, offer = replace(self._moved(seat), turns=turns), replace(offer, tries=(*offer.tries, tried))
        game, events = game._decide(offer, context) if attempt.right else game._pass_on(offer, context)
        game = game._paid(game._guessing - {seat}, context)
        return game._with_turns_dealt(context), events or (TryFailed(context.cards[offer.card].face, attempt),)

    def advance(self, context: Context) -> Outcome | None:
        if (paid := self._paid(self._guessing, context)) is not self:
            return paid, ()
        if stranded := next((offer for offer in self.offers if offer.seat not in context.active), None):
            return self._lapse(stranded, context)
        if not self._is_day_over(context):
            dealt = self._with_turns_dealt(context)
            return None if dealt is self else (dealt, ())
        is_last = self._is_last_day()
        if not is_last and not context.enough:
            return None
        game, events = self, list[Event]()
        for offer in self.offers if self.is_closing or is_last else ():
            game, told = game._lapse(offer, context, for_good=is_last)
            events += told
        if cards := tuple((context.cards[card], keeper) for card, keeper in game.decided):
            events.append(DaySettled(self.step, cards))
        if is_last:
            return replace(game, over=True, winners=leaders(game.scores, context.present)), tuple(events)
        game = replace(game._next_morning(game.scores), turns=(TURNS_A_DAY,) * len(self.trails), decided=())
        return game._paid(game._guessing, context)._with_turns_dealt(context), (*events, DayOpened())

    def seated(self, seat: int, context: Context) -> "TrailByDay":
        game = super().seated(seat, context)
        return game if game is self else replace(game, turns=(*self.turns, TURNS_A_DAY))

    def vacated(self, seat: int) -> "TrailByDay":
        return self

    def next_round_for(self, seat: int) -> int:
        return self.round + 1

    def undecided(self) -> tuple[int, ...]:
        return tuple(offer.card for offer in self.offers)

    @property
    def _guessing(self) -> set[int]:
        return {offer.seat for offer in self.offers}

    def _offer_to(self, seat: int | None) -> Offer | None:
        return next((offer for offer in self.offers if offer.seat == seat), None)

    def _card_before(self, seat: int) -> int | None:
        return offer.card if (offer := self._offer_to(seat)) else None

    def _is_last_day(self) -> bool:
        """Even if whoever reached the target has left, as the date has been shown."""
        return self.step >= MOST_DAYS or max(self.scores) >= self.target

    def _with_turns_dealt(self, context: Context) -> "TrailByDay":
        """A turn's card is drawn only when it comes up, so that it can be clear of the trail as it then is."""
        game = self
        for seat in self.awaited(context):
            if game._offer_to(seat):
                continue
            card, pile = game._draw_for((seat,), context)
            if card is None:
                game = replace(game, turns=with_item(game.turns, seat, 0))
            else:
                offers = (*game.offers, Offer(game.round + 1, card, seat, seat))
                game = replace(game, pile=pile, offers=offers, round=game.round + 1)
        return game

    def _without(self, offer: Offer) -> "TrailByDay":
        return replace(self, offers=tuple(other for other in self.offers if other.number != offer.number))

    def _pass_on(self, offer: Offer, context: Context) -> tuple["TrailByDay", tuple[CardSettled, ...]]:
        """A turn that was never taken is simply gone."""
        game, order = self._without(offer), self._clockwise_from(offer.owner)
        thief = next((seat for seat in order[order.index(offer.seat) + 1 :] if seat in context.active), None)
        if not offer.tries:
            return game, ()
        if thief is None:
            return game._decide(offer, context)
        return replace(game, offers=(*game.offers, replace(offer, seat=thief))), ()

    def _lapse(
        self, offer: Offer, context: Context, for_good: bool = False
    ) -> tuple["TrailByDay", tuple[CardSettled, ...]]:
        game, events = (self._decide if for_good and offer.tries else self._pass_on)(offer, context)
        return game, tuple(replace(event, lapsed=True) for event in events)

    def _decide(self, offer: Offer, context: Context) -> tuple["TrailByDay", tuple[CardSettled, ...]]:
        game, settled = self._without(offer)._settled(offer.number, offer.card, offer.owner, offer.tries, context)
        keeper = next((attempt.seat for attempt in settled.attempts if attempt.right), None)
        return replace(game, decided=(*game.decided, (offer.card, keeper))), (settled,)
