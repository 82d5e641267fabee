"""What a game by SMS costs in outbound segments: `python -m tests.bench.segments`.

Four phones play whole games through the handlers, with random legal moves in a random order. Everything that the
Twilio stand-in carries to them is counted, from the lobby to the final standings, whether sent by API or as TwiML.
"""

from typing import NamedTuple

from tests.kit import World, make_a_move
from tests.sms.kit import NO_CAPS, NO_TELEGRAM, game

GAMES = 20
PLAYERS = 4
# In segments: for each player for each round of Worst Case, and for each guess asked for in Pain Trail.
TARGETS = {"worst": 8, "worst nored": 5, "trail": 4, "trail together": 4}
# Twilio's US prices in dollars a segment. Outbound includes a carrier's fee of $0.004.
OUTBOUND_PRICE, INBOUND_PRICE = 0.0123, 0.0083


class Figures(NamedTuple):
    mean: float
    unit: str
    target: int
    outbound: float  # these three are for a whole game, with all its players
    inbound: float
    dollars: float


def played(words, seed):
    """One game's outbound segments, its inbound segments, and how many of the target's units it had."""
    world = World(seed=seed, **NO_CAPS, **NO_TELEGRAM)
    table, *phones = game(world, f"NEW {words}", PLAYERS)
    guesses = 0
    while waiting := table.awaited():
        make_a_move(table, world.choices.choice(waiting))
        guesses += 1
    world.wait(120)
    state = table.show()
    assert state["winners"]
    inbound = sum(text.segments for phone in phones for text in world.twilio.texts(phone.number) if not text.outbound)
    return world.twilio.segments_sent(), inbound, state["round"] * PLAYERS if state["game"] == "worst" else guesses


def measure(games=GAMES):
    """`Figures` for each of `TARGETS`."""
    figures = {}
    for words, target in TARGETS.items():
        outbound, inbound, units = map(sum, zip(*(played(words, seed) for seed in range(games)), strict=True))
        unit = "a player a round" if words.startswith("worst") else "a guess"
        dollars = outbound * OUTBOUND_PRICE + inbound * INBOUND_PRICE
        figures[words] = Figures(outbound / units, unit, target, outbound / games, inbound / games, dollars / games)
    return figures


def main():
    print(f"Outbound segments: means of {GAMES} games each, with {PLAYERS} phones")
    figures = measure()
    for words, one in figures.items():
        verdict = "met" if one.mean <= one.target else "MISSED"
        print(
            f"{words:15}{one.mean:5.2f} {one.unit:17} target {one.target} {verdict:7}"
            f"a game: {one.outbound:4.0f} out, {one.inbound:4.0f} in, ${one.dollars:.2f}"
        )
    return int(any(one.mean > one.target for one in figures.values()))


if __name__ == "__main__":
    raise SystemExit(main())
