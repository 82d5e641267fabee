"""A person's own item, and the tables that it points to."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from domain.table.settings import HOUR
from domain.table.state import Table
from domain.table.view import view_of
from domain.trail.view import TrailView
from domain.worst.view import WorstView
from handlers.request import Sender
from handlers.runtime import App
from handlers.tables.contexts import cards_of
from handlers.tables.storage import LoadedTable, load_table
from infra.logs import log_fault
from infra.records.codec import Unreadable
from infra.records.items import Person
from infra.records.keys import person_key
from infra.records.table import TableRecord

T = TypeVar("T")

REMEMBERED_TABLES = 500


class Sitting(NamedTuple):
    loaded: LoadedTable
    record: TableRecord

    @property
    def id(self) -> str:
        return self.loaded.id

    @property
    def table(self) -> Table:
        return self.record.table

    def cannot_reach(self, player: str) -> bool:
        contact = self.record.contacts.get(player)
        return contact is not None and contact.closed


def load_person(app: App, sender: Sender) -> Person:
    return app.repository.find(person_key(sender.person), Person) or Person(sender.player)


def update_person(app: App, sender: Sender, change: Callable[[Person], Person]) -> Person:
    return app.repository.update(person_key(sender.person), Person(sender.player), change)


def newest(items: dict[str, T], count: int) -> dict[str, T]:
    return dict(list(items.items())[-count:])


def remember_table(app: App, sender: Sender, table_id: str, group: str) -> Person:
    minute = int(app.clock.now()) // 60 * 60

    def with_table(person: Person) -> Person:
        groups = tuple(dict.fromkeys((*person.groups, group)))[-REMEMBERED_TABLES:] if group else person.groups
        return replace(person, tables=person.tables | {table_id: minute}, groups=groups)

    return update_person(app, sender, with_table)


def has_place(table: Table, player: str) -> bool:
    return any(seat.id == player for seat in table.seats + table.queue + table.kicked)


def tables_of(app: App, sender: Sender, person: Person) -> list[Sitting]:
    """The tables where this person has a place, the most recently played first."""
    found, stale = [], {}
    for table_id, hinted in person.tables.items():
        try:
            loaded = load_table(app, table_id)
        except Unreadable as error:
            log_fault("table_unreadable", error, table=table_id)
            continue
        if loaded.record and has_place(loaded.record.table, person.player):
            found.append(Sitting(loaded, loaded.record))
        elif hinted < app.clock.now() - HOUR:  # a newer hint's seat may be on its way
            stale[table_id] = hinted
    if stale:
        update_person(app, sender, lambda person: _without(person, stale))
    return sorted(found, key=lambda sitting: -sitting.table.touched)


def undecided_cards(app: App, sender: Sender, besides: str) -> frozenset[str]:
    texts: set[str] = set()
    for sitting in tables_of(app, sender, load_person(app, sender)):
        if sitting.id != besides and sitting.table.stage == "playing":
            game = view_of(sitting.table, None, cards_of(app, sitting.record.group, sitting.table), 0).game
            if isinstance(game, TrailView) and game.card:
                texts.add(game.card.text)
            elif isinstance(game, WorstView):
                texts.update(scenario.face.text for scenario in game.scenarios)
    return frozenset(texts)


def _without(person: Person, stale: dict[str, int]) -> Person:
    tables = {table: hinted for table, hinted in person.tables.items() if stale.get(table) != hinted}
    former = tuple(dict.fromkeys((*person.former_tables, *stale)))[-REMEMBERED_TABLES:]
    return replace(person, tables=tables, former_tables=former)
