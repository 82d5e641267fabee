"""What an ending leads with: the game's best moment, and a few notes on the players."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.cards import Card, Face
from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.card_art import card_words, draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import HAZARD, INK, RULE, WHITE
from handlers.pictures.poster import CORNER, MARGIN, TEXT_LEFT, TEXT_RIGHT
from handlers.pictures.red_card import draw_red_card, red_card_height, set_red_card
from handlers.pictures.tokens import Names
from handlers.pictures.typesetting import balanced, fit, height_of
from infra.languages import Language

FULL_WIDTH = TEXT_RIGHT - TEXT_LEFT
ILLUSTRATION = 120
CARD_TEXT_LEFT = TEXT_LEFT + ILLUSTRATION + 52
CARD_TEXT_WIDTH = TEXT_RIGHT - 24 - CARD_TEXT_LEFT
NOTE_LEFT = TEXT_LEFT + 40
PADDING = 22
GAP = 16


@dataclass(frozen=True)
class Moment:
    """`title` and `line` are already worded. `letter` names a card whose text can't be drawn."""

    title: str
    card: Card | Face
    line: str
    red: Face | None = None
    letter: str = ""


class Highlights:
    """Set first and drawn later, since the canvas depends on the height."""

    def __init__(self, moment: Moment | None, notes: Sequence[str], names: Names, language: Language) -> None:
        self._panels: list[_MomentPanel | _NotesPanel] = []
        if moment:
            self._panels.append(_MomentPanel(moment, names, language))
        if notes:
            self._panels.append(_NotesPanel([names.within(note) for note in notes]))
        self.height = sum(panel.height + GAP for panel in self._panels)

    def draw(self, canvas: Canvas, top: int) -> None:
        for panel in self._panels:
            panel.draw(canvas, top)
            top += panel.height + GAP


class _MomentPanel:
    def __init__(self, moment: Moment, names: Names, language: Language) -> None:
        self._moment, self._language = moment, language
        self._title = fit(names.within(moment.title), FULL_WIDTH, ((46, 1), (40, 1), (38, 3)), Weight.BLACK)
        words = card_words(moment.card, language, moment.letter) or language.say("One of your own cards")
        self._text = balanced(words, CARD_TEXT_WIDTH, ((52, 2), (44, 3), (38, 4), (34, 6)), Weight.BOLD)
        self._red = set_red_card(moment.red, "", CARD_TEXT_WIDTH, language)
        self._line = balanced(names.within(moment.line), FULL_WIDTH, ((42, 2), (38, 3), (34, 5)), Weight.BOLD)
        self._words_height = height_of(self._text) + red_card_height(self._red)
        self._card_height = max(ILLUSTRATION, self._words_height) + 2 * PADDING
        self.height = height_of(self._title) + self._card_height + height_of(self._line) + 2 * (GAP + PADDING)

    def draw(self, canvas: Canvas, top: int) -> None:
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + self.height), HAZARD, CORNER)
        canvas.paragraph(self._title, (TEXT_LEFT, top + PADDING + height_of(self._title) / 2))
        card_top = top + PADDING + height_of(self._title) + GAP
        card_bottom, middle = card_top + self._card_height, card_top + self._card_height / 2
        canvas.box((TEXT_LEFT, card_top, TEXT_RIGHT, card_bottom), WHITE, CORNER, INK, 4)
        centre = ((TEXT_LEFT + CARD_TEXT_LEFT) / 2, middle)
        draw_illustration(canvas, self._moment.card, centre, ILLUSTRATION, self._language, self._moment.letter)
        words_top = middle - self._words_height / 2
        canvas.paragraph(self._text, (CARD_TEXT_LEFT, words_top + height_of(self._text) / 2))
        draw_red_card(canvas, self._red, (CARD_TEXT_LEFT, words_top + height_of(self._text)))
        canvas.paragraph(self._line, (TEXT_LEFT, card_bottom + GAP + height_of(self._line) / 2))


class _NotesPanel:
    def __init__(self, notes: Sequence[str]) -> None:
        layouts = ((42, 1), (38, 2), (34, 4))
        set_notes = (balanced(note, TEXT_RIGHT - NOTE_LEFT, layouts, Weight.BOLD) for note in notes)
        self._notes = [lines for lines in set_notes if lines]
        self.height = sum(height_of(lines) + GAP for lines in self._notes) - GAP + 2 * PADDING

    def draw(self, canvas: Canvas, top: int) -> None:
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + self.height), WHITE, CORNER, RULE)
        top += PADDING
        for lines in self._notes:
            y = top + height_of(lines[:1]) / 2
            canvas.polygon([(TEXT_LEFT + 2, y - 13), (TEXT_LEFT + 24, y), (TEXT_LEFT + 2, y + 13)], INK)
            canvas.paragraph(lines, (NOTE_LEFT, top + height_of(lines) / 2))
            top += height_of(lines) + GAP
