"""Names, cards and languages in all the pictures."""

import re
import subprocess
import sys
from dataclasses import replace
from gettext import NullTranslations

import pytest

from domain.cards import Face
from handlers.games.trail.pictures.scale import draw_scale
from handlers.games.worst.pictures.reveal import draw_reveal
from handlers.pictures.ending import Highlight, draw_ending
from handlers.pictures.glyphs import can_draw, emoji_image
from handlers.pictures.poster import BRAND, IN_ENGLISH
from handlers.pictures.tokens import tokens_for
from handlers.pictures.typesetting import balanced, cut_short, fit
from infra.languages import Language
from tests.handlers.pictures.kit import LONG_CARD, assert_tidy, cards, letters, reveal, standings, texts


def longer(text):
    """Cyrillic in place of every letter outside a field, and 40% more of it."""
    words = re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "н", text)
    return words + ("ннн нннн" * 9)[: -(-len(text) * 2 // 5)]


class LongWinded(Language):
    def __init__(self):
        super().__init__("xx", NullTranslations())
        self.gettext = longer
        self.ngettext = lambda one, many, number: longer(many)

    def card(self, card):
        return longer(card.text)

    def rating(self, value):
        return super().rating(value).replace(".", ",")


def draw(picture, names, language=IN_ENGLISH, **story):
    if picture == "reveal":
        shown = reveal(names, LONG_CARD[:85], LONG_CARD[:85])
        return draw_reveal(replace(shown, wheel=longer("Score Your Chips!")), language)
    if picture == "ending":
        rows = [row._replace(name=name) for row, name in zip(standings(len(names), 10), names, strict=True)]
        return draw_ending(longer("Pain Trail"), rows, language, **story)
    return draw_scale([replace(card, text=LONG_CARD) for card in cards(1, 35, 62, 100)], language)


@pytest.mark.parametrize("picture", ["reveal", "ending", "scale"])
@pytest.mark.parametrize("players", [3, 12])
def test_every_word_is_translated_and_a_longer_language_fits(written, picture, players):
    highlight = Highlight(longer("Nobody saw it coming"), longer(LONG_CARD * 2), Face("c", LONG_CARD, "🐀"))
    with cut_short() as cuts:
        names = ["Александра Константинопольская"] * players
        content = draw(picture, names, LongWinded(), highlight=highlight, note=longer(LONG_CARD))
    assert cuts == []
    assert_tidy(content, written, "JPEG" if picture == "reveal" else "PNG")
    assert [text for text in texts(written) if re.search(r"[a-zA-Z]|\d\.\d", text) and "Twemoji" not in text] == [BRAND]


def test_what_was_cut_short_is_reported():
    with cut_short() as cuts:
        fit("Rats", 150, [(30, 1)])
        fit("Rats move in", 100, [(30, 1)])
    assert cuts == ["Rats move in"]


def test_no_last_word_dangles():
    lines = balanced("Sleep in a room with 200 antique dolls", 480, [(30, 2)])
    assert [letters(line.glyphs) for line in lines] == ["Sleep in a room with", "200 antique dolls"]


@pytest.mark.parametrize("text", ["Ґаліна", "Zoë Łukasz", "Nguyễn", "𝓛𝓾𝓷𝓪", "★ Ada ★", "🦊", "Non\u202f!"])
def test_what_can_be_drawn_needs_no_token(text):
    assert (can_draw(text), tokens_for([text])) == (True, {})


@pytest.mark.parametrize("text", ["王小明", "محمد", "Ali محمد", "สมชาย", "\u200b", "★", ""])
def test_what_cannot_be_drawn_gets_a_token(text):
    assert not can_draw(text)
    assert emoji_image(tokens_for(["Ada", text])[text])


def test_tokens_are_distinct_in_any_order_and_copy_nobodys_name():
    names = [f"王{number}" for number in range(40)]
    tokens = tokens_for([*names, "🦊", "Bo 🐸"])
    assert tokens == tokens_for(["Bo 🐸", "🦊", *reversed(names)])
    assert len({*tokens.values(), "🦊", "🐸"}) == 42
    assert all(map(can_draw, tokens.values()))


@pytest.mark.parametrize("picture", ["reveal", "ending"])
def test_a_picture_is_the_same_as_if_the_tokens_were_the_names(picture):
    def drawn(first, second):
        highlight = Highlight(f"{first} did it", f"{second} saw it")
        return draw(picture, [first, second, "Cy"], highlight=highlight, note=f"{second} read {first} best")

    tokens = tokens_for(["王", "王小明", "Cy"])
    assert drawn("王", "王小明") == drawn(tokens["王"], tokens["王小明"]) != drawn(tokens["王小明"], tokens["王"])


def test_plain_names_are_checked_without_pillow():
    check = "import sys, handlers.pictures.tokens as t; t.tokens_for(['Ada']); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
