"""A third game: everyone secretly bets on whether a card is over 50. It borrows the verb "guess", and adds "bet"."""

from dataclasses import dataclass, replace

from domain.chance import Pile
from domain.events import Event, OwnEvent
from domain.game import Call, Move, leaders, with_item
from domain.refusals import Refusal, RefusalReason
from domain.traits import Step, Traits, always
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Message
from handlers.games.presenter import Presenter, Preset

ROUNDS = 3
SIDES = ("under", "over")


@dataclass(frozen=True)
class Bet(Move):
    side: str = ""


@dataclass(frozen=True)
class BetTaken(OwnEvent):
    side: str


@dataclass(frozen=True)
class Settled(Event):
    side: str
    is_reveal = True


@dataclass(frozen=True)
class OverUnder:
    pile: Pile
    scores: tuple[int, ...]
    bets: tuple[str, ...] = ()  # by seat
    card: int | None = None
    round: int = 0
    over: bool = False
    log: tuple[tuple[str, ...], ...] = ()  # each round's answer, and then its bets

    phase = "bet"
    step = property(lambda self: self.round)
    piles = property(lambda self: (self.pile,))
    winners = property(lambda self: leaders(self.scores, tuple(range(len(self.scores)))))

    def awaited(self, context):
        return tuple(seat for seat in context.active if self.card is not None and not self.bets[seat])

    def legal(self, seat, context):
        return tuple(map(Bet, SIDES)) if seat in self.awaited(context) else ()

    def view(self, viewer, context):
        return self.card is not None and context.cards[self.card].face

    def apply(self, seat, move, context):
        if move not in self.legal(seat, context):
            raise Refusal(RefusalReason.NOT_YOUR_TURN)
        return replace(self, bets=with_item(self.bets, seat, move.side)), (BetTaken(seat, move.side),)

    def expire(self, missed, context):
        return replace(self, bets=tuple(bet or "none" for bet in self.bets))

    def advance(self, context):
        if self.awaited(context):
            return None
        if self.card is not None:
            side = SIDES[context.cards[self.card].rating > 50]
            scores = tuple(score + (bet == side) for score, bet in zip(self.scores, self.bets, strict=True))
            return replace(self, card=None, scores=scores, log=(*self.log, (side, *self.bets))), (Settled(side),)
        if self.round == ROUNDS:
            return replace(self, over=True), ()
        card, pile = self.pile.draw(context.rated, set())
        dealt = replace(self, card=card, pile=pile, bets=("",) * len(self.scores), round=self.round + 1)
        return (dealt, ()) if context.enough else None

    def computer_move(self, seat, computer_player, context):
        card = context.cards[self.card]
        return Bet(SIDES[computer_player.sense(card.id, card.rating) > 50])

    def calls(self):
        rounds = enumerate(self.log, 1)
        return tuple(Call(at, seat, bet == side, 1) for at, (side, *bets) in rounds for seat, bet in enumerate(bets))

    def undecided(self):
        return () if self.card is None else (self.card,)

    def next_round_for(self, seat):
        return self.round + 1

    takes_latecomers = False
    seated = vacated = lambda self, *_: self
    confessions = reveals = lambda self, context: ()


TRAITS = Traits(
    lambda setup, context: OverUnder(setup.pile, (0,) * setup.seats),
    cards_needed=lambda seats, options: ROUNDS,
    players=lambda options: range(2, 9),
    steps={"bet": Step(("bet", "guess"))},
    deck_slot="trail",
    needs_ratings=True,
    secret_moves=always,
)


def _read_move(command):
    if command.args.lower() not in SIDES:
        raise InputError(InputProblem.UNKNOWN_COMMAND)
    return Bet(command.args.lower())


def _card(context):
    return context.fmt.card(context.view.game) if context.view.game else "No card."


def _prompt(context, seat, picked):
    buttons = tuple(context.move_button(side.title(), "bet", side) for side in SIDES)
    return Message(f"Over or under 50? {_card(context)}", (buttons,))


class ToyPresenter(Presenter):
    name = "Over Under"
    icon = "🎲"
    typed_as = ("toy",)
    pitch = "Is it over 50?"
    presets = (Preset("{game}", "live"),)

    read_move = staticmethod(_read_move)
    bare_verb = staticmethod(lambda text: "bet" if text.lower() in SIDES else None)
    how_to_move = staticmethod(lambda fmt, phase: "Send over or under.")
    rules = staticmethod(lambda fmt, references: "Bet on each card.")
    goal = staticmethod(lambda context: "Most right bets wins.")
    progress = staticmethod(lambda context: f"card {context.view.round}")
    in_play = staticmethod(_card)
    closing = staticmethod(_card)
    prompt = staticmethod(_prompt)
    board = staticmethod(lambda context: Message(_card(context), context.to_my_move()))
    receipt = staticmethod(lambda context, event, can_change: Message(f"You bet {event.side}."))
    meaning = staticmethod(lambda context, seat, move: move.side)
    news = staticmethod(lambda context, event: f"It was {event.side}!")
