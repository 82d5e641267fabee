"""The end of Worst Case: the race and the score pad."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.games.worst.pictures.race_chart import draw_race_chart, race_chart_height
from handlers.games.worst.pictures.score_pad import draw_score_pad, score_pad_height
from handlers.games.worst.pictures.scores import ScoreRow
from handlers.pictures import words
from handlers.pictures.players import headline
from handlers.pictures.poster import BODY_TOP, poster

__all__ = ["ScoreRow", "draw_race"]

PANEL_GAP = 20


def draw_race(rows: Sequence[ScoreRow]) -> bytes:
    rounds = max([1, *(len(row.points) for row in rows)])
    padded = [replace(row, points=row.points + (None,) * (rounds - len(row.points))) for row in rows]
    standings = sorted(padded, key=lambda row: (not row.winner, row.left, -row.total))
    pad_offset = race_chart_height(len(rows)) + PANEL_GAP
    canvas = poster(words.WORST_CASE, headline(standings), pad_offset + score_pad_height(len(rows)))
    draw_race_chart(canvas, standings, rounds, BODY_TOP)
    draw_score_pad(canvas, standings, rounds, BODY_TOP + pad_offset)
    return canvas.png()
