"""Gathers the source's sentences into a template, and brings each catalogue in line with it."""

import ast
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from infra.languages.cldr import plural_forms
from infra.languages.sources import LOCALES, PROJECT, TEMPLATE, codes, read_catalogue

BUTTON = "On a button: keep it short."
_TAG = "Translators:"
_KEYWORDS = {"say": 1, "label": 1, "translatable": 1, "gettext": 1, "count": 2, "ngettext": 2}  # sentences taken
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same source gives the same files


def extract(project: Path = PROJECT, files: Iterable[Path] | None = None) -> Catalog:
    """In the source's order."""
    if files is None:
        files = sorted(path for top in ("handlers", "infra") for path in (project / top).rglob("*.py"))
    template = _catalogue()
    keywords: Any = {name: tuple(range(1, taken + 1)) for name, taken in _KEYWORDS.items()}
    method: Any = _calls  # Babel's type for a method is that of its results
    for path in files:
        for line, sentence, comments, _ in extract_from_file(method, path, keywords):
            place = (path.relative_to(project).as_posix(), line)
            template.add(sentence, locations=[place], auto_comments=comments)
    return template


def update(template: Catalog, locales: Path = LOCALES, only: Iterable[str] = ()) -> None:
    """Languages named in `only` are started if they are new. A sentence that changed loses its translation."""
    _write(template, locales / TEMPLATE)
    for code in only or codes(locales):
        path = locales / f"{code}.po"
        rule = plural_forms(code)
        catalogue = read_catalogue(path) if path.exists() else _catalogue()
        catalogue.mime_headers = [("Language", code), ("Plural-Forms", rule)]
        catalogue.update(template, no_fuzzy_matching=True)
        _write(catalogue, path)


def _catalogue() -> Catalog:
    return Catalog(
        project="Could Be Worse",
        version="1",
        header_comment="# What the bot says. See docs/content.md.",
        creation_date=_UNDATED,
        fuzzy=False,
    )


def _write(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        message.flags.discard("python-format")  # Babel's guess on seeing a percent sign
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def _calls(file: Any, keywords: Any, comment_tags: Any, options: Any) -> Iterator[tuple[int, str, Any, list[str]]]:
    """A Babel extraction method. Unlike Babel's own, it sees into f-strings and both sides of `a if b else c`."""
    source = file.read().decode()
    if not any(f"{keyword}(" in source for keyword in keywords):
        return
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source, file.name)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        if name not in _KEYWORDS or len(call.args) < _KEYWORDS[name]:
            continue
        if isinstance(call.func, ast.Name) and name != "translatable" and not _is_alias(name, source):
            continue  # such as the console's `say`, which is for the operator
        for sentences in zip(*map(_literals, call.args[: _KEYWORDS[name]]), strict=False):
            notes = _note_above(lines, call.args[0].lineno) or _note_above(lines, call.lineno)
            yield call.lineno, name, sentences, [*notes, BUTTON] if name == "label" else notes


def _is_alias(name: str, source: str) -> bool:
    """As after `say = fmt.say`."""
    return bool(re.search(rf"\b{name}\b.* = .*\.{name}\b(?!\()", source))


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value else []


def _note_above(lines: list[str], number: int) -> list[str]:
    note: list[str] = []
    for line in map(str.strip, reversed(lines[: number - 1])):
        if not line.startswith("#"):
            break
        note.insert(0, line.lstrip("# "))
        if note[0].startswith(_TAG):
            return [" ".join(note)]
    return []
