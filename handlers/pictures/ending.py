"""The end of a game, made to be forwarded: who won, the standings, one highlight, and where to find the bot."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from domain.cards import SCALE_TOP, Card, Face, rating_of
from handlers.pictures.canvas import WIDTH, Box, Canvas
from handlers.pictures.card_art import draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.glyphs import can_draw
from handlers.pictures.palette import HAZARD, HEAT, INK, RULE, SOFT_INK, WHITE, WINNER_TINT
from handlers.pictures.poster import BODY_TOP, CORNER, IN_ENGLISH, MARGIN, TEXT_LEFT, TEXT_RIGHT, poster
from handlers.pictures.tokens import Names
from handlers.pictures.typesetting import balanced, fit, height_of, label, line, spread
from infra.languages import Language

MOST_IN_ONE_COLUMN = 6
ROW_HEIGHT, GAP, PADDING = 72, 8, 20
NAME_LAYOUTS = ((42, 1), (36, 1), (30, 1), (26, 2), (22, 2), (18, 3))
LANE_LEFT, LANE_RIGHT = 410, WIDTH - 140
MOST_CARDS_SHOWN = 13
ILLUSTRATION = 104
HIGHLIGHT_LAYOUTS = ((44, 2), (40, 3), (36, 4), (32, 5), (28, 6), (23, 8))
BOT_HEIGHT = 64


class Standing(NamedTuple):
    name: str
    score: int
    winner: bool = False
    computer: bool = False
    left: bool = False
    trail: Sequence[Card] = ()


class Highlight(NamedTuple):
    """Already worded."""

    title: str
    words: str
    card: Card | Face | None = None  # its illustration


class Quote(NamedTuple):
    name: str
    words: str  # as typed


def draw_ending(
    game: str,
    standings: Sequence[Standing],
    language: Language = IN_ENGLISH,
    *,
    bot: str = "",
    together: str = "",
    highlight: Highlight | None = None,
    quote: Quote | None = None,
    note: str = "",
) -> bytes:
    """A `quote` takes the place of the `highlight`. Either is left out if the fonts can't draw it.

    `together` is the headline of those who share one score, which leaves no standings to draw.
    """
    names = Names([*(one.name for one in standings), *([quote.name] if quote else [])])
    standings = () if together else standings
    if quote and can_draw(quote.words):
        title = language.say("The best line, by {name}", name=quote.name)
        highlight = Highlight(title, language.say("“{card}”", card=quote.words))
    words = names.within(highlight.words) if highlight else ""
    left = TEXT_LEFT + (ILLUSTRATION + PADDING if highlight and highlight.card else 0)
    story = balanced(words, TEXT_RIGHT - left, HIGHLIGHT_LAYOUTS, Weight.BOLD) if can_draw(words) else []
    noted = balanced(names.within(note), TEXT_RIGHT - TEXT_LEFT, ((36, 1), (32, 2), (26, 3)), Weight.BOLD)

    columns = 1 if len(standings) <= MOST_IN_ONE_COLUMN else 2
    rows, width = ceil(len(standings) / columns), (WIDTH - 2 * MARGIN + GAP) / columns
    story_top = BODY_TOP + rows * (ROW_HEIGHT + GAP) + GAP
    story_bottom = story_top + (max(ILLUSTRATION, 50 + height_of(story)) + 2 * PADDING if story else 0)
    bottom = story_bottom + (height_of(noted) + PADDING if noted else 0)
    title = names.within(together or _who_won(standings, language))
    canvas = poster(game.upper(), title, bottom + BOT_HEIGHT // 2 - BODY_TOP, language)

    for place, one in enumerate(standings):
        x, y = MARGIN + place // rows * width, BODY_TOP + place % rows * (ROW_HEIGHT + GAP)
        box = (x, y, x + width - GAP, y + ROW_HEIGHT)
        _draw_standing(canvas, one._replace(name=names.shown(one.name)), box, has_lane=columns == 1)
        if columns == 1:
            _draw_lane(canvas, one, max(other.score for other in standings), y + ROW_HEIGHT / 2, language)
    if highlight and story:
        canvas.box((MARGIN, story_top, WIDTH - MARGIN, story_bottom), HAZARD, CORNER)
        middle = (story_top + story_bottom) / 2
        heading = label(names.within(highlight.title), TEXT_RIGHT - left, 36, Weight.BLACK)
        canvas.text(heading, (left, middle - height_of(story) / 2 - 4))
        canvas.paragraph(story, (left, middle + 25))
        if highlight.card:
            centre = (TEXT_LEFT + ILLUSTRATION / 2 - 4, middle)
            canvas.disc(centre, ILLUSTRATION / 2 + 8, WHITE)  # a yellow face would be lost on the panel
            draw_illustration(canvas, highlight.card, centre, ILLUSTRATION - 24, language)
    canvas.paragraph(noted, (TEXT_LEFT, bottom - height_of(noted) / 2))
    if bot:
        canvas.text(label(f"@{bot}", 700, 44, Weight.BLACK), (TEXT_LEFT, canvas.height - BOT_HEIGHT * 2 / 3))
    return canvas.png()


def _who_won(standings: Sequence[Standing], language: Language) -> str:
    match [one.name for one in standings if one.winner]:
        case []:
            return language.say("The standings")
        case [winner]:
            return language.say("{name} wins!", name=winner)
        case [first, second]:
            return language.say("{first} and {second} share the win!", first=first, second=second)
        case winners:
            return language.count("{n} player shares the win!", "{n} players share the win!", len(winners))


def _draw_standing(canvas: Canvas, one: Standing, box: Box, has_lane: bool) -> None:
    (left, top, right, bottom), colour = box, SOFT_INK if one.left else INK
    fill, outline, stroke = (WINNER_TINT, INK, 4) if one.winner else (WHITE, RULE, 2)
    canvas.box(box, fill, 18, outline, stroke)
    # Signs come first, where cutting a long name short can't lose them.
    name = f"{'🏆' * one.winner}{'🤖' * one.computer}{'🚪' * one.left} {one.name}"
    room, y = (LANE_LEFT if has_lane else right - 100) - left - 2 * PADDING, (top + bottom) / 2
    canvas.paragraph(fit(name, room, NAME_LAYOUTS, Weight.BOLD), (left + PADDING, y), colour)
    canvas.text(line(str(one.score), 46, Weight.BLACK), (right - PADDING, y), colour, "right")


def _draw_lane(canvas: Canvas, one: Standing, best: int, y: float, language: Language) -> None:
    """A trail along the scale, or else a bar as long as the score. A long trail is sampled evenly, ends included."""
    width = LANE_RIGHT - LANE_LEFT
    if not one.trail:
        if one.score > 0:
            end = LANE_LEFT + max(8, width * one.score / best)
            canvas.box((LANE_LEFT, y - 14, end, y + 14), HAZARD if one.winner else RULE, 8)
        return
    for step, colour in enumerate(HEAT):
        canvas.box((LANE_LEFT + width * step / len(HEAT), y + 21, LANE_RIGHT, y + 28), colour)
    cards, shown = sorted(one.trail, key=rating_of), min(len(one.trail), MOST_CARDS_SHOWN)
    cards = [cards[at * (len(cards) - 1) // max(1, shown - 1)] for at in range(shown)]
    pitch = min(48, width / shown)
    places = [LANE_LEFT + width * rating_of(card) / SCALE_TOP for card in cards]
    for card, x in zip(cards, spread(places, pitch, LANE_LEFT + pitch / 2, LANE_RIGHT - pitch / 2), strict=True):
        draw_illustration(canvas, card, (x, y - 6), round(pitch) - 3, language)
