"""What is brought up to date in a table's item before each write."""

from dataclasses import replace

from domain.table.settings import HOUR
from domain.table.state import Seat
from domain.table.timing import with_clock_started
from handlers.core.abilities import is_by_phone
from handlers.outbox.keyboards import shrink_the_stale
from handlers.outbox.queue import is_current
from handlers.outbox.schedule import recent
from infra.records.table import GROUP, TableRecord

QUESTION_SECONDS = HOUR


def tidied(record: TableRecord, now: float) -> TableRecord:
    """Shrinks stale keyboards, drops what has expired, starts the clock and excuses those who can't be told."""
    record = replace(record)
    shrink_the_stale(record, now)
    record.pending = {player: one for player, one in record.pending.items() if now - one.asked < QUESTION_SECONDS}
    record.outbox = tuple(entry for entry in record.outbox if is_current(record, entry, now))
    record.sends, record.minor_sends = recent(record.sends, now), recent(record.minor_sends, now)
    record.other_sends = recent(record.other_sends, now)
    table, waiting = record.table, {entry.to for entry in record.outbox}
    needed = {seat.id for seat in table.known} | waiting
    record.contacts = {player: contact for player, contact in record.contacts.items() if player in needed}
    record.backoffs = {to: backoff for to, backoff in record.backoffs.items() if to in waiting or backoff.until > now}
    prompted = (entry.to for entry in record.outbox if entry.kind == "prompt" and not entry.lazy)
    if not any(_holds_up_the_clock(record, to, now) for to in prompted):
        record.table = with_clock_started(table, now)
    _excuse_the_unreached(record, now)
    return record


def _excuse_the_unreached(record: TableRecord, now: float) -> None:
    """A miss doesn't count against someone who can't be told. Whoever is away for that stays excused."""
    table = record.table

    def is_unreached(seat: Seat) -> bool:
        contact = record.contacts.get(seat.id)
        if contact is None or seat.status != "active":
            return seat.excused and seat.status == "away"
        has_no_chat = contact.closed and (record.chat_closed or not record.chat)
        is_unasked = seat.excused or (seat.by_phone and contact.prompted < int(table.clock.began))
        is_still_owed = is_unasked and any((one.to, one.kind) == (seat.id, "prompt") for one in record.outbox)
        return contact.capped_until > now or contact.dropped == table.moment or has_no_chat or is_still_owed

    excused = [table.game is not None and is_unreached(seat) for seat in table.seats]
    if excused != [seat.excused for seat in table.seats]:
        seats = tuple(replace(seat, excused=one) for seat, one in zip(table.seats, excused, strict=True))
        record.table = replace(table, seats=seats)


def _holds_up_the_clock(record: TableRecord, to: str, now: float) -> bool:
    """A text that a cap keeps back counts as given up on. One kept for its reader's morning has time of its own."""
    if to == GROUP or not is_by_phone(record, to):
        return True
    is_own_night = record.table.quiet_until(to, now) and not record.table.settings.hours.quiet_until(now)
    return record.contacts[to].capped_until <= now and not is_own_night
