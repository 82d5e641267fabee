"""Stand-ins for names that the fonts can't draw."""

import re
from collections.abc import Iterable
from itertools import count
from zlib import crc32

from handlers.pictures.glyphs import can_draw

# Not numbers in rings, which would pass for chips. These differ in outline, and show on dark and on light.
ANIMALS = "🦊🐸🦉🐙🦁🐢🦋🐳🐘🦀🐌🦒🐪🦩🐷🐥"


def tokens_for(names: Iterable[str]) -> dict[str, str]:
    """A token for each name that needs one. The order of the names is of no account, and a name keeps its token
    from table to table unless another has taken it."""
    everyone = sorted(set(names))
    taken = {char for name in everyone for char in name}
    tokens = {}
    for name in everyone:
        if not can_draw(name):
            first = crc32(name.encode(errors="replace")) % len(ANIMALS)
            choices = (f"{animal}{lap or ''}" for lap in count() for animal in ANIMALS[first:] + ANIMALS[:first])
            tokens[name] = next(token for token in choices if token not in taken)
            taken.add(tokens[name])
    return tokens


class Names:
    """The names of one picture's players, as it shows them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._tokens = tokens_for(names)

    def shown(self, name: str) -> str:
        return self._tokens.get(name, name)

    def within(self, sentence: str) -> str:
        # Longest first, since one name may be part of another.
        names = sorted(filter(str.strip, self._tokens), key=len, reverse=True)
        if not names:
            return sentence
        return re.sub("|".join(map(re.escape, names)), lambda found: self._tokens[found[0]], sentence)
