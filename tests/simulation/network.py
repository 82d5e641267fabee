"""A world in which updates come late, twice and out of order, to handlers that race and die."""

import json
import logging
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from domain.table.settings import MINUTE
from infra.logs import LOGGER
from infra.records.codec import decode
from infra.records.keys import HEARTBEAT
from infra.records.table import TableRecord
from infra.records.uptime import Heartbeat
from infra.stores.base import StoreDown
from infra.stores.memory import MemoryStore
from infra.telegram.standin.endpoint import webhook_event
from tests.handlers.channels.sms.kit import NO_CAPS
from tests.kit import ENV, World
from tests.simulation.faults import FaultyServices, FaultyStore, Killed, Weather
from tests.simulation.hazards import FEWEST_TRIES, Hazards

DUPLICATE = 0.1
TRIES = 4  # then the provider gives up, and the player has had no acknowledgement
HANDLERS_AT_ONCE = 3
PASSING_FAULTS = ("StoreDown", "TryLater")


@dataclass(eq=False)
class Sent:
    """One message or tap."""

    sender: object
    words: str
    event: dict
    by_sms: bool
    step: tuple = ()  # for a move: the step that it is meant for
    tries: int = 0
    counted: int = 0
    votes: int = 0
    at: float = 0
    poisoned: bool = False
    dropped: bool = False  # the bot gave up on it


class Network(World):
    """Each of `watchers` is shown every write, every send and every acknowledgement."""

    between_ticks = MINUTE

    def __init__(self, seed, store=None, **settings):
        super().__init__(seed=seed, **NO_CAPS | settings)
        self._calls_shown, self._texts_shown = 0, {}  # the latter by number
        self.taps = {}  # by query
        self.dice = Random(f"faults {seed}")
        self.weather = Weather(self.dice, self.clock, self.dice.choice([0.3, 1, 2]), self.race)
        self.hazards = Hazards(self, seed)
        self.store = FaultyStore(store or MemoryStore(), self.weather, self._on_write, self.hazards.before_reading)
        self.transport = FaultyServices(self.transport, self.weather, self._on_send, self.hazards.limits)
        self.pause, self.strict = 0, False
        self.outages, self.began = [], 0  # the latter is when the outermost handler did
        self.in_flight, self.running, self.watchers, self.complaints = [], [], [], []
        self.restart()

    def phone(self, name, number=None):
        phone = super().phone(name, number)
        self._texts_shown[phone.number] = 0
        return phone

    def post(self, sender, words, update=None, step=(), chat=None):
        """Typed, unless there is an `update`."""
        by_sms = hasattr(sender, "number")
        if by_sms:
            event = sender.event(words)
        else:
            event = webhook_event(update or sender.update(words, chat), ENV["TELEGRAM_WEBHOOK_SECRET"])
        sent = Sent(sender, words, event, by_sms, step, at=self.clock.now())
        if update and "callback_query" in update:
            self.taps[update["callback_query"]["id"]] = sent
        sent.poisoned = self.hazards.poisons(sent)
        self.send(sent)
        return sent

    def send(self, sent):
        self.in_flight += [sent] * (1 + self.weather.strikes("duplicates", DUPLICATE))

    def deliver_one(self):
        self.deliver_sent(self.dice.choice(self.in_flight))

    def deliver_sent(self, sent):
        self.in_flight.remove(sent)
        sent.tries += 1
        self.show("handling", sent)
        response = self._run(self.call_sms if sent.by_sms else partial(self.handle_update, sent), sent.event, sent)
        if response is None or response["statusCode"] != 200:
            self.in_flight += [sent] * (sent.tries < TRIES or sent.poisoned)
            return
        if sent.by_sms:
            self.twilio.finish(sent.event, response)
        else:
            self.telegram.finish(response)
        self._on_send()
        popup = "" if sent.by_sms else json.loads(response["body"] or "{}").get("text", "")
        if not sent.dropped:
            self.show("acknowledged", sent, popup)

    def handle_update(self, sent, event):
        sent.dropped = False
        return self.hazards.handle(sent, lambda: self.call_telegram(event))

    def deliver_all(self):
        while self.in_flight:
            self.clock.advance(self.dice.uniform(0, 2))
            self.deliver_one()
            self.hear_complaints()

    def tick(self):
        self._run(self.call_clock, {})

    def wait(self, seconds):
        """Idle time is skipped, and leaves the heartbeat as it would have been."""
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self.catch_breath()
            timers = [item.due for item in self.store.scan() if item.due is not None]
            self.clock.advance(
                min(end, max(self.clock.now() + self.between_ticks, min(timers, default=end))) - self.clock.now()
            )
            now = int(self.app.clock.now())
            self.app.repository.update(HEARTBEAT, Heartbeat(0), partial(_idle_until, now))
            self.tick()

    def catch_breath(self):
        """Lambda has nothing to catch up on before a wait."""

    def come_up(self):
        """After a restore."""
        self.clock.advance(MINUTE)
        self.weather.calm = True
        self.tick()
        self.weather.calm = False

    def mishap(self):
        """Between two steps of a game. Lambda has no process or machine for one to befall."""

    @contextmanager
    def watching_the_log(self):
        """A handler turns its own bugs into a log line and an apology."""
        listener, logger = logging.Handler(logging.ERROR), logging.getLogger(LOGGER)
        listener.emit = lambda record: self.note_fault(record.getMessage())
        logger.addHandler(listener)
        try:
            yield
        finally:
            logger.removeHandler(listener)

    def _run(self, call, event, sent=None):
        self.began = self.began if self.running else self.clock.now()
        self.running.append(sent)
        self.weather.handlers += 1
        try:
            return call(event)
        except Killed:
            self.restart()
        except StoreDown:
            assert sent is None, "only the clock may raise"
        finally:
            self.running.pop()
            self.weather.handlers -= 1
        return None

    def race(self):
        if len(self.running) >= HANDLERS_AT_ONCE:
            return False
        if self.in_flight:
            self.deliver_one()
        else:
            self.tick()
        return True

    def _on_write(self, item):
        sent = self.running[-1] if self.running else None
        self.show("written", item, sent)
        if item.key.startswith("table/") and isinstance(record := decode(item.body), TableRecord):
            self.show("table_written", record, sent, item)

    def _on_send(self):
        calls, self._calls_shown = self.telegram.calls[self._calls_shown :], len(self.telegram.calls)
        for call in calls:
            self.show("called", call)
        for number, shown in self._texts_shown.items():
            texts = self.twilio.texts(number)
            self._texts_shown[number] = len(texts)
            for text in texts[shown:]:
                if text.outbound and not text.automatic:
                    self.show("texted", text)

    def show(self, what, *details):
        """A watcher may be called from inside a handler, which would swallow its complaint."""
        handlers, self.weather.handlers = self.weather.handlers, 0
        for watcher in self.watchers:
            try:
                if hasattr(watcher, what):
                    getattr(watcher, what)(*details)
            except Exception as complaint:
                self.complaints.append(complaint)
        self.weather.handlers = handlers

    def hear_complaints(self):
        if self.complaints:
            raise self.complaints[0]

    def note_fault(self, line):
        if "update_dropped" in line and (sent := self.running[-1]):
            sent.dropped = True
            self.weather.counts["updates given up"] += 1
            if sent.tries < FEWEST_TRIES:
                self.complaints.append(AssertionError(f"{sent.words!r} was given up after {sent.tries} tries"))
        elif not any(fault in line for fault in PASSING_FAULTS):
            self.complaints.append(AssertionError(f"a handler logged a bug: {line}"))


def _idle_until(now, heartbeat):
    return heartbeat.followed(now, now, was_down=False)
