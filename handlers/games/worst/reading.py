"""Typed red cards and rankings. Anything that could mean two things is refused."""

import re

from domain.game import Move
from domain.refusals import Refusal, RefusalReason
from domain.table.talk import LONGEST_WRITING
from domain.trail.gaps import gap_from_label
from domain.worst.moves import Change, Next, Rank, Worsen, Write
from domain.worst.scoring import LETTERS, order_of
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command
from handlers.parsing.filler import without_courtesy
from handlers.parsing.text import FILLERS, latin_capitals, one_line, symbols_in

_ARROW = re.compile(r"[-=–—]+>")
_SIGNS = str.maketrans("≥≫›≤≪‹←", ">>><<<=")  # a backward arrow could mean either order


def read_move(command: Command) -> Move:
    if command.verb == "next":
        return Next()
    if command.verb == "change":
        place = symbols_in(command.args)
        if not re.fullmatch(r"[1-9]?", place):
            raise Refusal(RefusalReason.NOTHING_TO_CHANGE)
        return Change(int(place) - 1 if place else None)
    if command.verb == "worse" and (written := written_card(command.args)):
        return written
    return _worsen(command.args) if command.verb == "worse" else _rank(command.args)


def bare_verb(text: str) -> str | None:
    symbols = symbols_in(text)
    if re.fullmatch(r"[0-9][A-Z]|[A-E][0-9]", symbols):
        return "worse"
    if re.fullmatch(r"[A-E]{4,6}|[1-5]{4,6}|(?:[A-E][0-9]){3,6}|(?:[0-9][A-E]){3,6}", symbols):
        return "rank"
    return None


def written_card(text: str) -> Write | None:
    """A scenario's letter, and then words that name no red card in the hand."""
    found = re.fullmatch(r"\s*(\w)[\s:,.…-]+(.*[^\W\d_]{2}.*|[^\w\s!-~].*)", text, re.DOTALL)
    letter = latin_capitals(found[1]) if found else ""
    if not found or letter not in LETTERS or re.fullmatch(r"\w[0-9]", symbols_in(without_courtesy(text))):
        return None
    if len(words := one_line(found[2])) > LONGEST_WRITING:
        raise InputError(InputProblem.SAID_TOO_MUCH, most=LONGEST_WRITING)
    return Write(LETTERS.index(letter), words)


def _worsen(text: str) -> Worsen:
    symbols = "".join(sorted(symbols_in(text)))
    if not re.fullmatch(r"[0-9][A-Z]", symbols):
        raise InputError(InputProblem.NO_RED_CARD)
    return Worsen(int(symbols[0]) - 1, gap_from_label(symbols[1]))


def _rank(text: str) -> Rank:
    symbols = symbols_in(text)
    letters, digits = re.sub(r"[0-9]", "", symbols), re.sub(r"[^0-9]", "", symbols)
    if not symbols or len(letters) > 2 * len(LETTERS):
        raise InputError(InputProblem.NO_RANKING)
    if not letters:
        raise InputError(InputProblem.RANKING_BARE_NUMBERS)
    _require_each_once(letters)
    if digits:
        paired = re.fullmatch(r"(?:[A-E][0-9])+|(?:[0-9][A-E])+", symbols)
        if not paired or sorted(digits) != list("12345"):
            raise InputError(InputProblem.RANKING_BAD_CHIPS)
        return Rank(order_of(int(digits[letters.index(letter)]) for letter in LETTERS))
    return Rank(letters[::-1] if _is_worst_first(text) else letters)


def _is_worst_first(text: str) -> bool:
    """Only signs between the letters count, so that a quotation mark of ">" doesn't turn a ranking round."""
    signs = _ARROW.sub(" ", latin_capitals(text)).translate(_SIGNS)
    joints = re.split(r"[A-E]", FILLERS.sub(" ", signs))[1:-1]
    falling = [">" in joint for joint in joints]
    if any(falling) and any("<" in joint for joint in joints):
        raise InputError(InputProblem.RANKING_BOTH_WAYS)
    if any(falling) != all(falling) or any(joint.strip() == "=" for joint in joints):
        raise InputError(InputProblem.NO_RANKING)
    return all(falling)


def _require_each_once(letters: str) -> None:
    missing = ", ".join(letter for letter in LETTERS if letter not in letters)
    if stray := next((letter for letter in letters if letter not in LETTERS), ""):
        raise InputError(InputProblem.RANKING_STRAY, letter=stray)
    if repeated := ", ".join(letter for letter in LETTERS if letters.count(letter) > 1):
        raise InputError(InputProblem.RANKING_REPEATED, letters=repeated)
    if missing:
        raise InputError(InputProblem.RANKING_MISSING, letters=missing)
