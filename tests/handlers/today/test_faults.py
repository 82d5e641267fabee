from itertools import count

import pytest

from domain.dates import day_at
from handlers.outbox import puzzle_runs as counts
from infra.stores.base import Conflict, StoreDown
from infra.stores.memory import MemoryStore
from infra.twilio.gsm import to_gsm
from tests.handlers.today.kit import letter, live, play, puzzle, run_of, streak, tap_on
from tests.kit import Phone, World


class Rigged(MemoryStore):
    """Hands one write, by its number from now, to `instead`."""

    left, instead = -1, None

    def put(self, item):
        self.left -= 1
        if self.left == 0:
            return self.instead(lambda: MemoryStore.put(self, item))
        return super().put(item)


def refused(write):
    raise StoreDown("refused")


def unanswered(write):
    write()
    raise StoreDown("no reply")


def repeated(write):
    write()
    raise Conflict


def last_guess(world, how):
    """Returns who plays, and the means to deliver their last guess."""
    if how == "sms":
        sam = world.phone("Sam")
        play(sam, "OOOOO")
        event = sam.event(letter(sam))
        return sam, None, lambda: world.deliver_text(event)
    chat = world.group([ada := world.friend("Ada")])
    ada.say("/today", chat)
    play(ada, "OOOOO")
    update = ada.update(letter(ada))
    update = update if how == "typed" else tap_on(ada, ada.last, ord(letter(ada)) - ord("A"))
    return ada, chat, lambda: world.deliver(update)


@pytest.mark.parametrize("how", ["typed", "tapped", "sms"])
@pytest.mark.parametrize("fault", [refused, unanswered, repeated])
def test_whichever_write_fails_a_redelivery_finishes_the_run_and_counts_it_once(how, fault):
    for number in count(1):
        world = World(store=Rigged())
        player, chat, deliver = last_guess(world, how)
        world.strict, world.store.left, world.store.instead = False, number, fault
        deliver()
        if world.store.left > 0:
            break
        deliver()
        world.wait(120)
        assert "6/6" in (player.last if how == "sms" else player.last.text)
        assert streak(player).days == 1
        assert counts.others(world.app, day_at(world.clock.now()), "", [False] * 6, is_counted=False).runs == 1
        assert sum(item.version for item in world.store.scan() if item.key.count("/") == 2 and "today" in item.key) == 1
        assert chat is None or chat.text().count("6/6") == 1
    assert number > 3


def test_a_redelivery_and_a_double_tap_are_one_move(world):
    ada, sam = world.friend("Ada"), world.phone("Sam")
    for player in (ada, sam):
        player.whisper("/today")
    typed, text = ada.update("A"), sam.event("A")
    for _ in range(2):
        world.deliver(typed)
        world.deliver_text(text)
    world.clock.advance(8)
    taps = [tap_on(ada, ada.last, gap) for gap in (1, 2)]
    for update in (*taps, *taps, typed):
        world.deliver(update)
    world.clock.advance(0.3)
    world.deliver(tap_on(ada, ada.last, 0))  # the next prompt has slid under the finger
    assert (run_of(ada).tries, len(live(ada))) == ((0, 1), 1)
    assert (run_of(sam).tries, len(sam.texts())) == ((0,), 2)


def test_of_two_guesses_at_one_card_the_second_is_answered_and_not_used():
    world = World(store=Rigged())
    ada = world.friend("Ada")
    ada.whisper("/today")
    first, racing, late = ada.update("A"), ada.update("B"), ada.update("C")
    world.clock.advance(2)
    world.store.left, world.store.instead = 1, lambda write: (world.deliver(racing), write())
    world.deliver(first)
    world.deliver(late)
    assert run_of(ada).tries == (1,)
    assert ada.text().count("didn’t use") == 2


def test_a_card_whose_send_fails_comes_by_itself(world, player):
    player.whisper("/today")
    for _ in range(2):
        world.telegram.fail("sendMessage", 500, "Internal Server Error")
        world.twilio.fail(500, 20500)
    player.whisper("A")
    player.whisper("B")  # at a card that they have not seen
    world.wait(120)
    received = "".join(player.texts()) if isinstance(player, Phone) else player.text()
    assert to_gsm(puzzle(world).asked[1].text) in to_gsm(received)
    assert run_of(player).tries == (0,)


def test_a_guess_typed_twice_does_not_play_the_next_card(world, player):
    player.whisper("/today")
    player.whisper("A")
    world.pause = 0.5
    assert player.whisper("A")
    assert run_of(player).tries == (0,)


def test_a_phone_that_reaches_its_cap_is_told_and_loses_no_try():
    sam = World(SMS_DAILY_CAP_PER_NUMBER="6").phone("Sam")
    for text in ("TODAY", *"AAAAAA"):
        sam.text(text)
    assert "no more texts" in sam.last
    assert len(run_of(sam).tries) == sum("How bad?" in text for text in sam.texts())
