"""A round's reveal: the five cards in the Victim's order and then everyone's guesses, all mildest first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from domain.cards import SCALE_TOP, Face
from domain.worst.scoring import LETTERS, matched_chips
from domain.worst.view import Scenario
from handlers.pictures.canvas import WIDTH, Canvas, Point
from handlers.pictures.card_art import card_words, draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import (
    INK,
    MATCH,
    MATCH_TINT,
    RED,
    RULE,
    SOFT_INK,
    WHITE,
    WINNER_TINT,
    heat,
    legible_on_heat,
)
from handlers.pictures.poster import CORNER, IN_ENGLISH, MARGIN, SLIM, poster
from handlers.pictures.tokens import Names
from handlers.pictures.typesetting import Line, balanced, fit, height_of, label, line
from infra.languages import Language

CHIP_X, ILLUSTRATION_X, WORDS_LEFT = 74, 150, 200
WORDS_WIDTH = WIDTH - MARGIN - 16 - WORDS_LEFT
ILLUSTRATION = 64
PADDING, GAP = 9, 6
CARD_LAYOUTS = ((42, 1), (38, 1), (35, 1), (36, 2), (33, 2), (31, 3), (27, 4))
RED_LAYOUTS = ((34, 1), (31, 1), (31, 2), (28, 3), (25, 4))
CELL_WIDTH, CELL_HEIGHT = (WIDTH - 2 * MARGIN - GAP) // 2, 64
NAME_WIDTH, TILE = 172, 50
NAME_LAYOUTS = ((36, 1), (31, 1), (27, 1), (24, 2), (20, 2), (16, 3))


@dataclass(frozen=True)
class RevealPicture:
    """`names`, `rankings` and `points` go by seat. A seat with neither a ranking nor points is left out."""

    names: Sequence[str]
    victim: int
    scenarios: Sequence[Scenario]
    rankings: Sequence[str]  # letters, mildest first; empty where there was none
    points: Sequence[int | None]
    round: int
    rounds: int
    wheel: str = ""  # its name, already worded
    shared_score: bool = False  # matches are all that counts, so they are shown in place of points

    @property
    def truth(self) -> str:
        return self.rankings[self.victim]

    def face(self, letter: str) -> Face:
        """An emoji that two cards share would tell neither apart, so they go by their letters."""
        face = self.scenarios[LETTERS.index(letter)].face
        return replace(face, emoji="") if sum(one.face.emoji == face.emoji for one in self.scenarios) > 1 else face


class _SetCard(NamedTuple):
    letter: str
    text: list[Line]
    red: list[Line]

    @property
    def height(self) -> int:
        return max(ILLUSTRATION, height_of(self.text + self.red)) + 2 * PADDING


def draw_reveal(picture: RevealPicture, language: Language = IN_ENGLISH) -> bytes:
    """A JPEG."""
    picture = replace(picture, names=list(map(Names(picture.names).shown, picture.names)))
    cards, seats = [_set_card(picture, letter, language) for letter in picture.truth], _seats(picture)
    height = sum(card.height + GAP for card in cards) + GAP + ceil(len(seats) / 2) * (CELL_HEIGHT + GAP)
    headline = language.say("{name}’s order, mildest first", name=picture.names[picture.victim])
    canvas, top = poster(_subject(picture, language), headline, height, language, SLIM), SLIM.body_top
    for card in cards:
        _draw_card(canvas, picture, card, top, language)
        top += card.height + GAP
    for place, seat in enumerate(seats):
        row, column = divmod(place, 2)
        corner = MARGIN + column * (CELL_WIDTH + GAP), top + GAP + row * (CELL_HEIGHT + GAP)
        _draw_ranking(canvas, picture, seat, corner, language)
    return canvas.jpeg()


def _subject(picture: RevealPicture, language: Language) -> str:
    if picture.round > picture.rounds:
        when = language.say("Tie-break")
    else:
        number, rounds = language.number(picture.round), language.number(picture.rounds)
        when = language.say("Round {number} of {rounds}", number=number, rounds=rounds)
    return " · ".join(filter(None, (when, picture.wheel)))


def _set_card(picture: RevealPicture, letter: str, language: Language) -> _SetCard:
    scenario, red = picture.scenarios[LETTERS.index(letter)], ""
    if scenario.red and scenario.red_by is not None:
        words = card_words(scenario.red, language) or language.say("A red card")
        red = "🟥 " + language.say("{card} (played by {name})", card=words, name=picture.names[scenario.red_by])
    text = balanced(card_words(scenario.face, language, letter), WORDS_WIDTH, CARD_LAYOUTS, Weight.BOLD)
    return _SetCard(letter, text, balanced(red, WORDS_WIDTH, RED_LAYOUTS, Weight.BOLD))


def _draw_card(canvas: Canvas, picture: RevealPicture, card: _SetCard, top: int, language: Language) -> None:
    place, middle = picture.truth.index(card.letter), top + card.height / 2
    fill, outline, stroke = (WINNER_TINT, INK, 4) if place == len(LETTERS) - 1 else (WHITE, RULE, 2)
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + card.height), fill, CORNER, outline, stroke)
    rating = place / len(LETTERS) * SCALE_TOP + 5
    canvas.disc((CHIP_X, middle), 29, heat(rating))
    canvas.text(line(str(place + 1), 42, Weight.BLACK), (CHIP_X, middle), legible_on_heat(rating), "centre")
    draw_illustration(canvas, picture.face(card.letter), (ILLUSTRATION_X, middle), ILLUSTRATION, language, card.letter)
    canvas.paragraph(card.text, (WORDS_LEFT, middle - height_of(card.red) / 2))
    canvas.paragraph(card.red, (WORDS_LEFT, middle + height_of(card.text) / 2), RED)


def _seats(picture: RevealPicture) -> list[int]:
    """The Victim, and then the best guess first."""
    rankings, points = picture.rankings, picture.points
    return sorted(
        (seat for seat, ranking in enumerate(rankings) if ranking or points[seat] is not None),
        key=lambda seat: (seat != picture.victim, not rankings[seat], -(points[seat] or 0), -len(_hits(picture, seat))),
    )


def _hits(picture: RevealPicture, seat: int) -> tuple[int, ...]:
    return () if seat == picture.victim else matched_chips(picture.rankings[seat], picture.truth)


def _draw_ranking(canvas: Canvas, picture: RevealPicture, seat: int, corner: Point, language: Language) -> None:
    (left, top), is_victim, hits = corner, seat == picture.victim, _hits(picture, seat)
    y, tiles_left, right = top + CELL_HEIGHT / 2, left + NAME_WIDTH + 18, left + CELL_WIDTH
    fill, outline, stroke = (WINNER_TINT, INK, 4) if is_victim else (WHITE, RULE, 2)
    canvas.box((left, top, right, top + CELL_HEIGHT), fill, 14, outline, stroke)
    canvas.paragraph(fit(picture.names[seat], NAME_WIDTH, NAME_LAYOUTS, Weight.BOLD), (left + 14, y))
    for place, letter in enumerate(picture.rankings[seat]):
        x = tiles_left + (place + 0.5) * TILE
        if place + 1 in hits:
            canvas.box((x - TILE / 2 + 1, y - 28, x + TILE / 2 - 1, y + 28), MATCH_TINT, 9, MATCH, 4)
        draw_illustration(canvas, picture.face(letter), (x, y), TILE - 10, language, letter)
    if not picture.rankings[seat]:
        canvas.text(label(language.say("No ranking"), len(LETTERS) * TILE, 30), (tiles_left, y), SOFT_INK)
    points = picture.points[seat] or 0
    tally = f"{len(hits)}/{len(LETTERS)}" if picture.shared_score else f"{'+' * bool(points)}{points}"
    if not (is_victim and picture.shared_score):
        canvas.text(label(tally, 58, 36, Weight.BLACK), (right - 10, y), align="right")
