import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime

import pytest
from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from domain.cards import Face
from infra import languages
from infra.decks.builtin import NAMES, builtin_deck, references
from infra.languages import language, match, shipped, typed_words
from infra.languages.sources import LOCALES, PROJECT, TYPED_WORDS, english_cards, retired_cards

CODES = ("es", "pt", "de", "fr", "it", "ru", "uk", "id", "ja", "pl")
CHIPS = ("{n} chip", "{n} chips")
COUNTS = "fmt.count('{n} chip', '{n} chips', 2)"


def test_english():
    english = language()
    assert [english.listed("abcd"[:n]) for n in range(5)] == ["", "a", "a and b", "a, b and c", "a, b, c and d"]
    assert (english.either("abc"), english.percent(0.456), english.number(1234)) == ("a, b or c", "46%", "1,234")
    assert english.time(datetime(2025, 3, 4, 9, 5), weekday=True) == "Tue 09:05"
    assert english.date(date(2025, 3, 4)) == "4 March"


@pytest.mark.parametrize("code", CODES)
def test_numbers_lists_and_dates_are_as_babel_writes_them(project, code):
    project.translate(code)
    project.compile()
    spoken = language(code)
    assert spoken.number(1234567) == format_decimal(1234567, locale=code)
    assert spoken.rating(45.5) == format_decimal(45.5, locale=code)
    assert spoken.percent(0.45) == format_percent(0.45, locale=code)
    for items in (["a", "{0}", "c", "d", "e"][:n] for n in range(6)):
        assert spoken.listed(items) == format_list(items, locale=code)
        assert spoken.either(items) == format_list(items, "or", locale=code)
    for moment in (datetime(2025, month, 2 * month, 2 * month - 1, 5) for month in range(1, 13)):
        assert spoken.time(moment) == format_skeleton("Hm", moment, locale=code)
        assert spoken.time(moment, weekday=True) == format_skeleton("EHm", moment, locale=code)
        assert spoken.date(moment.date()) == format_skeleton("MMMMd", moment, locale=code)


@pytest.mark.parametrize(
    ("code", "forms"),
    [*((code, "one other") for code in CODES[:5]), ("ru", "one few many"), ("uk", "one few many"), ("id", "other")],
)
def test_plurals_follow_cldr(project, code, forms):
    project.source(COUNTS)
    project.translate(code, {CHIPS[0]: tuple(forms.split())})
    project.compile()
    assert [language(code).count(*CHIPS, n) for n in range(130)] == [*map(Locale(code).plural_form, range(130))]


def test_what_is_missing_fuzzy_or_half_done_is_english(project):
    project.source(f"fmt.say('Yes'); fmt.say('No'); fmt.say('Maybe'); {COUNTS}")
    project.translate("ru", {"Yes": "Да", "No": "Нет", CHIPS[0]: ("{n} фишка", "", "")}, fuzzy=["No"])
    project.compile()
    assert [*map(language("ru").say, ("Yes", "No", "Maybe", "New", ""))] == ["Да", "No", "Maybe", "New", ""]
    assert language("ru").count(*CHIPS, 21) == "21 chips"


def test_a_card_is_translated_only_while_it_is_the_shipped_one(project):
    first, second = builtin_deck("everyday").cards[:2]
    reference = references("everyday")[0]
    project.translate("de", cards={first.id: "Erste, Karte", reference.id: "Maßstab"})
    project.compile()
    card = language("de").card
    assert (card(first), card(first.face), card(reference)) == ("Erste, Karte", "Erste, Karte", "Maßstab")
    assert card(second) == second.text
    assert card(replace(first, text="Our own")) == "Our own"
    assert card(replace(first, id="ours")) == first.text


def test_no_two_shipped_cards_share_an_id():
    cards = {card for name in NAMES for card in (*builtin_deck(name).cards, *references(name))}
    assert len(english_cards()) == len(cards)


def test_tags_and_names_are_matched(project):
    for code in ("pt", "de", "es", "ru", "id", "pt_PT"):
        project.translate(code)
    project.compile()
    assert list(shipped().items())[:3] == [("en", "English"), ("de", "Deutsch"), ("es", "Español")]
    expected = {
        "pt-BR": "pt",
        "pt-pt": "pt_PT",
        " DE ": "de",
        "de_AT": "de",
        "en-GB": "en",
        "es-419": "es",
        "Deutsch": "de",
        "german": "de",
        "aleman": "de",
        "ESPAÑOL": "es",
        "русский": "ru",
        "Englisch": "en",
        "Bahasa Indonesia": "id",
        "Brazilian Portuguese": "pt",
        **dict.fromkeys(("", "nl", "de facto", "german russian", "../de", "-"), ""),
    }
    assert {typed: match(typed) for typed in expected} == expected
    assert (language("pt-BR"), language("nl")) == (language("pt"), language())


def test_typed_words_come_from_every_language_and_load_none(project):
    project.source("PASS = translatable('pass, Skip')", TYPED_WORDS)
    project.translate("de", {"pass, Skip": "Passe,  weiter,"})
    project.translate("ru", {"pass, Skip": "ПАС"})
    project.translate("fr")
    project.compile()
    assert typed_words("pass, Skip") == {"pass", "skip", "passe", "weiter", "пас"}
    assert typed_words("other") == {"other"}
    assert list(languages._loaded) == ["en"]


def test_english_reads_no_file_and_nothing_imports_babel(project):
    project.translate("de")
    project.translate("fr")
    project.compile()
    script = f"""
import pathlib, sys
from infra import languages
from infra.languages import language
languages.COMPILED = pathlib.Path({str(project.compiled)!r})
sys.addaudithook(lambda event, on: event == "open" and "compiled" in str(on[0]) and print(pathlib.Path(on[0]).name))
language().say("Yes"), language(""), print("then")
language("de"), language("de-AT"), print("babel" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["then", "index.json", "de.json", "de.mo", "False"]


def test_a_card_that_has_left_the_decks_is_still_translated_for_the_games_that_hold_it():
    rows = retired_cards(LOCALES)

    assert rows
    assert all(language("ru").card(Face(row["id"], row["en"])) == row["ru"] != row["en"] for row in rows)
