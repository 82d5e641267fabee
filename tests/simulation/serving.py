"""The same faults, met through the poller, inbox and clock of `serve`, with outages, hanging chats and clock steps."""

import json
from contextlib import contextmanager
from email.utils import formatdate

from domain.table.settings import DAY, HOUR, MINUTE
from handlers.cli.serve.engine import Engine
from handlers.cli.serve.inbox import chat_of
from handlers.cli.serve.ticker import TICK_SECONDS
from infra.http import READ_SECONDS, Unreachable
from infra.records.codec import decode
from infra.records.uptime import OUTAGE_KEPT_SECONDS, OUTAGES_KEPT
from infra.stores.base import StoreDown
from tests.handlers.cli.served import served_app
from tests.simulation.faults import Killed
from tests.simulation.network import HANDLERS_AT_ONCE, Network

# The chance of each, for each step of a game.
OUTAGE, HANG, CLOCK_STEP, RESTART = 0.015, 0.01, 0.02, 0.01


class Hanging:
    """A transport on which one chat's calls time out for a while. The bot's other threads go on meanwhile."""

    def __init__(self, world):
        self.world, self.transport = world, world.transport
        self.chat, self.until = b"", 0

    def request(self, method, url, headers, body, timeout=READ_SECONDS):
        world = self.world
        if world.clock.now() < self.until and self.chat in body and not world.weather.calm:
            world.weather.counts["calls that hung"] += 1
            world.race()
            world.clock.advance(timeout)
            raise Unreachable("ReadTimeoutError")
        status, answer = self.transport.request(method, url, headers, body, timeout)
        if status == 200:
            world.give_date()
        return status, answer


class ServedNetwork(Network):
    """A kill ends the whole process, and every handler in it."""

    clock_error = 0
    between_ticks = MINUTE / 4
    outage_lengths = (5 * MINUTE, HOUR, 4 * DAY)

    def __init__(self, seed, store=None, **settings):
        self.busy = set()  # the parts that have only one thread
        self.queued, self.newest = {}, {}
        self.record = None
        super().__init__(seed, store, **settings)
        self.transport = Hanging(self)
        self.restart()

    def restart(self):
        self.app = served_app(self)
        self.engine = Engine(self.app, self._handle)
        self.give_date()  # it does not start until Telegram has answered

    def give_date(self):
        self.app.clock.hear_header(formatdate(self.clock.now(), usegmt=True))

    def send(self, sent):
        if sent.by_sms:
            super().send(sent)
            return
        update = json.loads(sent.event["body"])
        self.queued[update["update_id"]] = sent
        self.in_flight.append(sent)
        self.telegram.queue(update)

    def deliver_one(self):
        sent = self.dice.choice(self.in_flight)
        if sent.by_sms:
            self.deliver_sent(sent)
            return
        self._step(self._poll)
        self._step(self._dispatch)
        self._notice_what_was_given_up()
        if not self.running and self.dice.random() < 0.2:
            self._step(self._attend)

    def tick(self):
        for part in (self._poll, self._dispatch, self._attend):
            self._step(part)

    def mishap(self):
        strikes, dice = self.weather.strikes, self.dice
        if self._has_room_for_an_outage() and strikes("outages", OUTAGE):
            # What is unsent is promised for only three days.
            is_sending = self.record and any(not entry.lazy for entry in self.record.outbox)
            self._go_down(min(dice.choice(self.outage_lengths), HOUR if is_sending else 4 * DAY))
        elif strikes("hanging chats", HANG):
            chats = [call.params["chat_id"] for call in self.telegram.calls[-20:] if "chat_id" in call.params]
            self.transport.chat = str(dice.choice(chats or [0])).encode()
            self.transport.until = self.clock.now() + dice.uniform(10, 120)
        elif strikes("clock steps", CLOCK_STEP):
            self.clock_error = dice.choice([-HOUR, -30, 0, 30, HOUR])
            self.catch_breath()
        elif strikes("restarts", RESTART):
            self.restart()

    def table_written(self, record, sent, item):
        self.record = record

    def _has_room_for_an_outage(self):
        """The bot remembers only so many, for so long, and one step could otherwise meet months of them."""
        began = self.record.table.clock.began if self.record else 0
        lengths = [end - start for start, end in self.outages if end > began]
        return len(lengths) < OUTAGES_KEPT / 2 and sum(lengths) < OUTAGE_KEPT_SECONDS / 2

    def _go_down(self, seconds):
        self.outages.append((self.clock.now(), self.clock.now() + seconds))
        self.clock.advance(seconds)
        with self.telegram.lock:
            expired = [update for update in self.telegram._waiting if "callback_query" in update]
            self.telegram._waiting = [update for update in self.telegram._waiting if update not in expired]
        self.restart()
        self._notice_what_was_given_up(expired)
        self.come_up()

    def come_up(self):
        self._step(self._attend)  # before the backlog has been fetched
        self.catch_breath()

    def catch_breath(self):
        """A moment without faults, in which the bot polls and notes that it is up."""
        self.clock.advance(TICK_SECONDS)
        self._poll()
        self.engine.ticker.note_uptime()

    def _step(self, part):
        self._run(lambda event: part(), None)

    def _poll(self):
        with self._alone("poller") as is_free:
            if is_free:
                self.engine.poller.poll(0)

    def _dispatch(self):
        if job := self.engine.dispatcher.next_job():
            job()

    def _attend(self):
        for _ in range(HANDLERS_AT_ONCE):
            with self._alone("ticker") as is_free:
                job = is_free and self.engine.ticker.next_job()
            if not job:
                return
            job()

    @contextmanager
    def _alone(self, part):
        is_free = part not in self.busy
        self.busy.add(part)
        try:
            yield is_free
        finally:
            if is_free:
                self.busy.remove(part)

    def _handle(self, event):
        update = json.loads(event["body"])
        number, sent = update["update_id"], self.queued[update["update_id"]]
        chat = chat_of(update)
        if number < self.newest.get(chat, 0):
            self.complaints.append(AssertionError(f"{sent.sender.name}'s {sent.words!r} was replayed"))
        self.newest[chat], self.running[-1] = number, sent
        sent.tries += 1
        response = self.handle_update(sent, event)
        if response["statusCode"] == 200 and sent in self.in_flight:
            self.in_flight.remove(sent)
            if not sent.dropped:
                self.show("acknowledged", sent, json.loads(response["body"] or "{}").get("text", ""))
        return response

    def _notice_what_was_given_up(self, expired=()):
        """Only a tap that Telegram let expire may go unanswered."""
        if self.running:
            return
        stored = [decode(item.body) for item in self.store.scan() if item.key.startswith("inbox/")]
        kept = {update["update_id"] for update in (*(json.loads(one.text) for one in stored), *self.telegram._waiting)}
        for number, sent in self.queued.items():
            if number not in kept and sent in self.in_flight:
                self.in_flight.remove(sent)
                is_expired = any(update["update_id"] == number for update in expired)
                assert is_expired, f"{sent.sender.name}'s {sent.words!r} vanished"
                self.weather.counts["taps expired"] += 1

    def _run(self, call, event, sent=None):
        is_outermost = not self.running
        self.began = self.clock.now() if is_outermost else self.began
        self.running.append(sent)
        self.weather.handlers += 1
        try:
            return call(event)
        except Killed:
            if not is_outermost:
                raise
        except StoreDown as error:
            self.complaints.append(AssertionError(f"a thread of serve died of {error!r}"))
            return None
        finally:
            self.running.pop()
            self.weather.handlers -= 1
        self.restart()
        return None
