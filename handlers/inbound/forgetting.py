"""/forget. Every step is safe to repeat, and the person's own item goes last, as it lists the rest."""

from dataclasses import replace

from domain.table import seating
from domain.table.state import Cards
from domain.table.turn import Turn
from handlers.actions.transaction import at_table
from handlers.actions.visit import Visit
from handlers.outbox.rooms import load_room
from handlers.request import Request, Sender
from handlers.runtime import App
from infra.records.keys import group_key, person_key, table_key
from infra.records.room import Letter
from infra.records.shapes import Group, Person


def forget(app: App, sender: Sender, person: Person) -> None:
    for table_id in {*person.tables, *person.former_tables}:
        stored = load_room(app, table_id)
        if stored.room and stored.room.table.private:
            app.store.delete(table_key(table_id))
        else:
            at_table(app, stored, Request("", sender, "nowhere"), _erase_from_table, patience=0)
    for group_id in person.groups:
        app.archive.update(
            group_key(group_id), Group(), lambda one: replace(one, stats=one.stats.without(person.player))
        )
    app.store.delete(person_key(sender.person))


def _erase_from_table(visit: Visit) -> None:
    room, player = visit.room, visit.player
    room.contacts = {other: contact for other, contact in room.contacts.items() if other != player}
    room.seen = {other: ids for other, ids in room.seen.items() if other != player}
    room.outbox = tuple(_without(letter, player) for letter in room.outbox if letter.to != player)
    room.recap = ()
    visit.act(lambda turn: seating.forget(turn, player))


def _without(letter: Letter, player: str) -> Letter:
    if letter.table is None:
        return letter
    table = replace(letter.table)
    seating.forget(Turn(table, 0, Cards()), player)
    return replace(letter, table=table, people={other: key for other, key in letter.people.items() if other != player})
