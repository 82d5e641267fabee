"""The inbox of `serve`, stepped by hand, around a handler that the test controls."""

import json
import threading
from contextlib import suppress

import pytest

from handlers.channels.telegram.patience import GivenUp, patience
from handlers.cli.serve import inbox
from handlers.cli.serve.workers import WorkerPool
from handlers.hosting.webhooks import respond
from infra.backup import checked_backup, write_backup
from infra.failures import TryLater
from infra.stores.base import StoreDown
from infra.stores.dynamo import DynamoStore
from infra.stores.memory import MemoryStore
from tests.dynamo import REGION, TABLE_NAME, moto_table
from tests.handlers.cli.kit import PATIENCE_SECONDS, eventually
from tests.handlers.cli.served import Served
from tests.kit import ENV
from tests.simulation.faults import Killed


class Fragile(MemoryStore):
    """Once `writes_left` are used up, each write raises `fault`."""

    writes_left, fault = float("inf"), StoreDown("full")

    def restore(self, item):
        self._spend()
        super().restore(item)

    def delete(self, key):
        self._spend()
        super().delete(key)

    def _spend(self):
        if self.writes_left <= 0:
            raise self.fault
        self.writes_left -= 1


class Bench(Served):
    def __init__(self, store=None):
        super().__init__(store or Fragile())
        self.ada, self.bo = self.friends(2, started=False)
        self.tried, self.done, self.failing = [], [], set()

    def say(self, friend, *texts, **fields):
        for text in texts:
            self.telegram.queue(self.telegram.say(friend.user, text) | fields)

    def call_telegram(self, event):
        assert event["headers"]["x-telegram-bot-api-secret-token"] == ENV["TELEGRAM_WEBHOOK_SECRET"]
        update = json.loads(event["body"])
        if tap := update.get("callback_query"):
            answer = {"method": "answerCallbackQuery", "callback_query_id": tap["id"], "text": "No", "show_alert": True}
            return respond(200, json.dumps(answer), "application/json")
        try:
            with suppress(GivenUp), patience(self.app, update):
                self._handle(update["message"]["text"])
        except (StoreDown, TryLater):
            return respond(503)
        return respond(200)

    def _handle(self, text):
        self.tried.append(text)
        if text == "crash":
            raise KeyError(text)
        if text in self.failing:
            raise TryLater("not now")
        self.done.append(text)


@pytest.fixture
def bench():
    return Bench()


def test_an_update_in_hand_holds_up_only_its_own_chat_and_no_confirmation(bench):
    bench.say(bench.ada, "slow", "after")
    bench.poll()
    slow = bench.engine.dispatcher.next_job()
    others = [str(number) for number in range(130)]
    bench.say(bench.bo, *others)
    bench.wait(3, every=1)
    assert (bench.done, bench.unconfirmed()) == (others, 0)

    slow()
    bench.tick()
    assert bench.done[130:] == ["slow", "after"]
    assert bench.stored_updates() == []


def test_a_restart_goes_on_where_it_was_on_dynamodb_without_a_scan(monkeypatch):
    monkeypatch.delattr(DynamoStore, "scan")
    with moto_table():
        bench = Bench(DynamoStore(TABLE_NAME, region=REGION))
        bench.failing.add("two")
        bench.say(bench.ada, "one", "two", "three")
        bench.say(bench.bo, "other")
        bench.tick()
        bench.poll()
        assert (bench.done, bench.unconfirmed()) == (["one", "other"], 0)
        bench.failing.clear()
        bench.restart()
        bench.tick()
    assert bench.done == ["one", "other", "two", "three"]


def test_a_batch_that_was_handled_and_never_confirmed_is_not_handled_again(bench):
    bench.say(bench.ada, "one", "two")
    bench.tick()
    assert bench.unconfirmed() == 2
    bench.restart()
    bench.say(bench.ada, "three")
    bench.tick()
    assert bench.done == ["one", "two", "three"]


@pytest.mark.parametrize("writes", range(7))
def test_a_kill_at_any_write_loses_nothing_and_repeats_only_the_update_in_hand(bench, writes):
    bench.say(bench.ada, "1", "2", "3")
    bench.store.writes_left, bench.store.fault = writes, Killed()
    with pytest.raises(Killed):
        bench.tick()
    in_hand, bench.store.writes_left = bench.done[-1:], float("inf")
    bench.restart()
    bench.tick()
    assert bench.done == sorted(["1", "2", "3", *in_hand])
    assert bench.stored_updates() == []


def test_nothing_is_confirmed_or_given_up_while_the_store_is_down(bench):
    bench.failing.add("stored")
    bench.say(bench.ada, "stored")
    bench.poll()
    bench.poll()
    bench.store.writes_left = 0
    bench.say(bench.ada, "waiting")
    bench.wait(3600, every=60)
    assert (bench.unconfirmed(), bench.ada.messages()) == (1, [])

    bench.store.writes_left = float("inf")
    bench.failing.clear()
    bench.wait(10)
    assert bench.done == ["stored", "waiting"]


def test_a_handler_that_raises_holds_up_nothing(bench):
    bench.say(bench.ada, "crash", "next")
    bench.wait(2, every=0.5)
    assert (bench.done, bench.stored_updates()) == (["next"], [])


def test_what_cannot_be_done_is_given_up_within_a_minute_and_its_sender_told_once(bench):
    bench.failing.add("stuck")
    bench.ada.user.name = "<Ada>"
    bench.say(bench.ada, "stuck", "next")
    bench.wait(30, every=0.5)
    assert bench.tried.count("stuck") > 1
    assert (bench.done, bench.stored_updates()) == (["next"], [])
    [apology] = bench.ada.messages()
    assert "<Ada>" in apology.text


def test_a_sender_who_cannot_be_told_is_given_up_on_too(bench):
    bench.failing.add("stuck")
    bench.telegram.fail("sendMessage", 502, "Bad Gateway", times=1000)
    bench.say(bench.ada, "stuck", "next")
    bench.wait(330)
    assert bench.done == ["next"]


def test_the_inbox_is_bounded_and_one_chat_cannot_fill_it(bench, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_IN_ONE_CHAT", 2)
    monkeypatch.setattr("handlers.cli.serve.poller.MOST_WAITING", 3)
    for friend, text in [*((bench.ada, "flood"),) * 5, (bench.bo, "fits"), (bench.bo, "waits")]:
        bench.say(friend, text)
        bench.poll()
    assert len(bench.stored_updates()) == 3
    bench.wait(20)
    assert sorted(bench.done) == ["fits", "flood", "flood", "waits"]


def test_a_stored_update_stays_out_of_an_export(bench, tmp_path):
    bench.say(bench.ada, "private")
    bench.poll()
    assert bench.stored_updates()
    write_backup(bench.store, tmp_path / "backup", 0)
    with checked_backup(tmp_path / "backup") as backup:
        assert list(backup) == []


def test_polling_pauses_after_telegram_fails_and_goes_on(bench):
    bench.telegram.fail("getUpdates", 502, "Bad Gateway")
    bench.telegram.fail("getUpdates", 429, "Too Many Requests: retry after 7", retry_after=7)
    bench.say(bench.ada, "hello")
    assert [bench.poll() for _ in range(3)] == [0.5, 7, 0]
    bench.handle_all()
    assert bench.done == ["hello"]


def test_updates_numbered_anew_after_a_quiet_week_are_not_skipped(bench):
    bench.say(bench.ada, "before")
    bench.wait(20)
    bench.say(bench.ada, "after", update_id=5)
    bench.tick()
    assert bench.done == ["before", "after"]


def test_the_answer_in_a_response_is_sent_and_a_late_one_is_let_go(bench):
    bench.telegram.say(bench.ada.user, "/start")
    bench.app.telegram.send(bench.ada.id, "Tap")
    bench.telegram.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    for _ in range(2):
        bench.telegram.queue(bench.telegram.tap(bench.ada.user, bench.ada.last, "go"))
    bench.tick()
    [answer] = bench.telegram.answers
    assert (answer["callback_query_id"], answer["text"], answer["show_alert"]) == ("2", "No", True)


def test_the_clock_runs_on_after_faults_and_purges_only_now_and_then(bench, monkeypatch):
    faults, purges = [StoreDown("down"), KeyError("bug")], []

    def purge(now):
        if faults:
            raise faults.pop()
        purges.append(now)

    monkeypatch.setattr(bench.store, "purge", purge)
    bench.wait(5000, every=50)
    assert len(purges) == 2


def test_a_worker_pool_runs_jobs_side_by_side_and_no_more_than_its_size():
    started, may_end = [], threading.Event()
    jobs = [lambda: (started.append(1), may_end.wait(PATIENCE_SECONDS))] * 5
    with WorkerPool(lambda: jobs.pop() if jobs else None, 3, 0.01):
        eventually(lambda: len(started) == 3)
        assert len(jobs) == 2
        may_end.set()
        eventually(lambda: len(started) == 5)


def test_a_try_that_the_store_spoiled_is_not_held_against_the_update(bench):
    bench.failing.add("slow")
    bench.say(bench.ada, "slow")
    bench.poll()
    bench.store.writes_left = 0
    bench.handle_all()
    bench.store.writes_left = float("inf")
    bench.clock.advance(30)
    bench.handle_all()
    bench.failing.clear()
    bench.wait(10)
    assert bench.done == ["slow"]
