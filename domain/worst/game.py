"""Worst Case in the box's order: one round at a time, step by step."""

from dataclasses import dataclass, replace

from domain.events import Event
from domain.game import (
    PASS,
    Context,
    Move,
    Outcome,
    Setup,
    leaders,
    with_item,
)
from domain.refusals import Refusal, RefusalReason
from domain.worst.log import RedPlay, Round
from domain.worst.moves import CEREMONIES, Next, Phase, Worsen, Write
from domain.worst.rules import EVERY_RANKING, WorstRules
from domain.worst.scoring import LETTERS
from domain.worst.view import RedPassed, Tied, Voided, WorstView


@dataclass(frozen=True, kw_only=True)
class WorstCase(WorstRules):
    """A played red card stays in its hand until the round is scored, as the round may be void."""

    rankings: tuple[str, ...]
    party: bool = False
    why: str = ""
    turned: int = 0  # cards, in a party's reveal
    phase: str = Phase.RANK
    wheel: str = "double_up"
    scenarios: tuple[int, ...] = ()  # empty between rounds
    reds: tuple[RedPlay, ...] = ()
    answered: tuple[int, ...] = ()
    skips_red_step: tuple[int, ...] = ()  # missed a red-card step, which no longer waits for them

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "WorstCase":
        return cls._set_up(setup, context, rankings=("",) * setup.seats, party=setup.options.party)

    @property
    def victim(self) -> int:
        return self._victim_of(self.round)

    def awaited(self, context: Context) -> tuple[int, ...]:
        if self.phase == Phase.REST:
            return () if self.answered else context.active
        if not self.scenarios or (self.phase == Phase.WORSE and len(self.reds) == len(LETTERS)):
            return ()
        if self.phase in (Phase.SPIN, Phase.TURN):
            return tuple(seat for seat in context.active if seat == self.victim and not self.answered)
        empty_handed = (seat for seat, hand in enumerate(self.hands) if not hand)
        exempt = (self.victim, *self.skips_red_step, *empty_handed) if self.phase == Phase.WORSE else ()
        playing = self._playing(self.round, context.active)
        return tuple(seat for seat in playing if seat not in self.answered and seat not in exempt)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        if self._is_ceremony:
            return (Next(),) if self.phase == Phase.REST or seat == self.victim else ()
        if not self.scenarios or not self._playing(self.round, (seat,)):
            return ()
        if self.phase == Phase.RANK:
            return EVERY_RANKING
        if seat == self.victim or seat in self.answered or not self.hands[seat]:
            return ()
        return self._red_moves(self._current, seat)

    def view(self, viewer: int | None, context: Context) -> WorstView:
        turned = tuple(tuple(order.find(letter) + 1 for order in self.rankings) for letter in LETTERS[: self.turned])
        view = self._view_of(self._current, self.phase, viewer, context)
        return view._replace(skips_red_step=viewer in self.skips_red_step, turned=turned)

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if self._is_ceremony:
            return self._take_part(seat, move), ()
        if not self._playing(self.round, (seat,)):
            raise Refusal(RefusalReason.FROM_THE_NEXT_ROUND)
        if self.phase == Phase.WORSE:
            return self._answer_red_step(seat, move, context)
        if seat in self.skips_red_step and (move == PASS or isinstance(move, Worsen | Write)):
            # The step can end before such a player sees it, so a late answer counts as being back.
            return self.seated(seat, context), (RedPassed(seat, too_late=True),)
        ranked, saved = self._ranked(self._current, seat, move, context)
        return replace(self._answered_by(seat), rankings=ranked.rankings), (saved,)

    def expire(self, missed: tuple[int, ...], context: Context) -> "WorstCase":
        skipping = tuple(seat for seat in missed if self.phase == Phase.WORSE and seat not in context.excused)
        game = replace(self, answered=(*self.answered, *missed), skips_red_step=(*self.skips_red_step, *skipping))
        return replace(game, turned=len(LETTERS)) if self.phase == Phase.TURN else game

    def advance(self, context: Context) -> Outcome | None:
        if self.phase == Phase.REST and self.awaited(context):
            return None
        if not self.scenarios:
            return self._next_round(context)
        if self.victim not in context.active and self.phase != Phase.TURN:
            return self._void()
        if self.awaited(context):
            return None
        if self.phase in (Phase.SPIN, Phase.WORSE):
            return self._on_to(Phase.RANK if self.nored or self.phase == Phase.WORSE else Phase.WORSE), ()
        if not self.rankings[self.victim]:
            return self._void()
        if self.party and self.turned < len(LETTERS) and self.victim in context.active:
            return self._on_to(Phase.TURN), ()
        return self._reveal(context)

    def seated(self, seat: int, context: Context) -> "WorstCase":
        if seat == len(self.scores):
            return replace(self._with_latecomer(context), rankings=(*self.rankings, ""))._with_full_hands((), context)
        return replace(self, skips_red_step=tuple(other for other in self.skips_red_step if other != seat))

    def vacated(self, seat: int) -> "WorstCase":
        if self.phase != Phase.RANK:
            return self
        answered = tuple(other for other in self.answered if other != seat)
        return replace(self, answered=answered, rankings=with_item(self.rankings, seat, ""))

    def next_round_for(self, seat: int) -> int:
        return self.round if self.scenarios and self.phase != Phase.TURN else self.round + 1

    def undecided(self) -> tuple[int, ...]:
        return self.scenarios

    @property
    def _is_ceremony(self) -> bool:
        return self.phase in CEREMONIES

    @property
    def _current(self) -> Round:
        return Round(self.round, self.victim, self.scenarios, self.reds, self.rankings, (), self.wheel, self.why)

    def open_rounds(self) -> tuple[Round, ...]:
        return (self._current,) if self.scenarios else ()

    def _with(self, changed: Round) -> "WorstCase":
        return replace(self, reds=changed.reds, why=changed.why)

    def _round_before(self, seat: int, context: Context) -> Round:
        return self._current

    def _on_to(self, phase: str) -> "WorstCase":
        return replace(self, phase=phase, answered=(), step=self.step + 1)

    def _take_part(self, seat: int, move: Move) -> "WorstCase":
        if self.phase != Phase.REST and seat != self.victim:
            raise Refusal(RefusalReason.NOT_YOUR_TURN)
        if move != Next():
            raise Refusal(RefusalReason.WANTS_NEXT)
        return replace(self._answered_by(seat), turned=self.turned + (self.phase == Phase.TURN))

    def _answered_by(self, seat: int) -> "WorstCase":
        return self if seat in self.answered else replace(self, answered=(*self.answered, seat))

    def _answer_red_step(self, seat: int, move: Move, context: Context) -> Outcome:
        if move != PASS and not isinstance(move, Worsen | Write):
            raise Refusal(RefusalReason.WANTS_RED_CARD)
        if seat == self.victim:
            raise Refusal(RefusalReason.VICTIM_PLAYS_NO_RED)
        if seat in self.answered:
            raise Refusal(RefusalReason.RED_ALREADY_ANSWERED)
        worse, event = self._worsened(self._current, seat, move, context)
        return replace(self._answered_by(seat).seated(seat, context), reds=worse.reds), (event,)

    def _is_decided(self, context: Context) -> bool:
        """A tie is shared once it has outlasted one turn each as the Victim."""
        return self.round >= self.rounds + self._victims * self._is_tied(context)

    def _next_round(self, context: Context) -> Outcome | None:
        ahead = leaders(self.scores, context.present)
        if self._is_decided(context):
            return replace(self, over=True, winners=ahead), ()
        if not context.enough:
            return None
        game = replace(self, round=self.round + 1)
        if game.victim not in context.active:
            return game, (Voided(game.round, game.victim, skipped=True),)
        pile, dealt = self._dealt(game.round, context)
        phase = Phase.SPIN if self.party and not self.is_duo else Phase.RANK if self.nored else Phase.WORSE
        events: tuple[Event, ...] = (Tied(ahead),) if game.round > self.rounds else ()
        return replace(game._on_to(phase), scenarios=dealt.scenarios, pile=pile, wheel=dealt.wheel), events

    def _cleared(self) -> "WorstCase":
        rankings = ("",) * len(self.scores)
        return replace(self, phase=Phase.RANK, scenarios=(), reds=(), answered=(), turned=0, rankings=rankings, why="")

    def _void(self) -> Outcome:
        return self._cleared(), (Voided(self.round, self.victim, skipped=False),)

    def _reveal(self, context: Context) -> Outcome:
        game, revealed = self._scored(self._current, context)
        game = game._with_full_hands((card for _, _, card in self.reds), context)._cleared()
        return game._on_to(Phase.REST) if self.party and not game._is_decided(context) else game, (revealed,)
