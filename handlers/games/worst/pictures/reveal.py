"""A round's reveal: the five cards in the Victim's order, and everyone's chips against the Victim's."""

from dataclasses import replace
from typing import NamedTuple

from domain.worst.view import Scenario
from handlers.games.worst.pictures.chip_grid import chip_grid_height, draw_chip_grid, draw_victims_chip
from handlers.games.worst.pictures.round import RevealPicture
from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.card_art import card_words, draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import INK, RULE, WHITE, WINNER_TINT
from handlers.pictures.poster import CORNER, IN_ENGLISH, MARGIN, SLIM, poster
from handlers.pictures.red_card import draw_red_card, red_card_height, set_red_card
from handlers.pictures.tokens import Names
from handlers.pictures.typesetting import Line, balanced, height_of
from infra.languages import Language

__all__ = ["RevealPicture", "draw_reveal"]

CHIP_X, ILLUSTRATION_X, WORDS_LEFT = 78, 162, 216
WORDS_WIDTH = WIDTH - MARGIN - 16 - WORDS_LEFT
ILLUSTRATION = 72
PADDING = 11
CARD_GAP = 8
GRID_GAP = 18
CARD_LAYOUTS = ((42, 1), (39, 1), (36, 1), (38, 2), (35, 2), (34, 3), (31, 4), (27, 5))
WORST_CARD_LAYOUTS = ((48, 1), (44, 1), (44, 2), *CARD_LAYOUTS)


class _SetCard(NamedTuple):
    scenario: Scenario
    chip: int
    text: list[Line]
    red: list[Line]

    @property
    def words_height(self) -> int:
        return height_of(self.text) + red_card_height(self.red)

    @property
    def height(self) -> int:
        return max(ILLUSTRATION, self.words_height) + 2 * PADDING


def draw_reveal(picture: RevealPicture, language: Language = IN_ENGLISH) -> bytes:
    """A JPEG."""
    picture = replace(picture, names=list(map(Names(picture.names).shown, picture.names)))
    cards = [_set_card(picture, scenario, language) for scenario in picture.worst_first]
    cards_height = sum(card.height + CARD_GAP for card in cards) - CARD_GAP + GRID_GAP
    headline = language.say("{name}’s order, worst first", name=picture.names[picture.victim])
    canvas = poster(_subject(picture, language), headline, cards_height + chip_grid_height(picture), language, SLIM)
    top = SLIM.body_top
    for card in cards:
        _draw_card(canvas, card, top, card is cards[0], language)
        top += card.height + CARD_GAP
    draw_chip_grid(canvas, picture, SLIM.body_top + cards_height, language)
    return canvas.jpeg()


def _subject(picture: RevealPicture, language: Language) -> str:
    if picture.round > picture.rounds:
        when = language.say("Tie-break")
    else:
        number, rounds = language.number(picture.round), language.number(picture.rounds)
        when = language.say("Round {number} of {rounds}", number=number, rounds=rounds)
    return " · ".join(filter(None, (when, picture.wheel)))


def _set_card(picture: RevealPicture, scenario: Scenario, language: Language) -> _SetCard:
    order = picture.rankings[picture.victim]
    layouts = WORST_CARD_LAYOUTS if scenario.letter == order[-1] else CARD_LAYOUTS
    text = balanced(card_words(scenario.face, language, scenario.letter), WORDS_WIDTH, layouts, Weight.BOLD)
    player = "" if scenario.red_by is None else picture.names[scenario.red_by]
    red = set_red_card(scenario.red, player, WORDS_WIDTH, language)
    return _SetCard(scenario, order.index(scenario.letter) + 1, text, red)


def _draw_card(canvas: Canvas, card: _SetCard, top: int, is_worst: bool, language: Language) -> None:
    fill, outline, stroke = (WINNER_TINT, INK, 4) if is_worst else (WHITE, RULE, 2)
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + card.height), fill, CORNER, outline, stroke)
    middle = top + card.height / 2
    draw_victims_chip(canvas, card.chip, (CHIP_X, middle), 34)
    scenario = card.scenario
    draw_illustration(canvas, scenario.face, (ILLUSTRATION_X, middle), ILLUSTRATION, language, scenario.letter)
    words_top = middle - card.words_height / 2
    canvas.paragraph(card.text, (WORDS_LEFT, words_top + height_of(card.text) / 2))
    draw_red_card(canvas, card.red, (WORDS_LEFT, words_top + height_of(card.text)))
