"""Statistics, history, and /forget."""

import re
import zlib

import pytest

from tests.handlers.channels.sms.kit import names_at
from tests.handlers.games.kit import record_of
from tests.handlers.kit import MINUTE, gap_for, rank_all, stored
from tests.kit import play_out, play_until


def everything_stored(world):
    return "\n".join(f"{key} {zlib.decompress(item.body[1:]).decode()}" for key, item in stored(world).items())


def figures(text, start):
    """The numbers in the line that starts so."""
    return [int(one) for one in re.findall(r"\d+", re.search(rf"(?m)^\W*{start}.*", text)[0])]


def let_win(chat, winner):
    while waiting := chat.awaited():
        waiting[0].say(f"/guess {gap_for(chat, waiting[0], right=waiting[0] is winner)}", chat)
    chat.world.wait(2 * MINUTE)


def test_stats_count_wins_streaks_and_accuracy(world):
    chat, ada, bo = world.game("/new trail quick wild", 2)
    assert "No games" in ada.say("/stats", chat)
    for _ in range(2):
        let_win(chat, ada)
        assert re.search("Boldest steal|Tightest squeeze", chat.text(-3))
        ada.say("/rematch", chat)
        ada.say("/begin", chat)

    said = bo.say("/stats", chat)
    assert (figures(said, "Ada:"), figures(said, "Bo:")) == ([2, 2, 2, 100], [0, 2, 0])
    assert re.findall(r"\d+", ada.whisper("/stats")) == ["2", "2", "2", "100"]
    assert "Ada" not in bo.whisper("/stats")


def test_who_knows_whom_best_is_set_against_chance(world):
    chat, ada, bo, cy = world.game("/new worst nored quick")
    while victim := chat.awaited() and chat.named(chat.show()["victim"]):
        for player in (ada, bo, cy):
            rank_all([player], "ABCDE" if player is victim or (player, victim) == (ada, bo) else "BCDEA")
        if chat.show()["round"] == 10:
            ada.say("/finish", chat)
    world.wait(2 * MINUTE)

    assert figures(chat.last.text, "Ada read Bo") == [15, 15]
    said = ada.say("/stats", chat)
    assert (figures(said, "Ada reads Bo"), figures(said, "Bo is read")) == ([100, 3, 20], [100, 0])


def test_a_game_counts_once_though_its_last_move_is_redelivered(world):
    chat, ada, _ = world.game("/new trail quick", 2)
    while waiting := chat.awaited():
        last = waiting[0].update(f"/guess {gap_for(chat, waiting[0], right=True)}", chat)
        world.deliver(last)
    world.deliver(last)
    world.wait(2 * MINUTE)

    assert "1 game played here" in ada.say("/stats", chat)
    assert record_of(ada).stats.games == 1


@pytest.mark.parametrize("channel", ["telegram", "sms"])
@pytest.mark.parametrize("moment", ["after the game", "in the rematch", "with letters unsent"])
def test_forget_erases_a_name_a_number_and_statistics_everywhere(world, channel, moment):
    chat = world.group([world.friend("Ada"), world.friend("Bo"), world.friend("Quillon")])
    chat.open("/new trail quick")
    ada, _, friend = chat.members
    leaver = chat.invite(world.phone("Zephyrine")) if channel == "sms" else friend
    ada.say("/begin", chat)
    play_out(chat)
    if moment != "after the game":
        ada.say("/rematch", chat)
        ada.say("/begin", chat)
    if moment == "with letters unsent":
        world.telegram.fail("*", 502, "Bad Gateway", times=1000, chat_id=chat.id)
        play_until(chat, lambda state: state["round"] > 4 or state["phase"] == "over")
    leaver.whisper("/solo")
    traces = (leaver.name, str(leaver.number if channel == "sms" else leaver.id))
    assert all(trace in everything_stored(world) for trace in traces)

    assert leaver.name in leaver.whisper("/forget")
    assert leaver.name in names_at(chat)
    assert "erased" in leaver.whisper("/forget me")

    assert [trace for trace in traces if trace in everything_stored(world)] == []
    world.telegram.stop_failing()
    world.wait(20 * MINUTE)
    assert play_out(chat)["phase"] == "over"
    assert "Ada" in ada.say("/stats", chat)
    assert [trace for trace in traces if trace in everything_stored(world)] == []
