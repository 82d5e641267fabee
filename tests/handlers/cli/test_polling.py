"""The poller and the ticker of `serve`, around handlers that a test controls."""

import json
import threading

import pytest

from handlers.cli.serve.poller import Poller
from handlers.cli.serve.ticker import Ticker
from handlers.webhooks import respond
from infra.config import TelegramConfig
from infra.stores.base import StoreDown
from infra.telegram.api import TelegramApi
from infra.telegram.standin import TelegramStandIn
from tests.handlers.cli.kit import BOT, PATIENCE_SECONDS, TOKEN, eventually


class Bench:
    def __init__(self):
        self.telegram = TelegramStandIn(TOKEN, BOT)
        self.api = TelegramApi(TelegramConfig(TOKEN), self.telegram)
        self.ada, self.bo = self.telegram.add_user("Ada"), self.telegram.add_user("Bo")
        self.tried, self.stored = [], []
        self.failing = set()
        self.may_go_on = threading.Event()

    def polling(self):
        return Poller(self.api, "secret", self.handle)

    def say(self, user, text, **fields):
        self.telegram.queue(self.telegram.say(user, text) | fields)

    def unconfirmed(self):
        return self.api.webhook_info()["pending_update_count"]

    def handle(self, event):
        assert event["headers"]["x-telegram-bot-api-secret-token"] == "secret"
        update = json.loads(event["body"])
        if tap := update.get("callback_query"):
            answer = {"method": "answerCallbackQuery", "callback_query_id": tap["id"], "text": "No", "show_alert": True}
            return respond(200, json.dumps(answer), "application/json")
        self.tried.append(text := update["message"]["text"])
        if text == "slow":
            self.may_go_on.wait(PATIENCE_SECONDS)
        if text == "crash":
            raise KeyError(text)
        if text in self.failing:
            return respond(503)
        self.stored.append(text)
        return respond(200)


@pytest.fixture
def bench():
    return Bench()


def test_a_slow_update_holds_up_only_its_own_chat_and_stays_unconfirmed(bench):
    bench.say(bench.ada, "slow")
    bench.say(bench.ada, "after")
    bench.say(bench.bo, "same batch")
    with bench.polling():
        eventually(lambda: bench.stored)
        bench.say(bench.bo, "next batch")
        eventually(lambda: len(bench.stored) == 2)
        assert bench.unconfirmed() == 4
        bench.may_go_on.set()
        eventually(lambda: bench.unconfirmed() == 0)
    assert bench.stored == ["same batch", "next batch", "slow", "after"]


def test_a_5xx_is_retried_and_what_a_stop_cuts_off_comes_again(bench):
    bench.failing.add("two")
    for text in ("one", "two", "three"):
        bench.say(bench.ada, text)
    with bench.polling():
        eventually(lambda: bench.tried.count("two") >= 2)
    assert (bench.stored, bench.unconfirmed()) == (["one"], 2)

    bench.failing.clear()
    with bench.polling():
        eventually(lambda: bench.unconfirmed() == 0)
    assert bench.stored == ["one", "two", "three"]


def test_an_update_that_crashes_the_handler_does_not_block_its_chat(bench):
    bench.say(bench.ada, "crash")
    bench.say(bench.ada, "next")
    with bench.polling():
        eventually(lambda: bench.stored)
    assert bench.tried == ["crash", "crash", "crash", "next"]


def test_polling_goes_on_after_telegram_fails(bench):
    bench.telegram.fail("getUpdates", 502, "Bad Gateway")
    bench.telegram.fail("getUpdates", 429, "Too Many Requests: retry after 1", retry_after=1)
    bench.say(bench.ada, "hello")
    with bench.polling():
        assert eventually(lambda: bench.stored) == ["hello"]


def test_updates_numbered_anew_after_a_quiet_week_are_not_skipped(bench):
    bench.say(bench.ada, "before")
    with bench.polling():
        eventually(lambda: bench.unconfirmed() == 0)
        bench.say(bench.ada, "after", update_id=5)
        eventually(lambda: len(bench.stored) == 2)
    assert bench.stored == ["before", "after"]


def test_the_answer_in_a_response_is_sent_and_a_late_one_is_let_go(bench):
    bench.telegram.say(bench.ada, "/start")
    message = bench.telegram.message(bench.ada.id, bench.api.send(bench.ada.id, "Tap"))
    bench.telegram.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    for _ in range(2):
        bench.telegram.queue(bench.telegram.tap(bench.ada, message, "go"))
    with bench.polling():
        eventually(lambda: bench.unconfirmed() == 0)
    [answer] = bench.telegram.answers
    assert (answer["callback_query_id"], answer["text"], answer["show_alert"]) == ("2", "No", True)


def test_the_clock_runs_on_after_faults_and_purges_only_now_and_then():
    faults, runs = [StoreDown("down"), KeyError("bug")], []

    def tick():
        if faults:
            raise faults.pop()
        runs.append("tick")

    with Ticker(tick, lambda: runs.append("purge"), every=0.001):
        eventually(lambda: len(runs) >= 4)
    assert runs[:4] == ["tick", "purge", "tick", "tick"]
