"""A person's own item, and the tables that it points to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from domain.table.settings import HOUR, MINUTE
from domain.table.state import Table
from handlers.core.own_day import with_streak_kept
from handlers.core.request import IncomingMessage, Sender
from handlers.outbox.contexts import cards_of, context_for, formatter_for
from handlers.outbox.storage import LoadedTable, load_table
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from infra.logs import log_fault
from infra.records.address import Address
from infra.records.codec import Unreadable
from infra.records.items import Asked, Person
from infra.records.keys import person_key
from infra.records.repository import Repository
from infra.records.table import TableRecord

T = TypeVar("T")

REMEMBERED_TABLES = 500
RESTING_TABLES_READ = 3
SEATING_SECONDS = 2 * MINUTE  # a hint is written before its seat, so a new one is left alone


class OwnSeat(NamedTuple):
    """A table that knows this person."""

    loaded: LoadedTable
    record: TableRecord

    @property
    def id(self) -> str:
        return self.loaded.id

    @property
    def table(self) -> Table:
        return self.record.table


def load_person(repository: Repository, sender: Sender) -> Person:
    return repository.find(person_key(sender.person), Person) or Person(sender.player)


def update_person(repository: Repository, sender: Sender, change: Callable[[Person], Person]) -> Person:
    """Whatever changes their zone comes this way, and so keeps their streak."""
    now = repository.clock.now()
    return repository.update(
        person_key(sender.person), Person(sender.player), lambda one: with_streak_kept(one, change(one), now)
    )


def with_profile(incoming: IncomingMessage, person: Person) -> IncomingMessage:
    sender = incoming.sender
    own = sender._replace(
        name=person.name or sender.name, language=sender.language or person.spoken, chosen_language=person.language
    )
    return incoming._replace(sender=own)


def newest(items: dict[str, T], count: int) -> dict[str, T]:
    return dict(list(items.items())[-count:])


def remember_table(
    repository: Repository, player: str, address: Address, table_id: str, group: str, spoken: str = ""
) -> Person:
    minute = int(repository.clock.now()) // MINUTE * MINUTE

    def with_table(person: Person) -> Person:
        groups = tuple(dict.fromkeys((*person.groups, group)))[-REMEMBERED_TABLES:] if group else person.groups
        resting = {other: at for other, at in person.resting.items() if other != table_id}
        tables = person.tables | {table_id: minute}
        return replace(person, tables=tables, resting=resting, groups=groups, spoken=spoken or person.spoken)

    return repository.update(person_key(address.person), Person(player), with_table)


def remember_group(repository: Repository, sender: Sender, group: str) -> None:
    update_person(
        repository,
        sender,
        lambda one: replace(one, authored_in=tuple(dict.fromkeys((*one.authored_in, group)))[-REMEMBERED_TABLES:]),
    )


def tables_of(repository: Repository, sender: Sender, person: Person, resting: int = 0) -> list[OwnSeat]:
    """The most recently played first. Of those known to have no game open, only the last `resting` are read."""
    now = repository.clock.now()
    last_rested = sorted(person.resting, key=person.resting.__getitem__, reverse=True)[:resting]
    read = _read(repository, (*person.tables, *last_rested))
    found = {
        key: OwnSeat(one, one.record)
        for key, one in read.items()
        if one.record and one.record.table.knows(person.player)
    }
    hints = {key: at for key, at in person.tables.items() if key in read}
    gone = {key: at for key, at in hints.items() if key not in found and at < now - HOUR}
    over = {
        key: (at, int(found[key].table.touched))
        for key, at in hints.items()
        if key in found and not found[key].table.is_open and at < now - SEATING_SECONDS
    }
    if gone or over:
        update_person(repository, sender, lambda person: _tidied(person, gone, over))
    return sorted(found.values(), key=lambda one: -one.table.touched)


def holding_a_seat(repository: Repository, sender: Sender, person: Person) -> list[OwnSeat]:
    """Those with a place for this person in their next game."""
    tables = tables_of(repository, sender, person, RESTING_TABLES_READ)
    return [one for one in tables if any(seat.id == person.player for seat in one.table.queue)]


def all_tables_of(repository: Repository, sender: Sender, person: Person) -> list[OwnSeat]:
    return tables_of(repository, sender, person, resting=len(person.resting))


def undecided_cards(app: App, sender: Sender, besides: str) -> frozenset[str]:
    return frozenset(
        cards_of(app, one.record.group, one.table).main[card].text
        for one in tables_of(app.repository, sender, load_person(app.repository, sender))
        if one.id != besides and one.table.game and one.table.is_open
        for card in one.table.game.undecided()
    )


def _read(repository: Repository, table_ids: Iterable[str]) -> dict[str, LoadedTable]:
    read = {}
    for table_id in table_ids:
        try:
            read[table_id] = load_table(repository, table_id)
        except Unreadable as error:
            log_fault("table_unreadable", error, table=table_id)
    return read


def _tidied(person: Person, gone: dict[str, int], over: dict[str, tuple[int, int]]) -> Person:
    """A hint that has been written again since it was read stays."""
    rested = {key: played for key, (hinted, played) in over.items() if person.tables.get(key) == hinted}
    tables = {key: at for key, at in person.tables.items() if gone.get(key) != at and key not in rested}
    former = tuple(dict.fromkeys((*person.former_tables, *gone)))[-REMEMBERED_TABLES:]
    return replace(
        person, tables=tables, resting=newest(person.resting | rested, REMEMBERED_TABLES), former_tables=former
    )


def contexts_of(app: App, incoming: IncomingMessage, tables: Sequence[OwnSeat]) -> list[RenderContext]:
    now, player, fmt = app.clock.now(), incoming.sender.player, formatter_for(app, incoming)
    return [context_for(app, one.id, one.record, player, now, fmt=fmt) for one in tables]


def note_question(repository: Repository, sender: Sender, asked: Asked) -> None:
    dated = replace(asked, at=int(repository.clock.now()))
    update_person(repository, sender, lambda one: replace(one, asked=dated))


def drop_question(repository: Repository, sender: Sender, asked: Asked) -> None:
    """A newer one stays. Nothing is written for someone who has just been forgotten."""
    update_person(repository, sender, lambda one: replace(one, asked=None) if one.asked == asked else one)
