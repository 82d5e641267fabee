from collections import Counter

import pytest

from handlers.cli.serve.inbox import Inbox
from infra.clock import SteadyClock
from infra.records.inbox import InboxIndex
from tests.simulation.game import Failure, play

SEEDS = (0, 4, 13, 8, 11, 23)


def play_all(seeds=(*SEEDS, *range(13, 40))):
    """Many by default, since a sabotage stops at the first game that it breaks."""
    return sum((play(seed, way="serve") for seed in seeds), Counter())


def test_games_survive_what_befalls_a_machine():
    counts = play_all(SEEDS)

    assert counts["games won"] + counts["games closed as idle"] + counts["days of the puzzle"] == len(SEEDS)
    faults = ("kills", "races", "restarts", "outages", "taps expired", "calls that hung", "clock steps")
    assert [name for name in faults if not counts[name]] == []


def test_it_fails_when_a_restart_forgets_the_inbox(monkeypatch):
    def drop(inbox):
        for item in inbox._app.store.scan():
            if item.key.startswith("inbox/"):
                inbox._app.store.delete(item.key)
        return ()

    monkeypatch.setattr(Inbox, "_left_over", drop)

    with pytest.raises(Failure, match="vanished"):
        play_all()


def test_it_fails_when_an_unconfirmed_batch_is_taken_twice(monkeypatch):
    monkeypatch.setattr("handlers.cli.serve.inbox.InboxIndex.__init__", without_ids(InboxIndex.__init__))

    with pytest.raises(Failure, match="was replayed"):
        play_all()


def without_ids(init):
    return lambda index, first=0, end=0, unconfirmed=(): init(index, first, end)


def test_it_fails_when_an_outage_is_not_given_back(monkeypatch):
    monkeypatch.setattr("handlers.tables.timers.give_back", lambda draft, outages: None)

    with pytest.raises(Failure, match="expired after only"):
        play_all()


def test_it_fails_when_a_deadline_does_not_wait_for_the_backlog(monkeypatch):
    monkeypatch.setattr("handlers.cli.serve.ticker.Ticker._outages", lambda ticker, record, limit: ticker._known[1])

    with pytest.raises(Failure, match="expired after only"):
        play_all()


def test_it_fails_on_the_machine_s_own_clock(monkeypatch):
    monkeypatch.setattr(SteadyClock, "now", lambda clock: clock._machine.wall())

    with pytest.raises(Failure, match=r"was lost|stuck|expired after only"):
        play_all()
