"""Each seat's share of the wins in `anytime`, between equal players who come by in any order. Only the rules run."""

from collections import Counter
from random import Random

from domain.chance import Pile
from domain.days import DONE
from domain.game import ComputerPlayer, Context, Options, Setup
from domain.kinds import KINDS
from domain.table.seating import COMPUTER_NAMES
from infra.decks.builtin import RED_DECK, builtin_deck
from tests.bench.figures import Figure

GAMES = 2000
TABLES = {"trail": ("everyday", (2, 5, 8)), "worst": ("scenarios", (3, 5, 8))}  # a duo has only one score


def winners(kind, context, seed):
    luck, seats = Random(seed), len(context.active)
    # A name carries its quirks, so no seat keeps one.
    minds = [ComputerPlayer(name, "medium", seed) for name in luck.sample(COMPUTER_NAMES, seats)]
    setup = Setup(seats, 0, Options(anytime=True), Pile(f"{seed}/main"), Pile(f"{seed}/red"))
    game, visitor = KINDS[kind].start(setup, context), luck.randrange(seats)
    while not game.over:
        if outcome := game.advance(context):
            game, _ = outcome
        elif game.ask(visitor, context).phase == DONE:
            visitor = luck.randrange(seats)
        else:
            game, _ = game.apply(visitor, game.computer_move(visitor, minds[visitor], context), context)
    return game.winners


def figures(games=GAMES):
    for kind, (deck, sizes) in TABLES.items():
        for seats in (tuple(range(size)) for size in sizes):
            context, wins = Context(builtin_deck(deck).cards, builtin_deck(RED_DECK).cards, seats, seats), Counter()
            for won in (winners(kind, context, f"{kind} {number}") for number in range(games)):
                wins.update(dict.fromkeys(won, 1 / len(won)))
            shares = [100 * wins[seat] / games for seat in seats]
            furthest = max(abs(share - 100 / len(seats)) for share in shares)
            name = f"{kind}, {len(seats)} players: a seat's wins, furthest from even"
            yield Figure(name, furthest, 3, "points", " ".join(f"{share:.1f}" for share in shares))
