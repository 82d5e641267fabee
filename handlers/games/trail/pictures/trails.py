"""The end of Pain Trail: every trail laid along the scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.cards import SCALE_TOP, Card, rating_of
from handlers.pictures.canvas import WIDTH, Canvas
from handlers.pictures.card_art import card_words, draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.highlights import Highlights, Moment
from handlers.pictures.palette import HAZARD, HEAT, HEAT_STEP, INK, RULE, SOFT_INK, WHITE, WINNER_TINT
from handlers.pictures.players import WINNER_SIGN, badge, signs, who_won
from handlers.pictures.poster import BODY_TOP, CORNER, IN_ENGLISH, MARGIN, TEXT_LEFT, TEXT_RIGHT, poster
from handlers.pictures.spacing import spread
from handlers.pictures.tokens import Names
from handlers.pictures.typesetting import fit, label, line
from infra.languages import Language

__all__ = ["Moment", "TrailRow", "draw_trails"]

SCALE_LEFT, SCALE_RIGHT = 76, WIDTH - 76
LANE_LEFT, LANE_RIGHT = 42, WIDTH - 42
CARDS_IN_A_LANE = 13
MOST_CARDS_SHOWN = 2 * CARDS_IN_A_LANE
MOST_ROOMY_ROWS = 5
PANEL_GAP = 10
AXIS_HEIGHT = 44
CAPTION_HEIGHT = 50


@dataclass(frozen=True)
class TrailRow:
    name: str
    cards: tuple[Card, ...]
    winner: bool
    computer: bool = False
    left: bool = False


@dataclass(frozen=True)
class _Sizes:
    """A small table gets larger cards, numbers on every scale and a caption. A large one has to stay short."""

    roomy: bool
    heading: int
    illustration: int
    rating: int
    leader: int
    foot: int

    @property
    def lane(self) -> int:
        return self.illustration + self.rating + 8 + self.leader


ROOMY = _Sizes(roomy=True, heading=84, illustration=68, rating=31, leader=46, foot=22)
COMPACT = _Sizes(roomy=False, heading=54, illustration=48, rating=27, leader=28, foot=17)


def draw_trails(
    rows: Sequence[TrailRow],
    language: Language = IN_ENGLISH,
    *,
    moment: Moment | None = None,
    notes: Sequence[str] = (),
) -> bytes:
    names = Names(row.name for row in rows)
    named = [replace(row, name=names.shown(row.name)) for row in rows]
    standings = sorted(named, key=lambda row: (not row.winner, row.left, -len(row.cards)))
    sizes = ROOMY if len(rows) <= MOST_ROOMY_ROWS else COMPACT
    shared_axis = 0 if sizes.roomy else AXIS_HEIGHT
    panels_height = sum(_panel_height(row, sizes) + PANEL_GAP for row in standings)
    highlights = Highlights(moment, notes, names, language)
    height = highlights.height + panels_height + 2 * shared_axis - PANEL_GAP
    canvas = poster(language.say("Pain Trail").upper(), who_won(standings, language), height, language)
    highlights.draw(canvas, BODY_TOP)
    top = BODY_TOP + highlights.height + shared_axis
    for row in standings:
        _draw_panel(canvas, row, top, sizes, language)
        top += _panel_height(row, sizes) + PANEL_GAP
    if shared_axis:
        _draw_axis(canvas, BODY_TOP + highlights.height + 16, 30)
        _draw_axis(canvas, top + 18, 30)
    return canvas.png()


def _lanes(cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """The cards to show above the scale and below it. A very long trail is sampled evenly, ends included."""
    shown = sorted(cards, key=rating_of)
    if len(shown) <= CARDS_IN_A_LANE:
        return shown, []
    if len(shown) > MOST_CARDS_SHOWN:
        shown = [shown[index * (len(shown) - 1) // (MOST_CARDS_SHOWN - 1)] for index in range(MOST_CARDS_SHOWN)]
    return shown[::2], shown[1::2]


def _panel_height(row: TrailRow, sizes: _Sizes) -> int:
    _, below = _lanes(row.cards)
    under_the_scale = sizes.lane if below else AXIS_HEIGHT * sizes.roomy
    return sizes.heading + sizes.lane + under_the_scale + CAPTION_HEIGHT * sizes.roomy + sizes.foot


def _draw_panel(canvas: Canvas, row: TrailRow, top: float, sizes: _Sizes, language: Language) -> None:
    bottom = top + _panel_height(row, sizes)
    fill, outline, stroke = (WINNER_TINT, INK, 3) if row.winner else (WHITE, RULE, 2)
    canvas.box((MARGIN, top, WIDTH - MARGIN, bottom), fill, CORNER, outline, stroke)
    _draw_heading(canvas, row, top + sizes.heading * 0.53, sizes, language)

    scale_y = top + sizes.heading + sizes.lane
    for step, colour in enumerate(HEAT):
        left, right = _x_of(step * HEAT_STEP), _x_of((step + 1) * HEAT_STEP)
        canvas.box((left + 1.5, scale_y - 7, right - 1.5, scale_y + 7), colour, radius=4)
    above, below = _lanes(row.cards)
    _draw_lane(canvas, above, scale_y, -1, sizes, language)
    _draw_lane(canvas, below, scale_y, 1, sizes, language)
    for card in above + below:
        canvas.disc((_x_of(rating_of(card)), scale_y), 9, WHITE, INK, 3)

    if sizes.roomy and not below:
        _draw_axis(canvas, scale_y + 32, 26)
    if sizes.roomy and row.cards:
        worst = max(row.cards, key=rating_of)
        words = card_words(worst, language) or worst.emoji or language.rating(rating_of(worst))
        caption = language.say("Worst of all: {card}", card=words)
        canvas.paragraph(
            fit(caption, TEXT_RIGHT - TEXT_LEFT, ((32, 1), (28, 1), (24, 2), (21, 2))), (TEXT_LEFT, bottom - 40)
        )


def _draw_heading(canvas: Canvas, row: TrailRow, y: float, sizes: _Sizes, language: Language) -> None:
    name_size, count_size = (44, 34) if sizes.roomy else (34, 30)
    count = label(_card_count(len(row.cards), language), 320, count_size, Weight.BOLD)
    canvas.text(count, (TEXT_RIGHT, y), INK if row.winner else SOFT_INK, "right")

    tags = [(sign, label(badge(sign, language), 190, 25, Weight.BOLD)) for sign in signs(row)]
    padding, gap = 13, 12
    room = TEXT_RIGHT - TEXT_LEFT - count.width - 24 - sum(tag.width + 2 * padding + gap for _, tag in tags)
    name = fit(row.name, room, ((name_size, 1), (34, 1), (28, 1), (21, 2)), Weight.BOLD)
    x = canvas.paragraph(name, (TEXT_LEFT, y), SOFT_INK if row.left else INK)
    for sign, tag in tags:
        fill, colour = (INK, HAZARD) if sign == WINNER_SIGN else (RULE, INK)
        canvas.box((x + gap, y - 19, x + gap + tag.width + 2 * padding, y + 19), fill, radius=19)
        x = canvas.text(tag, (x + gap + padding, y), colour) + padding


def _card_count(held: int, language: Language) -> str:
    if held <= MOST_CARDS_SHOWN:
        return language.count("{n} card", "{n} cards", held)
    shown = language.number(MOST_CARDS_SHOWN)
    return language.count("{n} card, {shown} shown", "{n} cards, {shown} shown", held, shown=shown)


def _draw_lane(
    canvas: Canvas, cards: Sequence[Card], scale_y: float, direction: int, sizes: _Sizes, language: Language
) -> None:
    """Cards step aside for their neighbours, and a line ties each to its true place. Up is direction -1."""
    if not cards:
        return
    pitch = min(sizes.illustration + 24, (LANE_RIGHT - LANE_LEFT) / len(cards))
    places = [_x_of(rating_of(card)) for card in cards]
    spaced = spread(places, pitch, LANE_LEFT + pitch / 2, LANE_RIGHT - pitch / 2)
    leader_end = scale_y + direction * sizes.leader
    rating_y = leader_end + direction * (sizes.rating / 2 + 2)
    illustration_y = scale_y + direction * (sizes.lane - sizes.illustration / 2)
    for card, place, x in zip(cards, places, spaced, strict=True):
        clear_of_the_scale = (place, scale_y + direction * 10)
        canvas.path([clear_of_the_scale, (x, leader_end - direction * 2), (x, leader_end)], SOFT_INK, 2)
        rating = fit(language.rating(rating_of(card)), pitch - 6, ((sizes.rating, 1), (24, 1)), Weight.BOLD)[0]
        canvas.text(rating, (x, rating_y), align="centre")
        draw_illustration(canvas, card, (x, illustration_y), sizes.illustration, language)


def _draw_axis(canvas: Canvas, y: float, size: int) -> None:
    for rating in range(0, SCALE_TOP + 1, HEAT_STEP):
        canvas.text(line(str(rating), size), (_x_of(rating), y), SOFT_INK, "centre")


def _x_of(rating: float) -> float:
    return SCALE_LEFT + (SCALE_RIGHT - SCALE_LEFT) * rating / SCALE_TOP
