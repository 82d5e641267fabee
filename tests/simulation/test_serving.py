from dataclasses import replace

from handlers.clock import attend_item
from infra.clock import SteadyClock
from infra.records.codec import decode, encode
from infra.records.inbox import INBOX
from infra.stores.memory import MemoryStore
from tests.simulation.serving import ServedNetwork
from tests.simulation.trials import must_fail, must_survive

SEEDS = (0, 4, 13, 8, 11, 23)


def test_games_survive_what_befalls_a_machine():
    faults = ("kills", "races", "restarts", "outages", "taps expired", "calls that hung", "clock steps")
    faults += ("poisoned updates", "updates given up")

    must_survive(faults, SEEDS, way="serve")


def test_it_fails_when_a_restart_forgets_the_inbox(monkeypatch):
    restart = ServedNetwork.restart

    def forgetting(world):
        for item in list(world.store.scan()):
            if item.key.startswith(f"{INBOX}/"):
                world.store.delete(item.key)
        restart(world)

    monkeypatch.setattr(ServedNetwork, "restart", forgetting)

    must_fail("vanished", 4, way="serve")


def test_it_fails_when_an_unconfirmed_batch_is_taken_twice():
    class WithoutIds(MemoryStore):
        def restore(self, item):
            if item.key == INBOX:
                item = item._replace(body=encode(replace(decode(item.body), unconfirmed=())))
            super().restore(item)

    must_fail("was replayed", 4, way="serve", store=WithoutIds)


def test_it_fails_when_an_outage_is_not_given_back(monkeypatch):
    monkeypatch.setattr("handlers.tables.timers.give_back", lambda draft, outages: None)

    must_fail("expired after only", 8, way="serve")


def test_it_fails_when_a_deadline_does_not_wait_for_the_backlog(monkeypatch):
    def hasty(app, key, ends_by, outages):
        return attend_item(app, key, ends_by, lambda record, limit: outages(record, limit) or ())

    monkeypatch.setattr("handlers.cli.serve.ticker.attend_item", hasty)

    must_fail("expired after only", 8, way="serve")


def test_it_fails_on_the_machine_s_own_clock(monkeypatch):
    class Trusting(SteadyClock):
        def __init__(self, machine, *, has_telegram):
            super().__init__(machine, has_telegram=has_telegram)
            self.now = machine.wall

    monkeypatch.setattr("tests.handlers.cli.served.SteadyClock", Trusting)

    must_fail(r"was lost|stuck|expired after only", 7, way="serve")
