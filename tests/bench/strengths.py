"""Each computer strength's win rate: `python -m tests.bench.strengths`.

A table does not play without an active human, so this drives the game engines directly, with every seat active.
"""

from collections import Counter
from itertools import permutations
from math import sqrt
from random import Random

from domain.chance import Pile
from domain.game import BLUR, ComputerPlayer, Context, Options, Setup
from domain.kinds import KINDS
from domain.table.seating import COMPUTER_NAMES
from infra.decks.builtin import builtin_deck

GAMES = 1000
SEATINGS = list(permutations(BLUR))


def played(kind, minds, context, seed):
    setup = Setup(len(minds), 0, Options(), Pile(f"{seed}/main"), Pile(f"{seed}/red"))
    game = KINDS[kind].start(setup, context)
    while not game.over:
        outcome = game.advance(context)
        if outcome is None:
            seat = game.awaited(context)[0]
            outcome = game.apply(seat, game.computer_move(seat, minds[seat], context), context)
        game, _ = outcome
    return game


def measure(kind, cards, reds=()):
    """Each strength's share of the wins, and of its own guesses or chips that were right."""
    seats = tuple(range(len(BLUR)))
    context = Context(cards, reds, active=seats, present=seats)
    wins, hits, tries = Counter(), Counter(), Counter()
    for number in range(GAMES):
        seed = f"{kind} {number}"
        strengths = SEATINGS[number % len(SEATINGS)]
        # A name carries its quirks, so no strength keeps one.
        names = Random(seed).sample(COMPUTER_NAMES, len(seats))
        minds = [ComputerPlayer(name, strength, seed) for name, strength in zip(names, strengths, strict=True)]
        game = played(kind, minds, context, seed)
        for seat in game.winners:
            wins[strengths[seat]] += 1 / len(game.winners)
        for call in game.calls():
            hits[strengths[call.seat]] += call.hits
            tries[strengths[call.seat]] += call.tries
    return {strength: (wins[strength] / GAMES, hits[strength] / tries[strength]) for strength in BLUR}


def main():
    print(f"{GAMES} games each; one easy, one medium and one hard computer; ± is a 95% interval")
    for kind, deck in (("trail", "everyday"), ("worst", "scenarios")):
        results = measure(kind, builtin_deck(deck).cards, builtin_deck("make-it-worse").cards)
        for strength, (won, right) in results.items():
            margin = 1.96 * sqrt(won * (1 - won) / GAMES)
            print(f"{kind:6}{deck:10}{strength:7} wins {won:6.1%} ± {margin:.1%}   right {right:.1%}")


if __name__ == "__main__":
    main()
