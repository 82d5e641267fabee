"""Counts a finished game in the statistics and keeps its history. Every write is safe to repeat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.stats import history_of
from domain.table.state import Table
from handlers.outbox.report import Report
from handlers.runtime import App
from handlers.tables.contexts import cards_of
from infra.failures import TryLater
from infra.records.items import Group, Person
from infra.records.keys import group_key, history_key, person_key, short_id
from infra.records.table import JOBS, OutboxEntry, TableRecord
from infra.stores.base import StoreDown

NO_GROUP = "alone"  # a private table's id would say whose game it was


def erase_stats(app: App, group_id: str, player: str) -> None:
    app.repository.update(group_key(group_id), Group(), lambda group: replace(group, stats=group.stats.without(player)))


def record_games(app: App, table_id: str, record: TableRecord, entries: Sequence[OutboxEntry]) -> Report:
    report = Report(JOBS)
    try:
        for entry in entries:
            _record(app, table_id, record, entry)
            report.done.add(entry.id)
    except StoreDown:
        report.failure = TryLater("the store is down")
    return report


def _record(app: App, table_id: str, record: TableRecord, entry: OutboxEntry) -> None:
    table = entry.table
    assert table is not None
    assert table.game is not None
    game_id = short_id(table_id, table.number, table.seed)[:8]
    # A game that was finished before anything was revealed says nothing about anyone.
    if not table.game.log and not table.traits.against_own_best:
        return
    if not table.private:
        app.repository.update(
            group_key(record.group), Group(), lambda group: replace(group, stats=group.stats.with_game(game_id, table))
        )
    for player, person in entry.people.items():
        if table.seat_of(player):
            loaded = app.repository.update(person_key(person), Person(""), partial(_with_game, game_id, table, player))
            if loaded.player != player:  # forgotten while this letter was on its way
                erase_stats(app, record.group, player)
    if table.game.log:
        history = history_of(table, cards_of(app, record.group, table), entry.made)
        app.repository.overwrite(history_key(NO_GROUP if table.private else record.group, game_id), history)


def _with_game(game_id: str, table: Table, player: str, person: Person) -> Person:
    """Someone who has been forgotten meanwhile stays forgotten."""
    return replace(person, stats=person.stats.with_game(game_id, table, player)) if person.player == player else person
