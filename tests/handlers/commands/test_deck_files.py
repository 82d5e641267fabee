"""An upload's preview tells its sender what the reader made of the file."""

import pytest

from infra.decks.limits import MAX_PROBLEMS
from tests.handlers.commands.kit import csv_of, offers, own_cards, own_decks, preview, tap, upload
from tests.infra.decks.test_files import HEADER, workbook


@pytest.mark.parametrize(
    "content",
    [b"#separator:tab\n#html:true\n<b>Rain</b>\t4\nSnow\t5\n", b"What happens,How bad (0-100)\nRain,4\nSnow,5\n"],
)
def test_only_the_cards_become_cards(world, content):
    chat, ada = world.lobby("/new trail", 1)
    upload(chat, ada, "ours.txt", content)
    assert own_cards(chat, "ours") == {"Rain": 4, "Snow": 5}


def test_a_hidden_row_is_left_out_and_mentioned(world):
    def hide(book):
        book.worksheets[0].row_dimensions[3].hidden = True

    chat, ada = world.lobby("/new trail", 1)
    shown = preview(chat, ada, "ours.xlsx", workbook([HEADER, ("Rain", 4), ("Secret", 9), ("Snow", 5)], adjust=hide))
    tap(ada, "upload save.*")

    assert "hidden" in shown.lower()
    assert own_cards(chat, "ours") == {"Rain": 4, "Snow": 5}


def test_bad_rows_beyond_the_list_are_counted(world):
    chat, ada = world.lobby("/new trail", 1)
    reply = preview(chat, ada, "ours.csv", b"text,rating\n" + b"Rain,lots\n" * 25)

    assert reply.count("lots") == MAX_PROBLEMS
    assert str(25 - MAX_PROBLEMS) in reply.splitlines()[-1]


def test_rows_that_differ_only_in_case_and_rating_are_named(world):
    chat, ada = world.lobby("/new trail", 1)
    reply = preview(chat, ada, "ours.csv", b"Alpha,10\nalpha,20\n")

    assert all(word in reply for word in ("alpha", "10", "20"))
    assert offers(ada) == []


def test_long_file_names_that_differ_at_the_end_are_two_decks_that_can_be_picked(world):
    chat, ada = world.lobby("/new trail", 1)
    for year, size in ((2025, 20), (2026, 30)):
        upload(chat, ada, f"Family Christmas cards {year}.csv", csv_of(size))
    assert list(own_decks(chat).values()) == [20, 30]

    newer = list(own_decks(chat))[1]
    ada.say(f"/deck trail {newer}", chat)
    assert chat.record.table.deck_names == (newer,)
