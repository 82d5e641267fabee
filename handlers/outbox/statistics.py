"""Counts a finished game in the statistics. Every write is safe to repeat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.stats import Stats
from domain.table.state import Cards, Table
from handlers.outbox.contexts import cards_of
from handlers.outbox.puzzle_results import Flush
from handlers.outbox.puzzle_runs import record_run
from handlers.outbox.votes import game_id_of
from handlers.ports.app import App
from handlers.ports.channel import Report
from infra.failures import TryLater
from infra.records.items import Group, Person
from infra.records.keys import group_key, person_key
from infra.records.repository import Repository
from infra.records.table import JOBS, OutboxEntry, TableRecord
from infra.stores.base import StoreDown


def stats_of(repository: Repository, record: TableRecord) -> Stats:
    """A group's own, which hold only what was revealed there. At a private table, its player's."""
    if not record.table.private:
        return (repository.find(group_key(record.group), Group) or Group()).stats
    people = (repository.find(person_key(contact.address.person), Person) for contact in record.contacts.values())
    return next((person.stats for person in people if person), Stats())


def erase_from_group(repository: Repository, group_id: str, player: str) -> None:
    def without(group: Group) -> Group:
        authors = {card: author for card, author in group.authors.items() if author != player}
        return replace(group, stats=group.stats.without(player), authors=authors)

    repository.update(group_key(group_id), Group(), without)


def record_games(app: App, table_id: str, record: TableRecord, entries: Sequence[OutboxEntry], flush: Flush) -> Report:
    report = Report(JOBS)
    try:
        for entry in entries:
            if record.table.traits.daily:
                record_run(app, record, entry, flush)
            else:
                _record(app, table_id, record, entry)
            report.done.add(entry.id)
    except StoreDown:
        report.failure = TryLater("the store is down")
    except TryLater as failure:
        report.failure = failure
    return report


def _record(app: App, table_id: str, record: TableRecord, entry: OutboxEntry) -> None:
    table = entry.table
    assert table is not None
    assert table.game is not None
    game_id, cards = game_id_of(table_id, table), cards_of(app, record.group, table)
    # A game that was finished before anything was revealed says nothing about anyone.
    if not table.game.log and not table.traits.alone:
        return
    if not table.private:
        app.repository.update(
            group_key(record.group),
            Group(),
            lambda group: replace(group, stats=group.stats.with_game(game_id, table, cards)),
        )
    for player, person in entry.people.items():
        if any(one.seat.id == player for one in table.tenures):
            taught = record.contacts[player].taught if player in record.contacts else ()
            loaded = app.repository.update(
                person_key(person), Person(""), partial(_with_game, game_id, table, cards, player, taught)
            )
            if loaded.player != player:  # forgotten while this entry was on its way
                erase_from_group(app.repository, record.group, player)


def _with_game(
    game_id: str, table: Table, cards: Cards, player: str, taught: tuple[str, ...], person: Person
) -> Person:
    """Someone who has been forgotten meanwhile stays forgotten."""
    if person.player != player:
        return person
    stats = person.stats.with_game(game_id, table, cards, player)
    return replace(person, stats=stats, taught=tuple(dict.fromkeys(person.taught + taught)))
