"""Loads a table's item, and makes its one conditional write."""

import math
from dataclasses import replace
from typing import NamedTuple

from domain.table.deadlines import next_timer, with_clock_started
from handlers.outbox.letters import is_current
from handlers.outbox.schedule import next_send, recent
from handlers.runtime import App
from infra.http import CALL_SECONDS
from infra.records.keys import table_key
from infra.records.room import GROUP, Alias, Lease, Room

LEASE_SECONDS = 25  # the functions time out at 30


class Stored(NamedTuple):
    id: str
    room: Room | None
    version: int
    due: int | None = None


def load_room(app: App, table_id: str) -> Stored:
    record, version, due = app.archive.load(table_key(table_id))
    if isinstance(record, Alias):
        return load_room(app, record.table)
    return Stored(table_id, record if isinstance(record, Room) else None, version, due)


def new_lease(app: App, ends_by: float = math.inf) -> Lease:
    return Lease(app.token(32), min(int(app.clock.now()) + LEASE_SECONDS, ends_by))


def has_time(lease: Lease, now: float) -> bool:
    return now + CALL_SECONDS <= lease.until


def commit(app: App, stored: Stored, draft: Room, lease: Lease) -> Stored:
    """Takes or keeps the lease if there is something to send, and sets the timer. Raises `Conflict` on a lost race."""
    now = app.clock.now()
    _tidy(draft, now)
    send_at = next_send(draft, now)
    if draft.lease == lease or draft.lease.until <= now:
        wanted = send_at is not None and send_at <= now and has_time(lease, now)
        draft.lease = lease if wanted else Lease()
    timers = (next_timer(draft.table), None if send_at is None else max(send_at, draft.lease.until))
    due = min((math.ceil(timer) if timer > now else int(timer) for timer in timers if timer is not None), default=None)
    if draft == stored.room and due == stored.due:
        return stored
    app.archive.save(table_key(stored.id), draft, stored.version, due)
    return Stored(stored.id, draft, stored.version + 1, due)


def _tidy(room: Room, now: float) -> None:
    room.outbox = tuple(letter for letter in room.outbox if is_current(room, letter, now))
    room.sends, room.minor_sends = recent(room.sends, now), recent(room.minor_sends, now)
    table, waiting = room.table, {letter.to for letter in room.outbox}
    needed = {seat.id for seat in table.seats + table.queue + table.kicked} | waiting
    room.contacts = {player: contact for player, contact in room.contacts.items() if player in needed}
    room.backoffs = {to: backoff for to, backoff in room.backoffs.items() if to in waiting or backoff.until > now}
    if not any(_holds_up_the_clock(room, letter.to, now) for letter in room.outbox if letter.kind == "prompt"):
        room.table = with_clock_started(table, now)
    _excuse_the_capped(room, now)


def _excuse_the_capped(room: Room, now: float) -> None:
    """A miss doesn't count against someone who can't be told. A rematch deals fresh seats, so this is kept up here."""
    capped = {player for player, contact in room.contacts.items() if contact.capped_until > now}
    if capped:
        seats = tuple(replace(seat, excused=True) if seat.id in capped else seat for seat in room.table.seats)
        room.table = replace(room.table, seats=seats)


def _holds_up_the_clock(room: Room, to: str, now: float) -> bool:
    """A prompt that an SMS cap keeps back counts as given up on."""
    return to == GROUP or room.contacts[to].capped_until <= now
