"""How Lambda's clock learns of an outage.

A gap between its own runs shows none, as the webhooks may have taken moves all along. What shows one is that Telegram
failed to deliver or holds a backlog, or that the store refused the clock itself.
"""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakSet

from domain.table.outages import Outage
from domain.table.settings import DAY
from handlers.ports.app import App
from infra.clock import is_within
from infra.failures import SendFailed
from infra.logs import log
from infra.records.keys import HEARTBEAT
from infra.records.uptime import Heartbeat

BEAT_SECONDS = 55
GAP_SECONDS = 150  # more than one missed run
RETRY_SECONDS = 150  # Telegram leaves at most 120 between tries
TIMER_HORIZON = 30 * DAY

# A store that is down can't be told so. A process that stays warm remembers until it can.
refused_by_store: WeakSet[App] = WeakSet()


class Deliveries(NamedTuple):
    waiting: int = 0
    failed_at: int = 0


class WebhookWatch:
    """For one run of the clock. It asks Telegram at most once."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._beat: Heartbeat | None = None

    def outages(self, record: object, limit: float) -> Sequence[Outage] | None:
        """None while a move that was sent in time may still be on its way."""
        with self._lock:
            self._beat = self._beat or self._write(self._deliveries())
            return None if self._beat.behind else self._beat.outages

    def finish(self) -> None:
        if self._beat:
            return
        app, now = self._app, self._app.clock.now()
        last = app.repository.find(HEARTBEAT, Heartbeat)
        if last is None or not is_within(BEAT_SECONDS, last.at, now):
            # A bot with no game open has no time to lose, and spares itself the call.
            matters = last is not None and (last.behind or app.store.due(now + TIMER_HORIZON, 1))
            self._write(self._deliveries() if matters else Deliveries())

    def _write(self, deliveries: Deliveries) -> Heartbeat:
        now, refused = int(self._app.clock.now()), self._app in refused_by_store
        beat = self._app.repository.update(HEARTBEAT, Heartbeat(0), lambda last: _next(last, now, deliveries, refused))
        refused_by_store.discard(self._app)
        if beat.behind:
            log("deadlines_held", logging.WARNING, waiting=deliveries.waiting, seconds=beat.behind)
        return beat

    def _deliveries(self) -> Deliveries:
        """Without an answer nothing is known, and games must still end."""
        if self._app.config.telegram is None:
            return Deliveries()
        try:
            info = self._app.telegram.webhook_info()
        except SendFailed:
            return Deliveries()
        figures = info.get("pending_update_count"), info.get("last_error_date")
        return Deliveries(*(figure if isinstance(figure, int) else 0 for figure in figures))


def _next(last: Heartbeat, now: int, deliveries: Deliveries, refused: bool) -> Heartbeat:
    after_gap = now - last.at > GAP_SECONDS
    if not last.at:
        last = Heartbeat(now - 1)
    retried_until = max(last.retried_until, deliveries.failed_at + RETRY_SECONDS if deliveries.failed_at else 0)
    if deliveries.waiting and after_gap:
        retried_until = max(retried_until, now + RETRY_SECONDS)
    is_down = deliveries.waiting and now < retried_until
    was_down = bool(last.behind) or refused or deliveries.failed_at > last.at
    beat = last.followed(now, min(last.heard_until, now - 1) if is_down else now, was_down=was_down)
    return replace(beat, retried_until=retried_until)
