"""Which command a text is, if any."""

import re
import unicodedata
from typing import NamedTuple

from handlers.parsing.moves import verb_for_bare
from handlers.request import Command

# Without a slash these count only on their own: "leave me alone" and "pass the salt" are not commands.
PLAIN_VERBS = frozenset(
    "begin finish games help leave nudge ok oldest pass pause rematch resume skip solo status".split()  # noqa: SIM905
)
VERBS = PLAIN_VERBS | frozenset(
    ("addbot addcard deck forget guess invite join kick new rank readmit rules say settings start stats worse").split()  # noqa: SIM905
)
_ALIASES = {"menu": "help", "okay": "ok", "decks": "deck", "setting": "settings"}
_SLASHED = re.compile(r"/\s?([A-Za-z0-9_]+)(?:@(\w+))?[:,.!]*\s*(.*)", re.DOTALL)
_WORDS = re.compile(r"\W*([A-Za-z]+)(?![\w'’])[:,.!]*\s*(.*)", re.DOTALL)
_SPLIT_BY_AUTOCORRECT = re.compile(r"^(\W*(?:add|re))[\s-]+(?=(?:bot|card|match|admit)\b)", re.IGNORECASE)
_POLITE_PASS = re.compile(r"\W*(?:i\W?ll\s+|i\s+)?pass(?:\W+(?:please|pls|thanks))?\W*", re.IGNORECASE)
_TAKE_FREE_TEXT = ("say", "addcard", "rank")
MOST_WORDS = 9  # after any other verb with no slash: more is a sentence that happens to begin with one
LONGEST_NAME = 32


class Typed(NamedTuple):
    command: Command | None
    slashed: bool
    addressee: str = ""  # the bot that it names


def read_text(text: str) -> Typed:
    text = text.strip()
    if slashed := _SLASHED.fullmatch(text):
        verb = _ALIASES.get(slashed[1].lower(), slashed[1].lower())
        return Typed(Command(verb, slashed[3]) if verb in VERBS else _bare_move(text), True, slashed[2] or "")
    if words := _WORDS.fullmatch(_SPLIT_BY_AUTOCORRECT.sub(r"\1", text)):
        verb = _ALIASES.get(words[1].lower(), words[1].lower())
        most = 0 if verb in PLAIN_VERBS else MOST_WORDS
        if verb in _TAKE_FREE_TEXT or (verb in VERBS and len(re.findall(r"[^\W_]\S*", words[2])) <= most):
            return Typed(Command(verb, words[2]), False)
    return Typed(Command("pass") if _POLITE_PASS.fullmatch(text) else _bare_move(text), False)


def words_of(args: str) -> list[str]:
    return re.findall(r"[\w-]+", args.lower())


def one_line(text: str, longest: int | None = None) -> str:
    """Drops what could break out of a line or turn it round, and keeps the joiners that emoji need."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and not ("\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069")
    )
    return "".join(kept)[:longest].strip()


def _bare_move(text: str) -> Command | None:
    verb = verb_for_bare(text)
    return Command(verb, text) if verb else None
