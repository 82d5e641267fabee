import csv
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import ImageColor

from handlers.games.trail.pictures.scale import draw_scale
from handlers.games.trail.pictures.trails import TrailRow, draw_trails
from handlers.games.worst.pictures.race import ScoreRow, draw_race
from handlers.pictures.fonts import font_files
from handlers.pictures.glyphs import emoji_image, glyphs
from handlers.pictures.markers import marker_for
from handlers.pictures.palette import HEAT
from handlers.pictures.spacing import spread
from handlers.pictures.typesetting import fit
from tests.handlers.pictures.kit import assert_tidy, cards, letters, scores, texts, trails

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("ratings", [(0.4, 35, 62.1, 100), (97, 98, 99, 100)])
def test_the_scale_shows_its_steps_its_references_and_the_advice(written, ratings):
    assert_tidy(draw_scale(cards(*ratings)), written)
    steps = map(str, range(0, 101, 10))
    assert {*steps, *(f"{rating:.1f}" for rating in ratings), "Rats move in", "Assume the worst"} <= {*texts(written)}


@pytest.mark.parametrize(("players", "length"), [(1, 25), (2, 200), (3, 0), (3, 10), (12, 13), (12, 14)])
def test_trails_fit_a_photo_and_no_text_overlaps(written, players, length):
    assert_tidy(draw_trails(trails(players, length)), written)


def test_close_and_equal_ratings_are_all_shown_apart(written):
    assert_tidy(draw_trails([TrailRow("Ana", cards(0.1, 0.2, 0.2, *[100] * 10), winner=False)]), written)
    assert (texts(written).count("0.2"), texts(written).count("100.0")) == (2, 10)


def test_a_very_long_trail_keeps_its_ends_and_says_how_much_is_shown(written):
    draw_trails(trails(1, 200))
    assert {"0.5", "100.0", "200 cards, 26 shown"} <= {*texts(written)}


@pytest.mark.parametrize("emoji", ["", "not an emoji", "\U0001faff"])
def test_a_card_without_an_illustration_shows_its_initial(written, emoji):
    draw_trails([TrailRow("Ana", cards(5, emoji=emoji), winner=False)])
    assert "R" in texts(written)


@pytest.mark.parametrize(
    ("winners", "headline"),
    [(0, "The standings"), (1, "Al wins!"), (2, "Al and Bo share the win!"), (3, "3 players share the win!")],
)
def test_the_headline_names_whoever_won(written, winners, headline):
    draw_trails([TrailRow(name, cards(5), seat < winners) for seat, name in enumerate(["Al", "Bo", "Cy"])])
    assert headline in texts(written)


@pytest.mark.parametrize(("players", "rounds"), [(3, 0), (3, 1), (3, 12), (12, 16), (12, 40)])
def test_the_race_fits_a_photo_and_no_text_overlaps(written, players, rounds):
    assert_tidy(draw_race(scores(players, rounds)), written)


def test_a_long_game_has_its_early_rounds_added_up(written):
    draw_race([ScoreRow("Ana", (3,) * 39 + (None,), frozenset(), winner=True)])
    assert {"1–26", "78", "117"} <= {*texts(written)}


def test_the_score_pad_marks_the_victim():
    row = ScoreRow("Ana", (3, 1), frozenset({0}), winner=True)
    assert draw_race([row]) != draw_race([replace(row, victim_rounds=frozenset({1}))])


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


def test_a_shared_score_is_drawn_with_no_race(written):
    assert_tidy(draw_race(scores(2, 6), shared=True), written)
    assert "The score pad" in texts(written)
    assert "The race" not in texts(written)


def test_only_crowded_labels_move_and_they_stay_in_bounds():
    assert spread([0, 1, 50, 50, 80, 100], gap=10, low=0, high=95) == [0, 10, 45, 55, 80, 95]


def test_nothing_depends_on_colour():
    assert all(light > dark for light, dark in pairwise(ImageColor.getcolor(colour, "L") for colour in HEAT))
    assert len({(marker.shape, marker.hollow) for marker in map(marker_for, range(12))}) == 12


def test_the_font_files_leave_room_in_the_lambda_package():
    files = font_files()
    assert {file.suffix for file in files} == {".ttf", ".png"}
    assert sum(file.stat().st_size for file in files) < 7_000_000


def test_importing_the_package_does_not_load_pillow():
    check = "import sys, handlers.pictures; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0
