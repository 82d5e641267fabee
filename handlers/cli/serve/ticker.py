"""Does for `serve` what the schedule and the table's time to live do for a deployed bot, and notes its outages."""

import logging
import math
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.table.outages import Outage
from handlers.cli.serve.inbox import Inbox
from handlers.cli.serve.poller import Poller
from handlers.cli.serve.workers import Job
from handlers.clock import attend_item
from handlers.ports.app import App
from infra.clock import SteadyClock, is_within
from infra.logs import log, log_fault
from infra.records.keys import HEARTBEAT
from infra.records.table import TableRecord
from infra.records.uptime import Heartbeat
from infra.stores.base import StoreDown

TICK_SECONDS = 1.0
BEAT_SECONDS = 20
PURGE_SECONDS = 3600
BATCH = 2000
RETRY_SECONDS = 3
OFFLINE_RETRY_SECONDS = 30


class Ticker:
    """One thread asks for jobs, and any may do them. Without Telegram there is no inbox or poller."""

    def __init__(self, app: App, clock: SteadyClock, inbox: Inbox | None, poller: Poller | None) -> None:
        self._app, self._clock, self._inbox, self._poller = app, clock, inbox, poller
        self._due: deque[str] = deque()
        self._lock = threading.Lock()
        self._in_hand: set[str] = set()
        self._resting: dict[str, float] = {}  # since when, for tables that stayed due
        self._listed_at = self._purged_at = -math.inf
        self._beat = Heartbeat(0)
        self._known: tuple[float, Sequence[Outage]] = (-math.inf, ())  # all the outages up to that time

    def next_job(self) -> Job | None:
        now = self._clock.now()
        if not is_within(TICK_SECONDS, self._listed_at, now):
            self._listed_at = now
            try:
                self._look(now)
            except StoreDown:
                return None
            except Exception as error:
                log_fault("clock_crashed", error)
        if not self._due:
            return None
        with self._lock:
            self._in_hand.add(key := self._due.popleft())
        return partial(self._attend, key)

    def _look(self, now: float) -> None:
        self.note_uptime()
        if not is_within(PURGE_SECONDS, self._purged_at, now):
            self._app.store.purge(now)
            self._purged_at = now
        if not self._due:
            rest = RETRY_SECONDS if now - self._known[0] < OFFLINE_RETRY_SECONDS else OFFLINE_RETRY_SECONDS
            with self._lock:
                self._resting = {key: since for key, since in self._resting.items() if is_within(rest, since, now)}
                skipped = {*self._in_hand, *self._resting}
            self._due.extend(key for key in self._app.store.due(now, BATCH + len(skipped)) if key not in skipped)

    def note_uptime(self) -> None:
        """The bot was down whenever it could not both poll and write."""
        now, skew, beat = self._clock.now(), round(self._clock.skew), self._beat
        heard_until = min(now, self._poller.heard_until) if self._poller else now

        def follow(last: Heartbeat) -> Heartbeat:
            last = last if last.at else Heartbeat(int(now))
            heard = heard_until if heard_until > 0 else min(now, last.heard_until)
            return replace(last.followed(int(now), int(heard), was_down=True), skew=skew)

        is_fresh = is_within(BEAT_SECONDS, beat.at, now) and heard_until - beat.heard_until < BEAT_SECONDS
        if not is_fresh or abs(skew - beat.skew) > 1:
            self._beat = self._app.repository.update(HEARTBEAT, Heartbeat(0), follow)
            if (outages := self._beat.outages) and outages[-1].ended == self._beat.heard_until > beat.heard_until:
                log("outage_ended", logging.WARNING, seconds=outages[-1].ended - outages[-1].began)
        self._known = heard_until, self._beat.outages

    def _attend(self, key: str) -> None:
        outcome = attend_item(self._app, key, math.inf, self._outages)
        with self._lock:
            self._in_hand.remove(key)
            if outcome != "attended":
                self._resting[key] = self._clock.now()

    def _outages(self, record: TableRecord, limit: float) -> Sequence[Outage] | None:
        heard_until, outages = self._known
        stored = self._app.repository.find(HEARTBEAT, Heartbeat)
        if stored and stored.heard_until < self._beat.heard_until:
            return None  # a backup has just been restored, and the next beat will count its gap
        people = (contact.address for contact in record.contacts.values())
        chats = {record.chat, *(int(one.id) for one in people if one.channel == "telegram")} - {0}
        is_waiting = self._inbox is not None and self._inbox.may_hold(chats, limit)
        return None if is_waiting or heard_until < limit else outages
