"""The decks that ship with the game."""

import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from zipfile import ZipFile

import pytest

from domain.cards import THEMES, Card
from domain.worst.rules import HAND_SIZE
from infra.decks.builtin import NAMES, RED_DECK, builtin_deck, references
from infra.decks.digest import deck_of
from infra.decks.emoji import is_emoji
from infra.decks.labels.build import RATED_DECKS
from infra.decks.reader import read_deck_file
from infra.decks.writer import write_csv
from infra.twilio.gsm import BASIC

ROOT = Path(__file__).parents[3]
TRAIL_DECKS = ("everyday", "after-dark")
SMALL_WORDS = {"a", "an", "and", "at", "for", "in", "is", "it", "of", "on", "s", "the", "to", "with", "you", "your"}
DURATION = re.compile(
    r"\b(years?|months?|yearly|forever|for (life|good|all time)|get life|life (in|sentence)|lifelong|rest of your life"
    r"|etern\w+|permanently|endless|every day|daily|never again)\b",
    re.IGNORECASE,
)


def with_references(name):
    return builtin_deck(name).cards + (references(name) if name in TRAIL_DECKS else ())


def family_cards(name):
    return [card for card in builtin_deck(name).cards if card.family]


def alike(cards):
    words = {card.id: set(re.findall(r"\w+", card.text.lower())) - SMALL_WORDS for card in cards}
    return [(a, b) for a, b in combinations(words, 2) if 2 * len(words[a] & words[b]) >= len(words[a] | words[b])]


@pytest.mark.parametrize(("name", "least"), list(zip(NAMES, (500, 200, 450, 120), strict=True)))
def test_each_deck_fills_its_box(name, least):
    assert len(builtin_deck(name).cards) >= least


@pytest.mark.parametrize("name", ["everyday", "scenarios", RED_DECK])
def test_four_fifths_of_the_cards_suit_a_family(name):
    assert 0.8 <= len(family_cards(name)) / len(builtin_deck(name).cards) < 1


def test_a_family_of_twelve_has_red_cards_to_hold_and_as_many_to_draw():
    assert len(family_cards(RED_DECK)) >= 2 * 12 * HAND_SIZE


def test_no_after_dark_card_is_for_a_family():
    assert family_cards("after-dark") == []


def test_the_references_that_any_table_may_see_suit_a_family():
    assert all(card.family for card in references("everyday"))


@pytest.mark.parametrize("name", NAMES)
def test_each_card_has_one_or_two_known_themes(name):
    for card in builtin_deck(name).cards:
        assert len(set(card.themes) & set(THEMES)) == len(card.themes) in (1, 2), card


@pytest.mark.parametrize("name", NAMES)
def test_cards_fit_an_sms_and_have_a_picture(name):
    for card in with_references(name):
        assert 0 < len(card.text) <= (80 if name in TRAIL_DECKS else 60), card
        assert BASIC.issuperset(card.text), card
        assert card.text == " ".join(card.text.split()), card
        assert is_emoji(card.emoji), card


@pytest.mark.parametrize("name", RATED_DECKS)
def test_at_most_a_quarter_of_the_severe_cards_lean_on_a_duration(name):
    severe = [card.text for card in with_references(name) if card.rating >= 75]
    assert 4 * len(list(filter(DURATION.search, severe))) <= len(severe)


def test_red_cards_are_unrated_and_continue_a_sentence():
    for card in builtin_deck(RED_DECK).cards:
        assert card.rating is None
        assert re.match(r"(and|while|with|after|in|to|just as|an hour before) ", card.text), card


def test_ids_are_unique_across_the_decks():
    ids = [card.id for name in NAMES for card in with_references(name)]
    assert len(set(ids)) == len(ids)


def test_no_two_cards_share_half_their_words_within_a_deck_or_between_decks():
    assert alike(card for name in NAMES for card in with_references(name)) == []


@pytest.mark.parametrize("name", RATED_DECKS)
def test_ratings_are_distinct_at_one_decimal(name):
    ratings = [card.rating for card in with_references(name)]
    assert len(set(ratings)) == len(ratings)
    assert all(0 < rating <= 100 and rating == round(rating, 1) for rating in ratings)


@pytest.mark.parametrize(
    ("name", "family"), [*((name, False) for name in RATED_DECKS), ("everyday", True), ("scenarios", True)]
)
@pytest.mark.parametrize("low", range(0, 100, 10))
def test_each_tenth_of_the_scale_holds_a_twentieth_of_the_deck(name, family, low):
    cards = family_cards(name) if family else builtin_deck(name).cards
    assert 20 * sum(low < card.rating < low + 10 for card in cards) >= len(cards)


@pytest.mark.parametrize("name", RATED_DECKS)
def test_few_cards_are_too_mild_to_put_in_order(name):
    assert sum(card.rating < 3 for card in builtin_deck(name).cards) <= 5


def test_some_mishaps_rate_under_one():
    assert min(card.rating for card in builtin_deck("everyday").cards) < 1


@pytest.mark.parametrize("name", TRAIL_DECKS)
def test_four_references_span_the_scale_and_are_never_dealt(name):
    marks = references(name)
    assert [card.id[:4] for card in marks] == [f"{name[0]}ref"] * 4
    assert marks[0].rating < 20 < 80 < marks[-1].rating
    assert all(15 <= higher.rating - lower.rating <= 40 for lower, higher in pairwise(marks))
    assert not set(marks) & set(builtin_deck(name).cards)


@pytest.mark.parametrize("name", ["scenarios", RED_DECK, "Our office", "../everyday"])
def test_other_decks_borrow_the_everyday_references(name):
    assert references(name) == references("everyday")


def test_an_unknown_deck_is_refused_by_name():
    with pytest.raises(KeyError, match="weekend"):
        builtin_deck("weekend")


@pytest.mark.parametrize("name", NAMES)
def test_an_exported_deck_reads_back(name):
    cards = builtin_deck(name).cards
    again = read_deck_file(write_csv(cards).encode(), f"{name}.csv").cards
    assert [replace(card, id="") for card in again] == [Card("", card.text, card.rating, card.emoji) for card in cards]


def test_the_digest_follows_the_cards_and_not_the_name():
    rain, snow = Card("1", "Rain", 4.0, "☔"), Card("2", "Snow")
    digest = deck_of("ours", [rain, snow]).digest
    assert re.fullmatch(r"[0-9a-f]{16}", digest)
    assert deck_of("theirs", [replace(rain, rating=4), snow]).digest == digest
    edits = [{"id": "3"}, {"text": "Hail"}, {"rating": 4.1}, {"rating": None}, {"emoji": ""}]
    edits += [{"themes": ("pain",)}, {"family": False}]
    for cards in ([snow, rain], [rain], *([replace(rain, **edit), snow] for edit in edits)):
        assert deck_of("ours", cards).digest != digest


def test_decks_load_from_a_zip_with_the_standard_library_alone(tmp_path):
    with ZipFile(tmp_path / "app.zip", "w") as archive:
        for pattern in ("domain/*.py", "infra/**/*.py", "infra/decks/data/*.csv"):
            for path in ROOT.glob(pattern):
                archive.write(path, path.relative_to(ROOT))
    script = (
        "import sys; sys.path.insert(0, 'app.zip'); import infra.decks.limits;"
        "from infra.decks.builtin import builtin_deck; print(builtin_deck('everyday').digest)"
    )
    # -I and -S hide every installed package.
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == builtin_deck("everyday").digest
