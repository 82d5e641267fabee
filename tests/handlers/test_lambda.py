"""The entry points themselves: settings from the environment, DynamoDB on moto, and Telegram over HTTP."""

import time

import pytest

from handlers import clock, sms, telegram
from handlers.hosting import wiring
from handlers.ports import app as runtime
from infra.standins.server import LoopbackServer
from infra.telegram.standin.endpoint import webhook_event
from tests.dynamo import TABLE_NAME, moto_table
from tests.handlers.kit import DAY, waiting
from tests.kit import ENV, FakeClock, World, play_out


class Deployed(World):
    def restart(self):
        wiring._app_for.cache_clear()

    @property
    def app(self):
        return wiring.deployed_app()

    def call_telegram(self, event):
        return telegram.handle(event, None)

    def call_sms(self, event):
        return sms.handle(event, None)

    def call_clock(self, event):
        return clock.handle(event, None)


@pytest.fixture
def world(monkeypatch):
    world = Deployed(clock=FakeClock(int(time.time())))
    monkeypatch.setattr(runtime, "SystemClock", lambda: world.clock)
    monkeypatch.setattr(runtime, "SystemRandom", lambda: world.entropy)
    with moto_table(), LoopbackServer(world.transport) as server:
        urls = {"TELEGRAM_API_URL": server.url, "TWILIO_API_URL": server.url}
        for name, value in (ENV | urls | {"TABLE_NAME": TABLE_NAME}).items():
            monkeypatch.setenv(name, value)
        world.store = world.app.store
        yield world
    world.restart()


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst quick"])
def test_a_whole_game_is_played_in_one_warm_process(world, command):
    chat, ada, _ = world.lobby(command, 2)
    chat.invite(world.phone("Sam"))
    ada.say("/begin", chat)
    (winner,) = play_out(chat)["winners"]

    assert f"{winner} wins" in chat.text()
    assert "REMATCH" in chat.named("Sam").last
    assert chat.last.kind == "photo"


def test_a_new_process_goes_on_with_two_of_three_rankings_in(world):
    chat, *friends = world.game("/new worst nored")
    world.forgetful = True
    for friend in friends:
        friend.whisper("ABCDE")

    assert chat.record.table.game.log[0].rankings == ("ABCDE",) * 3


def test_the_clock_sends_what_is_left_over_and_keeps_deadlines(world):
    chat, ada, *_ = world.game("/new trail live")
    world.telegram.fail("sendMessage", 429, "Too Many Requests", chat_id=chat.id, retry_after=30)
    assert ada.say("/pass", chat) == ""
    world.wait(60)
    assert "Ada passed" in chat.last.text

    world.clock.advance(DAY)
    world.tick()
    assert waiting(chat) == ["Cy"]


def test_a_missing_table_is_a_passing_fault(world, monkeypatch):
    monkeypatch.setenv("TABLE_NAME", "no-such-table")
    event = webhook_event(world.friend("Ada", started=False).update("/start"), ENV["TELEGRAM_WEBHOOK_SECRET"])

    assert telegram.handle(event)["statusCode"] == 503
