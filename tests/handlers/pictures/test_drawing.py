import csv
import subprocess
import sys
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from handlers.games.trail.pictures.scale import draw_scale
from handlers.pictures.canvas import WIDTH
from handlers.pictures.ending import Highlight, Quote, Standing, draw_ending
from handlers.pictures.fonts import font_files
from handlers.pictures.glyphs import emoji_image, glyphs
from handlers.pictures.palette import HEAT
from handlers.pictures.typesetting import cut_short, fit, spread
from tests.handlers.pictures.kit import assert_tidy, cards, letters, standings, texts

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("ratings", [(0.4, 35, 62.1, 100), (97, 98, 99, 100)])
def test_the_scale_shows_its_steps_its_references_and_the_advice(written, ratings):
    assert_tidy(draw_scale(cards(*ratings)), written)
    steps = map(str, range(0, 101, 10))
    assert {*steps, *(f"{rating:.1f}" for rating in ratings), "Rats move in", "Assume the worst"} <= {*texts(written)}


@pytest.mark.parametrize(("players", "trail"), [(1, 25), (2, 200), (3, 0), (6, 10), (7, 1), (12, 0)])
def test_an_ending_has_the_standings_a_whole_quote_and_the_bot(written, players, trail):
    quote, bot = Quote("Ana", ("Я был этим ассистентом. " * 6)[:140]), "CouldBeWorseForTheWholeFamilyBot"
    with cut_short() as cuts:
        picture = draw_ending("Pain Trail", standings(players, trail), bot=bot, quote=quote, note="Ana fears filth.")
    assert_tidy(picture, written)
    assert {"Ana wins!", "180", f"@{bot}", "The best line, by Ana", "Ana fears filth."} <= {*texts(written)}
    assert (cuts, quote.words[-20:] in " ".join(texts(written))) == ([], True)
    assert Image.open(BytesIO(picture)).height <= 1.1 * WIDTH


def test_a_quote_takes_the_place_of_the_highlight_unless_it_cannot_be_drawn(written):
    def shown(quote):
        written.clear()
        draw_ending("", standings(2), highlight=Highlight("The shock", "Rats"), quote=Quote("Ana", quote))
        return [text for text in texts(written) if text in ("Rats", f"“{quote}”")]

    assert (shown("<b>{0}</b>"), shown("被熊追")) == (["“<b>{0}</b>”"], ["Rats"])


@pytest.mark.parametrize("emoji", ["", "not an emoji", "\U0001faff"])
def test_a_card_without_an_illustration_shows_its_initial(written, emoji):
    draw_ending("", [Standing("Ana", 1, trail=cards(5, emoji=emoji))])
    assert "R" in texts(written)


@pytest.mark.parametrize(
    ("winners", "headline"),
    [(0, "The standings"), (1, "Al wins!"), (2, "Al and Bo share the win!"), (3, "3 players share the win!")],
)
def test_the_headline_names_whoever_won(written, winners, headline):
    draw_ending("", [Standing(name, 0, seat < winners) for seat, name in enumerate(["Al", "Bo", "Cy"])])
    assert headline in texts(written)


@pytest.mark.parametrize("name", ["Александра", "Γιώργος", "Zoë Łukasz", "Nguyễn", "© 2"])
def test_latin_cyrillic_and_greek_are_kept(name):
    assert glyphs(name) == list(name)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("王小明", "…"),
        ("Ask محمد علي now", "Ask … now"),
        ("𝓛𝓾𝓷𝓪", "Luna"),
        ("Zoe\u0308", "Zoë"),
        (" A\n\u202e B\U0001faff ", "A B"),
    ],
)
def test_what_the_typeface_lacks_is_never_transliterated(name, shown):
    assert glyphs(name) == list(shown)


@pytest.mark.parametrize("emoji", ["🇧🇷", "👍🏽", "👩‍👩‍👧", "❤️", "❤", "1️⃣", "🏳️‍🌈"])
def test_an_emoji_sequence_is_one_image(emoji):
    assert glyphs(f"a{emoji}b") == ["a", emoji_image(emoji), "b"]


@pytest.mark.parametrize("deck", sorted((ROOT / "infra/decks/data").glob("*.csv")), ids=lambda deck: deck.stem)
def test_every_built_in_card_has_its_illustration(deck):
    rows = list(csv.DictReader(deck.read_text(encoding="utf-8").splitlines()))
    assert rows
    assert [row["id"] for row in rows if not emoji_image(row["emoji"])] == []


def test_text_wraps_before_it_is_cut_short():
    assert [letters(line.glyphs) for line in fit("Rats move in", 150, [(30, 1), (30, 2)])] == ["Rats move", "in"]
    [cut] = fit("W" * 32, 150, [(30, 1)])
    assert cut.glyphs[-1] == "…"
    assert cut.width <= 150


def test_a_double_name_breaks_at_its_hyphen():
    assert [letters(line.glyphs) for line in fit("Anne-Sophie", 130, [(30, 2)])] == ["Anne-", "Sophie"]


def test_a_shared_score_is_drawn_once(written):
    assert_tidy(draw_ending("", [Standing(name, 8, True) for name in ("Ada", "Bo")], together="8 of 30"), written)
    assert [text for text in texts(written) if "8" in text or "win" in text] == ["8 of 30"]


def test_only_crowded_labels_move_and_they_stay_in_bounds():
    assert spread([0, 1, 50, 50, 80, 100], gap=10, low=0, high=95) == [0, 10, 45, 55, 80, 95]


def test_nothing_depends_on_colour():
    assert all(light > dark for light, dark in pairwise(ImageColor.getcolor(colour, "L") for colour in HEAT))


def test_the_font_files_leave_room_in_the_lambda_package():
    files = font_files()
    assert {file.suffix for file in files} == {".ttf", ".png"}
    assert sum(file.stat().st_size for file in files) < 7_000_000


def test_importing_the_package_does_not_load_pillow():
    check = "import sys, handlers.pictures; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0
