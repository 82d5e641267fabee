"""Typed moves, which each game reads for itself."""

import re

from domain.game import PASS, Move
from domain.kinds import KINDS
from handlers.games.registry import PRESENTERS
from handlers.parsing.symbols import symbols_in
from handlers.request import Command

_SMILEY = re.compile(r"[:;=]['’^-]?[A-Za-z]|[CcDd]['’-]?[:;]|8-?[DP]|\\o/?|o/")


def move_in(command: Command) -> Move:
    if command.verb == "pass":
        return PASS
    kind = next(kind for kind, traits in KINDS.items() if command.verb in traits.verbs)
    return PRESENTERS[kind].read_move(command)


def verb_for_bare(text: str) -> str | None:
    """The move that a text with no command looks like, even if it is a faulty one."""
    if len(symbols_in(text)) <= 2 and any(map(_SMILEY.fullmatch, text.split())):
        return None
    return next((verb for presenter in PRESENTERS.values() if (verb := presenter.bare_verb(text))), None)
