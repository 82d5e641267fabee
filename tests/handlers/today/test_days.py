from datetime import UTC, datetime
from random import Random

import pytest

from domain.dates import day_at, midnight_of
from domain.table.settings import DAY, HOUR, MINUTE
from handlers.core.own_day import zone_of
from handlers.outbox.puzzle_results import results_of
from infra.records.keys import chat_table_id
from tests.handlers.today.kit import link, person_of, play, run_of, stored, streak
from tests.kit import World
from tests.kit.world import FakeClock

ZONES = (
    *("Pacific/Pago_Pago", "Pacific/Honolulu", "America/Los_Angeles", "America/Santiago", "Europe/London"),
    *("Asia/Kathmandu", "Australia/Sydney", "Australia/Lord_Howe", "Pacific/Auckland", "Pacific/Kiritimati"),
)


@pytest.mark.parametrize("asks_again", [False, True])
def test_a_run_across_midnight_counts_for_the_day_on_which_it_began(world, player, asks_again):
    play(player)
    world.clock.advance(DAY + 12 * HOUR - 4 * MINUTE)
    play(player, "OOOOO")
    world.clock.advance(5 * MINUTE)
    ending = play(player, "O", start="/today" * asks_again)
    assert "5 January" in ending
    assert "waiting for you" in ending
    assert "streak: 3 days" in play(player)


def test_a_flight_over_the_date_line_breaks_no_streak(world, player):
    player.whisper("/me zone Los Angeles")
    world.clock.advance(16 * HOUR)  # 20:00 there
    assert "4 January" in play(player)
    player.whisper("/me zone Sydney")
    world.clock.advance(19 * HOUR)
    assert "6 January" in play(player)
    assert streak(player).days == 2


def test_with_no_zone_a_phone_is_told_that_the_time_is_utc(world):
    sam = world.phone("Sam")
    ending = play(sam)
    assert "00:00 UTC" in ending
    assert "ME ZONE" in ending
    sam.text("ME ZONE Los Angeles")
    assert "comes at midnight" in sam.text("TODAY")


def test_with_no_zone_telegram_shows_the_readers_own_time_and_taps_set_the_zone(world):
    ada = world.friend("Ada")
    play(ada)
    assert f'<tg-time unix="{(day_at(world.clock.now()) + 1) * DAY}"' in ada.last.html
    ada.press("today zone")
    ada.tap("Los Angeles")
    assert "comes at midnight" in ada.whisper("/today")


@pytest.mark.parametrize("seed", range(12))
def test_whoever_plays_on_each_of_their_days_keeps_the_streak_and_plays_no_puzzle_twice(seed):
    """The clocks change in Europe, Australia and Chile within these two weeks."""
    dice, by_phone = Random(seed), seed % 4 == 3
    world = World(clock=FakeClock(datetime(2027, 3, 25, dice.randrange(24), tzinfo=UTC).timestamp()))
    host, now = world.friend("Host"), world.clock.now
    player = world.phone("Ada") if by_phone else world.friend("Ada")
    chat = world.group([host] if by_phone else [host, player], admins=[host])
    host.say(f"/settings zone {dice.choice(ZONES)}", chat)
    host.say("/today", chat)
    finished = []

    def sit_down(start):
        player.whisper(start)
        if not (run := run_of(player)).over and run.day:
            assert run.tries == ()
            assert run.day not in finished
            play(player, dice.choices("OX", k=6), start="")
            finished.append(run.day)

    def today():
        return day_at(now(), zone_of(person_of(player)))

    while now() < datetime(2027, 4, 8, tzinfo=UTC).timestamp():
        if dice.random() < 0.4 and (seed % 3 or by_phone):
            player.whisper(f"/me zone {dice.choice(ZONES)}")
        before = len(finished)
        if by_phone or dice.random() < 0.6:
            sit_down("/today")
        else:
            day = day_at(now() + world.pause, chat.record.table.settings.zone)
            sit_down(link(chat))
            assert day in [row.day for row in results_of(world.app.repository, chat_table_id(chat.id))]
            assert "/6 Ada" in chat.last.text
            if len(finished) == before:  # they had played the board's already
                sit_down("/today")
        assert stored(player).days_running(today()) == len(finished)
        # Any time until the end of their next day, but for a last few minutes in which a run would end on another.
        end = midnight_of(today() + 2, zone_of(person_of(player))) - 10 * MINUTE
        world.clock.advance(dice.uniform(HOUR, end - now()))
    assert len(finished) > 6
