"""What flashcard apps add to an export: lines of settings at the top, columns of their own, and HTML."""

import html
import re
from dataclasses import dataclass, replace

from infra.decks.headers import find_header
from infra.decks.limits import note
from infra.decks.table import Row, Table, filled_rows
from infra.languages import translatable

_DIRECTIVE = re.compile(
    r'\s*+"?#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column):(.*)',
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_CLEARLY_HTML = re.compile(r"</(?:b|i|u|em|strong|div|span|p|font)>|<br ?/?>|&nbsp;", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr|h\d)\b[^<>]*+>", re.IGNORECASE)
_UNSEEN = re.compile(
    r"<(style|script)\b[^<>]*+>[^<]*+</\1>|<!--[^<>]*+>|</?[a-z][^<>]*+>|\[sound:[^][]*+]", re.IGNORECASE
)
# Atomic, because a possessive repeat of a group matches wrongly before Python 3.11.5, and Debian 12 has 3.11.2.
_CLOZE = re.compile(r"\{\{c\d+::((?>(?:(?!::)[^{}])*))[^{}]*+}}")
_ENTITY = re.compile(r"&#?\w{1,32};")


@dataclass(frozen=True)
class Directives:
    values: dict[str, str]

    def word(self, name: str) -> str:
        # A spreadsheet pads the line to the width of the table.
        return self.values.get(name, "").strip(' \t,;"').lower()

    @property
    def separator(self) -> str:
        sign = self.values.get("separator", "")[:1]
        return _SEPARATORS.get(self.word("separator"), sign if sign in ("\t", ",", ";", "|", ":") else "")

    @property
    def own_columns(self) -> set[int]:
        numbers = (self.word(name) for name in self.values if name.endswith(" column"))
        return {int(number) - 1 for number in numbers if re.fullmatch("[0-9]{1,3}", number)}


def split_directives(text: str) -> tuple[Directives, str]:
    """Their lines stay, empty, so that row numbers hold."""
    values: dict[str, str] = {}
    end = 0
    while found := _DIRECTIVE.match(text, end):
        values[found[1].lower()], end = found[2], found.end()
    return Directives(values), "\n" * text.count("\n", 0, end) + text[end:]


def as_shown(table: Table, directives: Directives) -> Table:
    """The table as the app shows it. In any other file, what looks like HTML is the card's own text."""
    if directives.values:
        own = directives.own_columns
        rows = filled_rows(
            Row(row.number, tuple("" if column in own else cell for column, cell in enumerate(row.raw)))
            for row in (*_named_columns(table, directives), *table.rows)
        )
        left_out = note(translatable("The flashcard app’s settings, tags and other details were left out."))
        table = replace(table, rows=rows, notes=(left_out,), flashcards=True)
    if not _has_html(table, directives):
        return table
    rows = filled_rows(Row(row.number, tuple(map(_plain, row.raw))) for row in table.rows)
    if rows == table.rows:
        return table
    left_out = note(translatable("Formatting, pictures and sounds were left out: cards are plain text."))
    return replace(table, rows=rows, notes=(*table.notes, left_out))


def _named_columns(table: Table, directives: Directives) -> tuple[Row, ...]:
    """The app's names serve as the header if they say which column is the text."""
    names = Row(0, tuple(directives.values.get("columns", "").split(table.separator or "\t")))
    header = find_header([names])
    return (replace(names, number=1),) if header and "text" in header.columns else ()


def _has_html(table: Table, directives: Directives) -> bool:
    if declared := directives.word("html"):
        return declared == "true"
    # Older apps write tabs, and no settings.
    could_be_export = table.flashcards or (table.separator == "\t" and find_header(table.rows) is None)
    return could_be_export and any(_CLEARLY_HTML.search(cell) for row in table.rows for cell in row.raw)


def _plain(cell: str) -> str:
    text = _CLOZE.sub(r"\1", _UNSEEN.sub("", _BREAK.sub(" ", cell)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return cell if text == cell else text.strip()
