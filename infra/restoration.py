"""Puts a backup back as the end of an outage: clocks get the gap back, and no stop or kick is undone."""

import dataclasses
from collections.abc import Iterable
from functools import partial

from domain.table import seating
from domain.table.draft import TableDraft
from domain.table.outages import Outage
from domain.table.settings import HOUR
from domain.table.state import Cards
from infra.backup import Backup, Restored, record_in, restore
from infra.records.address import Address, phone_address
from infra.records.codec import encode
from infra.records.items import Person
from infra.records.keys import HEARTBEAT, person_key
from infra.records.repository import Repository
from infra.records.retention import lifetime
from infra.records.table import TableRecord
from infra.records.today import Reminder
from infra.records.uptime import Heartbeat
from infra.stores.base import Item
from infra.twilio.meter import UNTIL_HEARD

FRESH_SECONDS = HOUR  # after which any phone may have asked for no more texts


def restore_backup(backup: Backup, repository: Repository, *, replace: bool) -> tuple[Restored, int]:
    """Restores it, and also returns how many phones must now text before they are texted. Raises WouldOverwrite."""
    now = int(repository.clock.now())
    last_write, phones, has_tables = _survey(backup)
    taken = min(now, backup.taken or last_write)
    held = phones if now - taken > FRESH_SECONDS else set()

    def note_the_gap() -> None:
        if has_tables:
            repository.update(HEARTBEAT, Heartbeat(now), partial(_down_since, taken, now, backup.outages))

    amend = partial(_amended, held, taken)
    done = restore(backup, repository.store, replace=replace, amend=amend, before_writing=note_the_gap)
    return done, len(held) if done.added or done.replaced else 0


def _survey(items: Iterable[Item]) -> tuple[int, set[str], bool]:
    """When an item was last written, the key of each phone that could be texted, and whether there is any table."""
    last_write, has_tables = 0, False
    addresses: set[Address] = set()
    for item in items:
        record = record_in(item)
        if item.expires and (seconds := lifetime(record)) and isinstance(record, TableRecord | Reminder):
            last_write = max(last_write, item.expires - seconds)
        if isinstance(record, TableRecord):
            has_tables = True
            addresses.update(contact.address for contact in record.contacts.values())
        elif isinstance(record, Reminder):
            addresses.add(record.address)
    return last_write, {person_key(one.person) for one in addresses if one == phone_address(one.id)}, has_tables


def _down_since(taken: int, now: int, earlier: tuple[Outage, ...], beat: Heartbeat) -> Heartbeat:
    """A heartbeat that is behind by the whole gap, so that whichever clock beats next counts it as one outage."""
    before = (Outage(one.began, min(one.ended, taken)) for one in earlier or beat.outages if one.began < taken)
    return dataclasses.replace(beat, at=now, behind=max(1, now - taken), outages=tuple(before))


def _amended(held: set[str], taken: int, item: Item, stored: Item | None) -> Item:
    """The item with its phones held, and with any stop or kick that the stored one knows of."""
    record, live = record_in(item), record_in(stored)
    amended: object = record
    if isinstance(record, Person):
        has_stopped = isinstance(live, Person) and live.opted_out
        amended = dataclasses.replace(
            record, opted_out=record.opted_out or has_stopped, unheard=record.unheard or item.key in held
        )
    elif isinstance(record, TableRecord):
        contacts = {
            player: dataclasses.replace(one, capped_until=UNTIL_HEARD)
            if person_key(one.address.person) in held
            else one
            for player, one in record.contacts.items()
        }
        amended = table = dataclasses.replace(record, contacts=contacts)
        if isinstance(live, TableRecord) and _repeat_kicks(table, live, taken):
            item = item._replace(due=taken)  # the clock moves the game on, if it waited only for them
    return item if amended == record else item._replace(body=encode(amended))


def _repeat_kicks(record: TableRecord, live: TableRecord, taken: int) -> bool:
    """Kicks again whoever was kicked after the backup, and returns whether anyone was."""
    later = [seat for seat in live.table.kicked if not record.table.has_kicked(seat.id)]
    draft = TableDraft(dataclasses.replace(record.table), taken, Cards())
    for seat in later:
        if any(one.id == seat.id for one in draft.table.seats + draft.table.queue):
            seating.kick(draft, seat.id)
        else:
            draft.table.kicked = (*draft.table.kicked, seat)
            draft.table.invited = tuple(one for one in draft.table.invited if one.id != seat.id)
        record.table, record.invite, record.invite_expires = draft.table, "", 0
    return bool(later)
