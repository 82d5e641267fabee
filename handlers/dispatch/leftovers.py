"""No command drops some of its words and reports success.

A command that takes free words, such as /new or /deck, answers for them itself. Those that only show something may
show more than was asked for.
"""

from domain.game import BLUR
from domain.kinds import KINDS
from handlers.commands.spec import CommandSpec
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import IncomingMessage
from handlers.parsing import words
from handlers.parsing.text import folded, words_of

# Each takes one of these, or nothing.
_TAKEN = {
    "addbot": tuple(BLUR),
    "begin": tuple(traits.option_for_two for traits in KINDS.values()),
    "forget": ("me",),
}
_IDLE = ("the", "this", "a", "my", "it", "game", "run", "turn", "card", "round", "now", "bot", "computer")


def require_none(incoming: IncomingMessage, spec: CommandSpec | None) -> None:
    verb, args = incoming.command
    takes_none = spec and (spec.words == 0 or verb in _TAKEN or (verb == "join" and not incoming.sender.by_phone))
    if not args or incoming.is_tap or not takes_none or (spec and spec.reads_only):
        return
    typed = [
        word for word in words_of(args) if word not in _IDLE and folded(word) not in words.spellings(words.COURTESY)
    ]
    taken = [word for word in typed if word in _TAKEN.get(verb, ())][:1]
    if typed != taken:
        if verb == "addbot":
            raise InputError(InputProblem.UNKNOWN_STRENGTH)
        raise InputError(
            InputProblem.EXTRA_WORDS, words=" ".join(word for word in typed if [word] != taken)[:40] or args[:40]
        )
