"""A group that plays through the handlers, on whichever store the environment selects at the time."""

import os
from dataclasses import replace

from handlers import clock, telegram
from handlers.cli import public
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.clock import SystemClock
from infra.config import TelegramConfig, load_config
from infra.telegram.standin.endpoint import webhook_event
from tests.handlers.cli.kit import BOT, TOKEN
from tests.standins.telegram import FullTelegram


class HurriedClock(SystemClock):
    def sleep(self, seconds):
        self.advance(seconds)


class Friends:
    def __init__(self, *names, kind="supergroup"):
        self.clock = HurriedClock()
        self.telegram = FullTelegram(TOKEN, BOT, self.clock.now)
        self.users = {name: self.telegram.add_user(name) for name in names}
        self.group = self.telegram.add_group("Game night", self.users.values(), kind=kind)
        self.restart()

    def restart(self):
        config = replace(load_config(os.environ), telegram=TelegramConfig(TOKEN, BOT, "secret"))
        self.app = wired(App(config, clock=self.clock, transport=self.telegram, threads=False))

    def begin(self, game, topic=None):
        host, *guests = self.users
        self.say(host, f"/new {game}", topic)
        for name in guests:
            self.say(name, "/join", topic)
        for name in self.users:
            self.whisper(name, "/start")
        self.say(host, "/begin", topic)

    def say(self, name, text, topic=None):
        self.clock.advance(5)
        self._deliver(self.telegram.say(self.users[name], text, self.group, thread_id=topic))

    def whisper(self, name, text):
        self.clock.advance(5)
        self._deliver(self.telegram.say(self.users[name], text))

    def wait(self, seconds):
        self.clock.advance(seconds)
        clock.process(self.app)

    def shown(self):
        return public.show(self.app, self.group.id, None)

    def _deliver(self, update):
        assert telegram.process(self.app, webhook_event(update, "secret"))["statusCode"] == 200
