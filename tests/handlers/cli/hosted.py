"""A world whose bot is a real `serve` process, on SQLite and in real time, with the stand-ins on loopback."""

import signal
import threading
from contextlib import ExitStack, contextmanager

import urllib3

from infra.clock import SystemClock
from infra.http import READ_SECONDS
from infra.records.codec import decode
from infra.standins.events import body_of
from infra.standins.server import LoopbackServer
from infra.stores.sqlite import SqliteStore
from tests.handlers.cli.kit import COMMAND, Process, eventually
from tests.kit import World

READY = "Ctrl-C stops"


class Line:
    """In front of both stand-ins. A request that `meddle` answers goes no further."""

    def __init__(self, services):
        self.services, self.meddle = services, lambda url, body: None

    def request(self, method, url, headers, body, timeout=READ_SECONDS):
        return self.meddle(url, body) or self.services.request(method, url, headers, body, timeout)


class Hosted(World):
    """What someone does returns once the bot has handled it. The store is opened here too, to be looked at."""

    def __init__(self, path, stack, **settings):
        super().__init__(SqliteStore(path), clock=SystemClock(), **settings)
        self.pause, self._stack, self.line = 0, stack, Line(self.transport)
        self.released = threading.Event()  # for a test's hanging requests to wait on
        url = stack.enter_context(LoopbackServer(self.line)).url
        stack.callback(self.released.set)
        stack.callback(self.telegram.stop_failing)
        servers = {"TELEGRAM_API_URL": url, "TWILIO_API_URL": url, "TWILIO_WEBHOOK_URL": "https://sms.example/"}
        self.env |= servers | {"SQLITE_PATH": str(path)}

    def process(self, *arguments):
        return self._stack.enter_context(Process(*COMMAND, "serve", "--sms-port", "0", *arguments, env=self.env))

    def start(self, *arguments):
        self.bot = self.process(*arguments)
        self.bot.says(READY)

    def kill(self):
        assert self.bot.stop(signal.SIGKILL) == -signal.SIGKILL

    def deliver(self, update):
        self.telegram.queue(update)
        eventually(lambda: not self.app.telegram.webhook_info()["pending_update_count"])
        eventually(lambda: all(f": {update['update_id']}," not in text for text in self.inbox()))
        return {"body": ""}

    def deliver_text(self, event):
        headers = {name: event["headers"][name] for name in ("content-type", "x-twilio-signature")}
        reply = urllib3.request("POST", self.bot.url(), body=body_of(event), headers=headers, retries=False)
        headers = {"content-type": reply.headers["content-type"]}
        self.twilio.finish(event, {"statusCode": reply.status, "headers": headers, "body": reply.data.decode()})

    def inbox(self):
        return [decode(item.body).text for item in self.store.scan() if item.key.startswith("inbox/")]


@contextmanager
def hosted(path, **settings):
    with ExitStack() as stack:
        yield Hosted(path, stack, **settings)
