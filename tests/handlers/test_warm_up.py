"""A schedule's `{"warm": true}`."""

import json
import subprocess
import sys

import pytest

from handlers import sms, telegram
from handlers.hosting import webhooks
from infra.telegram.standin.endpoint import webhook_event
from tests.kit import ENV, World

PLAYS_A_ROUND_AFTER_A_WARM_UP = """
import sys
from handlers.hosting.warm_up import warm_up
from tests.kit import World, play_until
world = World()
warm_up(world.app)
loaded = set(sys.modules)
chat, ada, bo = world.lobby("/new worst", 2)
chat.invite(world.phone("Sam"))
ada.say("/begin", chat)
play_until(chat, lambda state: state["round"] == 2)
print(*sorted(name for name in set(sys.modules) - loaded if name.startswith(("domain", "handlers", "infra", "PIL"))))
"""


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(webhooks, "deployed_app", lambda: world.app)
    return world


@pytest.mark.parametrize("entry_point", [telegram, sms])
def test_it_changes_nothing_and_sends_nothing(world, entry_point):
    world.game("/new worst")
    world.restart()
    before = list(world.store.scan()), len(world.telegram.calls)

    assert entry_point.handle({"warm": True})["statusCode"] == 200
    assert (list(world.store.scan()), len(world.telegram.calls)) == before


@pytest.mark.parametrize("entry_point", [telegram, sms])
def test_the_public_url_cannot_set_it_off(world, entry_point):
    request = webhook_event({"warm": True}, "not " + ENV["TELEGRAM_WEBHOOK_SECRET"])

    for event in (request, request | {"warm": True}, request | {"rawQueryString": "warm=true"}):
        assert entry_point.handle(json.loads(json.dumps(event)))["statusCode"] == 403


def test_a_round_then_loads_no_more_of_the_bot():
    played = subprocess.run(
        [sys.executable, "-c", PLAYS_A_ROUND_AFTER_A_WARM_UP], capture_output=True, text=True, check=True
    )

    assert played.stdout.split() == []
