"""Asks where a card goes on a trail. Pain Trail, solo runs and the day's puzzle all ask this way."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from domain.cards import SCALE_TOP, Card, Face
from domain.trail.gaps import Gap, Guess, gap_from_label, gap_label
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Buttons, Command
from handlers.parsing.text import latin_capitals, symbols_in
from handlers.wording import widths
from handlers.wording.context import in_rows
from handlers.wording.formatter import Formatter, lines
from infra.buttons import Button

TRAIL_CHARACTERS = 1500  # for all the cards' texts together, so that any trail fits in a message
MOST_GAP_BUTTONS = 96
MOST_IN_TWO_COLUMNS, MOST_IN_THREE_COLUMNS = 7, 16  # cards on the trail


def trail_rows(fmt: Formatter, trail: Sequence[Card], longest: int = 100) -> list[str]:
    longest = min(longest, TRAIL_CHARACTERS // len(trail))
    hidden = fmt.say("(hidden for now)")
    return [
        f"{fmt.bold(fmt.rating(card.rating))} {fmt.short(card, longest) if card.text else hidden}" for card in trail
    ]


def folded_trail(fmt: Formatter, title: str, trail: Sequence[Card]) -> str:
    return fmt.folded(lines(title, *trail_rows(fmt, trail)))


def own_trail(fmt: Formatter, trail: Sequence[Card]) -> str:
    return folded_trail(fmt, fmt.say("Your trail, mildest first:"), trail)


def first_cards(fmt: Formatter, trail: Sequence[Card]) -> str:
    """For a channel whose prompts have only the ratings."""
    return lines(fmt.say("Your trail, mildest first:"), *trail_rows(fmt, trail, 60)) if fmt.brief else ""


def lesson(fmt: Formatter) -> str:
    return fmt.say("It has a hidden misery rating, 0 to 100. Picture it going as badly as it could, and pick a range.")


def gap_buttons(fmt: Formatter, trail: Sequence[Card], button: Callable[[str, str], Button], *more: Button) -> Buttons:
    """`button` makes one from its label and its gap's letter."""
    columns = 2 + (len(trail) > MOST_IN_TWO_COLUMNS) + (len(trail) > MOST_IN_THREE_COLUMNS)
    labels = _gap_labels(fmt, trail, columns)[:MOST_GAP_BUTTONS]
    rows = in_rows([button(label, gap_label(at)) for at, label in enumerate(labels)], columns)
    if len(rows[-1]) + len(more) <= 2:  # a word needs half a row
        return (*rows[:-1], (*rows[-1], *more))
    return (*rows, *in_rows(more, 2))


def lettered_gaps(fmt: Formatter, trail: Sequence[Card]) -> str:
    ranges = enumerate(_range(fmt, *gap) for gap in _gaps(fmt, trail))
    # Translators: A range and the letter that picks it, as in "A under 9". The letter must not read as a word.
    gaps = (fmt.say("{letter} {range}", letter=gap_label(at), range=words) for at, words in ranges)
    return fmt.say("How bad? {ranges}.", ranges=", ".join(gaps))


def how_to_guess(fmt: Formatter, trail: Sequence[Card]) -> str:
    if len(gap_label(len(trail))) > 1:
        return fmt.say("Reply like [guess B], or [pass].")
    return fmt.say("Reply with a letter, or [pass].")


def exactly(fmt: Formatter, gap: Gap) -> str:
    low, high = ("" if edge is None else fmt.rating(edge) for edge in gap)
    return _range(fmt, low, high)


def token(fmt: Formatter, card: Card | Face) -> str:
    """The shortest way to point at a card that has just been seen."""
    return fmt.text(card.emoji) if card.emoji and fmt.emoji else fmt.quoted(card, 24)


def verdict(fmt: Formatter, card: Card, gap: Gap | None, right: bool) -> str:
    """For whoever guessed."""
    rating = fmt.bold(fmt.rating(card.rating))
    if gap is None:
        return fmt.say("{card} was {rating}.", card=token(fmt, card), rating=rating)
    if fmt.brief:
        return (
            fmt.say("Right, it was {rating}.", rating=rating)
            if right
            else fmt.say("No, it was {rating}.", rating=rating)
        )
    if right:
        return fmt.say("✅ Right: {card} was {rating}.", card=token(fmt, card), rating=rating)
    return fmt.say(
        "❌ {card} was {rating}, not {range}.", card=token(fmt, card), rating=rating, range=exactly(fmt, gap)
    )


def _gap_labels(fmt: Formatter, trail: Sequence[Card], columns: int) -> list[str]:
    """Each says as much as its button has room for."""
    labels, emoji = [], pairwise(("", *(card.emoji for card in trail), ""))
    for (low, high), (left, right) in zip(_gaps(fmt, trail), emoji, strict=True):
        bare = f"{low or 0}–{high or 100}"
        roomy = (f"{left} {_range(fmt, low, high)} {right}", f"{left} {bare} {right}") if columns == 2 else ()
        tries = (one.strip() for one in (*roomy, f"{left} {bare}"))
        labels.append(next((one for one in tries if widths.fits(one, columns)), bare))
    return labels


def shown_edges(trail: Sequence[Card]) -> list[float]:
    """In whole numbers, but for neighbours that would look the same, or like an end of the scale."""
    whole = [round(card.rating or 0) for card in trail]
    return [
        number if whole.count(number) == 1 and 0 < number < SCALE_TOP else float(card.rating or 0)
        for card, number in zip(trail, whole, strict=True)
    ]


def _gaps(fmt: Formatter, trail: Sequence[Card]) -> list[tuple[str, str]]:
    edges = (str(edge) if isinstance(edge, int) else fmt.rating(edge) for edge in shown_edges(trail))
    return list(pairwise(("", *edges, "")))


def _range(fmt: Formatter, low: str, high: str) -> str:
    if low and high:
        return fmt.label("{low} to {high}", low=low, high=high)
    return fmt.label("over {rating}", rating=low) if low else fmt.label("under {rating}", rating=high)


def bare_verb(text: str) -> str | None:
    return "guess" if re.fullmatch(r"[A-Z]", symbols_in(text)) else None


def read_move(command: Command) -> Guess:
    text = command.args
    label = symbols_in(text)
    # A second letter is for trails longer than the alphabet.
    if not re.fullmatch(r"[A-Z]|[A-C][A-Z]", label) or (len(label) > 1 and label not in latin_capitals(text)):
        raise InputError(InputProblem.NO_GAP)
    return Guess(gap_from_label(label))
