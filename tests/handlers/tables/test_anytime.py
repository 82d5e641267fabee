"""Days in which nobody waits for anybody, through the real handlers. The clock starts on a Monday at noon, UTC."""

import re
from collections import Counter

import pytest

from domain.refusals import RefusalReason as Why
from domain.table.timing import deadline
from handlers.outbox.contexts import cards_of
from infra.records.keys import chat_table_id, table_key
from infra.stores.base import StoreDown
from tests.handlers.channels.sms import kit as sms
from tests.handlers.cli.served import Served
from tests.handlers.commands.kit import game_with_sam, heard, on_both_channels, person, says, told
from tests.handlers.games.kit import deadline_in, rings, sent_to
from tests.handlers.kit import DAY, HOUR, MINUTE, stored, waiting
from tests.handlers.tables.newcomers import decide, look_in, moves_on, play_to_the_end, tap
from tests.kit import World, play_out

each_game = pytest.mark.parametrize("game", ["trail", "worst"])
TABLES = [("trail", 2, 0), ("trail", 4, 0), ("trail", 2, 2), ("worst", 3, 0), ("worst", 2, 2), ("worst duo", 2, 0)]


def close_the_day(chat):
    chat.world.wait(deadline(chat.record.table) - chat.world.clock.now() + MINUTE)


def seat(chat, name):
    return next(one for one in chat.record.table.seats if one.name == name)


def a_move(game):
    return "A" if game == "trail" else "ABCDE"


@pytest.mark.parametrize("way", ["private", "group", "sms"])
@pytest.mark.parametrize(("game", "people", "computers"), TABLES)
def test_newcomers_finish_a_default_game_from_their_screens_alone(world, way, game, people, computers):
    if way == "sms":
        chat, host, *_ = sms.lobby(world, f"NEW {game} ANYTIME", people)
        for command in (*["ADDBOT"] * computers, "BEGIN"):
            host.text(command)
    else:
        chat = world.group(world.friends(people, started=way == "private"))
        host, *others = chat.members
        host.say(f"/new {game}", chat)
        for friend in others:
            friend.tap("Join", chat)
        for label in (*["Add a computer"] * computers, "Begin"):
            host.tap(label, chat)
    began = world.clock.now()
    assert chat.show()["day"] == 1

    assert play_to_the_end(chat)["winners"]
    assert world.clock.now() - began < DAY
    assert way != "group" or not any(friend.messages() for friend in chat.members)
    for player in chat.members if way == "sms" else ():
        assert not re.search("didn't get|Which game|new cards have come up", heard(player))


@each_game
def test_a_visit_by_taps_is_one_message_and_a_day_rings_each_player_once_and_the_group_once(world, game):
    chat, *friends = world.game(f"/new {game} anytime", 4)
    ada, before = friends[0], [len(sent_to(screen)) for screen in (chat, *friends)]
    look_in(chat, ada)
    assert [len(sent_to(screen)) for screen in (chat, ada)] == before[:2]
    assert "all for today" in ada.last.text
    for friend in friends[1:]:
        look_in(chat, friend)
    world.wait(2 * MINUTE)

    assert chat.show()["day"] == 2
    rung = [sum(map(rings, sent_to(one)[since:])) for one, since in zip((chat, *friends), before, strict=True)]
    assert rung == [1, 1, 1, 1, 0]  # the last to play is looking at it already
    assert sum("Make my move" in str(message.buttons) for message in chat.messages()) == 1


@each_game
@on_both_channels
def test_a_visit_can_be_left_and_picked_up(world, game, channel):
    chat, *_, sam = game_with_sam(world, channel, f"/new {game} anytime")
    decide(chat, sam)
    world.restart()
    world.wait(6 * HOUR)

    assert "2 of 3" in sam.whisper("/status")
    look_in(chat, sam)
    assert waiting(chat) == ["Ada", "Bo"]


@each_game
@on_both_channels
def test_someone_who_never_plays_holds_nobody_past_the_last_date_and_is_not_blamed_in_the_group(world, game, channel):
    chat, ada, bo, _ = game_with_sam(world, channel, f"/new {game} anytime")
    last_date = world.clock.now() + 5 * DAY
    assert "9 January" in chat.last.text
    while chat.record.table.is_open:
        look_in(chat, ada)
        look_in(chat, bo)
        if chat.record.table.is_open and not {"Ada", "Bo"} & set(waiting(chat)):
            close_the_day(chat)

    assert chat.show()["winners"]
    assert world.clock.now() < last_date + 2 * MINUTE
    assert "Out of time" not in chat.text()


@on_both_channels
def test_a_late_victim_is_asked_for_the_sealed_round_first_and_it_is_then_revealed(world, channel):
    chat, ada, bo, sam = game_with_sam(world, channel, "/new worst anytime")
    look_in(chat, ada)
    look_in(chat, bo)
    prompt = told(sam, lambda: close_the_day(chat))
    assert not re.search(r"Hand (0|-\d) of", prompt)

    decide(chat, sam)
    decide(chat, sam) if channel == "sms" else None  # a typed move after a miss needs an OK
    assert [one.number for one in chat.record.table.game.log] == [1, 2, 3]


@each_game
@on_both_channels
@pytest.mark.parametrize("how", ["leave", "kick", "forget"])
def test_a_day_that_waited_only_for_someone_who_goes_ends_at_once(world, game, channel, how):
    chat, ada, bo, cy, sam = game_with_sam(world, channel, f"/new {game} anytime", 3)
    decide(chat, sam)
    for friend in (ada, bo, cy):
        look_in(chat, friend)
    ada.say("/kick Sam", chat) if how == "kick" else sam.whisper({"leave": "/leave", "forget": "/forget me"}[how])
    assert (chat.show()["day"], waiting(chat)) == (2, ["Ada", "Bo", "Cy"])
    world.wait(2 * MINUTE)
    before = heard(sam)

    assert "Sam" not in play_to_the_end(chat, [ada, bo, cy])["winners"]
    assert heard(sam) == before
    assert channel == "sms" or how == "forget" or not any(map(moves_on, sam.messages()))
    assert how != "forget" or "Sam" not in repr(chat.record)


@each_game
@on_both_channels
def test_whoever_leaves_and_returns_in_a_day_goes_on_with_it(world, game, channel):
    chat, *_, sam = game_with_sam(world, channel, f"/new {game} anytime", 3)
    decide(chat, sam)
    sam.whisper("/leave")
    sam.whisper("/join")
    look_in(chat, sam)

    assert (chat.show()["day"], waiting(chat)) == (1, ["Ada", "Bo", "Cy"])
    assert play_to_the_end(chat)["winners"]


@each_game
@on_both_channels
@pytest.mark.parametrize("schedule", ["anytime", "live"])
def test_a_latecomer_plays_in_this_very_game(world, game, channel, schedule):
    chat, ada, *_ = world.game(f"/new {game} {schedule}")
    ada.whisper("/pass" if (game, schedule) != ("worst", "anytime") else "ABCDE")
    if channel == "sms":
        chat.invite(world.phone("Sam"))
    else:
        chat.add(world.friend("Sam")).say("/join", chat)
    assert sms.names_at(chat)[-1] == "Sam"

    assert (play_to_the_end if schedule == "anytime" else play_out)(chat)["winners"]
    assert any(call.seat == 3 for call in chat.record.table.game.calls())


@each_game
@on_both_channels
def test_a_pause_keeps_each_visit_where_it_was_and_moves_the_last_date(world, game, channel):
    chat, ada, _, sam = game_with_sam(world, channel, f"/new {game} anytime")
    due = deadline(chat.record.table)
    decide(chat, sam)
    ada.say("/pause", chat)
    assert "paused" in sam.whisper(a_move(game))
    world.wait(3 * DAY)

    assert "2 of 3" in told(sam, lambda: ada.say("/resume", chat))
    assert deadline(chat.record.table) == pytest.approx(due + 3 * DAY, abs=MINUTE)
    assert "12 January" in chat.text()
    assert play_to_the_end(chat)["winners"]


@each_game
def test_an_outage_in_the_middle_of_a_day_is_given_back(game):
    world = Served()
    chat, ada, bo, _ = world.game(f"/new {game} anytime")
    look_in(chat, ada)
    decide(chat, bo)
    world.wait(10 * MINUTE)
    left = deadline(chat.record.table) - world.clock.now()
    world.clock.advance(30 * HOUR)
    world.restart()
    world.wait(3 * MINUTE)

    assert (chat.show()["day"], waiting(chat)) == (1, ["Bo", "Cy"])
    assert deadline_in(bo.last) - world.clock.now() == pytest.approx(left, abs=15 * MINUTE)
    assert moves_on(bo.last)


@each_game
def test_on_lambda_a_day_gets_back_the_time_in_which_the_store_was_down(world, monkeypatch, game):
    def refuse(now, limit):
        raise StoreDown("down")

    chat, *_ = world.game(f"/new {game} anytime")
    world.wait(20 * HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "due", refuse)
        for _ in range(6 * 60):
            world.clock.advance(MINUTE)
            with pytest.raises(StoreDown):
                world.tick()
    world.wait(2 * MINUTE)

    assert chat.show()["day"] == 1
    assert deadline(chat.record.table) - world.clock.now() == pytest.approx(4 * HOUR, abs=5 * MINUTE)


@each_game
def test_it_is_the_default_by_sms_too(world, game):
    ada, *others = (world.phone(name) for name in ("Ada", "Bo", "Cy"))
    code = sms.code_in(ada.text(f"NEW {game} Ada"))
    for phone in others:
        phone.text(f"JOIN {code} {phone.name}")

    assert "Day 1 of" in ada.text("BEGIN")


@each_game
@on_both_channels
def test_a_computer_can_take_over_in_a_day_that_too_few_are_left_in(world, game, channel):
    chat, ada, *_, sam = game_with_sam(world, channel, f"/new {game} anytime", 1 + (game == "worst"))
    look_in(chat, ada)
    sam.whisper("/leave")
    assert chat.record.table.stalled
    ada.say("/addbot", chat)

    assert play_to_the_end(chat, chat.members[:-1])["winners"]


@each_game
@pytest.mark.parametrize("started", [True, False], ids=["private", "group"])
def test_a_lost_edit_is_mended_by_the_next_tap_which_plays_nothing(world, game, started):
    chat = world.group(world.friends(3, started))
    chat.open(f"/new {game} anytime")
    ada = chat.members[0]
    ada.say("/begin", chat)
    ada.tap("Make my move", chat) if not started else None
    screen = ada if started else chat.seen_by(ada)
    while (data := moves_on(screen.last)[0]).startswith("pick|"):
        tap(ada, screen.last, data)
    world.telegram.fail("editMessageText" if started else "editEphemeralMessageText", 502, "Bad Gateway", times=9)
    tap(ada, screen.last, data)
    world.telegram.stop_failing()
    stale = next(one for one in reversed(screen.messages()) if data in moves_on(one))
    tap(ada, stale, data)

    assert chat.record.table.moves == 1
    assert "2 of 3" in stale.text


def test_a_move_inside_the_group_edits_no_private_message_by_the_number_of_its_screen(world):
    chat, ada, _ = world.game("/new trail anytime", 2)
    prompt = ada.last
    ada.tap("Make my move", chat)
    before = len(world.telegram.calls)
    ada.press("pass", chat.seen_by(ada))

    calls = (one for one in world.telegram.calls[before:] if one.params.get("chat_id") == ada.id)
    assert [one.params["message_id"] for one in calls] == [prompt.id]


def test_the_last_guess_of_a_game_is_answered_however_many_cards_its_end_settles():
    table, *_ = sms.game(World(**sms.NO_CAPS), "NEW TRAIL ANYTIME", 4)
    while table.record.table.is_open:
        last = table.awaited()[0]
        reply = last.text("PASS")

    assert ("You passed" in reply, "wins" in reply or "share" in reply) == (True, True)
    assert reply.count("Nobody got it") <= 3


@each_game
def test_a_tap_that_only_redraws_its_own_screen_makes_no_outbox_entry(world, game):
    chat, ada, *_ = world.game(f"/new {game} anytime")
    world.wait(2 * MINUTE)
    calls = len(world.telegram.calls)
    if game == "worst":
        before = stored(world)[table_key(chat_table_id(chat.id))]
        ada.press("pick A")
        assert stored(world)[table_key(chat_table_id(chat.id))] == before
    saved, save = [], world.app.repository.save
    world.app.repository.save = lambda key, record, *more, **how: (
        saved.append(record),
        save(key, record, *more, **how),
    )[1]
    decide(chat, ada)

    assert [record.outbox for record in saved if hasattr(record, "outbox")] == [()]
    assert {call.method for call in world.telegram.calls[calls:]} <= {"editMessageText", "answerCallbackQuery"}


@each_game
@on_both_channels
def test_a_typed_move_is_not_played_on_a_card_whose_prompt_has_not_arrived(world, game, channel):
    chat, *_, sam = game_with_sam(world, channel, f"/new {game} anytime")
    if channel == "sms":
        world.twilio.fail(429, 20429, times=100, to=sam.number)
    else:
        world.telegram.fail("sendMessage", 429, "Too Many Requests", times=100, chat_id=sam.id, retry_after=600)
    sam.whisper(a_move(game))
    has_seen_it = "2 of 3" in heard(sam)  # a reply to a text rides on the webhook's answer
    sam.whisper("B" if game == "trail" else "BACDE")

    assert chat.record.table.moves == 1 + has_seen_it


def test_a_phone_s_stray_letter_is_not_played_on_a_steal_that_it_was_never_sent(world):
    chat, ada, sam = game_with_sam(world, "sms", "/new trail anytime", 1)
    look_in(chat, sam)
    assert told(sam, lambda: [ada.press("pass") for _ in range(2)]) == ""
    moves, record = chat.record.table.moves, chat.record
    steal = next(one.card for one in record.table.game.offers if one.seat == 1)

    assert cards_of(world.app, record.group, record.table).main[steal].text[:15] in sam.text("A")
    assert chat.record.table.moves == moves


def test_a_steal_rings_nobody(world):
    chat, ada, bo = world.game("/new trail anytime", 2)
    look_in(chat, bo)
    before = len(sent_to(bo))
    for _ in range(2):
        ada.press("pass")

    assert "Steal it?" in bo.last.text
    assert [rings(call) for call in sent_to(bo)[before:]] in ([], [False])
    assert waiting(chat) == ["Ada"]


@on_both_channels
def test_a_latecomer_who_ranks_too_soon_is_told_when_they_play(world, channel):
    chat, *_ = world.game("/new worst anytime")
    sam = person(world, channel)
    chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)

    assert says(sam.whisper("ABCDE"), Why.FROM_THE_NEXT_DAY)


def test_a_nudge_with_nobody_awaited_says_so(world):
    chat, ada, *_ = world.game("/new worst anytime")
    for day in range(3):
        close_the_day(chat) if day else None
        look_in(chat, ada)

    assert "nobody to nudge" in ada.say("/nudge", chat)
    assert "/nudge" not in ada.say("/status", chat)


@each_game
def test_a_table_of_twelve_stays_under_12_kb(world, game):
    chat, ada, *_ = world.lobby(f"/new {game} anytime", 8)
    for name in ("Sam", "Tam", "Una", "Vic"):
        chat.invite(world.phone(name))
    sizes, put = Counter(), world.app.repository.save

    def save(key, *more, **how):
        result = put(key, *more, **how)
        sizes[key] = max(sizes[key], len(world.store.get(key).body))
        return result

    world.app.repository.save = save
    ada.say("/begin", chat)
    for player in chat.members[1:]:
        look_in(chat, player)
    close_the_day(chat)
    play_to_the_end(chat)

    assert 0 < sizes[table_key(chat_table_id(chat.id))] < 12 * 1024


@pytest.mark.parametrize("other", ["live", "turns", "together"])
def test_an_option_that_rules_anytime_out_is_not_silently_preferred(world, other):
    chat = world.group(world.friends(2))

    assert f"“{other}” don’t go together" in chat.members[0].say(f"/new trail anytime {other}", chat)
    assert chat.show() is None


def test_a_reminder_comes_near_the_deadline_to_someone_who_plays_at_about_that_time_of_day(world):
    chat, ada, *_ = world.game("/new worst anytime")
    for player in chat.members:
        look_in(chat, player)
    due, seen = deadline(chat.record.table), len(ada.messages())

    world.wait(due - 2 * HOUR - world.clock.now())
    assert len(ada.messages()) == seen
    world.wait(1.5 * HOUR)
    assert "still have a move" in ada.last.text
