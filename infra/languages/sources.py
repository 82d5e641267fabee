"""The files that translators work from and edit: the English decks, and CODE.po and CODE.csv for each language."""

import csv
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from domain.cards import Face

PROJECT = Path(__file__).parents[2]
LOCALES = Path(__file__).with_name("locales")
DECKS = PROJECT / "infra/decks/data"
TEMPLATE = "messages.pot"
TYPED_WORDS = "handlers/parsing/words.py"


class SourceError(Exception):
    """A file that can't be read at all."""


def codes(locales: Path = LOCALES) -> list[str]:
    return sorted(path.stem for path in locales.glob("*.po"))


def read_catalogue(path: Path) -> Catalog:
    try:
        return read_po(BytesIO(_text(path).encode()), ignore_obsolete=True, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise SourceError(f"{path.name}: {error}") from None


def english(message: Message) -> tuple[str, ...]:
    """The sentence, or its singular and its plural."""
    return (message.id,) if isinstance(message.id, str) else tuple(message.id)


def forms(message: Message) -> tuple[str, ...]:
    return tuple(message.string) if isinstance(message.string, list | tuple) else (message.string or "",)


def read_cards(path: Path) -> dict[str, str]:
    """Each card's text by its id. A language may have no cards yet."""
    if not path.exists():
        return {}
    rows = csv.reader(StringIO(_text(path), newline=""))
    if next(rows, None) != ["id", "text"]:
        raise SourceError(f"{path.name}:1: the first row must be id,text")
    cards: dict[str, str] = {}
    for row in filter(any, rows):
        if len(row) != 2:
            raise SourceError(f"{path.name}:{rows.line_num}: a row is an id and a text, in quotes if it has a comma")
        if row[0] in cards:
            raise SourceError(f"{path.name}:{rows.line_num}: card {row[0]} is there twice")
        cards[row[0]] = row[1].strip()
    return cards


def retired_cards(locales: Path) -> list[dict[str, str]]:
    """Cards that have left the decks, by `id` and language. A game that began with them still shows them."""
    path = locales / "retired.csv"
    return list(csv.DictReader(_text(path).splitlines())) if path.exists() else []


def english_cards() -> dict[str, Face]:
    """Every built-in card by its id, the Disaster Scale's too."""
    rows = (row for path in sorted(DECKS.glob("*.csv")) for row in csv.DictReader(_text(path).splitlines()))
    return {row["id"]: Face(row["id"], row["text"]) for row in rows}


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise SourceError(f"{path.name}: save it as UTF-8") from None
    except FileNotFoundError:
        raise SourceError(f"{path.name}: there is no such file in {path.parent}") from None
