from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from domain.cards import Face
from domain.worst.view import Scenario
from handlers.games.worst.pictures.reveal import draw_reveal
from handlers.pictures.typesetting import cut_short
from tests.handlers.pictures.kit import LONG_CARD, assert_tidy, reveal, texts

LONG_NAME = "Александра Константинопольская"


def row_of(name, written):
    """What is written in this player's cell, left to right."""
    left, top, _, bottom = [box for text, box in written if text == name][-1]
    in_line = (one for one in sorted(written, key=lambda one: one[1]) if top < (one[1][1] + one[1][3]) / 2 < bottom)
    return [(text, box) for text, box in in_line if left <= box[0] < left + 500]


def by_letters(names):
    """Cards that share an emoji go by their letters."""
    return replace(reveal(names), scenarios=[Scenario(one, Face(one, f"Woe {one}", "🐀")) for one in "ABCDE"])


@pytest.mark.parametrize("players", [2, 3, 8, 12])
def test_the_longest_cards_and_names_are_shown_whole(written, players):
    with cut_short() as cuts:
        jpeg = draw_reveal(reveal([LONG_NAME] * players, LONG_CARD, LONG_CARD))
    assert_tidy(jpeg, written, "JPEG")
    assert cuts == []


def test_the_cards_stand_mildest_first_with_their_red_cards(written):
    scenarios = [Scenario(letter, Face(letter, f"Woe {letter}", "🐀")) for letter in "ABCDE"]
    scenarios[0] = scenarios[0]._replace(red=Face("r", "on live TV"), red_by=1)
    draw_reveal(replace(reveal(["Ada", "Bo"]), scenarios=scenarios))
    downwards = [text for text, _ in sorted(written, key=lambda one: one[1][1]) if text.startswith(("Woe", "on "))]
    assert downwards == ["Woe C", "Woe E", "Woe A", "on live TV (played by Bo)", "Woe B", "Woe D"]


def test_each_row_has_a_ranking_mildest_first_and_the_points(written):
    names = ["Bo", "Ada", "Cy", "Di", "Gone"]
    rankings, points = ["CEADB", "CEABD", "DBAEC", "", ""], [9, 9, 3, 0, None]
    draw_reveal(replace(by_letters(names), victim=1, rankings=rankings, points=points))
    assert [texts(row_of(name, written)) for name in names[:4]] == [
        ["Bo", *"CEADB", "+9"],
        ["Ada", *"CEABD", "+9"],
        ["Cy", *"DBAEC", "+3"],
        ["Di", "No ranking", "0"],
    ]
    assert "Gone" not in texts(written)


def test_a_match_shows_in_greyscale(written):
    grey = Image.open(BytesIO(draw_reveal(by_letters(["Ada", "Bo"])))).convert("L")
    chips = [box for _, box in row_of("Bo", written)[1:6]]
    assert [grey.getpixel((left + 5, top - 18)) < 128 for left, top, _, _ in chips] == [True, False, False, True, True]


def test_a_pair_that_shares_its_score_sees_no_points(written):
    draw_reveal(replace(reveal(["Ada", "Bo"]), shared_score=True))
    assert texts(row_of("Bo", written))[-1] == "3/5"
    assert "+9" not in texts(written)


def test_a_round_past_the_last_is_a_tie_break(written):
    draw_reveal(replace(reveal(["Ada", "Bo"]), round=13))
    assert "Tie-break · Triple Up!" in texts(written)


def test_a_card_that_cannot_be_drawn_shows_its_letter(written):
    draw_reveal(reveal(["Ada", "Bo"], "被熊追", "على الهواء"))
    assert {"Card A", "Card E", "A red card (played by Bo)"} <= {*texts(written)}


def test_odd_text_never_stops_the_picture():
    random = Random(1)
    alphabet = "aW я{}\\\n\0\u0301\u200d\ufe0f\u202e\u00ad\u3164\ud800王مß🦊🇧1\u20e3★ﷺ"
    for _ in range(15):
        first, second, text, red = ("".join(random.choices(alphabet, k=random.choice((0, 1, 3, 32)))) for _ in range(4))
        assert Image.open(BytesIO(draw_reveal(reveal([first, second], text * 3, red)))).format == "JPEG"
