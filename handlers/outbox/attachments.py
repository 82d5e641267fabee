"""Pictures and exports. Pillow is loaded only here, and a failure costs only the file."""

from dataclasses import replace
from typing import NamedTuple

from handlers.games.registry import presenter_of
from handlers.messages.fears import fear_lines
from handlers.outbox.contexts import cards_of, context_for
from handlers.outbox.statistics import stats_of
from handlers.outbox.votes import game_id_of
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines
from infra.decks.builtin import references
from infra.languages import Language
from infra.logs import log_fault
from infra.records.items import Group
from infra.records.keys import group_key
from infra.records.table import OutboxEntry, TableRecord
from infra.stores.base import StoreDown


class Picture(NamedTuple):
    content: bytes
    legend: str  # the names and cards that it can't draw


def round_of(record: TableRecord, entry: OutboxEntry) -> int | None:
    """The round that a reveal shows, while its game is still the table's."""
    number, _, round = entry.about.partition(" ")
    return int(round) if round.isdigit() and number == str(record.table.number) else None


def picture(app: App, record: TableRecord, entry: OutboxEntry, context: RenderContext) -> Picture | None:
    fmt, round = context.fmt, round_of(record, entry)
    if entry.table is None and round is None:
        return None
    try:
        from handlers.pictures.tokens import tokens_for

        record = replace(record, table=entry.table or record.table)
        plain = context_for(app, context.table_id, record, entry.to, context.now, fmt=Formatter(fmt.language, fmt.bot))
        notes = _fears(app, record, plain) if entry.table else []
        tokens = tokens_for(fmt.plain_name(player.name) for player in plain.view.players)
        legend = fmt.dot.join(f"{token} = {fmt.name(name)}" for name, token in tokens.items())
        key = presenter_of(context).key(context, round) if round else ""
        return Picture(presenter_of(plain).picture(plain, round, notes), lines(key, legend))
    except StoreDown:
        raise
    except Exception as error:
        log_fault("attachment_failed", error, kind=entry.kind)
        return None


def scale(deck: str, language: Language) -> bytes | None:
    try:
        from handlers.games.trail.pictures.scale import draw_scale

        return draw_scale(references(deck), language)
    except Exception as error:
        log_fault("attachment_failed", error, kind="scale")
        return None


def export(app: App, group: str, name: str) -> bytes | None:
    from infra.decks.writer import write_csv

    own = (app.repository.find(group_key(group), Group) or Group()).deck(name)
    # Without the mark, Excel misreads emoji.
    return write_csv(app.decks.deck(group, name, own.digest).cards).encode("utf-8-sig") if own else None


def _fears(app: App, record: TableRecord, context: RenderContext) -> list[str]:
    """With this game counted, whether or not that has been stored yet."""
    table, cards = record.table, cards_of(app, record.group, record.table)
    if not table.game or not table.game.confessions(table.context(cards)):
        return []
    tallies = stats_of(app.repository, record).with_game(game_id_of(context.table_id, table), table, cards).tallies
    return fear_lines(context.fmt, (tallies[seat.id] for seat in table.seats if seat.id in tallies))
