"""/rules."""

from collections.abc import Sequence

from domain.cards import Card
from handlers.messages.formatter import Formatter, lines, rating

SCALE_CAPTION = "The Disaster Scale. Assume the worst!"

_TRAIL_BY_TEXT = (
    "Pain Trail: each card hides a misery rating, 0-100. Your trail is your cards in order, with lettered gaps. "
    "Reply with the gap where the new card fits. Assume the worst outcome. Right: you keep it. Wrong: others may "
    "steal it. First to 10 cards wins (6 if quick)."
)
_WORST_BY_TEXT = (
    "Worst Case: each round has a Victim and five scenarios. Others may add a red card to one. Then all rank them "
    "mildest first, like CAEBD: the Victim honestly, the rest predicting the Victim. Matches score as the wheel "
    "says, and the Victim gets the best score."
)


def rules(fmt: Formatter, kind: str | None, references: Sequence[Card]) -> str:
    """With no `kind`, both games."""
    return fmt.paragraphs(
        _trail(fmt, references) if kind != "worst" else "", _worst(fmt) if kind in (None, "worst") else ""
    )


def _trail(fmt: Formatter, references: Sequence[Card]) -> str:
    scale = [f"{fmt.bold(rating(card.rating))} {fmt.card(card)}" for card in references]
    if fmt.brief:
        return lines(_TRAIL_BY_TEXT, "Disaster Scale:", *scale)
    return fmt.paragraphs(
        lines(
            "🥾 <b>Pain Trail</b>",
            "Every card is a misfortune with a hidden misery rating. You start with three, in order: your trail.",
            "1. On your turn, say which gap of your trail the new card belongs in.",
            "2. Right, and you keep it. Wrong, and the next player may steal it for their own trail.",
            "3. The first to 10 cards wins (6 in a <i>quick</i> game).",
            "In <i>together</i>, everyone places the same card at once, and all who are right keep it.",
        ),
        lines(
            "<b>The Disaster Scale</b> runs from 0 to 100. It weighs anxiety, trauma and lasting damage.",
            *scale,
            "<b>Assume the worst:</b> judge each card by its worst plausible outcome.",
        ),
    )


def _worst(fmt: Formatter) -> str:
    if fmt.brief:
        return _WORST_BY_TEXT
    return lines(
        "😱 <b>Worst Case</b>",
        "Each round, one of you is the Victim, and five scenarios come up.",
        "1. The others may each make one scenario worse, with a red card.",
        "2. Everyone secretly ranks all five, mildest first: chip 1 is bad, and chip 5 the worst. "
        "The Victim is honest, and the others predict the Victim.",
        "3. The same chip as the Victim’s on the same card is a match. The Victim Wheel says what matches are worth, "
        "and the Victim scores as much as the best guesser.",
        "Most points wins. Table talk is encouraged!",
    )
