"""Every word that appears in a picture."""

from collections.abc import Sequence

BRAND = "COULD BE WORSE"
EMOJI_CREDIT = "Emoji: Twemoji, CC BY 4.0"
PAIN_TRAIL = "PAIN TRAIL"
WORST_CASE = "WORST CASE"

SCALE_TITLE = "The Disaster Scale"
SCALE_TOP = "As bad as it gets"
SCALE_BOTTOM = "Barely a sigh"
ASSUME_THE_WORST = "Assume the worst"
ASSUME_THE_WORST_MEANS = "Judge every card by its worst plausible outcome."

RACE_TITLE = "The race"
RACE_NOTE = "Total points after each round"
SCORE_PAD_TITLE = "The score pad"
ROUND = "Round"
TOTAL = "Total"
NO_SCORE = "–"
NO_SCORE_MEANS = "not played"

VICTIM = "Victim"
WINNER = "winner"
COMPUTER = "computer"
LEFT = "left"
NAMELESS = "Player"


def headline(winners: Sequence[str]) -> str:
    match winners:
        case []:
            return "The standings"
        case [winner]:
            return f"{winner} wins!"
        case [first, second]:
            return f"{first} and {second} share the win!"
        case _:
            return f"{len(winners)} players share the win!"


def rating(value: float) -> str:
    return f"{value:.1f}"


def card_count(held: int, shown: int) -> str:
    if shown < held:
        return f"{held} cards, {shown} shown"
    return "1 card" if held == 1 else f"{held} cards"


def worst_card(text: str) -> str:
    return f"Worst of all: {text}"


def round_span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
