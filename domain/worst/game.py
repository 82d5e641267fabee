"""The rules of Worst Case."""

from dataclasses import dataclass, replace
from itertools import permutations

from domain.cards import distinct
from domain.chance import Pile, roll
from domain.events import Event
from domain.game import PASS, Call, ComputerPlayer, Context, Move, Options, Outcome, Setup, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.worst import computer
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import LETTERS, WHEELS, matched_chips, rounds_for
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Revealed, Scenario, Tied, Voided, WorstView

HAND_SIZE = 2
LOG_LIMIT = 30  # keeps the stored game small however long a tie runs
EVERY_RANKING = tuple(Rank("".join(order)) for order in permutations(LETTERS))

RedPlay = tuple[int, int, int]  # scenario, seat, red card


@dataclass(frozen=True)
class Round:
    """A row of the log."""

    number: int
    victim: int
    scenarios: tuple[int, ...]
    reds: tuple[RedPlay, ...]
    rankings: tuple[str, ...]
    points: tuple[int | None, ...]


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
        return replace(blank, nored=setup.options.nored)._with_full_hands(context)

    @property
    def victim(self) -> int:
        return (self.first_victim + self.round - 1) % len(self.scores)

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (self.pile, self.red_pile)

    def awaited(self, context: Context) -> tuple[int, ...]:
        if not self.scenarios or (self.phase == "worse" and len(self.reds) == len(LETTERS)):
            return ()
        exempt = (self.victim, *self.skips_red_step) if self.phase == "worse" else ()
        return tuple(seat for seat in context.active if seat not in self.answered and seat not in exempt)

    def legal(self, seat: int, context: Context) -> tuple[Move, ...]:
        if not self.scenarios:
            return ()
        if self.phase == "rank":
            return EVERY_RANKING
        if seat == self.victim or seat in self.answered:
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
            wheel=WHEELS[self.wheel],
            scenarios=self._shown(context),
            hand=tuple(context.reds[card].face for card in hand if card not in played),
            ranking="" if viewer is None else self.rankings[viewer],
            skips_red_step=viewer in self.skips_red_step,
        )

    def apply(self, seat: int, move: Move, context: Context) -> Outcome:
        if self.phase == "worse":
            return self._answer_red_step(seat, move, context)
        if isinstance(move, Rank) and sorted(move.order) == list(LETTERS):
            game = replace(self._answered_by(seat), rankings=with_item(self.rankings, seat, move.order))
            shown = self._shown(context)
            return game, (RankingSaved(seat, tuple(shown[LETTERS.index(letter)] for letter in move.order)),)
        if seat in self.skips_red_step and (move == PASS or isinstance(move, Worsen)):
            # The step can end before a dozing player sees it, so a late answer wakes them too.
            return self.seated(seat, context), (RedPassed(seat, too_late=True),)
        raise Refusal(RefusalReason.WANTS_RANKING)

    def expire(self, missed: tuple[int, ...], context: Context) -> "WorstCase":
        dozed = tuple(seat for seat in missed if self.phase == "worse" and seat not in context.excused)
        return replace(self, answered=(*self.answered, *missed), skips_red_step=(*self.skips_red_step, *dozed))

    def advance(self, context: Context) -> Outcome | None:
        if not self.scenarios:
            return self._next_round(context)
        if self.victim not in context.active:
            return self._void()
        if self.awaited(context):
            return None
        if self.phase == "worse":
            return replace(self, phase="rank", answered=(), step=self.step + 1), ()
        return self._reveal(context) if self.rankings[self.victim] else self._void()

    def seated(self, seat: int, context: Context) -> "WorstCase":
        return replace(self, skips_red_step=tuple(other for other in self.skips_red_step if other != seat))

    def vacated(self, seat: int) -> "WorstCase":
        if self.phase == "worse":
            return self
        answered = tuple(other for other in self.answered if other != seat)
        return replace(self, answered=answered, rankings=with_item(self.rankings, seat, ""))

    def next_round_for(self, seat: int) -> int:
        return self.round if self.scenarios else self.round + 1

    def computer_move(self, seat: int, computer_player: ComputerPlayer, context: Context) -> Move:
        cards = tuple(context.cards[card] for card in self.scenarios)
        return computer.choose(self.view(seat, context), cards, computer_player, seat == self.victim)

    def calls(self) -> tuple[Call, ...]:
        return tuple(
            Call(row.number, seat, len(matched_chips(order, row.rankings[row.victim])), len(LETTERS), row.victim)
            for row in self.log
            for seat, order in enumerate(row.rankings)
            if order and seat != row.victim
        )

    def undecided(self) -> tuple[int, ...]:
        return self.scenarios

    def logged_reds(self) -> set[int]:
        return {card for row in self.log for _, _, card in row.reds}

    def logged_cards(self) -> set[int]:
        return {card for row in self.log for card in row.scenarios}

    def _shown(self, context: Context) -> tuple[Scenario, ...]:
        reds = {scenario: (context.reds[card].face, seat) for scenario, seat, card in self.reds}
        return tuple(
            Scenario(LETTERS[index], context.cards[card].face, *reds.get(index, (None, None)))
            for index, card in enumerate(self.scenarios)
        )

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
            drawn, pile = pile.deal(HAND_SIZE - len(hand), range(len(context.reds)), held)
            hands[seat] = hand + drawn
        return replace(self, hands=tuple(hands), red_pile=pile)

    def _next_round(self, context: Context) -> Outcome | None:
        ahead = leaders(self.scores, context.present)
        if self.round >= self.rounds and len(ahead) <= 1:
            return replace(self, over=True, winners=ahead), ()
        if not context.enough:
            return None
        game = replace(self, round=self.round + 1)
        if game.victim not in context.active:
            return game, (Voided(game.round, game.victim, skipped=True),)
        scenarios, pile = self.pile.deal(len(LETTERS), distinct(context.cards), ())
        wheel = list(WHEELS)[roll(len(WHEELS), self.pile.seed, "wheel", game.round)]
        phase = "rank" if self.nored else "worse"
        events: tuple[Event, ...] = (Tied(ahead),) if game.round > self.rounds else ()
        return replace(game, scenarios=scenarios, pile=pile, wheel=wheel, phase=phase, step=self.step + 1), events

    def _cleared(self) -> "WorstCase":
        return replace(self, scenarios=(), reds=(), answered=(), rankings=("",) * len(self.scores))

    def _void(self) -> Outcome:
        return self._cleared(), (Voided(self.round, self.victim, skipped=False),)

    def _reveal(self, context: Context) -> Outcome:
        wheel, truth = WHEELS[self.wheel], self.rankings[self.victim]
        earned = {
            seat: wheel.points(matched_chips(self.rankings[seat], truth))
            for seat in context.present
            if seat != self.victim
        }
        earned[self.victim] = max(earned.values(), default=0)
        points = tuple(earned.get(seat) for seat in range(len(self.scores)))
        scores = tuple(score + (gain or 0) for score, gain in zip(self.scores, points, strict=True))
        log = (*self.log, Round(self.round, self.victim, self.scenarios, self.reds, self.rankings, points))
        game = replace(self, scores=scores, log=log[-LOG_LIMIT:])._with_full_hands(context)._cleared()
        return game, (Revealed(self.round, self.victim, wheel, self._shown(context), self.rankings, points, scores),)
