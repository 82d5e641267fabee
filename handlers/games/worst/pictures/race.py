"""The end of Worst Case: its best moment, the race and the score pad."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.games.worst.pictures.race_chart import draw_race_chart, race_chart_height
from handlers.games.worst.pictures.score_pad import draw_score_pad, score_pad_height
from handlers.games.worst.pictures.scores import ScoreRow
from handlers.pictures.highlights import Highlights, Moment
from handlers.pictures.players import who_won
from handlers.pictures.poster import BODY_TOP, IN_ENGLISH, poster
from handlers.pictures.tokens import Names
from infra.languages import Language

__all__ = ["Moment", "ScoreRow", "draw_race"]

PANEL_GAP = 16


def draw_race(
    rows: Sequence[ScoreRow],
    language: Language = IN_ENGLISH,
    *,
    moment: Moment | None = None,
    notes: Sequence[str] = (),
    headline: str | None = None,
    shared: bool = False,
) -> bytes:
    """Those with a `shared` score run no race."""
    names = Names(row.name for row in rows)
    rounds = max([1, *(len(row.points) for row in rows)])
    padded = [
        replace(row, name=names.shown(row.name), points=row.points + (None,) * (rounds - len(row.points)))
        for row in rows
    ]
    standings = sorted(padded, key=lambda row: (not row.winner, row.left, -row.total))
    highlights = Highlights(moment, notes, names, language)
    pad_offset = highlights.height + (0 if shared else race_chart_height(len(rows)) + PANEL_GAP)
    title = names.within(headline) if headline else who_won(standings, language)
    canvas = poster(language.say("Worst Case").upper(), title, pad_offset + score_pad_height(len(rows)), language)
    highlights.draw(canvas, BODY_TOP)
    if not shared:
        draw_race_chart(canvas, standings, rounds, BODY_TOP + highlights.height, language)
    draw_score_pad(canvas, standings, rounds, BODY_TOP + pad_offset, language)
    return canvas.png()
