"""The name that a deck takes from its file: short and plain, as it is typed in commands and carried in buttons."""

import hashlib
import re
from pathlib import PurePath

from infra.decks.builtin import NAMES

LONGEST_NAME = 20
# Words with a meaning of their own after /deck.
KEYWORDS = (
    "trail",
    "worst",
    "mix",
    "add",
    "use",
    "pick",
    "and",
    "pain",
    "case",
    "list",
    "upload",
    "export",
    "delete",
    "adults",
    "now",
    "red",
    "remove",
    "drop",
    "without",
    "restore",
)

_MARK_LENGTH = 4


def deck_name(file_name: str) -> str:
    from anyascii import anyascii

    name = re.sub(r"[^a-z0-9]+", "-", anyascii(PurePath(file_name).stem).lower()).strip("-")
    if name in (*NAMES, *KEYWORDS, ""):
        name = f"our-{name or 'deck'}"
    return name if len(name) <= LONGEST_NAME else _shortened(name)


def _shortened(name: str) -> str:
    """People tell such files apart by the last number in them. The mark tells apart all the rest."""
    mark = hashlib.sha256(name.encode()).hexdigest()[:_MARK_LENGTH]
    number = re.findall(r"(?<![0-9])[0-9]{1,4}(?![0-9])", name)[-1:]
    ending = "-".join((*number, mark))
    start = name[: LONGEST_NAME - len(ending)]
    # Whole words where there is one.
    start = start.rpartition("-")[0] or start[:-1]
    return f"{start}-{mark}" if set(number) & set(start.split("-")) else f"{start}-{ending}"
