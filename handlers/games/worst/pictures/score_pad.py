"""The score pad: a row for each player and a column for each round."""

from collections.abc import Sequence
from dataclasses import dataclass

from handlers.games.worst.pictures.scores import ScoreRow
from handlers.pictures.canvas import WIDTH, Canvas, Point
from handlers.pictures.fonts import Weight
from handlers.pictures.markers import marker_for
from handlers.pictures.palette import INK, RULE, SOFT_INK, STRIPE, WHITE, WINNER_TINT
from handlers.pictures.players import NAME_LAYOUTS, badge, signed_name, signs
from handlers.pictures.poster import CORNER, MARGIN, TEXT_LEFT, TEXT_RIGHT
from handlers.pictures.typesetting import fit, label, line
from infra.languages import Language

HEADING_HEIGHT = 136
ROW_HEIGHT = 62
KEY_HEIGHT = 76
NAME_LEFT = TEXT_LEFT + 34
COLUMNS_RIGHT = TEXT_RIGHT - 72
COLUMNS_WIDTH = 588
NARROWEST_COLUMN, WIDEST_COLUMN = 40, 76
MOST_COLUMNS = 16
NO_SCORE = "–"
KEY_GAP = 32


@dataclass(frozen=True)
class _Column:
    rounds: range
    left: float
    width: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def type_size(self) -> int:
        return 32 if self.width > 48 and len(self.rounds) == 1 else 27


def score_pad_height(players: int) -> int:
    return HEADING_HEIGHT + players * ROW_HEIGHT + KEY_HEIGHT


def draw_score_pad(canvas: Canvas, standings: Sequence[ScoreRow], rounds: int, top: float, language: Language) -> None:
    bottom = top + score_pad_height(len(standings))
    canvas.box((MARGIN, top, WIDTH - MARGIN, bottom), WHITE, CORNER, RULE)
    canvas.text(label(language.say("The score pad"), TEXT_RIGHT - TEXT_LEFT, 42, Weight.BLACK), (TEXT_LEFT, top + 50))
    columns = _columns(rounds)
    rows_top = top + HEADING_HEIGHT
    _draw_column_heads(canvas, columns, rows_top - 26, language)
    for place, row in enumerate(standings):
        _draw_row(canvas, row, place, columns, rows_top + (place + 0.5) * ROW_HEIGHT)
    for y in (rows_top, bottom - KEY_HEIGHT):
        canvas.path([(MARGIN + 2, y), (WIDTH - MARGIN - 2, y)], INK, 2)
    _draw_key(canvas, standings, bottom - KEY_HEIGHT / 2, language)


def _columns(rounds: int) -> list[_Column]:
    """A game too long for the pad has its early rounds added up in one double column."""
    folded = rounds - MOST_COLUMNS + 2 if rounds > MOST_COLUMNS else 0
    width = max(NARROWEST_COLUMN, min(WIDEST_COLUMN, COLUMNS_WIDTH / rounds))
    columns = [
        _Column(range(index, index + 1), COLUMNS_RIGHT - (rounds - index) * width, width)
        for index in range(folded, rounds)
    ]
    return [_Column(range(folded), columns[0].left - 2 * width, 2 * width), *columns] if folded else columns


def _draw_column_heads(canvas: Canvas, columns: Sequence[_Column], y: float, language: Language) -> None:
    canvas.text(
        label(language.say("Round"), columns[0].left - 10 - TEXT_LEFT, 26), (columns[0].left - 10, y), SOFT_INK, "right"
    )
    for column in columns:
        first, last = column.rounds.start + 1, column.rounds.stop
        span = str(first) if first == last else f"{first}–{last}"
        head = fit(span, column.width - 4, ((column.type_size - 4, 1), (20, 1)), Weight.BOLD)[0]
        canvas.text(head, (column.middle, y), SOFT_INK, "centre")
    canvas.text(
        label(language.say("Total"), TEXT_RIGHT + 8 - COLUMNS_RIGHT, 26, Weight.BOLD),
        (TEXT_RIGHT + 8, y),
        align="right",
    )


def _draw_row(canvas: Canvas, row: ScoreRow, place: int, columns: Sequence[_Column], y: float) -> None:
    if row.winner or place % 2 == 0:
        band = (MARGIN + 2, y - ROW_HEIGHT / 2, WIDTH - MARGIN - 2, y + ROW_HEIGHT / 2)
        canvas.box(band, WINNER_TINT if row.winner else STRIPE)
    marker_for(place).draw(canvas, (TEXT_LEFT + 8, y), 13)
    name = fit(signed_name(row), columns[0].left - NAME_LEFT - 8, NAME_LAYOUTS, Weight.BOLD)
    canvas.paragraph(name, (NAME_LEFT, y), SOFT_INK if row.left else INK)
    for column in columns:
        scored = [points for index in column.rounds if (points := row.points[index]) is not None]
        entry = str(sum(scored)) if scored else NO_SCORE
        if len(column.rounds) == 1 and column.rounds.start in row.victim_rounds:
            _draw_victim_box(canvas, (column.middle, y), min(column.width - 2, 48))
            canvas.text(line(entry, column.type_size, Weight.BOLD), (column.middle, y), WHITE, "centre")
        else:
            canvas.text(line(entry, column.type_size), (column.middle, y), align="centre")
    canvas.text(line(str(row.total), 36, Weight.BLACK), (TEXT_RIGHT + 8, y), align="right")


def _draw_victim_box(canvas: Canvas, centre: Point, width: float, height: float = 46) -> None:
    x, y = centre
    canvas.box((x - width / 2, y - height / 2, x + width / 2, y + height / 2), INK, radius=height / 4)


def _draw_key(canvas: Canvas, standings: Sequence[ScoreRow], y: float, language: Language) -> None:
    _draw_victim_box(canvas, (TEXT_LEFT + 12, y), 28, 28)
    entries = [language.say("Victim")]
    if any(None in row.points for row in standings):
        entries.append(f"{NO_SCORE} {language.say('not played')}")
    entries.extend(dict.fromkeys(badge(sign, language) for row in standings for sign in signs(row)))
    x: float = TEXT_LEFT + 36
    widths = [line(entry, 28).width for entry in entries]
    room = TEXT_RIGHT - x - KEY_GAP * (len(entries) - 1)
    for entry, width in zip(entries, widths, strict=True):
        x = canvas.text(label(entry, room * width / sum(widths), 28), (x, y), SOFT_INK) + KEY_GAP
