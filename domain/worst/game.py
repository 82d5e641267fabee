"""The rules of Worst Case."""

from dataclasses import dataclass, replace
from itertools import permutations

from domain.chance import Pile, roll
from domain.events import Event
from domain.fears.taste import Taste
from domain.game import (
    PASS,
    Call,
    ComputerPlayer,
    Confession,
    Context,
    Move,
    Options,
    Outcome,
    Setup,
    leaders,
    with_item,
)
from domain.refusals import Refusal, RefusalReason
from domain.worst import computer
from domain.worst.hands import close_hand
from domain.worst.log import RedPlay, Round, laid_out
from domain.worst.moves import Next, Rank, Worsen
from domain.worst.scoring import LETTERS, NO_WHEEL, WHEELS, matched_chips, rounds_for, wheel_called
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Revealed, Scenario, Tied, Voided, WorstView

HAND_SIZE = 2
LOG_LIMIT = 30  # keeps the stored game small however long a tie runs
EVERY_RANKING = tuple(Rank("".join(order)) for order in permutations(LETTERS))


@dataclass(frozen=True)
class WorstCase:
    rounds: int
    first_victim: int
    pile: Pile
    red_pile: Pile
    hands: tuple[tuple[int, ...], ...]  # a played card stays here until the round is scored, as it may be void
    scores: tuple[int, ...]
    rankings: tuple[str, ...]
    nored: bool = False
    close: bool = False  # hands of like severity
    party: bool = False
    turned: int = 0  # cards, in a party's reveal
    phase: str = "rank"
    round: int = 0
    step: int = 0
    wheel: str = "double_up"
    scenarios: tuple[int, ...] = ()  # empty between rounds
    reds: tuple[RedPlay, ...] = ()
    answered: tuple[int, ...] = ()
    skips_red_step: tuple[int, ...] = ()  # missed a red-card step, which no longer waits for them
    over: bool = False
    winners: tuple[int, ...] = ()
    log: tuple[Round, ...] = ()

    @staticmethod
    def cards_needed(seats: int, options: Options) -> int:
        return len(LETTERS)

    @classmethod
    def start(cls, setup: Setup, context: Context) -> "WorstCase":
        seats = setup.seats
        rounds = rounds_for(seats, setup.options.quick)
        blank = cls(rounds, setup.first, setup.pile, setup.red_pile, ((),) * seats, (0,) * seats, ("",) * seats)
        options = setup.options
        return replace(blank, nored=options.nored, close=not options.wild, party=options.party)._with_full_hands(
            context
        )

    @property
    def victim(self) -> int:
        return (self.first_victim + self.round - 1) % len(self.scores)

    @property
    def is_duo(self) -> bool:
        return len(self.scores) == 2

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile, self.red_pile)

    def awaited(self, context: Context) -> tuple[int, ...]:
        if self.phase == "rest":
            return () if self.answered else context.active
        if not self.scenarios or (self.phase == "worse" and len(self.reds) == len(LETTERS)):
            return ()
        if self.phase in ("spin", "turn"):
            return tuple(seat for seat in context.active if seat == self.victim and not self.answered)
        empty_handed = (seat for seat, hand in enumerate(self.hands) if not hand)
        exempt = (self.victim, *self.skips_red_step, *empty_handed) if self.phase == "worse" else ()
        return tuple(seat for seat in context.active if seat not in self.answered and seat not in exempt)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        if self._is_ceremony:
            return (Next(),) if self.phase == "rest" or seat == self.victim else ()
        if not self.scenarios:
            return ()
        if self.phase == "rank":
            return EVERY_RANKING
        if seat == self.victim or seat in self.answered or not self.hands[seat]:
            return ()
        free = sorted(set(range(len(LETTERS))) - {scenario for scenario, _, _ in self.reds})
        return (*(Worsen(card, scenario) for card in range(len(self.hands[seat])) for scenario in free), PASS)

    def view(self, viewer: int | None, context: Context) -> WorstView:
        played = {card for _, _, card in self.reds}
        hand = () if viewer is None else self.hands[viewer]
        return WorstView(
            round=self.round,
            rounds=self.rounds,
            phase=self.phase,
            victim=self.victim,
            wheel=NO_WHEEL if self.phase == "spin" else wheel_called(self.wheel),
            scenarios=() if self.phase == "spin" else self._shown(context),
            hand=tuple(context.reds[card].face for card in hand if card not in played),
            ranking="" if viewer is None else self.rankings[viewer],
            skips_red_step=viewer in self.skips_red_step,
            turned=tuple(tuple(order.find(letter) + 1 for order in self.rankings) for letter in LETTERS[: self.turned]),
        )

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if self._is_ceremony:
            return self._take_part(seat, move), ()
        if self.phase == "worse":
            return self._answer_red_step(seat, move, context)
        if isinstance(move, Rank) and sorted(move.order) == list(LETTERS):
            game = replace(self._answered_by(seat), rankings=with_item(self.rankings, seat, move.order))
            shown = self._shown(context)
            return game, (RankingSaved(seat, tuple(shown[LETTERS.index(letter)] for letter in move.order)),)
        if seat in self.skips_red_step and (move == PASS or isinstance(move, Worsen)):
            # The step can end before such a player sees it, so a late answer counts as being back.
            return self.seated(seat, context), (RedPassed(seat, too_late=True),)
        raise Refusal(RefusalReason.WANTS_RANKING)

    def expire(self, missed: tuple[int, ...], context: Context) -> "WorstCase":
        skipping = tuple(seat for seat in missed if self.phase == "worse" and seat not in context.excused)
        game = replace(self, answered=(*self.answered, *missed), skips_red_step=(*self.skips_red_step, *skipping))
        return replace(game, turned=len(LETTERS)) if self.phase == "turn" else game

    def advance(self, context: Context) -> Outcome | None:
        if self.phase == "rest" and self.awaited(context):
            return None
        if not self.scenarios:
            return self._next_round(context)
        if self.victim not in context.active and self.phase != "turn":
            return self._void()
        if self.awaited(context):
            return None
        if self.phase in ("spin", "worse"):
            return self._on_to("rank" if self.nored or self.phase == "worse" else "worse"), ()
        if not self.rankings[self.victim]:
            return self._void()
        if self.party and self.turned < len(LETTERS) and self.victim in context.active:
            return self._on_to("turn"), ()
        return self._reveal(context)

    def seated(self, seat: int, context: Context) -> "WorstCase":
        return replace(self, skips_red_step=tuple(other for other in self.skips_red_step if other != seat))

    def vacated(self, seat: int) -> "WorstCase":
        if self.phase != "rank":
            return self
        answered = tuple(other for other in self.answered if other != seat)
        return replace(self, answered=answered, rankings=with_item(self.rankings, seat, ""))

    def next_round_for(self, seat: int) -> int:
        return self.round if self.scenarios and self.phase != "turn" else self.round + 1

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        if self._is_ceremony:
            return Next()
        cards, is_victim = tuple(context.cards[card] for card in self.scenarios), seat == self.victim
        studies = computer_player.strength == "hard" and self.phase == "rank" and not is_victim
        taste = self._victims_taste(computer_player, context) if studies else None
        return computer.choose(self.view(seat, context), cards, computer_player, is_victim, taste)

    def confessions(self, context: Context) -> tuple[Confession, ...]:
        return tuple(row.confession(context) for row in self.log)

    def reveals(self, context: Context) -> tuple[Revealed, ...]:
        reveals, scores = [], self.scores
        for row in reversed(self.log):
            reveals.append(row.revealed(scores, self.is_duo, context))
            scores = tuple(score - (gain or 0) for score, gain in zip(scores, row.points, strict=True))
        return tuple(reversed(reveals))

    def calls(self) -> tuple[Call, ...]:
        return tuple(call for row in self.log for call in row.calls())

    def undecided(self) -> tuple[int, ...]:
        return self.scenarios

    @property
    def _is_ceremony(self) -> bool:
        return self.phase in ("spin", "turn", "rest")

    def _shown(self, context: Context) -> tuple[Scenario, ...]:
        return laid_out(self.scenarios, self.reds, context)

    def _on_to(self, phase: str) -> "WorstCase":
        return replace(self, phase=phase, answered=(), step=self.step + 1)

    def _take_part(self, seat: int, move: Move) -> "WorstCase":
        if self.phase != "rest" and seat != self.victim:
            raise Refusal(RefusalReason.NOT_YOUR_TURN)
        if move != Next():
            raise Refusal(RefusalReason.WANTS_NEXT)
        return replace(self._answered_by(seat), turned=self.turned + (self.phase == "turn"))

    def _victims_taste(self, computer_player: ComputerPlayer, context: Context) -> Taste:
        taste = dict(enumerate(computer_player.tastes)).get(self.victim) or Taste()
        for confession in self.confessions(context):
            if confession.seat == self.victim:
                taste = taste.with_ranking(confession.mildest_first, confession.reddened)
        return taste

    def _answered_by(self, seat: int) -> "WorstCase":
        return self if seat in self.answered else replace(self, answered=(*self.answered, seat))

    def _answer_red_step(self, seat: int, move: Move, context: Context) -> Outcome:
        if move != PASS and not isinstance(move, Worsen):
            raise Refusal(RefusalReason.WANTS_RED_CARD)
        if seat == self.victim:
            raise Refusal(RefusalReason.VICTIM_PLAYS_NO_RED)
        if seat in self.answered:
            raise Refusal(RefusalReason.RED_ALREADY_ANSWERED)
        game = self._answered_by(seat).seated(seat, context)
        if not isinstance(move, Worsen):
            return game, (RedPassed(seat),)
        if move.card not in range(len(self.hands[seat])) or move.scenario not in range(len(LETTERS)):
            raise Refusal(RefusalReason.NO_SUCH_RED_CARD)
        if any(scenario == move.scenario for scenario, _, _ in self.reds):
            raise Refusal(RefusalReason.SCENARIO_COVERED, letter=LETTERS[move.scenario])
        game = replace(game, reds=(*self.reds, (move.scenario, seat, self.hands[seat][move.card])))
        return game, (RedPlayed(seat, game._shown(context)[move.scenario]),)

    def _with_full_hands(self, context: Context) -> "WorstCase":
        if self.nored:
            return self
        played = {card for _, _, card in self.reds}
        hands = [tuple(card for card in hand if card not in played) for hand in self.hands]
        pile = self.red_pile
        for seat, hand in enumerate(hands):
            held = {card for other in hands for card in other}
            drawn, pile = pile.deal(HAND_SIZE - len(hand), context.red_cards, held)
            hands[seat] = hand + drawn
        return replace(self, hands=tuple(hands), red_pile=pile)

    def _is_decided(self, context: Context) -> bool:
        return self.round >= self.rounds and (self.is_duo or len(leaders(self.scores, context.present)) <= 1)

    def _next_round(self, context: Context) -> Outcome | None:
        ahead = leaders(self.scores, context.present)
        if self._is_decided(context):
            return replace(self, over=True, winners=ahead), ()
        if not context.enough:
            return None
        game = replace(self, round=self.round + 1)
        if game.victim not in context.active:
            return game, (Voided(game.round, game.victim, skipped=True),)
        if self.close:
            scenarios, pile = close_hand(self.pile, context.cards, context.distinct, game.round)
        else:
            scenarios, pile = self.pile.deal(len(LETTERS), context.distinct, ())
        wheel = NO_WHEEL.id if self.is_duo else list(WHEELS)[roll(len(WHEELS), self.pile.seed, "wheel", game.round)]
        phase = "spin" if self.party and not self.is_duo else "rank" if self.nored else "worse"
        events: tuple[Event, ...] = (Tied(ahead),) if game.round > self.rounds else ()
        return replace(game._on_to(phase), scenarios=scenarios, pile=pile, wheel=wheel), events

    def _cleared(self) -> "WorstCase":
        rankings = ("",) * len(self.scores)
        return replace(self, phase="rank", scenarios=(), reds=(), answered=(), turned=0, rankings=rankings)

    def _void(self) -> Outcome:
        return self._cleared(), (Voided(self.round, self.victim, skipped=False),)

    def _reveal(self, context: Context) -> Outcome:
        wheel, truth = wheel_called(self.wheel), self.rankings[self.victim]
        earned = {
            seat: wheel.points(matched_chips(self.rankings[seat], truth))
            for seat in context.present
            if seat != self.victim
        }
        earned[self.victim] = max(earned.values(), default=0)
        points = tuple(earned.get(self.victim if self.is_duo else seat) for seat in range(len(self.scores)))
        scores = tuple(score + (gain or 0) for score, gain in zip(self.scores, points, strict=True))
        row = Round(self.round, self.victim, self.scenarios, self.reds, self.rankings, points, self.wheel)
        game = replace(self, scores=scores, log=(*self.log, row)[-LOG_LIMIT:])._with_full_hands(context)._cleared()
        rests = self.party and not game._is_decided(context)
        return game._on_to("rest") if rests else game, (row.revealed(scores, self.is_duo, context),)
