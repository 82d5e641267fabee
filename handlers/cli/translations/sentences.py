"""What a translated sentence must keep of its English."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import Formatter

BUTTON_WIDTH = 28
COMMAND = re.compile(r"\[([a-z][^\]]*)\]")
FIELD = re.compile(r"\{[^{}]*\}")
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# After these comes a person's own text, so an example of it is translated.
_FREE_TEXT = (
    *(("say",), ("addcard",), ("removecard",), ("kick",), ("readmit",), ("why",), ("write",)),
    *(("me", "name"), ("me", "zone"), ("me", "language"), ("settings", "zone"), ("settings", "language")),
    *(("deck", "export"), ("deck", "delete")),
)


def field_problems(english: Sequence[str], text: str, *, exactly_one: bool = False) -> Iterator[str]:
    """`english` is the sentence, or its singular and its plural."""
    try:
        found = _fields(text)
    except ValueError:
        yield "has a { or } without its partner"
        return
    allowed = set().union(*map(_fields, english), ["{n}"] if len(english) > 1 else [])
    needed = (_fields(english[0]) & _fields(english[-1])) - {"{n}"} if exactly_one else _fields(english[-1])
    if lost := needed - found:
        yield f"lacks {_shown(lost)}"
    if added := found - allowed:
        yield f"has {_shown(added)}, which the English lacks"


def command_problems(english: str, text: str) -> Iterator[str]:
    wanted, found = ({_fixed(typed) for typed in COMMAND.findall(each)} for each in (english, text))
    if lost := wanted - found:
        yield f"lacks the command {_shown(lost)}: its words are typed, so they stay in English"
    if added := found - wanted:
        yield f"has the command {_shown(added)}, which the English lacks"


def markup_problems(english: str, text: str) -> Iterator[str]:
    wanted, found = TAG.findall(english), TAG.findall(text)
    if sorted(found) != sorted(wanted):
        yield f"has the markup {' '.join(found) or 'none'}, where the English has {' '.join(wanted) or 'none'}"
    elif not _is_nested(found):
        yield f"closes its markup out of order: {' '.join(found)}"
    for sign in "<>&":
        if sign in TAG.sub("", text) and sign not in TAG.sub("", english):
            yield f"has a bare {sign}, which Telegram reads as markup"


def button_problems(english: str, text: str) -> Iterator[str]:
    width, room = len(FIELD.sub("", text)), max(BUTTON_WIDTH, len(FIELD.sub("", english)))
    if width > room:
        yield f"is {width} characters without its fields, and its button takes {room}"


def _fields(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _fixed(typed: str) -> str:
    """A word in capitals, such as NAME, stands for what a person will type, and may be translated."""
    words = typed.split()
    for start in _FREE_TEXT:
        if tuple(words[: len(start)]) == start and words[len(start) :]:
            return f"[{' '.join(start)} ...]"
    kept = " ".join("..." if len(word) > 1 and word.isupper() else word for word in words)
    return "[" + re.sub(r"\.\.\.( \.\.\.)+", "...", kept) + "]"


def _is_nested(tags: Iterable[str]) -> bool:
    opened = []
    for tag in tags:
        if not tag.startswith("</"):
            opened.append(tag.strip("<>").split()[0])
        elif not opened or opened.pop() != tag.strip("</>"):
            return False
    return not opened


def _shown(items: Iterable[str]) -> str:
    return ", ".join(sorted(items))
