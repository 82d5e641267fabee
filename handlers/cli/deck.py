"""`deck check` and `deck export`. Only cards go to standard output, so that it can be saved as a deck."""

import sys
from argparse import Namespace
from pathlib import Path

from handlers.cli.console import Exit, Failure, warn
from infra.decks.builtin import NAMES, builtin_deck
from infra.decks.limits import MAX_FILE_BYTES, DeckError
from infra.decks.writer import write_csv


def run(arguments: Namespace) -> int:
    return _check(Path(arguments.file)) if arguments.action == "check" else _export(arguments.name)


def _check(path: Path) -> int:
    from infra.decks.reader import read_deck_file

    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None
    try:
        cards, notes = read_deck_file(content, path.name)
    except DeckError as problems:
        warn(str(problems))
        return Exit.PROBLEM
    for note in notes:
        warn(str(note))
    sys.stdout.write(write_csv(cards))
    return Exit.OK


def _export(name: str) -> int:
    if name.lower() not in NAMES:
        raise Failure(f"no built-in deck is called {name!r}: choose from {', '.join(NAMES)}", Exit.USAGE)
    sys.stdout.write(write_csv(builtin_deck(name.lower()).cards))
    return Exit.OK
