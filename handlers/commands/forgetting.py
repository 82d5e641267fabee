"""/forget. Every step is safe to repeat, and the person's own item outlasts what it lists."""

import re
from dataclasses import replace

from domain.table import seating
from domain.table.draft import TableDraft
from domain.table.state import Cards
from handlers.channels.registry import CHANNELS
from handlers.messages import general
from handlers.outbox.recording import erase_stats
from handlers.parsing.text import words_of
from handlers.request import Answer, IncomingMessage, Sender, saying
from handlers.runtime import App
from handlers.tables.contexts import formatter_for
from handlers.tables.request import TableRequest
from handlers.tables.storage import load_table
from handlers.tables.transaction import at_table
from infra.languages import language
from infra.records.items import Person
from infra.records.keys import person_key, table_key
from infra.records.table import OutboxEntry


def in_group(request: TableRequest) -> None:
    request.reply(general.forget_question(request.context().fmt))


def in_private(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if words_of(incoming.command.args) != ["me"]:
        return saying(general.forget_question(formatter_for(app, incoming)))
    forget(app, incoming.sender, person)
    return saying(general.FORGOTTEN)


def forget(app: App, sender: Sender, person: Person) -> None:
    uploaded_to = [person.upload.table] if person.upload else []
    for table_id in dict.fromkeys((*person.tables, *person.resting, *person.former_tables, *uploaded_to)):
        loaded = load_table(app, table_id)
        if loaded.record and loaded.record.table.private:
            app.store.delete(table_key(table_id))
        else:
            at_table(app, loaded, IncomingMessage("", sender, "nowhere"), _erase_from_table, max_wait=0)
    _erase_from_groups(app, person)
    app.decks.drop_preview(sender.person)
    app.store.delete(person_key(sender.person))
    # A game that was being counted just then could not yet tell that the person was gone.
    _erase_from_groups(app, person)


def _erase_from_groups(app: App, person: Person) -> None:
    for group_id in person.groups:
        erase_stats(app, group_id, person.player)


def _erase_from_table(request: TableRequest) -> None:
    record, player, table = request.record, request.player, request.table
    seats = [seat for seat in table.known if seat.id == player]
    traces = _traces(request.app, request.sender, [seat.name for seat in seats])
    record.contacts = {other: contact for other, contact in record.contacts.items() if other != player}
    record.seen = {other: ids for other, ids in record.seen.items() if other != player}
    record.outbox = tuple(_without(entry, player, traces) for entry in record.outbox if entry.to != player)
    record.recap = ()
    request.act(lambda draft: seating.forget(draft, player))


def _traces(app: App, sender: Sender, seat_names: list[str]) -> re.Pattern[str]:
    """Finds a mention, or the name as any channel spells it, outside tags and entities."""
    spellings = {
        fmt.name(name)
        for name in (*seat_names, sender.name)
        for fmt in (channel.formatter(app, language()) for channel in CHANNELS.values())
    }
    names = "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
    return re.compile(
        rf'<a href="tg://user\?id={re.escape(sender.address.id)}">.*?</a>|(?<![\w&])(?:{names})(?!\w|[^<>]*>)'
    )


def _without(entry: OutboxEntry, player: str, traces: re.Pattern[str]) -> OutboxEntry:
    """Unsent news is already worded, and the others still need it."""
    rows = (tuple(button for button in row if not any(player in part for part in button)) for row in entry.buttons)
    table = entry.table and replace(entry.table)
    if table:
        seating.forget(TableDraft(table, 0, Cards()), player)
    return replace(
        entry,
        text=traces.sub(seating.FORGOTTEN_NAME, entry.text),
        buttons=tuple(filter(None, rows)),
        about="" if entry.about == player else entry.about,
        table=table,
        people={other: key for other, key in entry.people.items() if other != player},
    )
