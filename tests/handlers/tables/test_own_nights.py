"""A week of five friends on three continents, who each keep their own hours."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.handlers.games.kit import rings, sent_to
from tests.handlers.kit import DAY, HOUR
from tests.kit import Phone, World

ZONES = {
    "Ada": "Europe/London",
    "Bo": "Europe/London",
    "Cy": "America/New_York",
    "Di": "Asia/Singapore",
    "Sam": "Asia/Singapore",
}
BEDTIME, MORNING = 22, 8


def is_night(name, time):
    return not MORNING <= datetime.fromtimestamp(time, ZoneInfo(ZONES[name])).hour < BEDTIME


def rung_at(chat, player):
    if isinstance(player, Phone):
        return [text.at for text in chat.world.twilio.texts(player.number) if text.outbound]
    return [call.at for screen in (chat, player) for call in sent_to(screen) if rings(call)]


def move(chat, player):
    game = chat.record.table.game
    if game.phase == "rank":
        player.whisper("".join(chat.world.choices.sample("ABCDE", 5)))
    else:
        covered = {scenario for scenario, _, _ in game.reds}
        player.whisper("1 " + next(letter for at, letter in enumerate("ABCDE") if at not in covered))


@pytest.mark.parametrize("seed", [1, 2])
def test_nobody_s_phone_rings_in_their_night_and_nobody_sleeps_through_a_red_card(seed):
    world = World(seed=seed)
    chat, ada, *_ = world.lobby("/new worst", 4)
    chat.invite(world.phone("Sam"))
    for player in chat.members:
        player.whisper(f"/me zone {ZONES[player.name]}")
        player.whisper(f"/me quiet {BEDTIME}-{MORNING}")
    ada.say("/begin", chat)
    began = world.clock.now()
    while world.clock.now() < began + 7 * DAY and chat.record.table.is_open:
        world.wait(world.choices.uniform(0.7, 0.95) * HOUR)  # a night may cut the two waking hours in half
        for player in chat.awaited():
            if not any(is_night(player.name, world.clock.now() + lag) for lag in (0, world.pause)):
                move(chat, player)

    for player in chat.members:
        times = [time for time in rung_at(chat, player) if time >= began]
        assert len(times) > 4
        assert [time for time in times if is_night(player.name, time)] == []
    rounds = chat.record.table.game.log
    assert len(rounds) >= 5
    assert [len(one.reds) for one in rounds] == [4] * len(rounds)


def test_own_hours_hold_at_a_table_that_is_joined_later(world):
    ada, bo = world.friends(2)
    bo.whisper("/me quiet 11-20")
    chat = world.group([ada, bo])
    chat.open("/new trail together")
    ada.say("/begin", chat)

    assert (ada.last.silent, bo.last.silent) == (False, True)


def test_a_phone_whose_night_runs_into_the_table_s_is_asked_before_the_step_ends(world):
    chat, ada, _ = world.lobby("/new worst turns", 2)
    sam = chat.invite(world.phone("Sam"))
    sam.text("ME QUIET 11-23")
    ada.say("/settings quiet 22-8", chat)
    world.wait(HOUR)
    ada.say("/begin", chat)
    world.wait(20 * HOUR)

    assert "red card" in sam.last
    assert chat.record.table.game.phase == "worse"
