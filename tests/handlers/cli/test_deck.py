import csv

import pytest

from domain.cards import Card, Deck
from infra.decks.builtin import NAMES, builtin_deck
from infra.decks.limits import MAX_FILE_BYTES
from tests.kit.pseudo import CLOSE, OPEN, PSEUDO, accented, pseudo_language


def test_a_messy_file_is_printed_as_it_was_read(cli, tmp_path):
    (file := tmp_path / "ours.csv").write_text("Rating;Text\r\n\r\n12,5; Café closed \r\n80;=A flood\r\n", "utf-16")
    assert cli("deck", "check", file) == (0, "text,rating,emoji\nCafé closed,12.5,\n'=A flood,80.0,\n", "")


def test_problems_come_with_their_rows_and_no_cards(cli, tmp_path):
    (file := tmp_path / "ours.csv").write_text("text,rating\nA wet sock,5\nA flood,900\nA fire,lots\n")
    code, cards, problems = cli("deck", "check", file)
    assert (code, cards) == (1, "")
    assert [line.split(":")[0] for line in problems.splitlines()] == ["Row 3", "Row 4"]


def test_a_file_that_is_missing_or_huge_is_refused(cli, tmp_path):
    file = tmp_path / "ours.csv"
    assert "No such file" in cli("deck", "check", file).complaint(1)
    file.write_bytes(b"x" * (MAX_FILE_BYTES + 5))
    assert "larger than" in cli("deck", "check", file).err


@pytest.mark.parametrize("name", NAMES)
def test_a_built_in_deck_is_exported_whole_and_reads_back_the_same(cli, tmp_path, name):
    exported = cli("deck", "export", name)
    assert len(exported.out.splitlines()) == 1 + len(builtin_deck(name).cards)
    (file := tmp_path / "copy.csv").write_text(exported.out, "utf-8")
    assert cli("deck", "check", file) == exported


def test_an_unknown_deck_gets_the_list(cli):
    assert ", ".join(NAMES) in cli("deck", "export", "mine").complaint(2)


def test_what_was_left_out_goes_to_standard_error(cli, tmp_path):
    (file := tmp_path / "ours.csv").write_text("Our deck\ntext,rating\nA flood,80\n")
    code, cards, notes = cli("deck", "check", file)
    assert (code, cards, notes) == (
        0,
        "text,rating,emoji\nA flood,80.0,\n",
        'Left out as a title or remark: "Our deck".\n',
    )


def rows(exported):
    return list(csv.reader(exported.out.splitlines()))


def test_a_family_export_leaves_out_the_other_cards(cli, monkeypatch):
    cards = (Card("a", "A wet sock", 5.0), Card("b", "A rude thing", 9.0, family=False))
    monkeypatch.setattr("handlers.cli.deck.builtin_deck", lambda name: Deck(name, "", cards))
    assert cli("deck", "export", "everyday", "--family") == (0, "text,rating,emoji\nA wet sock,5.0,\n", "")


def test_a_translated_export_has_the_same_rows_in_the_same_order(cli):
    header, *english = rows(cli("deck", "export", "everyday", "--family"))
    with pseudo_language():
        translated = rows(cli("deck", "export", "everyday", "--family", "--language", PSEUDO))
    assert translated == [header, *([OPEN + accented(text) + CLOSE, *rest] for text, *rest in english)]


def test_an_unknown_language_is_refused(cli):
    assert "choose from en" in cli("deck", "export", "everyday", "--language", "klingon").complaint(2)
