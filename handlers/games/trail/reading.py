"""A guess in a player's own words: by letter, by range or by number."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from domain.cards import SCALE_TOP, Card
from domain.trail.gaps import gap_label
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command
from handlers.games.trail.placement import shown_edges
from handlers.parsing import words
from handlers.parsing.moves import PASSING, plain_clauses
from handlers.parsing.tokens import LETTER, NUMBER, ORDINALS, Clause, kinds_in
from handlers.wording.formatter import Formatter

_OUT_OF_A_HUNDRED = re.compile(r"(?<=\d)\s*(?:/|out of|de|sobre|из)\s*100\b")
_ENDS = (words.MILDEST, words.WORST)
_MOST_OFFERED = 4


def read_guess(fmt: Formatter, trail: Sequence[Card], text: str) -> Command | None:
    """Everything that the text says of the gap must agree. Raises `InputError` if that leaves more than one."""
    gaps, lists = len(trail) + 1, (words.OVER, words.UNDER, *ORDINALS, words.LAST, *_ENDS)
    clauses, rivals = plain_clauses(_OUT_OF_A_HUNDRED.sub("", text), ascii_lowercase[:gaps], *lists)
    said = [found for clause in clauses for found in _gaps_named(clause, trail)]
    said = said or [
        {0 if token.kind == words.MILDEST else gaps - 1} for one in clauses for token in one[:2] if token.kind in _ENDS
    ]
    passes = bool(kinds_in(*clauses) & set(PASSING))
    if not said or not all(said):
        return Command("pass") if passes and not said else None
    either = set().union(*said, (ascii_lowercase.index(letter) for letter in rivals))
    agreed = either if words.OR in kinds_in(*clauses) or rivals else either.intersection(*said) or either
    if len(agreed) == 1 and not passes:
        return Command("guess", gap_label(*agreed))
    if len(agreed) > _MOST_OFFERED:
        raise InputError(InputProblem.NO_GAP)
    choices = [*map(gap_label, sorted(agreed)), *[fmt.command("pass")] * passes]
    raise InputError(InputProblem.WHICH_ONE, choices=fmt.language.either(choices))


def _gaps_named(clause: Clause, trail: Sequence[Card]) -> Iterator[set[int]]:
    """For each thing that the clause says, the gaps that it allows."""
    places = {kind: at for at, kind in enumerate(ORDINALS[: len(trail) + 1])} | {words.LAST: len(trail)}
    yield from ({ascii_lowercase.index(token.key)} for token in clause if token.kind == LETTER)
    yield from ({places[token.kind]} for token in clause if token.kind in places)
    signs = {NUMBER: "n", words.OVER: ">", words.UNDER: "<", words.TO: "-"}
    told = [token for token in clause if token.kind in signs]
    shape = "".join(signs[token.kind] for token in told)
    for found in re.finditer(r"n-?[-<]n|[<>]-?n|n-?[<>](?!-?n)|n", shape):
        numbers = [token.number for token in told[found.start() : found.end()] if token.kind == NUMBER]
        if max(numbers) > SCALE_TOP:
            yield set()
        elif len(numbers) == 2:
            yield _between(min(numbers), max(numbers), trail)
        elif found[0] != "n":
            yield _between(numbers[0], SCALE_TOP + 1, trail) if ">" in found[0] else _between(-1, numbers[0], trail)
        else:  # a small number may be counting the gaps
            yield _holding(numbers[0], trail) | {gap for gap in range(len(trail) + 1) if gap + 1 == numbers[0]}


def _holding(number: float, trail: Sequence[Card]) -> set[int]:
    """Two gaps, for a number that is a card's rating, exactly or as it is shown."""
    edges = [sorted((card.rating or 0, shown)) for card, shown in zip(trail, shown_edges(trail), strict=True)]
    return set(range(sum(high < number for _, high in edges), sum(low <= number for low, _ in edges) + 1))


def _between(low: float, high: float, trail: Sequence[Card]) -> set[int]:
    return set(range(max(_holding(low, trail)), min(_holding(high, trail)) + 1)) or _holding(low, trail)
