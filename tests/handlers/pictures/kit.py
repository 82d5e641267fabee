"""Sample games, and checks on what a picture says."""

from io import BytesIO

from PIL import Image

from domain.cards import Card, Face
from domain.worst.scoring import LETTERS
from domain.worst.view import Scenario
from handlers.games.worst.pictures.reveal import RevealPicture
from handlers.pictures.canvas import WIDTH
from handlers.pictures.ending import Standing

NAMES = ["Ana", "W" * 32, "Александра Константинопольская", "Γιώργος", "Zoë 🇧🇷", "王小明", "محمد", "\u200b"]


def cards(*ratings, emoji="🐀"):
    return tuple(Card(f"c{index}", "Rats move in", rating, emoji) for index, rating in enumerate(ratings))


def standings(players, trail=0):
    held = cards(*(100 * index / trail for index in range(1, trail + 1)))
    return [
        Standing(NAMES[seat % len(NAMES)], 180 - 15 * seat, seat == 0, seat == 1, seat == 2, held)
        for seat in range(players)
    ]


def letters(found):
    return "".join(glyph for glyph in found if isinstance(glyph, str)).strip()


def texts(written):
    return [text for text, _ in written]


def assert_tidy(content, written, kind="PNG"):
    picture = Image.open(BytesIO(content))
    assert (picture.format, picture.width) == (kind, WIDTH)
    # Telegram's limits for a photo
    assert len(content) < 10_000_000
    assert picture.width + picture.height <= 10_000
    for index, (text, (left, top, right, bottom)) in enumerate(written):
        assert 0 <= left <= right <= picture.width, text
        assert 0 <= top <= bottom <= picture.height, text
        for other, box in written[:index]:
            assert right <= box[0] or box[2] <= left or bottom <= box[1] or box[3] <= top, (text, other)


LONG_CARD = (
    "You wake up on a crowded night bus in your pyjamas, and the driver is your old headmaster, who sings all night"
)


def reveal(names, text="Rats move in", red=None):
    """The first player is the Victim, and each of the others swaps two neighbours in that order."""
    scenarios = [
        Scenario(letter, Face(letter, text, emoji), *((Face("r", red, "💩"), 1) if red else ()))
        for letter, emoji in zip(LETTERS, "🐀🐍🦂🐊🦇", strict=True)
    ]
    rankings = ["CEABD", *(("ECABD", "CAEBD")[seat % 2] for seat in range(1, len(names)))]
    return RevealPicture(names, 0, scenarios, rankings, [9] * len(names), 3, 12, "Triple Up!")
