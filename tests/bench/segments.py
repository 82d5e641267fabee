"""What a game by SMS costs in outbound segments.

Four phones play whole games through the handlers, with random legal moves in a random order, and over days a whole
visit at a time. Everything that the Twilio stand-in carries to them is counted, from the lobby to the final standings,
whether sent by API or as TwiML.
"""

from handlers.cli.exposure import INBOUND_PRICE, OUTBOUND_PRICE
from tests.bench.figures import Figure
from tests.handlers.channels.sms.kit import NO_CAPS, NO_TELEGRAM, lobby
from tests.kit import World, make_a_move
from tests.transcripts.acting import asked

GAMES = 20
PLAYERS = 4
# In segments: for each player for each round of Worst Case, and for each guess asked for in Pain Trail.
TARGETS = {
    "worst anytime": 6,
    "worst turns": 8,
    "worst nored turns": 5,
    "trail anytime": 4,
    "trail turns": 4,
    "trail together": 4,
}


def played(words, seed, language):
    """One game's outbound segments, its inbound segments, and how many of the target's units it had."""
    world = World(seed=seed, **NO_CAPS, **NO_TELEGRAM)
    table, *phones = lobby(world, f"NEW {words}", PLAYERS)
    if language != "en":
        phones[0].text(f"SETTINGS LANGUAGE {language}")
    phones[0].text("BEGIN")
    guesses, phone = 0, phones[0]
    while waiting := table.awaited():
        if not ((state := table.show())["day"] and asked(state, phone)):
            phone = world.choices.choice(waiting)
        make_a_move(table, phone)
        guesses += 1
    world.wait(120)
    state = table.show()
    assert state["winners"]
    inbound = sum(text.segments for phone in phones for text in world.twilio.texts(phone.number) if not text.outbound)
    return world.twilio.segments_sent(), inbound, state["round"] * PLAYERS if state["game"] == "worst" else guesses


def figures(games=GAMES, language="en"):
    for words, target in TARGETS.items():
        outbound, inbound, units = map(sum, zip(*(played(words, seed, language) for seed in range(games)), strict=True))
        unit = "a player a round" if words.startswith("worst") else "a guess"
        dollars = outbound * OUTBOUND_PRICE + inbound * INBOUND_PRICE
        detail = f"a game: {outbound / games:.0f} out, {inbound / games:.0f} in, ${dollars / games:.2f}"
        held_to = target if language == "en" else None
        yield Figure(f"SMS in {language}, {words}: {unit}", outbound / units, held_to, "segments", detail)
