"""Worst Case in days: everyone ranks all of a day's hands, and may then make one of tomorrow's worse."""

from dataclasses import dataclass, replace

from domain.days import DONE, Ask, ByDay, Day, DayOpened
from domain.events import Event
from domain.game import PASS, Context, Move, Outcome, Setup, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.worst.log import Round, laid_out
from domain.worst.moves import Change, Phase, Worsen, Write
from domain.worst.rules import EVERY_RANKING, WorstRules
from domain.worst.scoring import LETTERS
from domain.worst.view import DayHand, Tied, Voided, WorstView

ROUNDS_A_DAY = 3
_PHASES = (Phase.RANK, Phase.WORSE, DONE)  # each round has a step for each


@dataclass(frozen=True, kw_only=True)
class WorstByDay(ByDay, WorstRules):
    """Today's rounds run from `first` to `round`. An earlier one is open to its Victim, and a later to red cards."""

    first: int = 1
    open: tuple[Round, ...] = ()
    offered: tuple[int, ...] = ()  # the seats that have answered today's offer of a red card
    revisits: tuple[tuple[int, int], ...] = ()  # a seat, and the round that it has gone back to

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "WorstByDay":
        return cls._set_up(setup, context)

    @property
    def phase(self) -> str:
        return Phase.RANK

    def ask(self, seat: int, context: Context) -> Ask:
        phase, current = self._decision(seat, context)
        return Ask((current.number if current else self.round) * len(_PHASES) + _PHASES.index(phase), phase)

    def awaited(self, context: Context) -> tuple[int, ...]:
        return tuple(seat for seat in context.active if self._unranked(seat))

    def day(self, viewer: int | None, context: Context) -> Day:
        days = -(-self.rounds // self._a_day)
        to_come = max(0, days + (not self.is_duo) - self.step)
        current = None if viewer is None else self._decision(viewer, context)[1]
        made, decisions = current.number - self.first if current else 0, self.round - self.first + 1
        return Day(self.step, days, to_come, self.gains, made, decisions, viewer not in self.moved)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        phase, current = self._decision(seat, context)
        if current is None:
            return tuple(Change(one.number - self.first) for one in self._today if one.rankings[seat])
        return EVERY_RANKING if phase == Phase.RANK else self._red_moves(current, seat)

    def view(self, viewer: int | None, context: Context) -> WorstView:
        phase, current = (self.phase, None) if viewer is None else self._decision(viewer, context)
        shown = current or next(iter(self._today), None)
        blank = Round(self.round, self._victim_of(self.round), (), (), ("",) * len(self.scores), ())
        today = (
            DayHand(
                one.number,
                one.number - self.first,
                one.victim,
                laid_out(one.scenarios, one.reds, context),
                "" if viewer is None else one.rankings[viewer],
            )
            for one in self._today
        )
        sealed = tuple(one.victim for one in self.open if one.number < self.first)
        return self._view_of(shown or blank, phase, viewer, context)._replace(
            today=tuple(today), first=self.first, sealed=sealed
        )

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if isinstance(move, Change):
            return self._revisit(seat, move), ()
        (phase, current), game = self._decision(seat, context), self._moved(seat)
        is_early = not self._playing(self.round, (seat,))
        if current is None:
            raise Refusal(RefusalReason.FROM_THE_NEXT_DAY if is_early else RefusalReason.DONE_FOR_TODAY)
        if phase == Phase.RANK:
            ranked, saved = self._ranked(current, seat, move, context)
            return game._with(ranked)._with_revisit(seat), (saved,)
        if move != PASS and not isinstance(move, Worsen | Write):
            raise Refusal(RefusalReason.FROM_THE_NEXT_DAY if is_early else RefusalReason.OFFERS_RED_CARD)
        worse, event = self._worsened(current, seat, move, context)
        game = replace(game._with(worse), offered=(*self.offered, seat))
        return game._with_full_hands((card for _, _, card in worse.reds), context), (event,)

    def advance(self, context: Context) -> Outcome | None:
        for one in (one for one in self.open if one.number <= self.round):
            if one.victim not in context.present:
                return self._without(one), (Voided(one.number, one.victim, skipped=not any(one.rankings)),)
            if self._is_ready(one, context):
                game, revealed = self._without(one)._scored(one, context)
                return game, (revealed,)
        if not self._is_day_over(context):
            return None
        ahead = leaders(self.scores, context.present)
        if self.round > self.rounds or (self.round == self.rounds and not self._is_tied(context)):
            voids = tuple(Voided(one.number, one.victim, skipped=False) for one in self.open)
            return replace(self, open=(), over=True, winners=ahead), voids
        if not context.enough:
            return None
        tied: tuple[Event, ...] = (Tied(ahead),) if self.round == self.rounds else ()
        return self._next_day(context), (*tied, DayOpened())

    def seated(self, seat: int, context: Context) -> "WorstByDay":
        if seat < len(self.scores):
            return self
        rounds = tuple(replace(one, rankings=(*one.rankings, "")) for one in self.open)
        return replace(self._with_latecomer(context), open=rounds)._with_full_hands((), context)

    def vacated(self, seat: int) -> "WorstByDay":
        rounds = tuple(replace(one, rankings=with_item(one.rankings, seat, "")) for one in self.open)
        return replace(self._with_revisit(seat), open=rounds)

    def next_round_for(self, seat: int) -> int:
        return max(self.first, *(row.number + 1 for row in self.log), 1)

    def open_rounds(self) -> tuple[Round, ...]:
        return self.open

    def undecided(self) -> tuple[int, ...]:
        return tuple(card for one in self.open for card in one.scenarios)

    @property
    def _a_day(self) -> int:
        return min(ROUNDS_A_DAY, self._victims)

    @property
    def _today(self) -> list[Round]:
        return [one for one in self.open if self.first <= one.number <= self.round]

    def _unranked(self, seat: int) -> Round | None:
        for one in self.open:
            if one.number > self.round or one.rankings[seat]:
                continue
            if one.victim == seat if one.number < self.first else self._playing(one.number, (seat,)):
                return one
        return None

    def _decision(self, seat: int, context: Context) -> tuple[str, Round | None]:
        revisited = next((one for one in self._today if (seat, one.number) in self.revisits), None)
        if current := revisited or self._unranked(seat):
            return Phase.RANK, current
        may_worsen = seat not in self.offered and self.hands[seat] and self._playing(self.round, (seat,))
        offer = self._offer_to(seat) if may_worsen else None
        is_open = offer and len(offer.reds) < len(LETTERS) and offer.victim in context.present
        return (Phase.WORSE, offer) if is_open else (DONE, None)

    def _offer_to(self, seat: int) -> Round | None:
        """Tomorrow's hands are handed round the table in turn, passing over each player's own."""
        queue, offer = [one for one in self.open if one.number > self.round], None
        for other in range(seat + 1):
            if offer := next((one for one in queue if one.victim != other), None):
                queue = [*(one for one in queue if one is not offer), offer]
        return offer

    def _round_before(self, seat: int, context: Context) -> Round:
        current = self._decision(seat, context)[1]
        assert current is not None
        return current

    def _is_ready(self, one: Round, context: Context) -> bool:
        expected = self._playing(one.number, context.active if len(context.active) > 1 else context.present)
        is_sealed = self.is_closing or one.number < self.first
        return bool(one.rankings[one.victim]) and (is_sealed or all(one.rankings[seat] for seat in expected))

    def _next_day(self, context: Context) -> "WorstByDay":
        """Tomorrow's hands are dealt with today's, to be offered for red cards."""
        last = self.round + self._a_day if self.round == self.rounds else min(self.round + self._a_day, self.rounds)
        game = replace(self._next_morning(self.scores), first=self.round + 1, round=last, offered=(), revisits=())
        furthest = last if self.nored else max(last, min(last + self._a_day, self.rounds))
        for number in range(max([self.round, *(one.number for one in self.open)]) + 1, furthest + 1):
            pile, dealt = game._dealt(number, context)
            game = replace(game, pile=pile, open=(*game.open, dealt))
        return game

    def _revisit(self, seat: int, move: Change) -> "WorstByDay":
        ranked = [one for one in self._today if one.rankings[seat] and move.place in (None, one.number - self.first)]
        if not ranked:
            raise Refusal(RefusalReason.NOTHING_TO_CHANGE)
        return self._with_revisit(seat, ranked[-1].number)

    def _with_revisit(self, seat: int, *number: int) -> "WorstByDay":
        others = (one for one in self.revisits if one[0] != seat)
        return replace(self, revisits=(*others, *((seat, one) for one in number)))

    def _with(self, changed: Round) -> "WorstByDay":
        return replace(self, open=tuple(changed if one.number == changed.number else one for one in self.open))

    def _without(self, gone: Round) -> "WorstByDay":
        return replace(self, open=tuple(one for one in self.open if one is not gone))
