"""`serve` without threads or sockets, on a machine whose clock the test can set."""

from handlers.cli.serve.engine import Engine
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.clock import Machine, SteadyClock
from infra.config import load_config
from tests.kit import World


def machine_of(world):
    """Telegram keeps the world's time, and the machine is `clock_error` ahead of it."""
    return Machine(lambda: world.clock.now() + world.clock_error, world.clock.now, world.clock.sleep)


def served_app(world):
    parts = {"transport": world.transport, "store": world.store, "entropy": world.entropy}
    return wired(
        App(load_config(world.env), clock=SteadyClock(machine_of(world), has_telegram=True), threads=False, **parts)
    )


class Served(World):
    """What people send waits at Telegram while it is not `on`."""

    clock_error = 0
    on = True

    def restart(self):
        self.app = served_app(self)
        self.engine = Engine(self.app, self.call_telegram)

    def deliver(self, update):
        self.telegram.queue(update)
        self.tick()
        return {"body": ""}

    def poll(self):
        return self.engine.poller.poll(0)

    def handle_all(self):
        while job := self.engine.dispatcher.next_job():
            job()

    def attend_all(self):
        while job := self.engine.ticker.next_job():
            job()

    def tick(self):
        if self.on:
            self.poll()
            self.handle_all()
            self.attend_all()

    def wait(self, seconds, every=10):
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self.clock.advance(min(every, end - self.clock.now()))
            self.tick()

    def switch_on(self):
        self.on = True
        self.restart()
        self.clock.advance(1)

    def stored_updates(self):
        return [item.key for item in self.store.scan() if item.key.startswith("inbox/")]

    def unconfirmed(self):
        return self.app.telegram.webhook_info()["pending_update_count"]
