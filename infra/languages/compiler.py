"""Turns the translators' files into what the bot loads."""

import hashlib
import json
import os
from io import BytesIO
from pathlib import Path

import babel
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from infra.languages import COMPILED, ENGLISH, INDEX, Index, cldr, folded, split_words
from infra.languages.extraction import extract
from infra.languages.sources import (
    LOCALES,
    PROJECT,
    TYPED_WORDS,
    codes,
    english,
    english_cards,
    forms,
    read_cards,
    read_catalogue,
    retired_cards,
)

_STAMP = ".digest"


def compile_stale(locales: Path = LOCALES, target: Path = COMPILED, project: Path = PROJECT) -> bool:
    """Returns whether anything had changed since the last time."""
    files_of_words = [path for path in [project / TYPED_WORDS] if path.exists()]
    inputs = [*locales.glob("*.po"), *locales.glob("*.csv"), *files_of_words, *Path(__file__).parent.glob("*.py")]
    digest = hashlib.sha256(f"{babel.__version__} {list(english_cards().values())}".encode())
    for path in sorted(inputs):
        digest.update(path.name.encode() + path.read_bytes())
    stamp = target / _STAMP
    if stamp.exists() and stamp.read_bytes() == digest.digest():
        return False
    word_lists = [english(message)[0] for message in extract(project, files_of_words) if message.id]
    files = _compiled(locales, word_lists) | {_STAMP: digest.digest()}
    target.mkdir(exist_ok=True)
    for path in target.glob("[!.]*"):
        if path.name not in files:
            path.unlink(missing_ok=True)
    for name, content in files.items():
        draft = target / f".{name}.{os.getpid()}"  # a running bot never reads half a file
        draft.write_bytes(content)
        draft.replace(target / name)
    return True


def _compiled(locales: Path, word_lists: list[str]) -> dict[str, bytes]:
    every = [ENGLISH, *codes(locales)]
    index = Index(
        names={code: cldr.name_of(code, code) for code in every},
        codes={folded(cldr.name_of(code, spoken)): code for code in every for spoken in every},
        words={},
    )
    files = {}
    for code in every[1:]:
        catalogue = _usable(code, locales)
        for listed in word_lists:
            if message := catalogue.get(listed):
                index.words.setdefault(listed, []).extend(sorted(split_words(forms(message)[0])))
        write_mo(binary := BytesIO(), catalogue)
        files[f"{code}.mo"] = binary.getvalue()
        files[f"{code}.json"] = json.dumps(cldr.conventions_of(code)._asdict()).encode()
    return files | {INDEX: json.dumps(index._asdict()).encode()}


def _usable(code: str, locales: Path) -> Catalog:
    """Only what is wholly translated, so that the rest falls back to English. A card's id is its context."""
    written = read_catalogue(locales / f"{code}.po")
    catalogue = Catalog(fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", cldr.plural_forms(code)), ("POT-Creation-Date", "2000-01-01 00:00+0000")]
    for message in written:
        wanted = catalogue.num_plurals if message.pluralizable else 1
        if message.id and not message.fuzzy and all(forms(message)) and len(forms(message)) == wanted:
            catalogue.add(message.id, message.string)
    texts = read_cards(locales / f"{code}.csv")
    for card in english_cards().values():
        if text := texts.get(card.id):
            catalogue.add(card.text, text, context=card.id)
    for row in retired_cards(locales):
        if text := row.get(code):
            catalogue.add(row[ENGLISH], text, context=row["id"])
    return catalogue
