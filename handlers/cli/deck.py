"""`deck check` and `deck export`. Only cards go to standard output, so that it can be saved as a deck."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from handlers.cli.console import Exit, Failure, warn
from infra.decks.builtin import NAMES, builtin_deck
from infra.decks.limits import MAX_FILE_BYTES, DeckError
from infra.decks.writer import write_csv
from infra.languages import language, match, shipped


def run(arguments: Namespace) -> int:
    return _check(Path(arguments.file)) if arguments.action == "check" else _export(arguments)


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


def _export(arguments: Namespace) -> int:
    name = arguments.name
    if name.lower() not in NAMES:
        raise Failure(f"no built-in deck is called {name!r}: choose from {', '.join(NAMES)}", Exit.USAGE)
    if not match(arguments.language):
        raise Failure(f"no language is called {arguments.language!r}: choose from {', '.join(shipped())}", Exit.USAGE)
    spoken = language(arguments.language)
    cards = [card for card in builtin_deck(name.lower()).cards if card.family or not arguments.family]
    sys.stdout.write(write_csv([replace(card, text=spoken.card(card)) for card in cards]))
    return Exit.OK
