"""Worst Case's cards, scoring and record, which are the same on every schedule."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, Self

from domain.chance import Pile, roll
from domain.events import Event
from domain.fears.taste import Taste
from domain.game import PASS, Call, ComputerPlayer, Confession, Context, Move, Options, Setup, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.worst import computer
from domain.worst.hands import close_hand
from domain.worst.log import Round, laid_out
from domain.worst.moves import CEREMONIES, Next, Phase, Rank, Worsen, Write
from domain.worst.scoring import LETTERS, NO_WHEEL, WHEELS, matched_chips, rounds_for, wheel_called
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Revealed, Scenario, WorstView, Writing

HAND_SIZE = 2
EVERY_RANKING = tuple(Rank("".join(order)) for order in permutations(LETTERS))


@dataclass(frozen=True, kw_only=True)
class WorstRules(ABC):
    rounds: int
    first_victim: int
    pile: Pile
    red_pile: Pile
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    late: tuple[int, ...] = ()  # the first round of each seat that was added in play, and so is never the Victim's
    nored: bool = False
    close: bool = False  # hands of like severity
    round: int = 0
    step: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    log: tuple[Round, ...] = ()

    @staticmethod
    def cards_needed(seats: int, options: Options) -> int:
        return len(LETTERS)

    @classmethod
    def _set_up(cls, setup: Setup, context: Context, **own: Any) -> Self:
        seats, options = setup.seats, setup.options
        game = cls(
            rounds=rounds_for(seats, options.quick),
            first_victim=setup.first,
            pile=setup.pile,
            red_pile=setup.red_pile,
            hands=((),) * seats,
            scores=(0,) * seats,
            nored=options.nored,
            close=not options.wild,
            **own,
        )
        return game._with_full_hands((), context)

    @property
    def is_duo(self) -> bool:
        return len(self.scores) == 2

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile, self.red_pile)

    @property
    def takes_latecomers(self) -> bool:
        return self.round < self.rounds

    @abstractmethod
    def view(self, viewer: int | None, context: Context) -> WorstView: ...

    @abstractmethod
    def _round_before(self, seat: int, context: Context) -> Round: ...

    @abstractmethod
    def open_rounds(self) -> tuple[Round, ...]:
        """Those that are face up and not yet revealed."""

    @abstractmethod
    def _with(self, changed: Round) -> Self:
        """With one of the open rounds changed."""

    def writings(self) -> list[Writing]:
        return [writing for one in (*self.log, *self.open_rounds()) for writing in one.writings]

    def with_round(self, changed: Round) -> Self:
        if not changed.points:
            return self._with(changed)
        return replace(self, log=tuple(changed if row.number == changed.number else row for row in self.log))

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        view, current = self.view(seat, context), self._round_before(seat, context)
        if view.phase in CEREMONIES:
            return Next()
        cards, is_victim = tuple(context.cards[card] for card in current.scenarios), seat == current.victim
        studies = computer_player.strength == "hard" and view.phase == Phase.RANK and not is_victim
        taste = self._taste_of(current.victim, computer_player, context) if studies else None
        return computer.choose(view, cards, computer_player, is_victim, taste)

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return tuple(row.confession(context) for row in self.log)

    def reveals(self, context: Context) -> tuple[Revealed, ...]:
        reveals, scores = [], self.scores
        for row in reversed(self.log):
            reveals.append(row.revealed(scores, self.is_duo, context))
            scores = tuple(score - (gain or 0) for score, gain in zip(scores, row.points, strict=False))
        return tuple(reversed(reveals))

    def calls(self) -> tuple[Call, ...]:
        return tuple(call for row in self.log for call in row.calls())

    def _taste_of(self, victim: int, computer_player: ComputerPlayer, context: Context) -> Taste:
        taste = dict(enumerate(computer_player.tastes)).get(victim) or Taste()
        for confession in self.confessions(context):
            if confession.seat == victim:
                taste = taste.with_ranking(confession.mildest_first, confession.reddened)
        return taste

    @property
    def _victims(self) -> int:
        return len(self.scores) - len(self.late)

    def _victim_of(self, number: int) -> int:
        return (self.first_victim + number - 1) % self._victims

    def _playing(self, number: int, seats: Iterable[int]) -> tuple[int, ...]:
        """Those of them who had sat down by that round."""
        return tuple(seat for seat in seats if seat < self._victims or self.late[seat - self._victims] <= number)

    def _with_latecomer(self, context: Context) -> Self:
        """They play from the next round, level with the last place."""
        last_place = min((self.scores[seat] for seat in context.present), default=0)
        late = (*self.late, self.round + 1)
        return replace(self, hands=(*self.hands, ()), scores=(*self.scores, last_place), late=late)

    def _is_tied(self, context: Context) -> bool:
        """Two who score alone can never part, as the Victim gets what the other does."""
        scoring = set(context.active) - set(context.excused)
        return len(scoring) > 2 and len(leaders(self.scores, context.present)) > 1

    def _dealt(self, number: int, context: Context) -> tuple[Pile, Round]:
        if self.close:
            scenarios, pile = close_hand(self.pile, context.cards, context.distinct, number)
        else:
            scenarios, pile = self.pile.deal(len(LETTERS), context.distinct, ())
        wheel = NO_WHEEL.id if self.is_duo else list(WHEELS)[roll(len(WHEELS), self.pile.seed, "wheel", number)]
        return pile, Round(number, self._victim_of(number), scenarios, (), ("",) * len(self.scores), (), wheel)

    def _with_full_hands(self, played: Iterable[int | str], context: Context) -> Self:
        if self.nored:
            return self
        gone, pile = set(played), self.red_pile
        hands = [tuple(card for card in hand if card not in gone) for hand in self.hands]
        for seat, hand in enumerate(hands):
            if len(hand) < HAND_SIZE:
                drawn, pile = pile.deal(
                    HAND_SIZE - len(hand), context.red_cards, {card for one in hands for card in one}
                )
                hands[seat] = hand + drawn
        return replace(self, hands=tuple(hands), red_pile=pile)

    def _red_moves(self, current: Round, seat: int) -> tuple[Move, ...]:
        free = sorted(set(range(len(LETTERS))) - current.covered)
        return (*(Worsen(card, scenario) for card in range(len(self.hands[seat])) for scenario in free), PASS)

    def _may_write(self, seat: int) -> bool:
        plays = (play for one in (*self.log, *self.open_rounds()) for play in one.reds)
        return not any(by == seat and isinstance(card, str) for _, by, card in plays)

    def _unexplained(self, seat: int | None, context: Context) -> Scenario | None:
        for one in self.open_rounds():
            if one.victim == seat and one.rankings[seat] and not one.why:
                return laid_out(one.scenarios, one.reds, context)[LETTERS.index(one.rankings[seat][-1])]
        return None

    def _worsened(self, current: Round, seat: int, move: Move, context: Context) -> tuple[Round, Event]:
        if not isinstance(move, Worsen | Write):
            return current, RedPassed(seat)
        if isinstance(move, Write) and not self._may_write(seat):
            raise Refusal(RefusalReason.ALREADY_WRITTEN)
        is_held = isinstance(move, Write) or move.card in range(len(self.hands[seat]))
        if not is_held or move.scenario not in range(len(LETTERS)):
            raise Refusal(RefusalReason.NO_SUCH_RED_CARD)
        if move.scenario in current.covered:
            raise Refusal(RefusalReason.SCENARIO_COVERED, letter=LETTERS[move.scenario])
        card = move.text if isinstance(move, Write) else self.hands[seat][move.card]
        worse = replace(current, reds=(*current.reds, (move.scenario, seat, card)))
        return worse, RedPlayed(seat, laid_out(worse.scenarios, worse.reds, context)[move.scenario])

    def _ranked(self, current: Round, seat: int, move: Move, context: Context) -> tuple[Round, Event]:
        if not isinstance(move, Rank) or sorted(move.order) != list(LETTERS):
            raise Refusal(RefusalReason.WANTS_RANKING)
        shown = laid_out(current.scenarios, current.reds, context)
        saved = RankingSaved(seat, tuple(shown[LETTERS.index(letter)] for letter in move.order))
        return replace(current, rankings=with_item(current.rankings, seat, move.order)), saved

    def _scored(self, current: Round, context: Context) -> tuple[Self, Revealed]:
        wheel, truth = wheel_called(current.wheel), current.rankings[current.victim]
        earned = {
            seat: wheel.points(matched_chips(current.rankings[seat], truth))
            for seat in self._playing(current.number, context.present)
            if seat != current.victim
        }
        earned[current.victim] = max(earned.values(), default=0)
        points = tuple(earned.get(current.victim if self.is_duo else seat) for seat in range(len(self.scores)))
        scores = tuple(score + (gain or 0) for score, gain in zip(self.scores, points, strict=True))
        row = replace(current, points=points)
        return replace(self, scores=scores, log=(*self.log, row)), row.revealed(scores, self.is_duo, context)

    def _view_of(self, current: Round, phase: str, viewer: int | None, context: Context) -> WorstView:
        played, hand = {card for _, _, card in current.reds}, () if viewer is None else self.hands[viewer]
        return WorstView(
            round=current.number,
            rounds=self.rounds,
            phase=phase,
            victim=current.victim,
            wheel=NO_WHEEL if phase == Phase.SPIN else wheel_called(current.wheel),
            scenarios=() if phase == Phase.SPIN else laid_out(current.scenarios, current.reds, context),
            hand=tuple(context.reds[card].face for card in hand if card not in played),
            ranking="" if viewer is None else current.rankings[viewer],
            may_write=phase == Phase.WORSE and viewer is not None and self._may_write(viewer),
            unexplained=self._unexplained(viewer, context),
            writings=tuple(writing for row in self.log if row.why or row.reds for writing in row.writings),
            is_early=viewer is not None and not self._playing(self.round, (viewer,)),
        )
