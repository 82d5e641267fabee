"""Who hears of which event, and whether it is worth a text of its own."""

from typing import NamedTuple

from domain.events import Event
from domain.table.draft import Happened
from domain.worst.view import Tied
from handlers.channels.registry import is_by_phone
from infra.records.table import GROUP, TableRecord

_SHOWN_BY_THE_LOBBY = ("opened", "joined", "left", "oldest", "host")
_FOR_EVERY_TEXTER = ("opened", "began", "stalled", "paused", "resumed", "idle_warning", "ended")
_TOLD_IN_PRIVATE = ("away", "kicked", "took_over")


class Reader(NamedTuple):
    id: str
    acted: bool  # this is the chat that the action came from


def follows_the_table(record: TableRecord, player: str) -> bool:
    """Everyone else has the group for that."""
    return is_by_phone(record, player) or not record.chat or record.chat_closed


def hears(record: TableRecord, reader: Reader, event: Event) -> bool:
    table = record.table
    what = event.what if isinstance(event, Happened) else ""
    if table.private and what in ("opened", "joined"):
        return False
    if reader.id == GROUP:
        return not (table.game is None and what in _SHOWN_BY_THE_LOBBY)
    seat = table.seat_of(reader.id)
    is_about_them = isinstance(event, Happened) and any(one.id == reader.id for one in event.who)
    if follows_the_table(record, reader.id):
        if seat and (seat.status == "active" or (seat.status == "away" and what in ("idle_warning", "ended"))):
            return True
        return reader.acted or is_about_them or (what == "ended" and any(one.id == reader.id for one in table.queue))
    for_the_group = event.is_reveal or isinstance(event, Tied)
    return (reader.acted and not for_the_group) or (is_about_them and what in _TOLD_IN_PRIVATE)


def is_worth_a_text(record: TableRecord, reader: Reader, event: Event) -> bool:
    table = record.table
    seat = table.index_of(reader.id)
    match event:
        case _ if reader.acted:
            return True
        case Happened(what="joined" | "left") if table.stage == "lobby" and table.host == reader.id:
            return True
        case Happened():
            return event.what in _FOR_EVERY_TEXTER or any(one.id == reader.id for one in event.who)
    return seat is not None and event.concerns(seat)
