"""Typed moves, which each game reads for itself."""

import re

from domain.game import PASS, Move
from domain.kinds import KINDS
from handlers.core.errors import InputError
from handlers.core.request import Command
from handlers.games.registry import PRESENTERS
from handlers.parsing.filler import AFTER_A_MOVE, BEFORE_A_MOVE, without_courtesy, without_opener
from handlers.parsing.text import folded, symbols_in

_SMILEY = re.compile(r"[:;=]['’^-]?[A-Za-z]|[CcDd]['’-]?[:;]|8-?[DP]|\\o/?|o/")
_PASSING = re.compile(r"(?:(?:ill|i will|i) )?pass")
_AT_AN_HOUR = re.compile(r"\W*[ВвСсКк]\s+\d\W*")  # Russian for "at 2", whose letter looks like a scenario's
_A_MEASURE = re.compile("[°℃℉%$£€¢]")  # "2°C"
_LETTERS_THAT_ARE_WORDS = re.compile(r"\d?[IKM-Z]")  # "ok x", "so u", "I think I"


def move_in(command: Command, at_hand: str = "") -> Move:
    """Games may share a verb, so the one at hand reads it if it can."""
    if command.verb == "pass":
        return PASS
    kinds = [kind for kind, traits in KINDS.items() if command.verb in traits.verbs]
    return PRESENTERS[at_hand if at_hand in kinds else kinds[0]].read_move(command)


def is_well_formed(command: Command) -> bool:
    """Whether it is a move whatever the cards are."""
    try:
        move_in(command)
    except InputError:
        return False
    return True


def bare_move(text: str) -> Command | None:
    """The move that a text with no command looks like, even if it is a faulty one."""
    core = without_hedging(without_courtesy(text))
    if _PASSING.fullmatch(folded(core)):
        return Command("pass")
    symbols = symbols_in(core)
    if len(symbols) <= 2 and (any(map(_SMILEY.fullmatch, text.split())) or _AT_AN_HOUR.fullmatch(core)):
        return None
    if _A_MEASURE.search(core) or (core != text and _LETTERS_THAT_ARE_WORDS.fullmatch(symbols)):
        return None
    return next((Command(verb, core) for one in PRESENTERS.values() if (verb := one.bare_verb(core))), None)


def without_hedging(text: str) -> str:
    return AFTER_A_MOVE.sub("", without_opener(text, BEFORE_A_MOVE)).strip()
