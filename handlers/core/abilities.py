"""What each channel can do, by the name in an address. Shared code asks this, and never which channel it is."""

from typing import NamedTuple

from infra.records.table import TableRecord
from infra.twilio.gsm import MAX_BODY


class Abilities(NamedTuple):
    longest_message: int  # for merging; a longer one would bury its prompt
    by_phone: bool = False  # through a carrier: no files or adult cards, and every message costs money and rings
    backlog: tuple[int, int] = (60, 16_000)  # the entries and characters that may wait for one recipient


GROUP_CHANNEL = "telegram"  # where a table's group is
ABILITIES = {GROUP_CHANNEL: Abilities(2000), "sms": Abilities(MAX_BODY, by_phone=True, backlog=(12, 1_500))}


def channel_of(record: TableRecord, reader: str) -> str:
    contact = record.contacts.get(reader)
    return contact.address.channel if contact else GROUP_CHANNEL


def abilities_of(record: TableRecord, reader: str) -> Abilities:
    return ABILITIES[channel_of(record, reader)]


def can_see_groups(record: TableRecord, reader: str) -> bool:
    return channel_of(record, reader) == GROUP_CHANNEL


def is_by_phone(record: TableRecord, reader: str) -> bool:
    return abilities_of(record, reader).by_phone
