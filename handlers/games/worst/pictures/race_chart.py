"""The race: everyone's total, round by round, with each line named at its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from handlers.games.worst.pictures.scores import ScoreRow
from handlers.pictures.canvas import WIDTH, Canvas, Point
from handlers.pictures.fonts import Weight
from handlers.pictures.markers import marker_for
from handlers.pictures.palette import INK, RULE, SOFT_INK, WHITE
from handlers.pictures.players import NAME_LAYOUTS, signed_name
from handlers.pictures.poster import CORNER, MARGIN, TEXT_LEFT, TEXT_RIGHT
from handlers.pictures.spacing import spread
from handlers.pictures.typesetting import fit, label, line
from infra.languages import Language

PLOT_LEFT, PLOT_RIGHT = 112, 664
LABEL_LEFT = PLOT_RIGHT + 56
LABEL_PITCH = 58
HEADING_HEIGHT = 116
AXIS_HEIGHT = 72
MOST_MARKERS = 64
LEVEL_GAP = 8
WIDEST_LEVEL_BUNDLE = 24


@dataclass(frozen=True)
class _Plot:
    top: float
    bottom: float
    rounds: int
    highest: int

    def point(self, after_round: int, total: int) -> Point:
        return (
            PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * after_round / self.rounds,
            self.bottom - (self.bottom - self.top) * total / self.highest,
        )


def race_chart_height(players: int) -> int:
    return HEADING_HEIGHT + max(300, players * LABEL_PITCH) + AXIS_HEIGHT


def draw_race_chart(canvas: Canvas, standings: Sequence[ScoreRow], rounds: int, top: float, language: Language) -> None:
    bottom = top + race_chart_height(len(standings))
    canvas.box((MARGIN, top, WIDTH - MARGIN, bottom), WHITE, CORNER, RULE)
    title_end = canvas.text(label(language.say("The race"), 380, 42, Weight.BLACK), (TEXT_LEFT, top + 50))
    note = label(language.say("Total points after each round"), TEXT_RIGHT - title_end - 20, 30)
    canvas.text(note, (title_end + 20, top + 54), SOFT_INK)
    highest = max([1, *(row.total for row in standings)])
    plot = _Plot(top + HEADING_HEIGHT, bottom - AXIS_HEIGHT, rounds, highest)
    _draw_grid(canvas, plot, language)
    courses = _courses(plot, standings)
    _draw_labels(canvas, plot, standings, [course[-1] for course in courses])
    _draw_lines(canvas, plot, standings, courses)


def _draw_grid(canvas: Canvas, plot: _Plot, language: Language) -> None:
    for total in range(0, plot.highest + 1, _round_step(plot.highest, most_steps=7)):
        _, y = plot.point(0, total)
        canvas.path([(PLOT_LEFT, y), (PLOT_RIGHT, y)], RULE if total else SOFT_INK, 2)
        canvas.text(line(str(total), 28), (PLOT_LEFT - 14, y), SOFT_INK, "right")
    step = _round_step(plot.rounds, most_steps=12)
    for number in range(step, plot.rounds + 1, step):
        x, y = plot.point(number, 0)
        canvas.path([(x, y), (x, y + 10)], SOFT_INK, 2)
        canvas.text(line(str(number), 28), (x, y + 36), SOFT_INK, "centre")
    caption = label(language.say("Round"), TEXT_RIGHT - LABEL_LEFT, 28)
    canvas.text(caption, (PLOT_RIGHT + 32, plot.bottom + 36), SOFT_INK)


def _round_step(span: int, most_steps: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most_steps))


def _courses(plot: _Plot, standings: Sequence[ScoreRow]) -> list[list[Point]]:
    """Each player's line. Players who are level run side by side, or one would hide the rest."""
    courses: list[list[Point]] = [[] for _ in standings]
    for number, totals in enumerate(zip(*(row.running_totals for row in standings), strict=True)):
        for place, total in enumerate(totals):
            level = totals.count(total)
            offset = totals[:place].count(total) - (level - 1) / 2
            x, y = plot.point(number, total)
            courses[place].append((x, y + offset * min(LEVEL_GAP, WIDEST_LEVEL_BUNDLE / level)))
    return courses


def _draw_lines(canvas: Canvas, plot: _Plot, standings: Sequence[ScoreRow], courses: Sequence[list[Point]]) -> None:
    # A crowd takes turns to show its markers, which would otherwise hide the lines.
    marker_every = ceil(len(standings) * plot.rounds / MOST_MARKERS)
    for place, row in reversed(list(enumerate(standings))):
        marker, points = marker_for(place), courses[place]
        stroke = 8 if row.winner else 4
        canvas.path(points, WHITE, stroke + 2)
        canvas.path(points, marker.colour, stroke)
        for number, point in enumerate(points[1:], start=1):
            if number == plot.rounds or (number + place) % marker_every == 0:
                marker.draw(canvas, point, 13 if row.winner else 10)


def _draw_labels(canvas: Canvas, plot: _Plot, standings: Sequence[ScoreRow], ends: Sequence[Point]) -> None:
    highest_first = sorted(range(len(standings)), key=lambda place: ends[place][1])
    heights = spread([ends[place][1] for place in highest_first], LABEL_PITCH, plot.top, plot.bottom - 12)
    for place, y in zip(highest_first, heights, strict=True):
        row, marker = standings[place], marker_for(place)
        canvas.path([ends[place], (LABEL_LEFT - 16, y), (LABEL_LEFT, y)], marker.colour, 1.5)
        marker.draw(canvas, (LABEL_LEFT, y), 13)
        total = line(str(row.total), 32, Weight.BLACK)
        canvas.text(total, (TEXT_RIGHT + 8, y), align="right")
        name_left = LABEL_LEFT + 26
        name = fit(signed_name(row), TEXT_RIGHT - total.width - name_left - 8, NAME_LAYOUTS, Weight.BOLD)
        canvas.paragraph(name, (name_left, y), SOFT_INK if row.left else INK)
