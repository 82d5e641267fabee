"""Each rule of playing over days, on a controlled clock that starts on a Monday at noon, UTC."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.handlers.games.kit import cards_on, deadline_in, rings, sent_to
from tests.handlers.kit import DAY, HOUR, MINUTE, rank_all, scores, stored, waiting
from tests.kit import FakeClock, World


def wait_until(world, moment):
    world.wait(moment - world.clock.now())


def miss(world, chat):
    """Lets the current step run out."""
    step = chat.record.table.step
    while chat.record.table.step == step and waiting(chat):
        world.wait(HOUR)


def reminders(player):
    return player.text().count("still have a move")


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        *(("trail live", 5 * MINUTE), ("trail", DAY), ("trail daily", DAY), ("trail slow", 3 * DAY)),
        *(("worst live", 2 * MINUTE), ("worst daily", 6 * HOUR), ("worst slow", 18 * HOUR)),
    ],
)
def test_a_step_lasts_as_long_as_its_prompt_says_and_at_most_a_minute_more(world, command, allowed):
    chat, *_ = world.game(f"/new {command}")
    deadline, step = deadline_in(chat.last), chat.record.table.step
    assert deadline - world.clock.now() == pytest.approx(allowed, abs=1)

    wait_until(world, deadline - 1)
    assert chat.record.table.step == step
    world.wait(61)
    assert chat.record.table.step > step


def test_time_runs_from_when_the_prompt_gets_through(world):
    chat, ada, *_ = world.lobby("/new worst nored")
    world.telegram.fail("sendMessage", 429, "Too Many Requests", chat_id=ada.id, retry_after=HOUR)
    ada.say("/begin", chat)
    began = world.clock.now()
    world.wait(DAY + HOUR - MINUTE)

    assert deadline_in(next(one for one in ada.messages() if "<tg-time" in one.html)) == began + HOUR + DAY
    assert chat.show()["round"] == 1


def test_a_prompt_that_never_gets_through_delays_the_deadline_by_one_move_at_most(world):
    chat, ada, *_ = world.lobby("/new worst nored live")
    world.telegram.fail("sendMessage", 502, "Bad Gateway", times=1000, chat_id=ada.id)
    ada.say("/begin", chat)
    world.wait(9 * MINUTE)
    assert chat.record.table.seats[0].misses == 0
    world.wait(2 * MINUTE)
    assert chat.record.table.seats[0].misses == 1


def test_a_late_move_counts_until_the_expiry_is_stored(world):
    chat, *friends = world.game("/new worst nored")
    world.clock.advance(DAY + HOUR)
    rank_all(friends)

    assert min(scores(chat).values()) > 0


def test_a_deadline_that_fires_just_after_its_move_does_nothing(world, monkeypatch):
    chat, ada, *_ = world.game("/new trail")
    world.clock.advance(DAY)
    lagging = world.store.due(world.clock.now(), 10)
    assert lagging
    ada.say("/pass", chat)
    record, calls = chat.record, len(world.telegram.calls)
    monkeypatch.setattr(world.store, "due", lambda now, limit: lagging)
    world.tick()

    assert (chat.record, len(world.telegram.calls)) == (record, calls)


def test_whoever_is_awaited_is_told_once_in_private_and_can_move_from_that_message(world):
    chat, ada, bo, cy = world.game("/new trail")
    told = len(bo.messages()), len(cy.messages())
    ada.press("pass")

    assert (len(bo.messages()), len(cy.messages())) == (told[0] + 1, told[1])
    assert (bo.last.silent, chat.last.silent) == (False, True)
    bo.press("pass")
    assert waiting(chat) == ["Cy"]


def test_one_reminder_goes_to_those_still_awaited_near_the_time_of_day_at_which_they_were_seen(world):
    _, ada, bo, cy = world.game("/new worst nored")
    began = world.clock.now()
    ada.whisper("ABCDE")
    wait_until(world, began + 23 * HOUR - MINUTE)
    assert reminders(bo) == 0
    world.wait(2 * MINUTE)
    assert reminders(bo) == 1
    wait_until(world, began + DAY - MINUTE)

    assert [reminders(friend) for friend in (ada, bo, cy)] == [0, 1, 1]
    assert bo.last.buttons


def test_a_step_under_four_minutes_has_no_reminder(world):
    chat, _, bo, _ = world.game("/new worst live")
    world.wait(3 * MINUTE)

    assert (chat.show()["phase"], reminders(bo)) == ("rank", 0)


def test_quiet_hours_stop_the_clock_and_ring_no_phone(world):
    chat, ada, bo, cy = world.lobby("/new worst nored")
    ada.say("/settings quiet 22-8", chat)
    ada.say("/begin", chat)
    assert deadline_in(bo.last) - world.clock.now() == pytest.approx(DAY + 2 * 10 * HOUR, abs=1)

    world.wait(11 * HOUR)
    night = len(world.telegram.calls)
    rank_all([ada, cy, bo])
    posts = [call.params for call in world.telegram.calls[night:] if call.method == "sendMessage"]
    assert len(posts) > 3
    assert all(post.get("disable_notification") for post in posts)
    assert "quiet hours" in ada.say("/nudge", chat)


def test_live_play_ignores_quiet_hours(world):
    chat, ada, bo, _ = world.lobby("/new worst nored live")
    ada.say("/settings quiet 11-20", chat)
    ada.say("/begin", chat)

    assert deadline_in(bo.last) - world.clock.now() == pytest.approx(5 * MINUTE, abs=1)
    assert not bo.last.silent


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 27, 31), (10, 30, 33)])
def test_quiet_hours_follow_a_daylight_saving_change(month, day, hours):
    berlin = ZoneInfo("Europe/Berlin")
    world = World(clock=FakeClock(datetime(2027, month, day, 9, tzinfo=berlin).timestamp()))
    chat, ada, *_ = world.lobby("/new trail")
    ada.say("/settings zone Berlin", chat)
    ada.say("/settings quiet 0-8", chat)
    ada.say("/begin", chat)
    deadline = deadline_in(ada.last)

    assert round((deadline - world.clock.now()) / HOUR) == hours
    assert datetime.fromtimestamp(deadline, berlin).hour == 17
    wait_until(world, deadline - 1)
    assert waiting(chat) == ["Ada"]
    world.wait(61)
    assert waiting(chat) == ["Bo"]


def test_settings_are_chosen_by_taps_and_remembered_for_the_group(world):
    chat, ada, bo, _ = world.lobby("/new trail", kind="forum")
    for label in ("Settings", "3 days", "Quiet hours", "22:00-08:00", "Tokyo"):
        ada.tap(label, chat)
    assert "Only Ada" in bo.tap("Berlin", chat)["text"]
    ada.say("/finish", chat)

    for table in (chat, chat.in_topic(7)):
        bo.say("/new worst", table)
        settings = table.record.table.settings
        assert (settings.pace, settings.quiet, settings.zone) == ("slow", (22 * 60, 8 * 60), "Asia/Tokyo")


@pytest.mark.parametrize(("setting", "cause"), [("zone Narnia", "UTC+2"), ("quiet soon", "start and an end")])
def test_a_setting_that_makes_no_sense_is_refused_by_name(world, setting, cause):
    chat, ada, *_ = world.lobby("/new trail")
    before = chat.record.table.settings

    assert cause in ada.say(f"/settings {setting}", chat)
    assert chat.record.table.settings == before


def test_a_missed_guess_or_red_card_is_a_pass(world):
    trail, *_ = world.game("/new trail")
    miss(world, trail)
    assert (trail.show()["round"], waiting(trail)) == (1, ["Bo"])

    worst, *_ = world.game("/new worst")
    miss(world, worst)
    assert (worst.show()["phase"], worst.record.table.game.reds) == ("rank", ())


def test_a_missed_ranking_scores_nothing_and_the_victim_s_voids_the_round(world):
    chat, ada, bo, cy, di = world.game("/new worst nored", 4)
    rank_all([ada, bo, cy])
    miss(world, chat)
    after_one = scores(chat)
    assert after_one["Di"] == 0 < after_one["Cy"]

    rank_all([ada, cy, di])
    di.whisper("/ok")
    miss(world, chat)
    assert (scores(chat), chat.show()["round"]) == (after_one, 3)
    assert "void" in chat.text()


def test_a_typed_move_after_a_miss_is_shown_against_the_new_cards_and_needs_ok(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    rank_all([ada, bo])
    miss(world, chat)

    assert cards_on(chat)["E"] in cy.whisper("EDCBA")
    assert "Cy" in waiting(chat)
    cy.whisper("OK")
    assert chat.record.table.game.rankings[2] == "EDCBA"


@pytest.mark.parametrize("back", ["/join", "/pass"])
def test_two_misses_make_a_player_away_and_one_more_does_after_their_return(world, back):
    chat, ada, bo, cy = world.game("/new trail together")

    def cy_misses():
        ada.press("pass")
        bo.press("pass")
        miss(world, chat)

    cy_misses()
    assert "Cy" in waiting(chat)
    cy_misses()
    assert waiting(chat) == ["Ada", "Bo"]
    assert "/join" in cy.last.text

    cy.whisper(back)
    assert "Cy" in waiting(chat)
    cy_misses()
    assert "Cy" not in waiting(chat)


def test_after_a_missed_red_card_that_step_waits_only_once_they_answer_it_again(world):
    chat, ada, bo, cy, di = world.game("/new worst", 4)
    bo.press("pass")
    cy.press("pass")
    miss(world, chat)
    rank_all([ada, bo, cy, di])
    assert (chat.show()["phase"], waiting(chat)) == ("worse", ["Ada", "Cy"])

    for friend in (di, ada, cy):
        friend.press("pass")
    rank_all([ada, bo, cy, di])
    assert "Di" in waiting(chat)


def test_an_away_host_is_replaced(world):
    chat, _, bo, cy = world.game("/new trail together")
    for _ in range(2):
        bo.press("pass")
        cy.press("pass")
        miss(world, chat)

    assert "Bo is the host" in chat.text()


def test_worst_case_waits_when_one_of_three_is_away(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    for _ in range(2):
        rank_all([ada, bo])
        miss(world, chat)
    round_ = chat.show()["round"]
    world.wait(10 * DAY)
    assert (chat.show()["round"], waiting(chat), chat.show()["winners"]) == (round_, [], [])

    cy.whisper("/join")
    assert len(waiting(chat)) == 3


def test_status_tells_someone_back_after_two_days_what_they_missed(world):
    chat, ada, bo, cy, di = world.game("/new worst nored slow", 4)
    rank_all([ada, bo, cy, di])
    rank_all([di, ada, bo])
    world.wait(2 * DAY)
    rank_all([cy])
    cy.say("/leave", chat)
    recap = di.whisper("/status").partition("Since your last move")[2]

    assert all(words in recap for words in ("Round 2", "Cy left"))
    assert "Round 1" not in recap


@pytest.mark.parametrize(("stage", "days"), [("lobby", 2), ("playing", 14), ("paused", 60)])
def test_an_idle_table_closes_after_one_warning(world, stage, days):
    chat, ada, *_ = world.lobby("/new trail") if stage == "lobby" else world.game("/new trail")
    if stage == "paused":
        ada.say("/pause", chat)
    world.wait(days * DAY - MINUTE)
    assert chat.show()["phase"] != "over"
    world.wait(3 * MINUTE)

    assert (chat.show()["phase"], chat.text().count("closes in")) == ("over", 1)
    assert all(item.due is None for item in stored(world).values())


def test_a_nudge_reaches_the_awaited_and_is_rate_limited(world):
    chat, ada, bo, cy = world.game("/new trail")
    before = len(sent_to(ada))
    bo.say("/nudge", chat)
    assert "Try again in" in cy.say("/nudge", chat)
    assert [rings(call) for call in sent_to(ada)[before:]] == [True]
    world.wait(HOUR)
    cy.say("/nudge", chat)

    assert [rings(call) for call in sent_to(ada)[before:]] == [True, True]


@pytest.mark.parametrize("command", ["/skip", "/kick Cy", "/pause", "/finish", "/settings slow"])
@pytest.mark.parametrize("where", ["group", "private"])
def test_an_admin_s_rights_are_checked_at_the_moment_of_use(world, command, where):
    chat, _, bo, _ = world.game("/new trail")
    place = chat if where == "group" else None
    world.telegram.set_admin(chat.group, bo.user)
    bo.say("/status", place)
    world.telegram.set_admin(chat.group, bo.user, False)
    before = chat.record.table
    assert "Only Ada" in bo.say(command, place)
    assert chat.record.table == before

    world.telegram.set_admin(chat.group, bo.user)
    bo.say(command, place)
    assert chat.record.table != before


def test_a_pause_stops_moves_and_the_clock_and_resuming_gives_back_the_rest(world):
    chat, ada, bo, _ = world.game("/new worst nored")
    world.wait(4 * HOUR)
    ada.say("/pause", chat)
    assert "paused" in bo.whisper("ABCDE")
    world.wait(20 * DAY)
    ada.say("/resume", chat)

    assert chat.show()["round"] == 1
    assert deadline_in(bo.last) - world.clock.now() == pytest.approx(20 * HOUR, abs=MINUTE)


def test_only_the_host_or_an_admin_readmits_a_kicked_player(world):
    chat, ada, bo, cy = world.game("/new trail")
    ada.say("/kick", chat)
    ada.tap("Cy", chat)
    assert "removed" in cy.say("/join", chat)
    assert "Only Ada" in bo.say("/readmit Cy", chat)
    assert chat.record.table.seats[2].status == "left"

    ada.say("/readmit Cy", chat)
    assert chat.record.table.seats[2].status == "active"
