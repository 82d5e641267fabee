"""Any input gives sound cards, or a refusal that can be worded."""

import re

from hypothesis import given
from hypothesis import strategies as st

from infra.decks.builtin import NAMES
from infra.decks.limits import MAX_PROBLEMS, MAX_TEXT, DeckError
from infra.decks.names import KEYWORDS, deck_name
from infra.decks.reader import read_cards, read_deck_file
from infra.decks.writer import write_csv
from infra.languages import language
from tests.infra.decks.test_files import read_deck, workbook
from tests.properties import QUICK, texts_of

CELLS = ("Rain", "rain", "text", "rating", "How bad (0-100)", "4", "42,5", "٤", "900", "🐀", "=1", "Total", "{x}", "")
MARKS = (*",;|\t\n\r\"' -", "<b>", "</b>", "<br>", "&#0;", "&#xd800;", "&amp;", "{{c1::", "}}", "\u200b")
TOPS = ("", "sep=;\n", "#separator:tab\n", "#html:true\n", "#tags column:1\n", "#columns:text\trating\n", "#deck:")
TEXTS = texts_of(*CELLS, *MARKS, most=20)
GRIDS = st.lists(st.lists(st.sampled_from(CELLS + MARKS[6:]), max_size=4), max_size=6)
TABLES = st.builds(lambda rows, mark: "\n".join(map(mark.join, rows)), GRIDS, st.sampled_from(",;\t|"))
FILES = st.builds(
    lambda tops, body, encoding: ("".join(tops) + body).encode(encoding, "replace"),
    st.lists(st.sampled_from(TOPS), max_size=3),
    TEXTS | TABLES,
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)


def check(read):
    try:
        cards, notes = read()
    except DeckError as error:
        lines = error.worded(language())
    else:
        assert len({card.text.casefold() for card in cards}) == len(cards) > 0
        assert all(0 < len(card.text) <= MAX_TEXT and 0 <= (card.rating or 0) <= 100 for card in cards)
        assert read_deck(write_csv(cards).encode(), "export.csv") == cards
        assert all(note.worded(language()).endswith(".") for note in notes)
        return
    assert 0 < len(lines) <= MAX_PROBLEMS + 1
    assert all(line.endswith(".") and line.isprintable() for line in lines)


@QUICK
@given(FILES | st.binary(), st.sampled_from(["deck.csv", "deck.txt"]))
def test_any_file(content, name):
    check(lambda: read_deck_file(content, name))


@QUICK
@given(GRIDS, st.sets(st.integers(1, 6), max_size=2), st.sets(st.sampled_from("ABC"), max_size=1))
def test_any_workbook(rows, hidden_rows, hidden_columns):
    def hide(book):
        for row in hidden_rows:
            book.worksheets[0].row_dimensions[row].hidden = True
        for column in hidden_columns:
            book.worksheets[0].column_dimensions[column].hidden = True

    check(lambda: read_deck_file(workbook(rows, adjust=hide), "deck.xlsx"))


@QUICK
@given(TEXTS | TABLES)
def test_any_typed_cards(typed):
    check(lambda: (read_cards(typed), ()))


@QUICK
@given(texts_of("everyday", "delete", "Christmas cards", "2025", *" -./é"))
def test_any_file_name_gives_a_name_that_can_be_typed(file_name):
    name = deck_name(file_name)
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name)
    assert len(name) <= 20
    assert name not in (*NAMES, *KEYWORDS)
