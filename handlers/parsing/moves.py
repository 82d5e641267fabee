"""Tells the part of a text that makes a move from the remarks around it."""

from collections.abc import Sequence
from itertools import pairwise

from handlers.parsing import words
from handlers.parsing.tokens import (
    LETTER,
    NUMBER,
    ORDINALS,
    UNKNOWN,
    Clause,
    Token,
    clauses_in,
    kinds_in,
    with_labels,
    with_names,
    without_asides,
)

PASSING = (words.PASS, words.NONE)
_DENIALS = {words.NO, words.NOT}
_AROUND = (words.NO, words.NOT, words.OR, words.BUT, words.TO, words.FILLER, words.SUBJECTS, words.YES, words.PLAY)


def plain_clauses(
    text: str, labels: str, *lists: str, cards: Sequence[tuple[Token, str]] = ()
) -> tuple[list[Clause], set[str]]:
    """The clauses whose every word is known, and the letters that the other clauses speak for.

    There are none if the text asks something, or takes itself back. `cards` can be named by their words.
    """
    clauses = [with_labels(one, labels, bool(cards)) for one in clauses_in(text, *PASSING, *lists, *_AROUND)]
    if cards:
        clauses = [with_names(clause, cards) for clause in clauses]
    plain = [clause for clause in clauses if _is_plain(clause)]
    remarks = [clause for clause in clauses if clause not in plain]
    last = kinds_in(without_asides(clauses[-1])) if clauses else set()
    is_taken_back = last and last <= {*_DENIALS, words.BUT} and not kinds_in(*plain) & set(PASSING)
    if is_taken_back or (
        "?" in text and remarks and not text.rstrip(" ”").endswith(plain[-1][-1].typed if plain else "?")
    ):
        return [], set()
    # As in "is B the mild one?"
    if "?" in text and any(
        (one.kind, two.kind) == (LETTER, words.FILLER) for each in plain for one, two in pairwise(each)
    ):
        return [], set()
    rivals = {
        token.key
        for clause in remarks
        for at, token in enumerate(clause)
        if token.kind == LETTER
        and len(token.typed) == 1
        and (words.BUT in kinds_in(clause) or not kinds_in(clause[:at]) & _DENIALS)
    }
    return plain, rivals


def _is_plain(clause: Clause) -> bool:
    """With a "but" only between two bounds, as in "over 31 but under 58"."""
    kinds = kinds_in(clause)
    if {words.OVER, words.UNDER} <= kinds:
        kinds -= {words.BUT}
    if kinds & {*PASSING, LETTER}:
        kinds -= {words.SUBJECTS}
    if clause[0].kind == words.NONE and not kinds & {LETTER, NUMBER}:  # some languages deny twice
        kinds -= _DENIALS
    if kinds & set(ORDINALS) and kinds & {words.PLAY, words.YES} and LETTER not in kinds:  # "start first"
        return False
    return not kinds & {UNKNOWN, words.SUBJECTS, words.BUT, *_DENIALS}
