"""Finds the header row and the columns that it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from infra.decks.fields import is_number
from infra.decks.table import Row
from infra.languages import folded, split_words

Field = Literal["text", "rating", "emoji"]

HEADER_SEARCH_ROWS = 30

# Below English, each line is one of es, pt, de, fr, it, ru, uk and id, less the words of the lines above it.
_UNMISTAKABLE_TEXT_NAMES = split_words("""
    text, card text, card, cards, tekst,
    texto, carta, cartas, tarjeta, tarjetas, texto de la carta,
    cartão, cartões, texto da carta,
    karte, karten, kartentext,
    texte, carte, cartes, texte de la carte,
    testo, testo della carta,
    текст, карта, карты, карточка, карточки, текст карты, текст карточки,
    карти, картка, картки, текст карти, текст картки,
    teks, kartu, teks kartu
""")
_NAMES: dict[Field, frozenset[str]] = {
    "text": _UNMISTAKABLE_TEXT_NAMES.union(
        split_words("""
        texts, event, events, scenario, scenarios, situation, disaster, description, prompt,
        what happens, what happened,
        evento, eventos, escenario, escenarios, situación, descripción, qué pasa,
        cenário, cenários, situação, descrição, o que acontece,
        ereignis, ereignisse, szenario, szenarien, beschreibung, was passiert,
        événement, événements, situations, ce qui arrive,
        eventi, scenari, situazione, descrizione, cosa succede,
        событие, события, сценарий, ситуация, ситуации, описание, что случилось,
        подія, події, сценарій, ситуація, ситуації, опис, що сталося,
        kejadian, peristiwa, skenario, situasi, deskripsi, apa yang terjadi
    """)
    ),
    "rating": split_words("""
        rating, ratings, card rating, score, scores, points, value, severity, pain,
        misery, misery index, how bad, how bad is it, badness,
        puntuación, puntos, puntaje, valoración, calificación, valor, gravedad,
        pontuação, pontos, avaliação, classificação, gravidade,
        bewertung, wertung, punkte, wert, wie schlimm,
        notation, évaluation, valeur, gravité,
        punteggio, punti, voto, valutazione, valore, gravità,
        оценка, рейтинг, балл, баллы, очки,
        оцінка, бал, бали,
        nilai, skor, poin, peringkat
    """),
    "emoji": split_words("""
        emoji, emojis, emoticon, icon, illustration, symbol,
        icono, símbolo, ícone, symbole, icona, эмодзи, смайлик, значок, емодзі, ikon, simbol
    """),
}
# A rating in Spanish, Portuguese and French, and a remark in English and Italian: only the cells below can tell.
_RATING_OR_REMARK = ("nota", "note")
_FIELD_BY_NAME = {folded(name).replace(" ", ""): field for field, names in _NAMES.items() for name in names}
_ID_NAMES = ("", "id", "no", "nr", "number", "index", "numero", "nummer", "номер", "nomor")
_LONGEST_NAME = 60
_REMARK_OR_PUNCTUATION = re.compile(r"\(.*\)|\[.*\]|\d+ ?(?:-|–|to) ?\d+|[\s_.:¿?*#'\"-]")


@dataclass(frozen=True)
class Header:
    row: Row
    # More than one column for a field means that the header is ambiguous.
    columns: dict[Field, list[int]]

    def rating_or_remark(self) -> list[int]:
        return [column for column, cell in enumerate(self.row.cells) if _name(cell) in _RATING_OR_REMARK]

    def other_columns(self) -> list[int]:
        """Columns whose name is unknown, and so might be the text."""
        names = [_name(cell) for cell in self.row.cells]
        return [column for column, name in enumerate(names) if name not in _FIELD_BY_NAME and name not in _ID_NAMES]


def find_header(rows: Sequence[Row]) -> Header | None:
    candidates = [
        header
        for row in rows[:HEADER_SEARCH_ROWS]
        if (header := Header(row, _named_columns(row))).columns and _is_header(header, first=row is rows[0])
    ]
    # A title may be "Cards" too, so the row that names the most wins.
    return max(candidates, key=lambda header: (len(header.columns), len(header.row.filled) > 1), default=None)


def _is_header(header: Header, first: bool) -> bool:
    if len(header.columns) > 1:
        return True
    cells = header.row.filled
    if any(map(is_number, cells)):
        return False
    if "text" not in header.columns:
        return first and len(cells) > 1
    # Further down, a lone "Disaster" is more likely a card, and taking it would drop the cards above.
    return first or any(cell.casefold() in _UNMISTAKABLE_TEXT_NAMES for cell in cells)


def _named_columns(row: Row) -> dict[Field, list[int]]:
    names = [_name(cell) for cell in row.cells]
    columns: dict[Field, list[int]] = {}
    for column, name in enumerate(names):
        field = _FIELD_BY_NAME.get(name)
        # A column with the field's own name outranks its synonyms.
        if field and (name == field or field not in names):
            columns.setdefault(field, []).append(column)
    return columns


def _name(cell: str) -> str:
    return _REMARK_OR_PUNCTUATION.sub("", folded(cell)) if 0 < len(cell) <= _LONGEST_NAME else cell
