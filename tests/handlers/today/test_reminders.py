import pytest

from domain.table.settings import DAY, HOUR
from handlers.cli.serve.ticker import Ticker
from tests.handlers.today.kit import play
from tests.kit import Phone, World
from tests.transcripts.acting import press


def heard(player, seconds):
    """How many messages come in that time."""
    received = player.texts if isinstance(player, Phone) else player.messages
    before = len(received())
    player.world.wait(seconds)
    return len(received()) - before


def timers(world):
    return [item for item in world.store.scan() if item.due]


def test_it_is_opt_in_by_a_button_and_rings_at_the_same_time_next_day(world):
    ada = world.friend("Ada")
    play(ada)
    assert heard(ada, 2 * DAY) == 0
    press(ada, "today remind")
    assert (heard(ada, DAY - HOUR), heard(ada, 2 * HOUR)) == (0, 1)
    assert not ada.last.silent
    press(ada, "today off")
    assert heard(ada, 2 * DAY) == 0


def test_it_stops_after_three_that_are_ignored_and_playing_begins_the_count_again(world, player):
    player.whisper("/today remind")
    assert heard(player, 3 * DAY + HOUR) == 3
    play(player)
    assert heard(player, 9 * DAY) == 3
    assert timers(world) == []


def test_none_comes_on_a_day_that_has_been_played(world, player):
    player.whisper("/today remind")
    world.wait(DAY - HOUR)
    play(player)
    assert (heard(player, 2 * HOUR), heard(player, DAY)) == (0, 1)


@pytest.mark.parametrize(("zone", "hours"), [("UTC-10", 30), ("UTC+11", 9)])
def test_it_keeps_to_hours_that_were_set_later(world, player, zone, hours):
    """Noon UTC is 2 am in the first zone, and 11 pm in the second."""
    player.whisper(f"/me zone {zone}")
    player.whisper("/today remind")
    player.whisper("/me quiet 22-8")
    first = hours if hours > 24 else hours + 24
    assert (heard(player, (first - 0.5) * HOUR), heard(player, HOUR)) == (0, 1)
    assert (heard(player, 23 * HOUR), heard(player, HOUR)) == (0, 1)


def test_stop_ends_it_for_good(world):
    sam = world.phone("Sam")
    for text in ("TODAY REMIND", "STOP", "START"):
        sam.text(text)
    assert heard(sam, 2 * DAY) == 0


def test_a_blocked_bot_gives_up(world):
    ada = world.friend("Ada")
    ada.whisper("/today remind")
    world.deliver(world.telegram.block(ada.user))
    world.wait(DAY + HOUR)
    assert timers(world) == []


def test_it_is_counted_against_the_sms_caps():
    world = World(SMS_DAILY_CAP="3")
    phones = []
    for name in ("Sam", "Lee", "Kim"):
        phones.append(world.phone(name))
        phones[-1].text("TODAY REMIND")
    before = sum(len(phone.texts()) for phone in phones)
    world.wait(DAY + HOUR)
    assert sum(len(phone.texts()) for phone in phones) - before == 2


def test_it_ends_when_the_allow_list_drops_the_person(world, player):
    player.whisper("/today remind")
    world.env |= {"ALLOWED_CHATS": "-1005", "SMS_HOSTS": "-1005"}
    world.restart()
    assert (heard(player, 2 * DAY), timers(world)) == (0, [])


def test_a_refused_send_is_tried_again_and_comes_once(world, player):
    player.whisper("/today remind")
    world.telegram.fail("sendMessage", 429, "Too Many Requests: retry after 90", retry_after=90)
    world.twilio.fail(429, 20429)
    assert heard(player, DAY + 2 * HOUR) == 1


def test_serve_sends_it_too(world):
    sam = world.phone("Sam")
    sam.text("TODAY REMIND")
    world.clock.advance(DAY + 1)
    world.clock.skew = 0
    Ticker(world.app, world.clock, None, None).next_job()()
    assert len(sam.texts()) == 2


@pytest.mark.parametrize("words", ["remind 9am", "remind at 9", "remind 09:00"])
def test_it_comes_at_the_hour_that_was_asked_for(world, player, words):
    world.clock.advance(15 * HOUR)  # 03:00
    assert "09:00 (UTC)" in player.whisper(f"/today {words}")
    assert (heard(player, 5.9 * HOUR), heard(player, 0.2 * HOUR)) == (0, 1)
    assert (heard(player, 23.8 * HOUR), heard(player, 0.2 * HOUR)) == (0, 1)


def test_its_hour_follows_a_zone_that_is_set_afterwards(world, player):
    player.whisper("/today remind 9am")
    player.whisper("/me zone Tokyo")  # where it is 21:00
    assert (heard(player, 11.9 * HOUR), heard(player, 0.2 * HOUR)) == (0, 1)


@pytest.mark.parametrize("words", ["remind banana", "remind 25:00", "9am", "off 9am"])
def test_no_words_are_dropped(world, player, words):
    assert "remind 9am" in player.whisper(f"/today {words}").lower()
    assert timers(world) == []


@pytest.mark.parametrize("words", ["stop", "stop reminding me", "/remind off"])
def test_it_is_turned_off_by_a_reply_on_telegram(world, words):
    ada = world.friend("Ada")
    ada.whisper("/today remind")
    assert heard(ada, DAY + HOUR) == 1
    assert "No more reminders" in ada.whisper(words)
    assert timers(world) == []
