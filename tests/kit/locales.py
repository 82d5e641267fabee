"""A small project with its own sentences and translations, compiled in place of the real ones."""

import csv
from functools import cache

import pytest
from babel.messages.pofile import write_po

from infra import languages
from infra.languages import ENGLISH, language
from infra.languages.compiler import compile_stale
from infra.languages.extraction import extract, update
from infra.languages.sources import read_catalogue


class Project:
    def __init__(self, root, monkeypatch):
        self.root, self._monkeypatch = root, monkeypatch
        self.locales, self.compiled = root / "locales", root / "compiled"
        self.locales.mkdir()

    def source(self, text, file="handlers/wording.py"):
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        (self.root / file).write_text(text, "utf-8")

    def translate(self, code, sentences=None, cards=None, fuzzy=()):
        update(extract(self.root), self.locales, [code])
        catalogue = read_catalogue(path := self.locales / f"{code}.po")
        for sentence, translated in (sentences or {}).items():
            catalogue[sentence].string = translated
        for sentence in fuzzy:
            catalogue[sentence].flags.add("fuzzy")
        with path.open("wb") as file:
            write_po(file, catalogue)
        if cards is not None:
            with path.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("id", "text"), *cards.items()])

    def compile(self):
        """And forgets what was loaded, as a new process would."""
        changed = compile_stale(self.locales, self.compiled, self.root)
        self._monkeypatch.setattr(languages, "COMPILED", self.compiled)
        self._monkeypatch.setattr(languages, "_loaded", {ENGLISH: language()})
        self._monkeypatch.setattr(languages, "_index", cache(languages._index.__wrapped__))
        return changed


@pytest.fixture
def project(tmp_path, monkeypatch):
    return Project(tmp_path, monkeypatch)
