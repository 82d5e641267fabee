"""Pictures and exports. Pillow is loaded only here, and a failure costs only the file."""

from typing import NamedTuple

from domain.table.state import Cards, Table
from domain.table.view import view_of
from domain.trail.view import TrailView
from domain.worst.game import WorstCase
from handlers.messages.ending import PICTURE_CAPTIONS, hides_winner
from handlers.messages.rules import SCALE_CAPTION
from handlers.runtime import App
from handlers.tables.contexts import cards_of
from infra.decks.builtin import references
from infra.logs import log_fault
from infra.records.items import Group
from infra.records.keys import group_key
from infra.records.table import OutboxEntry, TableRecord
from infra.stores.base import StoreDown


class File(NamedTuple):
    content: bytes
    caption: str = ""
    name: str = ""  # a document has one, and a photo has none
    spoiler: bool = False


def make(app: App, record: TableRecord, entry: OutboxEntry) -> File | None:
    try:
        if entry.kind == "export":
            return _export(app, record.group, entry.about)
        if entry.table is None:
            return scale_picture(entry.about)
        png = _final_picture(entry.table, cards_of(app, record.group, entry.table))
        return File(png, PICTURE_CAPTIONS[entry.table.kind], spoiler=hides_winner(entry.table.kind, entry.table.ending))
    except StoreDown:
        raise
    except Exception as error:
        log_fault("attachment_failed", error, kind=entry.kind)
        return None


def scale_picture(deck: str) -> File:
    from handlers.games.trail.pictures.scale import draw_scale

    return File(draw_scale(references(deck)), SCALE_CAPTION)


def _export(app: App, group: str, name: str) -> File | None:
    from infra.decks.writer import write_csv

    own = (app.repository.find(group_key(group), Group) or Group()).deck(name)
    if own is None:
        return None
    # Without the mark, Excel misreads emoji.
    return File(write_csv(app.decks.deck(group, name, own.digest).cards).encode("utf-8-sig"), name=f"{name}.csv")


def _final_picture(table: Table, cards: Cards) -> bytes:
    from handlers.games.trail.pictures.trails import TrailRow, draw_trails
    from handlers.games.worst.pictures.race import draw_race
    from handlers.games.worst.pictures.scores import ScoreRow

    view = view_of(table, None, cards, 0)
    marks = [(seat in view.winners, bool(one.computer), one.status == "left") for seat, one in enumerate(view.players)]
    if isinstance(view.game, TrailView):
        trails = view.game.trails
        return draw_trails([TrailRow(one.name, trails[seat], *marks[seat]) for seat, one in enumerate(view.players)])
    assert isinstance(table.game, WorstCase)
    played = {row.number: row for row in table.game.log}
    rounds = [played.get(number) for number in range(1, max(played) + 1)]
    rows = []
    for seat, player in enumerate(view.players):
        points = [row.points[seat] if row else None for row in rounds]
        # A very long tie outgrows the log. What fell off goes in the first column, so that the totals stay right.
        if unlogged := player.score - sum(filter(None, points)):
            points[0] = unlogged
        as_victim = frozenset(row.number - 1 for row in played.values() if row.victim == seat)
        rows.append(ScoreRow(player.name, tuple(points), as_victim, *marks[seat]))
    return draw_race(rows)
