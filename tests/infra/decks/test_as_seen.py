"""A deck holds what its author sees as cards, and the rest is mentioned."""

import re
from gettext import NullTranslations

import pytest

from infra.decks.limits import MAX_PROBLEMS, DeckError
from infra.decks.names import deck_name
from infra.decks.reader import read_cards, read_deck_file
from infra.languages import Language, language, shipped
from tests.infra.decks.test_files import HEADER, problems, values, workbook

WEATHER = [("Rain", 4, ""), ("Snow", 5, "")]


def seen(content, name="deck.csv"):
    cards, notes = read_deck_file(content.encode() if isinstance(content, str) else content, name)
    return values(cards), [note.worded(language()) for note in notes]


@pytest.mark.parametrize(
    "content",
    [
        "#separator:tab\n#html:true\n<b>Rain</b>\t4\n<div>Snow</div>&nbsp;<img src='a.png'>[sound:a.mp3]\t5\n",
        '#separator:Semicolon;\r\n#html:true;\r\n"<span style=""a;b"">Rain</span>";4\r\n{{c1::Snow::hint}};5\r\n',
        "#separator:tab\n#guid column:1\n#deck column:2\n#tags column:5\nx1\tOurs\tRain\t4\twet\nx2\tOurs\tSnow\t5\t\n",
        "#separator:tab\n#columns:Score\tText\n4\tRain\n5\tSnow\n",
        "#html:false\n#columns:Front\tBack\nRain\t4\nSnow\t5\n",
        "<b>Rain</b>\t4\nSnow<br>\t5\n",
        "#separator:tab,\n#html:true,\n<b>Rain</b>,4\nSnow,5\n",
        "#separator:tab\nRain;4\nSnow;5\n",
        "```\n#separator:tab\nRain\t4\nSnow\t5\n```\n",
    ],
)
def test_a_flashcard_export_gives_only_its_cards_as_plain_text(content):
    cards, notes = seen(content, "deck.txt")
    assert cards == WEATHER
    assert notes


def test_the_back_of_a_flashcard_is_left_out_and_mentioned():
    cards, notes = seen("#separator:tab\n#html:true\nRain<br>&amp; 1 &lt; 2\tWet\nSnow\tCold\n")
    assert [text for text, _, _ in cards] == ["Rain & 1 < 2", "Snow"]
    assert '"Wet"' in notes[-1]


@pytest.mark.parametrize("top", ["text,rating\n", "#separator:comma\n#html:false\n"])
def test_other_text_that_looks_like_html_or_a_directive_stays(top):
    assert seen(top + "<b>Rain</b>,4\n#deck: on fire,5\n")[0] == [("<b>Rain</b>", 4, ""), ("#deck: on fire", 5, "")]


def test_a_flashcard_export_of_one_column_keeps_its_commas():
    texts = ["Rats, again", "Lose $1,000", "Rain"]
    assert [text for text, _, _ in seen("\n".join(["#separator:tab", *texts]))[0]] == texts


def test_directives_count_as_rows():
    assert problems("#separator:tab\n#html:true\nRain\t4\nSnow\t500\n")[0].row == 4


def test_what_a_workbook_hides_is_left_out_and_mentioned():
    def hide(book):
        sheet = book.worksheets[0]
        sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
        sheet.column_dimensions.group("C", "D", hidden=True)
        book.worksheets[1].sheet_state = "hidden"

    rows = [(*HEADER, "text"), ("Rain", 4, "☔", "Old"), ("Secret", 900), ("Snow", 5)]
    assert seen(workbook(rows, [HEADER, ("Fog", 1)], [["Read me"]], adjust=hide)) == (
        WEATHER,
        [
            "Hidden rows left out: 3 (1 in all).",
            "Hidden columns left out: C and D.",
            'Hidden sheets left out: "Sheet1".',
            'Sheets left out, having no header or ratings: "Sheet2".',
        ],
    )


def test_a_workbook_with_every_card_hidden_says_so():
    def hide(book):
        book.worksheets[0].row_dimensions[1].hidden = True

    assert "Unhide" in str(problems(workbook([("Rain", 4)], adjust=hide))[0])


@pytest.mark.parametrize("header", ["What happens,How bad (0-100)", "What happens?,How bad?", "Card,Ouch out of 100"])
def test_headers_in_everyday_words(header):
    assert seen(f"{header}\nRain,4\nSnow,5\n") == (WEATHER, [])


HEADERS = {
    "en": ("Card", "Rating"),
    "es": ("Tarjeta", "Puntuacion"),
    "pt": ("Cartão", "Nota"),
    "de": ("Karten", "Wertung"),
    "fr": ("Événement", "Note"),
    "it": ("Testo", "Voto"),
    "ru": ("Карта", "Оценка"),
    "uk": ("КАРТКА", "Бали"),
    "id": ("Kartu", "Nilai"),
}


@pytest.mark.parametrize("code", shipped())
def test_headers_in_every_language(code):
    text, rating = HEADERS[code]
    assert seen(workbook([[text], ["Rain"]])) == seen(f"{text}\nRain\n") == ([("Rain", None, "")], [])
    assert seen(f"{rating};{text};by\n4;Rain;\n5;Snow;\n") == (WEATHER, [])


def test_a_note_in_words_is_no_rating():
    assert seen("text,note\nRain,too wet\n")[0] == [("Rain", None, "")]


@pytest.mark.parametrize("header", ["Mishap,Awfulness", "Missgeschick,Wie übel", "事件,评分", "Mishap,0-100"])
def test_a_guessed_header_is_mentioned(header):
    cards, (note,) = seen(f"{header}\nRain,4\nSnow,5\n")
    assert cards == WEATHER
    assert note.startswith("Row 1 was read as the header")


@pytest.mark.parametrize("first", ["Fog,lots", "Fog, and more fog", "Fog,4o"])
def test_a_bad_first_card_is_not_taken_for_a_header(first):
    assert problems(f"{first}\nRain,4\nSnow,5\n")[0].row == 1


def test_titles_spare_columns_and_repeats_are_mentioned():
    assert seen("Our deck\ntext,rating,by\nRain,4,Al\nSnow,5,Bo\nRAIN,4,Cy\n") == (
        WEATHER,
        [
            'Left out as a title or remark: "Our deck".',
            'Columns left out, each named by its first cell: "by".',
            "Rows left out for repeating an earlier card: 5 (1 in all).",
        ],
    )


def test_rows_that_differ_in_case_clash():
    (clash,) = problems("Alpha,10\nalpha,20\n")
    assert str(clash) == 'Row 2: the card "alpha" is rated 20.0 here and 10.0 in row 1. Keep one of the two.'


def test_problems_beyond_the_list_are_counted():
    with pytest.raises(DeckError) as refused:
        seen("text,rating\n" + "Rain,{lots}\n" * 25)
    *listed, rest = refused.value.worded(language())
    assert (len(listed), rest) == (MAX_PROBLEMS, "Further problems, not listed here: 15.")


def test_a_problem_is_worded_in_the_language_asked_for():
    class German(NullTranslations):
        def gettext(self, message):
            return "Zeile {row}: {problem}" if message.startswith("Row") else "Wert {rating} ist nicht 0 bis {top}."

    (problem,) = problems("text,rating\nRain,x\n")
    assert problem.worded(Language("de", German())) == 'Zeile 2: Wert "x" ist nicht 0 bis 100.'


@pytest.mark.parametrize("ending", [", 42.5", ",42.5", ", 42,5", "; 42.5", " | 42.5", "\t42.5", "، ٤٢.٥", ", 42.5."])
def test_a_typed_rating(ending):
    assert values(read_cards(f"Lost keys, again{ending}")) == [("Lost keys, again", 42.5, "")]


@pytest.mark.parametrize("typed", ["Lose $1,000", "Count 1, 2, 3", "Relive May 4, 1999", "Rats, 3 of them", "Turn 40"])
def test_a_number_that_belongs_to_the_text_stays(typed):
    assert values(read_cards(typed)) == [(typed, None, "")]


def test_each_typed_line_is_a_card():
    assert values(read_cards("- Rain, 4\r\n\n- Snow | 5\n- 🌫 Fog\n- rain")) == [*WEATHER, ("Fog", None, "🌫")]


def test_a_bad_typed_line_is_named():
    with pytest.raises(DeckError, match=r'^Line 3: the rating "420"'):
        read_cards("Rain\n\nSnow, 420")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Café Nights.xlsx", "cafe-nights"),
        ("everyday.csv", "our-everyday"),
        ("?.txt", "our-deck"),
        ("x" * 20, "x" * 20),
    ],
)
def test_a_short_file_name_is_the_decks(file, name):
    assert deck_name(file) == name


def test_long_file_names_stay_apart():
    names = [deck_name(f"Family Christmas cards {end}.csv") for end in ("2025", "2026", "old 2026", "old", "new")]
    assert len(set(names)) == 5
    assert re.fullmatch(r"family-2025-\w{4}", names[0])
