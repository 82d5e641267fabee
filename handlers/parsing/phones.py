"""What a phone adds to a text, or sends by itself: signatures and reactions."""

import re

from handlers.parsing import words
from handlers.parsing.names import could_be_a_name
from handlers.parsing.text import INVISIBLE, folded

_ADVERTISEMENT = re.compile(r"\W*(?:sent (?:from|via|with|using) (?:my )?|get outlook for )\w.{0,60}", re.IGNORECASE)
_SIGNED = re.compile(r"(?:[-–—~*]+\s*)(.{2,40})")
_QUOTING = re.compile(r'([^"“”„«»]{0,60})["“„«»](.*?)(?:["“”«»]([^"“”„«»]{0,40}))?', re.DOTALL)
_SHORTEST_QUOTED_TEXT = 12
_MOST_WORDS_AROUND = 7


def without_signature(text: str) -> str:
    lines = text.strip().splitlines()
    kept = len(lines)
    for at in range(len(lines) - 1, max(0, len(lines) - 6), -1):
        line = lines[at].strip()
        if line and not _ADVERTISEMENT.fullmatch(line) and not _is_signed(line, lines[:at]):
            break
        kept = at
    return text.strip() if kept == len(lines) else "\n".join(lines[:kept]).rstrip().removesuffix("\n--")


def _is_signed(line: str, above: list[str]) -> bool:
    """A dash and a name, unless it ends a list, or could be part of a move."""
    signed = _SIGNED.fullmatch(f"-{line}" if above[-1].strip() == "--" else line)
    if not signed or any(_SIGNED.match(other.strip()) for other in above):
        return False
    parts = signed[1].split()
    is_a_move = re.fullmatch(r"[a-e0-9 ]*|(?:gap )?[a-z]", folded(signed[1])) and folded(signed[1]) not in ("ed", "ada")
    return not is_a_move and not any(map(str.islower, parts)) and could_be_a_name(signed[1])


def beside_a_quotation(text: str) -> str | None:
    """If the text has the shape of a reaction, in any language, the few words around the message that it quotes."""
    found = _QUOTING.fullmatch(INVISIBLE.sub("", text).strip())
    if not found:
        return None
    around = f"{found[1]} {found[3] or ''}".strip()
    whole_message = len(found[2]) >= _SHORTEST_QUOTED_TEXT and 0 < len(around.split()) <= _MOST_WORDS_AROUND
    return around if whole_message or is_a_reaction(around) else None


def is_a_reaction(around: str) -> bool:
    """Either a known wording, or an emoji and a word, as in `👍 to`."""
    return folded(around) in words.spellings(words.REACTIONS) or bool(re.fullmatch(r"[^\w\s!-~]+\s+\w{1,5}", around))
