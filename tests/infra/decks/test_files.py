"""Deck files as people save them, and the ones that must be refused."""

import datetime
import random
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from domain.cards import Card
from infra.decks.limits import (
    MAX_CARDS,
    MAX_FILE_BYTES,
    MAX_PROBLEMS,
    MAX_TEXT,
    MAX_UNPACKED_BYTES,
    DeckError,
    not_a_deck,
)
from infra.decks.reader import read_card, read_deck_file
from infra.decks.writer import write_csv

HEADER = ("text", "rating", "emoji")
CARDS = [("Rats move in, and stay", 61.5, "🐀"), ('Your "crème" explodes', 12.0, "🍮"), ("Stub a toe", None, "")]
CLEAN = 'text,rating,emoji\n"Rats move in, and stay",61.5,🐀\n"Your ""crème"" explodes",12.0,🍮\nStub a toe,,\n'
SEMICOLONS = 'text;rating;emoji\nRats move in, and stay;61,5;🐀\nYour "crème" explodes;12;🍮\nStub a toe;;\n'
SHEET = "xl/worksheets/sheet1.xml"


def read_deck(content, name):
    return read_deck_file(content, name).cards


def values(cards):
    return [(card.text, card.rating, card.emoji) for card in cards]


def read(content, name="deck.csv"):
    return values(read_deck(content.encode() if isinstance(content, str) else content, name))


def texts(content, name="deck.csv"):
    return [text for text, _, _ in read(content, name)]


def problems(content, name="deck.csv"):
    with pytest.raises(DeckError) as refused:
        read(content, name)
    return refused.value.problems


def workbook(*sheets, adjust=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    adjust(book)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def parts_of(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_sheet_edit(content, old, new):
    parts = parts_of(content)
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})


@pytest.mark.parametrize("name", ["deck.csv", "deck.txt", "deck.xlsx"])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        SEMICOLONS.replace(";", " | "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        "Cards\nOur party, 2025\n\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN + CLEAN,
        SEMICOLONS.replace(";", " | ").replace("emoji\n", "emoji\n|---|:---:|---|\n"),
        CLEAN.split("\n", 1)[1],
        SEMICOLONS.split("\n", 1)[1],
        CLEAN.replace("text,rating,emoji", " CARD ,Score (0-100),Icon"),
        CLEAN.replace("text,rating,emoji", "What happens,rating,emoji\n,(0-100),"),
        CLEAN.replace('"Rats', '\xa0"  Rats\xa0').replace('stay",', 'stay" , '),
        CLEAN.replace("61.5", "６１．５"),
        ";Emoji;id;Rating;;Text;notes\n;🐀;1;61,5;;Rats move in, and stay;ha\n"
        ';🍮;2;12;;Your "crème" explodes;\n;;3;n/a;;Stub a toe;\n',
    ],
)
def test_layouts_give_the_same_cards(content, name):
    assert read(content, name) == CARDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_encodings(encoding):
    assert read(CLEAN.encode(encoding)) == read(f"\ufeff{CLEAN}".encode(encoding)) == CARDS
    assert texts("\ufeff停电了\r\nКот\r\n".encode(encoding), "deck.txt") == ["停电了", "Кот"]


@pytest.mark.parametrize("text", ["У", "Кот", "Кот заболел\nДождь\n", "停电了\n一只猫上树\n", "一只猫\n停电\n下雨\n"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_neither_a_mark_nor_a_plain_first_letter_is_never_garbled(text, encoding):
    with suppress(DeckError):
        assert texts(text.encode(encoding), "deck.txt") == text.splitlines()


def test_emoji_lost_in_a_windows_save_become_none():
    assert read("text,rating,emoji\nA,1,??\nB,2,?????\n") == [("A", 1, ""), ("B", 2, "")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Přijít pozdě", "cp1250"),
        ("Ты опоздал на последний поезд", "cp1251"),
        ("It’s “fine”", "cp1252"),
        ("Yağmur", "cp1254"),
        ("Un café brûlé", "mac_roman"),
        ("停電", "cp932"),
    ],
)
def test_an_old_code_page_is_refused_with_how_to_save(text, encoding):
    (problem,) = problems(f"text\r\nRain\r\n{text}\r\n".encode(encoding))
    assert problem.row == 3
    assert "old encoding" in str(problem)
    assert "CSV UTF-8" in str(problem)


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "content",
    [
        "- card: Lose your keys\n  score: 12\n",
        "- Card: Rats, 3\n  Mood: grim\n- Card: Rain\n  Mood: wet\n",
        "- text: Rain\n",
        "- {card: Rain, score: 4}\n- {card: Snow, score: 5}\n",
        "# Ours\nname: Ours\ncards:\n  - Rain\n  - Snow\n  - Fog\n  - Hail\n",
        "cards:\n  - text: Rain\n    rating: 4\n",
        "---\n- Rain\n- Snow\n",
        "Lose your keys: 12\nStub a toe: 1.5\n",
        "Card: Rain\nScore: 4\n\nCard: Snow\nScore: 5\n",
        '[[cards]]\ntext = "Rain"\nrating = 4\n',
        'title = "Ours"\ncards = [\n"Rain",\n"Snow",\n"Fog",\n]\n',
        'cards = ["Rain", "Snow"]\n',
        "; Ours\n[Card 1]\nText=Rain\nRating=4\n",
        "[cards]\nRain\nSnow\n",
        "<deck>\n<card>Rain</card>\n</deck>\n",
        '<card rating="4">Rain</card>\n<card rating="5">Snow</card>\n',
        '<?xml version="1.0"?><deck/>',
        "<html><table>",
        '[{"text": "Rain"}]',
        '["Rain"]',
        '[["Rain", 4], ["Snow", 5]]',
        '{"text": "Rain"}\n{"text": "Snow"}\n',
        "```json\n[\n  'Rain'\n]\n```\n",
        "INSERT INTO cards VALUES ('Rain', 4);\n",
        "{\\rtf1 Rain}",
        b"%PDF-1.7\n",
        b"\x89PNG\r\n\x1a\n\x00\x00",
        b"\xd0\xcf\x11\xe0\x00\x00",
        b"PK\x03\x04broken",
    ],
)
def test_other_kinds_of_file_get_one_refusal(content, name):
    assert problems(content, name) == not_a_deck().problems


@pytest.mark.parametrize(
    "lines",
    [
        ["Monday: rain", "Tuesday: more rain", "Wake at 5:30"],
        ["Dave: does the speech", "Dave: sings"],
        ["[Spoiler] the dog dies", "<3 from your boss", "An exam on E=mc2"],
        ["Final score: 0", "Rain", "Snow"],
        ["<b>Rain</b>", "Snow"],
    ],
)
def test_cards_that_only_resemble_structured_text(lines):
    assert texts("\n".join(lines), "deck.txt") == lines


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
def test_a_plain_list_keeps_its_punctuation(name):
    lines = ["Rats move in, and stay", '"Surprise" party; nobody comes', "Disaster", "Lose $1,000 at poker"]
    assert texts("\n".join(lines), name) == lines


def test_plain_text_that_only_resembles_a_table():
    lines = ["Text, then regret it", "Lose $1,000", '"Trust me"']
    assert texts("\n".join(lines), "deck.txt") == lines


@pytest.mark.parametrize("content", ["- Rain\n- 3 rats\n", "  • Rain\n\n  • 3 rats\n", "1. Rain\n2) 3 rats\n"])
def test_bullets_and_numbering_are_not_part_of_the_cards(content):
    assert texts(content, "deck.txt") == ["Rain", "3 rats"]


def test_a_lone_dash_stays():
    assert texts("- 20 degrees, no coat\nRain\n", "deck.txt") == ["- 20 degrees, no coat", "Rain"]


def test_one_column_saved_by_a_spreadsheet():
    assert texts('Text\n"Rats, again"\n"A ""nice"" hat"\nRain\n', "deck.txt") == ["Rats, again", 'A "nice" hat', "Rain"]


def test_text_is_cleaned():
    assert texts('text\n"\u202eCafe\u0301\x07 \t\n\x1b[1mfor 👨\u200d🍳"\n') == ["Café for 👨\u200d🍳"]


def test_ids_depend_on_the_text_alone():
    assert read_deck(b"text,rating\nRain,4\n", "deck.csv")[0].id == read_card("☔ Rain").id != read_card("Snow").id


def test_repeats_are_merged():
    assert read("text,rating,emoji\nRain,,☔\nRain,4,\nRain,4.0,\n") == [("Rain", 4, "☔")]


@pytest.mark.parametrize(("cell", "rating"), [("0", 0), ("100", 100), ("12.25", 12.3), ('"4,5"', 4.5), ("40%", 40)])
def test_ratings(cell, rating):
    assert read(f"text,rating\nRain,{cell}\n") == [("Rain", rating, "")]


def test_problems_carry_the_rows_that_a_spreadsheet_shows():
    found = problems('Title\n\ntext,rating\n"Two\nlines",1\n\nRain,100.1\nSnow,abc\n')
    assert [problem.row for problem in found] == [6, 7]
    assert str(found[1]) == 'Row 7: the rating "abc" is not a number from 0 to 100.'


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        ("text,rating\nRain,-1\n", 2, "0 to 100"),
        ('text,rating\nRain,"1,000"\n', 2, "0 to 100"),
        ("text;rating\nRain;12. Mai\n", 2, "date"),
        ("text;rating\nRain;12.05.2025\n", 2, "date"),
        ("text,rating\nRats, again,4\n", 2, "comma"),
        ("text,rating,emoji\nRats, again\n", 2, "comma"),
        ("text,rating,emoji\nRain,4,5\n", 2, "comma"),
        ("text,rating\nLose $1,000\n", 2, "comma"),
        ("rating,text,notes\n4,Rats, again\n", 2, "comma"),
        ("text,rating,notes\nA,1,\nB,2,\nRain,4,5,\n", 4, "comma"),
        ('text,rating\n"Rain,4\nSnow,5\n', 2, "never closed"),
        ("text,rating\nRain,4\nRain,5\n", 3, "in row 2"),
        ("text,rating\n,4\n", 2, "no text"),
        ("text,rating\n#NAME?,4\n", 2, "apostrophe"),
        ("text,rating\nRain,4\nTotal,4\n", 3, "summary"),
        ("text,emoji\nRain,umbrella\n", 2, "not an emoji"),
        ("text\n" + "x" * (MAX_TEXT + 1), 2, "Shorten"),
        ("card,event\nRain,Snow\n", 1, "could both be"),
        ("Rain,4\ntext,rating\nSnow,5\n", 1, "header is below"),
        ("Rain,4,5\nSnow,6,7\n", 1, "more than one column"),
        ("Rain,Ann\nSnow,Bob\n", 1, "more than one column"),
        ("1,Rain\n2,Snow\n", None, "count the cards"),
        ("Our deck\nJune\n\nRain,4\nSnow,5\nHail,\nFog,2\nIce,3\n", 1, "title"),
        ('"text,rating"\n"Rain,4"\n', 1, "one cell"),
        ("text,rating\n", None, "no cards"),
        ("", None, "empty"),
        ("text,rating\nRain,4\nИтого,4\n", 3, "summary"),
        ("text,rating\n" + "Rain," * 300, 2, "columns"),
    ],
)
def test_refusals_name_the_row_and_the_cause(content, row, cause):
    (problem,) = problems(content)
    assert problem.row == row
    assert cause in str(problem)


def test_limits():
    full = "".join(f"Card {number}\n" for number in range(MAX_CARDS))
    assert len(read(full)) == MAX_CARDS
    assert "3,000" in str(problems(full + "One more")[0])
    assert "2 MB" in str(problems(b"x" * (MAX_FILE_BYTES + 1))[0])
    found = problems("text,rating\n" + f"Rain,{'x' * 500}\n" * 100)
    assert len(found) == MAX_PROBLEMS
    assert len(str(found[0])) < 100


def test_a_workbook_is_known_by_its_content():
    rows = [["Our deck"], [], *[(None, *row) for row in (HEADER, *CARDS)]]
    assert read(workbook([], [["Read me first"]], rows), "deck.csv") == CARDS
    assert read(workbook(CARDS)) == CARDS


def test_several_sheets_of_cards_are_refused_unless_hidden():
    def hide_second(book):
        book.worksheets[1].sheet_state = "hidden"

    sheets = ([HEADER, *CARDS], [HEADER, ("Rain", 4)])
    assert "Several sheets" in str(problems(workbook(*sheets))[0])
    assert read(workbook(*sheets, adjust=hide_second)) == CARDS


def test_workbook_dates_are_refused():
    day = datetime.date(2025, 5, 12)
    found = problems(workbook([HEADER, ("Rain", day), (day, 4)]))
    assert [problem.row for problem in found] == [2, 3]
    assert "is a date" in str(found[0])


def test_workbook_percentages_are_read_as_shown():
    def as_percentage(book):
        book.worksheets[0]["B2"].number_format = "0.0%"

    assert read(workbook([HEADER, ("Rain", 0.425)], adjust=as_percentage)) == [("Rain", 42.5, "")]


def test_workbook_formulas():
    content = workbook([HEADER, ("=oops", "=2*3")])
    assert "formula" in str(problems(content)[0])
    assert read(with_sheet_edit(content, b"<f>2*3</f>", b"<f>2*3</f><v>6</v>")) == [("=oops", 6, "")]


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_the_size_that_a_sheet_claims_is_ignored(claim):
    assert read(with_sheet_edit(workbook([HEADER, *CARDS]), b"A1:C4", claim)) == CARDS


def test_oversized_and_foreign_archives_are_refused():
    content = workbook([HEADER, *CARDS])
    padded = zipped(parts_of(content) | {"padding": b" " * MAX_UNPACKED_BYTES})
    assert "too many sheets" in str(problems(padded)[0])
    empty_rows = with_sheet_edit(content, b"</sheetData>", b"<row/>" * 1_000_000 + b"</sheetData>")
    assert "too many sheets" in str(problems(empty_rows)[0])
    assert "not a deck" in str(problems(zipped({"word/document.xml": "<a/>"}))[0])


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Rats, again", ("Rats, again", None, "")),
        ("  🐀 Rats |42,5 ", ("Rats", 42.5, "🐀")),
        ("👩🏽\u200d🚒Fire | 0", ("Fire", 0, "👩🏽\u200d🚒")),
        ("🇫🇷 This | that | 7", ("This | that", 7, "🇫🇷")),
        ("3 rats", ("3 rats", None, "")),
    ],
)
def test_typed_cards(typed, card):
    assert values([read_card(typed)]) == [card]


@pytest.mark.parametrize("typed", ["", "🐀", "| 4", "Rats | lots", "Rats | 101", "x" * (MAX_TEXT + 1)])
def test_bad_typed_cards(typed):
    with pytest.raises(DeckError):
        read_card(typed)


def test_export_format():
    assert write_csv(read_deck(SEMICOLONS.encode(), "deck.csv")) == CLEAN
    assert write_csv([Card("a", "=1+1", 4), Card("b", "a;=b")]) == 'text,rating,emoji\n\'=1+1,4.0,\n"a;=b",,\n'


def test_exports_read_back_exactly():
    generator = random.Random(1)
    pieces = [*"'\"=+-@<,;| #?é1🐀", "text", "rating", "#NAME?", "Total", "```", "sep=", "n/a", "000"]
    for _ in range(300):
        drawn = {" ".join("".join(generator.choices(pieces, k=generator.randint(1, 4))).split()) for _ in range(8)}
        cards = [
            Card("id", text, generator.choice([None, 0.0, 42.5, 100.0]), generator.choice(["", "🐀", "#️⃣"]))
            for text in sorted(drawn - {""})
        ]
        assert read(write_csv(cards)) == values(cards)


def test_damaged_bytes_raise_only_deck_errors():
    generator = random.Random(2)
    book = workbook([HEADER, *CARDS])
    parts = parts_of(book)

    def damaged(content):
        place = generator.randrange(len(content))
        return content[:place] + generator.choice([b"", generator.randbytes(1) + content[place + 1 :]])

    for _ in range(100):
        part = generator.choice(sorted(parts))
        for content in (
            generator.randbytes(generator.randrange(200)),
            bytes(generator.choices(b'a1,;"\t\n |', k=30)),
            *map(damaged, (CLEAN.encode(), SEMICOLONS.encode("utf-16"), book)),
            zipped(parts | {part: damaged(parts[part])}),
        ):
            with suppress(DeckError):
                read(content, generator.choice(["deck.csv", "deck.txt"]))


def test_plain_files_load_no_heavy_library():
    script = (
        "import sys; from infra.decks.reader import read_deck_file; read_deck_file(b'Rain', 'deck.txt');"
        "assert 'openpyxl' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])
