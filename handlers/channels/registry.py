"""The channels, by the name in an address."""

from handlers.channels.channel import Channel
from handlers.channels.sms.channel import Sms
from handlers.channels.telegram.channel import Telegram
from infra.records.table import TableRecord

GROUPS: Channel = Telegram()  # where a table's group is
CHANNELS: dict[str, Channel] = {channel.name: channel for channel in (GROUPS, Sms())}


def channel_of(record: TableRecord, reader: str) -> Channel:
    contact = record.contacts.get(reader)
    return CHANNELS[contact.address.channel] if contact else GROUPS


def can_see_groups(record: TableRecord, reader: str) -> bool:
    return channel_of(record, reader) is GROUPS


def is_by_phone(record: TableRecord, reader: str) -> bool:
    return channel_of(record, reader).by_phone
