"""One failing update harms only itself, and an outage harms nobody, on Lambda and under `serve`."""

from contextlib import suppress

import pytest

from infra.records.keys import chat_table_id, table_key
from infra.stores.base import StoreDown
from infra.stores.memory import MemoryStore
from infra.telegram.standin.endpoint import webhook_event
from tests.handlers.cli.served import Served
from tests.handlers.kit import MINUTE
from tests.kit import ENV, World
from tests.simulation.faults import Killed


class Ailing(MemoryStore):
    """Raises `fault` at the keys that begin with `broken`."""

    broken, fault = (), StoreDown("ValidationException")

    def get(self, key):
        self._check(key)
        return super().get(key)

    def restore(self, item):
        self._check(item.key)
        super().restore(item)

    def _check(self, key):
        if key.startswith(self.broken):
            raise self.fault


class Hooked(World):
    """Telegram's side of a webhook: it retries at growing gaps, and reports its failures for the whole bot."""

    def __init__(self, store):
        super().__init__(store)
        self.pending, self.failed_at = [], 0

    def restart(self):
        super().restart()
        self.app.telegram.webhook_info = lambda: {
            "pending_update_count": len(self.pending),
            "last_error_date": self.failed_at,
        }

    def deliver(self, update, gap=1):
        try:
            response = self.call_telegram(webhook_event(update, ENV["TELEGRAM_WEBHOOK_SECRET"]))
        except Killed:
            response = {"statusCode": 502}
        self.telegram.finish(response)
        if response["statusCode"] != 200:
            self.failed_at = int(self.clock.now())
            self.pending.append((self.failed_at + gap, min(2 * gap, 120), update))
        return response

    def wait(self, seconds):
        for _ in range(seconds):
            self.clock.advance(1)
            for due in [one for one in self.pending if one[0] <= self.clock.now()]:
                self.pending.remove(due)
                self.deliver(due[2], due[1])
            if self.clock.now() % MINUTE == 0:
                with suppress(StoreDown):
                    self.call_clock({})


@pytest.fixture(params=[Hooked, Served])
def world(request):
    world = request.param(Ailing())
    world.pause = 0
    return world


def game(world):
    """Its first deadline is in 5 minutes."""
    chat = world.group(world.friends(2))
    ada, bo = chat.members
    for friend, text in ((ada, "/new trail live"), (bo, "/join"), (ada, "/begin")):
        friend.say(text, chat)
    return chat


def misses(chat):
    return sum(seat.misses for seat in chat.record.table.seats)


def apologies(screen):
    return screen.text().count("didn’t go through")


@pytest.mark.parametrize(("status", "seconds"), [(404, 0), (502, 60)])
def test_a_download_that_keeps_failing_holds_no_deadline_and_its_sender_is_told(world, monkeypatch, status, seconds):
    other, chat, request = game(world), world.group(world.friends(1)), world.transport.request
    [ada] = chat.members
    ada.say("/new trail live", chat)
    ada.say("/deck upload", chat)
    ada.follow(next(button["url"] for row in chat.last.buttons for button in row if "url" in button))
    monkeypatch.setattr(world.transport, "request", lambda *call: (status, b"") if call[0] == "GET" else request(*call))

    ada.upload("cards.csv", b"Rain,1\n")
    world.wait(seconds)

    assert ada.text().count("couldn’t fetch that file") == 1
    world.wait(7 * MINUTE - seconds)
    assert misses(other) == 1


@pytest.mark.parametrize("is_tap", [False, True])
def test_an_item_that_the_store_always_refuses_holds_no_other_table(world, is_tap):
    other, chat = game(world), game(world)
    ada = chat.awaited()[0]
    update = ada.press_update("guess A", chat) if is_tap else ada.update("/pass", chat)
    world.store.broken = table_key(chat_table_id(chat.id))

    world.deliver(update)
    world.wait(MINUTE)

    assert apologies(chat) == 1
    world.wait(6 * MINUTE)
    assert (misses(other), apologies(chat)) == (1, 1)


def test_a_failing_move_typed_in_an_aside_is_not_mentioned_in_public(world):
    chat = world.group(world.friends(3))
    ada, bo, cy = chat.members
    for friend, text in ((ada, "/new worst nored live"), (bo, "/join"), (cy, "/join"), (ada, "/begin")):
        friend.say(text, chat)
    bo.press("move", chat)
    world.store.broken = table_key(chat_table_id(chat.id))

    world.deliver(bo.update("ABCDE", chat, reply_to=chat.seen_by(bo).last))
    world.wait(MINUTE)

    assert (apologies(chat), apologies(bo)) == (0, 1)


def test_an_outage_of_the_store_gives_up_on_nothing_and_counts_against_nobody(world):
    moved, silent = game(world), game(world)
    move = moved.awaited()[0].update("/pass", moved)
    world.wait(MINUTE)
    world.store.broken = ""

    world.deliver(move)
    world.wait(60 * MINUTE)
    world.store.broken = ()
    world.wait(3 * MINUTE)

    assert (moved.record.table.moves, apologies(moved), misses(moved), misses(silent)) == (1, 0, 0, 0)
    assert [item.key for item in world.store.scan() if "tries" in item.key] == []


def test_an_update_that_kills_its_handler_holds_no_deadline_for_ten_minutes():
    world = Hooked(Ailing())
    world.pause = 0
    other, chat = game(world), game(world)
    chat.members[0].say("/pause", chat)
    world.wait(4 * MINUTE)
    world.store.broken, world.store.fault = table_key(chat_table_id(chat.id)), Killed()

    chat.members[0].say("/resume", chat)
    world.wait(10 * MINUTE)

    assert (apologies(chat), world.pending, misses(other)) == (1, [], 1)
