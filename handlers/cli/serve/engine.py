"""The parts of `serve`, put together. They can be stepped one by one, or be given threads by `running`."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from handlers.cli.serve.dispatcher import Dispatcher, Handler
from handlers.cli.serve.inbox import Inbox
from handlers.cli.serve.poller import Poller
from handlers.cli.serve.ticker import Ticker
from handlers.cli.serve.workers import WorkerPool
from handlers.clock import TABLES_AT_ONCE
from handlers.ports.app import App
from infra.clock import SteadyClock
from infra.records.keys import HEARTBEAT
from infra.records.uptime import Heartbeat

CHATS_AT_ONCE = 64
LOOK_SECONDS = 0.25


class Engine:
    def __init__(self, app: App, handler: Handler) -> None:
        assert isinstance(app.clock, SteadyClock)
        if last := app.repository.find(HEARTBEAT, Heartbeat):
            app.clock.resume(last.at, last.skew)
        self.inbox = Inbox(app)
        self.poller = Poller(app, self.inbox) if app.config.telegram else None
        self.dispatcher = Dispatcher(app, self.inbox, handler) if app.config.telegram else None
        # With Telegram turned off, what an earlier run left in the inbox must hold up no deadline.
        self.ticker = Ticker(app, app.clock, self.inbox if self.poller else None, self.poller)

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as stack:
            clock_workers = stack.enter_context(WorkerPool(self.ticker.next_job, TABLES_AT_ONCE, LOOK_SECONDS))
            if self.poller and self.dispatcher:
                stack.callback(self.poller.confirm)
                workers = stack.enter_context(WorkerPool(self.dispatcher.next_job, CHATS_AT_ONCE, LOOK_SECONDS))
                stack.callback(clock_workers.stop)
                stack.callback(self.poller.close)
                threading.Thread(target=self.poller.run, args=(workers.wake,), daemon=True).start()
            yield
