"""One `serve` at a time on a DynamoDB table."""

import os
import threading

import pytest

from handlers.cli.serve import claim
from handlers.cli.serve.claim import RENEW_SECONDS, WATCH_SECONDS, TableClaim
from handlers.cli.serve.storage import own_store
from infra.config import load_config
from infra.stores.dynamo import DynamoStore
from infra.stores.memory import MemoryStore
from infra.stores.sqlite import InUse
from tests.dynamo import REGION, TABLE_NAME, moto_table
from tests.handlers.cli.kit import PATIENCE_SECONDS


def taken(store, slept=None):
    one = TableClaim(store)
    one.take(([] if slept is None else slept).append, lambda: None)
    return one


def test_a_second_serve_refuses_to_start_and_can_once_the_first_has_stopped(cli, telegram, monkeypatch):
    with moto_table():
        monkeypatch.delenv("SQLITE_PATH")
        monkeypatch.setenv("TABLE_NAME", TABLE_NAME)
        monkeypatch.setenv("AWS_REGION", REGION)
        first = taken(DynamoStore(TABLE_NAME, region=REGION))
        monkeypatch.setattr("handlers.cli.serve.storage.time.sleep", lambda seconds: first.renew())

        ran = cli("serve")

        assert (ran.code, "another `couldbeworse serve`" in ran.err) == (1, True)
        assert [call.method for call in telegram.calls] == ["getMe"]
        first.release()
        with own_store(load_config(os.environ)):
            assert not first.renew()
        assert first.renew()


def test_a_crash_locks_a_restart_out_for_under_half_a_minute_and_a_clean_stop_not_at_all():
    store, after_crash, after_stop = MemoryStore(), [], []
    taken(store)
    taken(store, after_crash).release()
    taken(store, after_stop)
    assert (2 * RENEW_SECONDS < sum(after_crash) == WATCH_SECONDS < 30, after_stop) == (True, [])


def test_of_two_that_find_the_same_dead_claim_only_one_starts():
    store, seconds = MemoryStore(), iter(range(1, WATCH_SECONDS + 1))
    taken(store)
    with pytest.raises(InUse):
        TableClaim(store).take(lambda _: next(seconds) == WATCH_SECONDS and taken(store), lambda: None)


def test_one_that_slept_while_another_took_over_stops_and_leaves_the_claim_alone(monkeypatch):
    monkeypatch.setattr(claim, "RENEW_SECONDS", 0.01)
    store, stopped = MemoryStore(), threading.Event()
    sleeper, successor = taken(store), taken(store)
    with pytest.raises(InUse), sleeper.held(stopped.set):
        assert stopped.wait(PATIENCE_SECONDS)
    assert (sleeper.renew(), successor.renew()) == (False, True)
