"""The bot, its store, both services and the time."""

import logging
from datetime import UTC, datetime
from random import Random

from handlers import clock, sms, telegram
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.config import load_config
from infra.logs import LOGGER
from infra.stores.memory import MemoryStore
from infra.telegram.standin.endpoint import webhook_event
from tests.kit.people import Chat, Friend, Phone
from tests.standins.telegram import FullTelegram
from tests.standins.twilio import FullTwilio

ENV = {
    "TELEGRAM_BOT_TOKEN": "424242:dummy-token",
    "TELEGRAM_BOT_USERNAME": "CouldBeWorseBot",
    "TELEGRAM_WEBHOOK_SECRET": "dummy-secret",
    "TELEGRAM_API_URL": "http://127.0.0.1:1",
    "TWILIO_ACCOUNT_SID": "AC" + "0" * 32,
    "TWILIO_AUTH_TOKEN": "dummytwiliotoken",
    "TWILIO_NUMBER": "+15555550100",
    "TWILIO_API_URL": "http://127.0.0.1:2",
    "SMS_HOSTS": "anyone",
}
MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()


class FakeClock:
    def __init__(self, start=MONDAY_NOON):
        self.time = start

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    advance = sleep

    def hear(self, service_time):
        """The stand-ins keep this same time."""


class Services:
    """A transport that opens no socket."""

    def __init__(self, world):
        self.world = world

    def request(self, method, url, headers, body, timeout=5):
        service = self.world.twilio if "/2010-04-01/" in url else self.world.telegram
        return service.request(method, url, headers, body, timeout)


class _Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(record.getMessage())


_FAULTS = _Faults()
logging.getLogger(LOGGER).addHandler(_FAULTS)


class World:
    """While `strict`, a logged fault, a 5xx, or a message that Telegram finds malformed fails the test."""

    def __init__(self, store=None, seed=1, clock=None, **settings):
        self.env = {name: value for name, value in (ENV | settings).items() if value is not None}
        self.clock = clock or FakeClock()
        self.store = store or MemoryStore()
        self.entropy = Random(seed)
        self.choices = Random(seed)
        self.telegram = FullTelegram(ENV["TELEGRAM_BOT_TOKEN"], ENV["TELEGRAM_BOT_USERNAME"], self.clock.now)
        self.twilio = FullTwilio(
            ENV["TWILIO_ACCOUNT_SID"], ENV["TWILIO_AUTH_TOKEN"], ENV["TWILIO_NUMBER"], self.clock.now
        )
        self.transport = Services(self)
        self.pause = 8  # seconds before each thing that someone does
        self.strict = True
        self.forgetful = False  # a new process for every update
        self.phones = 0
        self.more_channels = {}
        self.restart()

    def restart(self):
        parts = {"clock": self.clock, "transport": self.transport, "store": self.store, "entropy": self.entropy}
        self.app = wired(App(load_config(self.env), threads=False, **parts))
        self.app.channels |= self.more_channels

    def friend(self, name, started=True):
        friend = Friend(self, self.telegram.add_user(name))
        if started:
            friend.whisper("/start")
        return friend

    def friends(self, count, started=True):
        names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Max"]
        return [self.friend(name, started) for name in names[:count]]

    def phone(self, name, number=None):
        self.phones += 1
        return Phone(self, name, number or f"+15555550{100 + self.phones}")

    def group(self, members, admins=(), kind="supergroup", title="Friends"):
        users = [friend.user for friend in members]
        group = self.telegram.add_group(title, users, admins=[admin.user for admin in admins], kind=kind)
        return Chat(self, group, members)

    def lobby(self, command, count=3, **group):
        chat = self.group(self.friends(count), **group)
        chat.open(command)
        return chat, *chat.members

    def game(self, command, count=3, **group):
        """A begun game: its chat, and then each player."""
        chat, *friends = self.lobby(command, count, **group)
        friends[0].say("/begin", chat)
        return chat, *friends

    def deliver(self, update):
        if update is None:
            return None
        response = self._checked(self.call_telegram, webhook_event(update, ENV["TELEGRAM_WEBHOOK_SECRET"]))
        self.telegram.finish(response)
        return response

    def deliver_text(self, event):
        response = self._checked(self.call_sms, event)
        self.twilio.finish(event, response)
        return response

    def tick(self):
        return self._checked(self.call_clock, {})

    def wait(self, seconds):
        """The clock runs whenever something is due, to the minute, as it does when deployed."""
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            timers = [item.due for item in self.store.scan() if item.due is not None]
            self.clock.advance(min(end, max(self.clock.now() + 60, min(timers, default=end))) - self.clock.now())
            self.tick()

    def call_telegram(self, event):
        return telegram.process(self.app, event)

    def call_sms(self, event):
        return sms.process(self.app, event)

    def call_clock(self, event):
        return clock.process(self.app)

    def _checked(self, call, event):
        if self.forgetful:
            self.restart()
        faults, calls = len(_FAULTS.lines), len(self.telegram.calls)
        response = call(event)
        if self.strict:
            assert _FAULTS.lines[faults:] == []
            assert response.get("statusCode", 200) == 200
            malformed = ("parse", "too long", "BUTTON", "empty")
            for refused in self.telegram.calls[calls:]:
                assert not any(sign in refused.description for sign in malformed), refused
        return response
