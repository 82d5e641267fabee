"""Which command a text is, if any."""

import re
from typing import NamedTuple

from handlers.commands.registry import spec_for
from handlers.parsing.moves import verb_for_bare
from handlers.request import Command

_ALIASES = {"menu": "help", "okay": "ok", "decks": "deck", "setting": "settings"}
_SLASHED = re.compile(r"/\s?([A-Za-z0-9_]+)(?:@(\w+))?[:,.!]*\s*(.*)", re.DOTALL)
_WORDS = re.compile(r"\W*([A-Za-z]+)(?![\w'’])[:,.!]*\s*(.*)", re.DOTALL)
_SPLIT_BY_AUTOCORRECT = re.compile(r"^(\W*(?:add|re))[\s-]+(?=(?:bot|card|match|admit)\b)", re.IGNORECASE)
_POLITE_PASS = re.compile(r"\W*(?:i\W?ll\s+|i\s+)?pass(?:\W+(?:please|pls|thanks))?\W*", re.IGNORECASE)


class Typed(NamedTuple):
    command: Command | None
    slashed: bool
    addressee: str = ""  # the bot that it names


def read_text(text: str) -> Typed:
    text = text.strip()
    if slashed := _SLASHED.fullmatch(text):
        verb = _ALIASES.get(slashed[1].lower(), slashed[1].lower())
        return Typed(Command(verb, slashed[3]) if _most_words(verb) >= 0 else _bare_move(text), True, slashed[2] or "")
    if words := _WORDS.fullmatch(_SPLIT_BY_AUTOCORRECT.sub(r"\1", text)):
        verb = _ALIASES.get(words[1].lower(), words[1].lower())
        if len(re.findall(r"[^\W_]\S*", words[2])) <= _most_words(verb):
            return Typed(Command(verb, words[2]), False)
    return Typed(Command("pass") if _POLITE_PASS.fullmatch(text) else _bare_move(text), False)


def _bare_move(text: str) -> Command | None:
    verb = verb_for_bare(text)
    return Command(verb, text) if verb else None


def _most_words(verb: str) -> int:
    """Without a slash, "leave me alone" and "pass the salt" are not commands."""
    spec = spec_for(verb)
    return -1 if spec is None or spec.words is None else spec.words
