"""Typed guesses."""

import re

from domain.trail.gaps import Guess, gap_from_label
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.symbols import symbols_in
from handlers.parsing.text import latin_capitals
from handlers.request import Command


def bare_verb(text: str) -> str | None:
    return "guess" if re.fullmatch(r"[A-Z]", symbols_in(text)) else None


def read_move(command: Command) -> Guess:
    text = command.args
    label = symbols_in(text)
    # A second letter is for trails longer than the alphabet.
    if not re.fullmatch(r"[A-Z]|[A-C][A-Z]", label) or (len(label) > 1 and label not in latin_capitals(text)):
        raise InputError(InputProblem.NO_GAP)
    return Guess(gap_from_label(label))
