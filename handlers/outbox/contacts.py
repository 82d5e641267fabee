"""Keeps what a table knows of a person fresh: their name, language and hours."""

from dataclasses import replace
from typing import Any

from domain.table.seating import update_player
from handlers.core.request import Sender
from infra.records.items import Person
from infra.records.table import TableRecord


def change_contact(record: TableRecord, player: str, **changes: Any) -> None:
    if contact := record.contacts.get(player):
        record.contacts = record.contacts | {player: replace(contact, **changes)}


def notice(record: TableRecord, sender: Sender, by_phone: bool) -> None:
    """What comes with every message. A phone has no language of its own, so it follows its table's."""
    contact = record.contacts.get(sender.player)
    if contact is None or sender.masked:
        return
    spoken = "" if by_phone else sender.language or contact.spoken
    if (contact.username, contact.spoken) != (sender.username, spoken):
        change_contact(record, sender.player, username=sender.username, spoken=spoken)
    if not contact.own_name:
        _rename(record, sender.player, sender.name)


def adopt(record: TableRecord, player: str, person: Person, by_phone: bool) -> None:
    """What the person has chosen, or learnt elsewhere."""
    contact = record.contacts[player]
    taught, spoken = (
        tuple(dict.fromkeys(contact.taught + person.taught)),
        "" if by_phone else contact.spoken or person.spoken,
    )
    change_contact(record, player, language=person.language, spoken=spoken, taught=taught, own_name=bool(person.name))
    _change_seat(record, player, hours=person.hours)
    if person.name:
        _rename(record, player, person.name)


def _rename(record: TableRecord, player: str, name: str) -> None:
    if name and name != record.contacts[player].name and not record.table.has_kicked(player):
        change_contact(record, player, name=name)
        _change_seat(record, player, name=name)


def _change_seat(record: TableRecord, player: str, **changes: Any) -> None:
    if not record.table.has_kicked(player):
        record.table = replace(record.table)
        update_player(record.table, player, **changes)
