from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from domain.game import PASS
from domain.refusals import RefusalReason
from domain.table import host_powers, playing, timing
from domain.table.draft import Declined, NeedsOk
from domain.table.settings import DAY, HOUR, MINUTE, Settings
from domain.trail.gaps import Guess
from domain.trail.view import TryFailed
from domain.worst.moves import Rank
from domain.worst.view import RedPassed, Revealed, Voided
from tests.domain.kit import NOON, TRUTH, Play, refused, trail, worst

NIGHTS = Settings(quiet=(22 * 60, 8 * 60), zone="Europe/Berlin")


def berlin(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()


def bob_is_away():
    return trail(together=True).passes("ann", "cat").miss_deadline().passes("ann", "cat").miss_deadline()


@pytest.mark.parametrize(
    ("pace", "move", "red_step"),
    [("live", 5 * MINUTE, 2 * MINUTE), ("daily", DAY, 6 * HOUR), ("slow", 3 * DAY, 18 * HOUR)],
)
def test_the_pace_sets_the_time_for_a_move_and_for_red_cards(pace, move, red_step):
    play = worst(settings=Settings(pace))
    assert play.deadline == NOON + red_step
    assert play.skip_red_cards().deadline == trail(settings=Settings(pace)).deadline == NOON + move


@pytest.mark.parametrize(("sent_after", "due_after"), [(HOUR, DAY + HOUR), (DAY + HOUR, 2 * DAY)])
def test_time_runs_from_the_prompt_but_starts_at_most_one_move_late(sent_after, due_after):
    play = Play().open("trail", 2)
    play.prompts_go_out = False
    assert play.begin().deadline == NOON + 2 * DAY
    assert timing.deadline(timing.with_clock_started(play.table, NOON + sent_after)) == NOON + due_after


def test_a_move_counts_until_the_expiry_is_stored_and_the_late_timer_does_nothing():
    play = trail()
    play.now += DAY + MINUTE
    assert play.right("ann").game.scores == (4, 3, 3)
    assert play.wait(1).events == []


def test_one_reminder_goes_to_each_still_awaited_at_three_quarters_or_near_when_they_were_seen():
    play = trail(together=True).right("bob")
    assert timing.next_timer(play.table) == NOON + 18 * HOUR
    assert play.wait(18 * HOUR - 1).events == []
    assert play.wait(1).happened("reminded") == [["cat"]]
    assert play.wait(HOUR).events == []
    assert play.wait(4 * HOUR).happened("reminded") == [["ann"]]  # who began the game at noon
    assert timing.next_timer(play.table) == NOON + DAY


def test_a_step_under_four_minutes_has_no_reminder():
    play = worst(settings=Settings("live"))
    assert timing.next_timer(play.table) == play.deadline
    assert timing.next_timer(play.skip_red_cards().table) == NOON + 225


@pytest.mark.parametrize(
    ("begun", "due"),
    [
        ("2025-01-06 13:00", "2025-01-08 09:00"),
        ("2025-01-06 23:30", "2025-01-08 18:00"),
        ("2025-01-07 03:00", "2025-01-08 18:00"),
        ("2025-03-29 13:00", "2025-03-31 09:00"),  # the clocks go forward
        ("2025-10-25 13:00", "2025-10-27 09:00"),  # and back
    ],
)
def test_the_clock_stops_in_quiet_hours(begun, due):
    play = Play(NIGHTS, now=berlin(begun)).open("trail", 2).begin()
    assert play.deadline == berlin(due)
    assert NIGHTS.hours.elapsed(play.now, play.deadline) == DAY


def test_quiet_hours_end_by_the_wall_clock_on_the_night_that_it_changes():
    assert NIGHTS.hours.quiet_until(berlin("2025-03-29 22:00")) == berlin("2025-03-29 22:00") + 9 * HOUR
    assert NIGHTS.hours.quiet_until(berlin("2025-10-25 22:00")) == berlin("2025-10-25 22:00") + 11 * HOUR
    assert NIGHTS.hours.quiet_until(berlin("2025-03-30 08:00")) is None


def test_quiet_hours_that_the_clock_change_skips_take_no_time():
    start = berlin("2025-03-30 00:00")
    assert replace(NIGHTS, quiet=(150, 180)).hours.after(start, 6 * HOUR) == start + 6 * HOUR


def test_live_tables_and_spans_of_no_length_have_no_quiet_hours():
    night = berlin("2025-01-06 23:00")
    for settings in (replace(NIGHTS, pace="live"), replace(NIGHTS, quiet=(600, 600))):
        assert settings.hours.quiet_until(night) is None
        assert settings.hours.after(night, 300) == night + 300


def test_nudges_are_rationed_and_keep_quiet_hours():
    play = trail(settings=NIGHTS).do(host_powers.nudge)
    assert play.happened("nudged") == [["ann"]]
    with refused(RefusalReason.NUDGED_LATELY):
        play.do(host_powers.nudge)
    with refused(RefusalReason.QUIET_HOURS):
        play.wait(10 * HOUR).do(host_powers.nudge)


def test_a_missed_guess_is_a_pass():
    play = trail().miss_deadline()
    assert (play.happened("missed"), play.told(TryFailed)[0].attempt.gap, play.awaited) == ([["ann"]], None, ["bob"])


def test_a_missed_ranking_scores_nothing_and_the_victims_voids_the_round():
    play = worst(nored=True).rig(wheel="double_up").rank(ann=TRUTH, bob=TRUTH).miss_deadline()
    assert play.told(Revealed)[0].points == (10, 10, 0)
    play.rank(ann=TRUTH, cat=TRUTH).miss_deadline()
    assert (play.told(Voided), play.game.scores) == ([Voided(2, 1, skipped=False)], (10, 10, 0))


def test_the_next_typed_move_after_a_miss_needs_an_ok():
    play = worst(nored=True).rank(ann=TRUTH, bob=TRUTH).miss_deadline().types("cat", Rank(TRUTH))
    assert (play.events, play.view("cat").game.ranking) == ([NeedsOk(2, Rank(TRUTH))], "")
    assert play.do(playing.confirm, "cat").view("cat").game.ranking == TRUTH
    assert play.types("cat", Rank("EDCBA")).view("cat").game.ranking == "EDCBA"


def test_an_ok_does_not_carry_over_to_other_cards():
    play = trail(together=True).passes("ann", "cat").miss_deadline().types("bob", Guess(0))
    play.passes("ann", "cat").miss_deadline()
    with refused(RefusalReason.NOTHING_TO_CONFIRM):
        play.do(playing.confirm, "bob")


def test_two_misses_in_a_row_send_a_player_away_but_two_apart_do_not():
    play = bob_is_away()
    assert (play.happened("away"), play.awaited) == ([["bob"]], ["ann", "cat"])
    play = trail(together=True).passes("ann", "cat").miss_deadline().passes("ann", "bob", "cat")
    assert play.passes("ann", "cat").miss_deadline().seat("bob").status == "active"


@pytest.mark.parametrize("comes_back", [lambda play: play.join("bob"), lambda play: play.passes("bob", "ann", "cat")])
def test_a_move_or_join_brings_a_player_back_and_one_more_miss_sends_them_away(comes_back):
    play = comes_back(bob_is_away())
    assert "bob" in play.awaited
    assert play.passes("ann", "cat").miss_deadline().happened("away") == [["bob"]]


def test_even_a_refused_move_brings_a_player_back():
    play = bob_is_away().tap("bob", Guess(9))
    assert (play.told(Declined)[0].refusal.why, play.seat("bob").status) == (RefusalReason.NO_SUCH_GAP, "active")


def test_a_missed_red_step_stops_waiting_for_that_player_until_they_answer_one():
    play = worst(4).passes("bob", "cat").miss_deadline()
    assert (play.seat("dan").misses, "dan" in play.awaited) == (0, True)
    assert play.play_round().awaited == ["ann", "cat"]
    assert play.worsen("dan", "A").play_round().awaited == ["ann", "bob", "dan"]


def test_a_red_answer_that_comes_too_late_still_ends_the_doze():
    play = worst(4).passes("bob", "cat").miss_deadline().tap("dan", PASS)
    assert play.events == [RedPassed(3, too_late=True)]
    assert "dan" in play.play_round().awaited


def test_the_host_may_skip_whoever_is_awaited():
    play = trail().right("ann").do(host_powers.skip)
    assert (play.happened("skipped"), play.awaited) == ([["bob"]], ["cat"])


def test_a_pause_stops_play_and_the_clock():
    play = trail().wait(10 * HOUR).do(host_powers.pause)
    with refused(RefusalReason.PAUSED):
        play.right("ann")
    assert play.wait(30 * DAY).events == []
    assert play.do(host_powers.resume).deadline == play.now + 14 * HOUR


def test_a_faster_pace_does_not_end_the_step_on_the_spot():
    play = trail().wait(HOUR).do(host_powers.configure, Settings("live"))
    assert play.deadline == NOON + DAY
    assert play.right("ann").deadline == play.now + 5 * MINUTE


@pytest.mark.parametrize(
    ("table", "days"),
    [(lambda: Play().open("trail", 2), 2), (trail, 14), (lambda: trail().do(host_powers.pause), 60)],
)
def test_an_idle_table_closes_after_one_warning(table, days):
    play = table()
    while (timer := timing.next_timer(play.table)) is not None:
        play.wait(timer - play.now)
    assert (play.table.ending, play.now) == ("idle", NOON + days * DAY)
    assert len(play.happened("idle_warning", ever=True)) == 1


def test_a_human_move_puts_off_the_closing():
    play = Play().open("trail", 2).wait(40 * HOUR).join("cat")
    assert play.wait(47 * HOUR).table.is_open


def test_a_private_table_has_no_timers():
    assert timing.next_timer(Play(private=True).open("trail", 1, ["easy"]).begin().table) is None
