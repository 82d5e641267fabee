"""Who hears of which event, and whether it is worth a text of its own."""

from typing import NamedTuple

from domain.events import Event
from domain.table.draft import Happened
from handlers.core.abilities import can_see_groups
from infra.records.table import GROUP, TableRecord

_SHOWN_BY_THE_LOBBY = ("opened", "joined", "left", "oldest", "host")
_FOR_EVERY_PHONE = ("opened", "began", "stalled", "paused", "resumed", "idle_warning", "ended")
_TOLD_IN_PRIVATE = (
    "missed",
    "skipped",
    "away",
    "unreachable",
    "kicked",
    "readmitted",
    "returned",
    "took_over",
    "unseated",
)


class Reader(NamedTuple):
    id: str
    acted: bool  # this is the chat that the action came from
    was_kicked: bool = False  # until just now, so any seat that they get is not of their own doing


def follows_the_table(record: TableRecord, player: str) -> bool:
    """Everyone else has the group for that."""
    return not can_see_groups(record, player) or not record.chat or record.chat_closed


def hears(record: TableRecord, reader: Reader, event: Event) -> bool:
    table = record.table
    what = event.what if isinstance(event, Happened) else ""
    if (table.private and what in ("opened", "joined")) or (table.traits.daily and what == "ended"):
        return False
    if what == "missed" and table.by_day:  # which costs the others nothing
        return isinstance(event, Happened) and event.is_about(reader.id)
    if reader.id == GROUP:
        return not (table.game is None and what in _SHOWN_BY_THE_LOBBY) and what != "invited"
    seat, is_about_them = table.seat_of(reader.id), isinstance(event, Happened) and event.is_about(reader.id)
    if table.has_kicked(reader.id):
        return is_about_them and what == "kicked"
    if what in ("unseated", "invited"):
        return is_about_them and (what != "invited" or follows_the_table(record, reader.id))
    ends_for_them = what == "ended" and table.is_attending(reader.id)
    if follows_the_table(record, reader.id):
        if seat and (seat.status == "active" or (seat.status == "away" and what == "idle_warning")):
            return True
        return (reader.acted and what not in ("", "stalled")) or is_about_them or ends_for_them
    if record.contacts[reader.id].closed:
        return False
    return (
        (reader.acted and bool(what))
        or (is_about_them and (what in _TOLD_IN_PRIVATE or reader.was_kicked))
        or (ends_for_them and bool(table.game))
    )


def is_worth_a_text(record: TableRecord, reader: Reader, event: Event) -> bool:
    table = record.table
    seat = table.index_of(reader.id)
    match event:
        case _ if reader.acted:
            return True
        case Happened(what="joined" | "left" | "held") if table.game is None and table.host == reader.id:
            return True
        case Happened():
            return event.what in _FOR_EVERY_PHONE or event.is_about(reader.id)
    return seat is not None and event.concerns(seat) and not (table.by_day and event.is_reveal)
