"""Every game ends, nothing is played unseen, and nobody loses a move to what the bot could not tell them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from domain.refusals import RefusalReason as Why
from domain.table.timing import deadline
from handlers.core.errors import InputProblem as Problem
from infra.twilio.meter import next_day
from tests.handlers.channels.sms import kit as sms
from tests.handlers.commands.kit import game_with_sam, lobby_with_sam, offers, on_both_channels, person, says, told
from tests.handlers.games.kit import OwnTable, rings, sent_to
from tests.handlers.kit import DAY, HOUR, MINUTE, rank_all, waiting
from tests.kit import World, make_a_move

each_schedule = pytest.mark.parametrize("schedule", ["turns", "anytime"])


def play_for(chat, players, seconds, each_time=lambda: None):
    """They answer whatever awaits them, every two hours."""
    end = chat.world.clock.now() + seconds
    while chat.record.table.is_open and chat.world.clock.now() < end:
        each_time()
        if awaited := [one for one in chat.awaited() if one in players]:
            if "if you mean it" in make_a_move(chat, awaited[0]):
                awaited[0].whisper("/ok")
        else:
            chat.world.wait(2 * HOUR)


def dropping_prompts_to(phone):
    reported = []

    def report():
        for text in phone.world.twilio.texts(phone.number):
            if text.status_callback and text.sid not in reported:
                reported.append(text.sid)
                phone.world.deliver_text(phone.world.twilio.status_callback(text, "undelivered", 30034))

    return report


@each_schedule
@pytest.mark.parametrize("fault", ["30034", "cap"])
@pytest.mark.parametrize("friends", [2, 3])
def test_a_phone_that_no_prompt_reaches_is_not_blamed_and_makes_no_endless_game(schedule, fault, friends):
    world = World(SMS_DAILY_CAP_PER_NUMBER="4" if fault == "cap" else None)
    chat, *players, sam = game_with_sam(world, "sms", f"/new worst {schedule}", friends)
    play_for(chat, players, 13 * DAY, dropping_prompts_to(sam) if fault == "30034" else lambda: None)
    table = chat.record.table

    assert table.game.round <= 12 + 4
    assert "Out of time" not in chat.text()
    assert table.seats[-1].misses == 0
    if friends == 3:
        assert chat.show()["winners"]
        return
    assert (table.game.round, table.game.log) == (1 if schedule == "turns" else 3, ())
    assert "so it is waiting" in chat.text()
    world.wait(3 * DAY)
    assert chat.record.table.ending == "idle"


def test_two_who_are_left_scoring_share_the_win_after_the_last_round(world):
    chat, ada, bo, _ = world.game("/new worst anytime")
    play_for(chat, [ada, bo], 6 * DAY)

    assert (chat.show()["round"], chat.show()["winners"]) == (12, ["Ada", "Bo"])


def test_three_capped_phones_wait_and_go_on_by_themselves_after_midnight():
    world = World(SMS_DAILY_CAP_PER_NUMBER="30")
    table, *phones = sms.game(world, "NEW WORST LIVE")
    while not all(contact.capped_until for contact in table.record.contacts.values()):
        make_a_move(table, table.awaited()[0])
    round_ = table.show()["round"]
    world.wait(next_day(world.clock.now()) - world.clock.now() - MINUTE)
    assert table.show()["round"] <= round_ + 1
    assert (table.record.table.stalled, deadline(table.record.table)) == (True, None)
    before = [len(phone.texts()) for phone in phones]
    world.wait(3 * MINUTE)

    assert table.record.table.is_moving
    assert {seat.status for seat in table.record.table.seats} == {"active"}
    for phone, since in zip(phones, before, strict=True):
        assert phone not in table.awaited() or "Reply" in "".join(phone.texts()[since:])


@each_schedule
@pytest.mark.parametrize("start", range(0, 24, 4))
@on_both_channels
def test_a_reminder_rings_while_its_player_in_tokyo_is_awake(world, schedule, channel, start):
    chat, ada, *_, sam = lobby_with_sam(world, channel, f"/new worst nored {schedule}")
    sam.whisper("/me zone Tokyo")
    sam.whisper("/me quiet 22-8")
    world.wait(start * HOUR)
    ada.say("/begin", chat)
    due = deadline(chat.record.table)
    world.wait(due - world.clock.now() - MINUTE)

    if channel == "sms":
        times = [text.at for text in world.twilio.texts(sam.number) if "still have a move" in text.body]
    else:
        times = [call.at for call in sent_to(sam) if "still have a move" in call.params["text"] and rings(call)]
    (time,) = times
    assert 8 <= datetime.fromtimestamp(time, ZoneInfo("Asia/Tokyo")).hour < 22
    assert due - 19 * HOUR < time <= due - HOUR + MINUTE


@pytest.mark.parametrize("command", ["worst nored turns", "worst anytime", "trail turns", "trail anytime"])
@pytest.mark.parametrize("start", range(0, 24, 6))
@pytest.mark.parametrize("night", ["22-8", "16-8"])
def test_someone_with_no_private_chat_is_rung_in_the_group_or_is_not_counted_as_missing(world, command, start, night):
    dee, bo, cy = world.friend("Dee", started=False), world.friend("Bo"), world.friend("Cy")
    cy.whisper("/me zone Tokyo")
    cy.whisper(f"/me quiet {night}")
    chat = world.group([dee, bo, cy])
    chat.open(f"/new {command}")
    world.wait(start * HOUR)
    before = len(sent_to(chat))
    dee.say("/begin", chat)
    world.wait(deadline(chat.record.table) - world.clock.now() + MINUTE)

    rung = [call for call in sent_to(chat)[before:] if rings(call)]
    calls = [call for call in rung if f"tg://user?id={dee.id}" in call.params.get("text", "")]
    assert calls or (night == "16-8" and chat.record.table.seats[0].misses == 0)
    awake = range(8, int(night.partition("-")[0]))
    assert all(datetime.fromtimestamp(call.at, ZoneInfo("Asia/Tokyo")).hour in awake for call in rung)


@on_both_channels
@pytest.mark.parametrize(("gap", "moves"), [(0.5, 1), (3, 2)])
def test_a_letter_that_comes_twice_in_a_solo_run_is_played_once(world, channel, gap, moves):
    sam = person(world, channel)
    sam.whisper("/solo")
    sam.whisper("A")
    world.pause = gap

    assert says(sam.whisper("A"), Why.REPEATED) == (moves == 1)
    assert OwnTable(sam, "solo").record.table.moves == moves


@each_schedule
@on_both_channels
def test_the_last_ranking_that_comes_twice_is_not_played_on_the_next_hand(world, schedule, channel):
    chat, *players, sam = game_with_sam(world, channel, f"/new worst nored {schedule}")
    rank_all([*players, sam])
    world.pause = 0.5

    assert says(sam.whisper("ABCDE"), Why.REPEATED)
    assert chat.record.table.moves == 3


@each_schedule
@on_both_channels
def test_a_seat_goes_back_to_its_owner_once_the_computer_that_took_it_is_kicked(world, schedule, channel):
    chat, ada, bo, sam = game_with_sam(world, channel, f"/new worst nored {schedule}")
    rank_all([ada, bo, sam])
    score = chat.show()["players"][2]["score"]
    sam.whisper("/leave")
    ada.say("/addbot", chat)
    ada.say("/kick Gizmo", chat)

    assert "next game" not in sam.whisper("/join")
    assert (sms.names_at(chat), chat.show()["players"][2]["score"]) == (["Ada", "Bo", "Sam"], score)
    assert "Sam" in waiting(chat)


@each_schedule
def test_resuming_a_game_that_has_lost_its_victim_and_too_many_gives_one_true_message(world, schedule):
    chat, ada, bo, cy, sam = lobby_with_sam(world, "sms", f"/new worst nored {schedule}", 3)
    bo.say("/oldest", chat)
    for friend, command in ((ada, "/begin"), (ada, "/pause"), (ada, "/kick Bo"), (cy, "/leave")):
        friend.say(command, chat)
    before = len(sent_to(chat))
    text = told(sam, lambda: (ada.say("/resume", chat), world.wait(2 * MINUTE)))

    (posted,) = sent_to(chat)[before:]
    for words in (posted.params["text"], text):
        assert "is waiting" in words
        assert "goes on" not in words


@pytest.mark.parametrize("command", ["/next", "/pass", "/guess A", "/worse", "/rank", "/help", "/status", "/change"])
@pytest.mark.parametrize("game", ["worst turns", "worst nored turns", "worst anytime", "trail together"])
def test_advice_in_a_group_never_asks_for_a_secret(world, game, command):
    chat, _, bo, _ = world.game(f"/new {game}")
    said = bo.say(command, chat)

    assert said
    assert not any(f"/{verb}@" in said for verb in ("rank", "worse", *["guess"] * ("trail" in game)))


@each_schedule
@pytest.mark.parametrize("move", ["/rank C A E B D", "/worse 1 A"])
def test_whoever_types_a_secret_in_the_group_is_told_that_it_was_seen(world, schedule, move):
    chat, _, bo, _ = world.game(f"/new worst {schedule}")

    assert says(bo.say(move, chat), Problem.SECRET_IN_GROUP)
    assert chat.record.table.moves == 0


@pytest.mark.parametrize("game", ["trail quick live", "worst quick live", "worst anytime"])
def test_a_lobby_shows_its_joiners_straight_after_a_brisk_game(world, game):
    chat, ada, bo, cy = world.game(f"/new {game}")
    world.pause = 3
    while chat.record.table.is_open:
        make_a_move(chat, chat.awaited()[0])
    ada.say("/new worst", chat)
    world.wait(10)
    for friend in (bo, cy):
        friend.tap("Join", chat)
    world.wait(10)

    assert "3. Cy" in chat.last.text
    assert "begin" in offers(chat)


@pytest.mark.parametrize("command", ["/rematch", "/new trail"])
@pytest.mark.parametrize("when", ["during", "after"])
def test_the_group_is_given_no_call_for_a_phone_that_sent_stop(world, command, when):
    chat, ada, _, sam = game_with_sam(world, "sms", "/new trail live")
    sam.text("STOP") if when == "during" else None
    ada.say("/finish", chat)
    sam.text("STOP") if when == "after" else None

    assert "Sam:" not in ada.say(command, chat)
    assert "Sam" not in sms.names_at(chat)
