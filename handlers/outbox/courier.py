"""Drains a table's outbox while holding its lease: each chat in order, and different chats in parallel."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from handlers.outbox.aftermath import Aftermath
from handlers.outbox.letters import is_current
from handlers.outbox.migration import point_to
from handlers.outbox.parcels import Parcel, parcels_of
from handlers.outbox.records_lane import record_games
from handlers.outbox.report import Report
from handlers.outbox.rooms import Stored, commit, has_time, load_room
from handlers.outbox.scenes import cards_of, is_texting, scene_for
from handlers.outbox.schedule import lane_opens_at, lanes, next_send
from handlers.outbox.sms_lane import metered_sends, refund_unsent
from handlers.outbox.telegram_lane import TelegramLane
from handlers.runtime import App
from infra.failures import GiveUp, SendElsewhere, TryLater
from infra.http import PARALLEL_CALLS
from infra.logs import log, log_fault
from infra.records.room import JOBS, Lease, Letter, Room
from infra.stores.base import Conflict, StoreDown

LONGEST_WAIT = 5


def deliver(app: App, stored: Stored, lease: Lease, patience: float = LONGEST_WAIT) -> None:
    """The move is already stored, so whatever goes wrong here is left to the clock."""
    try:
        while (room := stored.room) is not None:
            if room.lease == lease:
                stored = _send_and_save(app, stored, room, lease)
                continue
            now = app.clock.now()
            send_at = next_send(room, now)
            if send_at is None or room.lease.until > now or send_at - now > patience:
                return
            if not has_time(lease, send_at):
                return
            # The lease is free meanwhile, so that one slow chat holds up nobody else.
            app.clock.sleep(send_at - now)
            patience -= max(send_at - now, 0.5)
            stored = _take_lease(app, stored.id, lease)
    except StoreDown:
        log("sending_left_to_clock", logging.WARNING, table=stored.id)


def _take_lease(app: App, table_id: str, lease: Lease) -> Stored:
    for _ in app.archive.attempts():
        stored = load_room(app, table_id)
        try:
            return stored if stored.room is None else commit(app, stored, replace(stored.room), lease)
        except Conflict:
            continue
    raise AssertionError("attempts() ends by raising")


def _send_and_save(app: App, stored: Stored, room: Room, lease: Lease) -> Stored:
    reports = app.run_all(_sends(app, stored.id, room), PARALLEL_CALLS)
    refund_unsent(app, room, reports)
    for report in reports:
        if isinstance(report.failure, SendElsewhere):
            point_to(app, stored.id, report.chat, report.failure.chat)
    tried: Room | None = None
    for attempt in app.archive.attempts():
        stored = load_room(app, stored.id) if attempt else stored
        # Either the lease ran out and was taken over, or the last write succeeded and said otherwise.
        if stored.room is None or stored.room.lease != lease or (tried and stored.room.rounds == tried.rounds):
            return stored
        draft = replace(stored.room, rounds=stored.room.rounds + 1)
        Aftermath(app, stored.id, draft, app.clock.now(), room.letters).settle(reports)
        try:
            return commit(app, stored, draft, lease)
        except Conflict:
            tried = draft
    raise AssertionError("attempts() ends by raising")


def _sends(app: App, table_id: str, room: Room) -> list[Callable[[], Report]]:
    now, cards = app.clock.now(), cards_of(app, room.group, room.table)
    sends: list[Callable[[], Report]] = []
    texts: dict[str, Parcel] = {}
    for to, waiting in lanes(room).items():
        letters = [letter for letter in waiting if is_current(room, letter, now)]
        if not letters or lane_opens_at(room, to, letters, now) != now:
            continue
        if to == JOBS:
            sends.append(partial(_guarded, to, letters, partial(record_games, app, table_id, room, letters)))
        elif (app.config.twilio if is_texting(room, to) else app.config.telegram) is None:
            sends.append(partial(Report, to, failure=GiveUp("closed", "its channel is turned off"), chat=room.chat))
        elif is_texting(room, to):
            texts[to] = parcels_of(room, scene_for(app, table_id, room, to, now, cards), letters)[0]
        else:
            lane = TelegramLane(app, room, scene_for(app, table_id, room, to, now, cards), to, letters)
            sends.append(partial(_guarded, to, letters, lane.send))
    return sends + metered_sends(app, room, texts)


def _guarded(to: str, letters: Sequence[Letter], send: Callable[[], Report]) -> Report:
    """A fault in one lane must not lose what the others have sent."""
    try:
        return send()
    except Exception as error:
        log_fault("lane_failed", error, letters=len(letters))
        return Report(to, failure=TryLater("an unexpected fault"))
