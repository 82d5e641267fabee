"""/forget. Every step is safe to repeat, and the person's own item outlasts what it lists."""

import re
from dataclasses import replace

from domain.table import seating
from domain.table.state import Cards
from domain.table.turn import Turn
from handlers.actions.transaction import at_table
from handlers.actions.visit import Visit
from handlers.outbox.records_lane import erase_stats
from handlers.outbox.rooms import load_room
from handlers.request import Request, Sender
from handlers.runtime import App
from handlers.wording.voice import SMS, TELEGRAM
from infra.records.keys import person_key, table_key
from infra.records.room import Letter
from infra.records.shapes import Person


def forget(app: App, sender: Sender, person: Person) -> None:
    uploaded_to = [person.upload.table] if person.upload else []
    for table_id in dict.fromkeys((*person.tables, *person.former_tables, *uploaded_to)):
        stored = load_room(app, table_id)
        if stored.room and stored.room.table.private:
            app.store.delete(table_key(table_id))
        else:
            at_table(app, stored, Request("", sender, "nowhere"), _erase_from_table, patience=0)
    _erase_from_groups(app, person)
    app.shelf.drop_preview(sender.person)
    app.store.delete(person_key(sender.person))
    # A game that was being counted just then could not yet tell that the person was gone.
    _erase_from_groups(app, person)


def _erase_from_groups(app: App, person: Person) -> None:
    for group_id in person.groups:
        erase_stats(app, group_id, person.player)


def _erase_from_table(visit: Visit) -> None:
    room, player, table = visit.room, visit.player, visit.table
    seats = [seat for seat in table.seats + table.queue + table.kicked if seat.id == player]
    traces = _traces(visit.request.sender, [seat.name for seat in seats])
    room.contacts = {other: contact for other, contact in room.contacts.items() if other != player}
    room.seen = {other: ids for other, ids in room.seen.items() if other != player}
    room.outbox = tuple(_without(letter, player, traces) for letter in room.outbox if letter.to != player)
    room.recap = ()
    visit.act(lambda turn: seating.forget(turn, player))


def _traces(sender: Sender, seat_names: list[str]) -> re.Pattern[str]:
    """Finds a mention, or the name as any channel spells it, outside tags and entities."""
    spellings = {voice.name(name) for name in (*seat_names, sender.name) for voice in (TELEGRAM, SMS)}
    names = "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
    return re.compile(rf'<a href="tg://user\?id={sender.user}">.*?</a>|(?<![\w&])(?:{names})(?!\w|[^<>]*>)')


def _without(letter: Letter, player: str, traces: re.Pattern[str]) -> Letter:
    """Unsent news is already worded, and the others still need it."""
    rows = (tuple(button for button in row if not any(player in part for part in button)) for row in letter.buttons)
    table = letter.table and replace(letter.table)
    if table:
        seating.forget(Turn(table, 0, Cards()), player)
    return replace(
        letter,
        text=traces.sub(seating.FORGOTTEN_NAME, letter.text),
        buttons=tuple(filter(None, rows)),
        about="" if letter.about == player else letter.about,
        table=table,
        people={other: key for other, key in letter.people.items() if other != player},
    )
