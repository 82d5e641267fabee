"""What the bot shows, offers or advises is so."""

import json
import re
import time
from functools import partial

import pytest

from domain.refusals import RefusalReason as Why
from domain.table.timing import deadline
from handlers.core.errors import InputProblem as Problem
from handlers.messages import general
from handlers.wording.formatter import NAMELESS
from tests.handlers.channels.sms.kit import code_in, mixed_game, names_at, status_of
from tests.handlers.commands.kit import (
    game_with_sam,
    heard,
    lobby_with_sam,
    of_others,
    of_you,
    offers,
    on_both_channels,
    person,
    says,
    suggests,
    tap,
    told,
)
from tests.handlers.games.kit import OwnTable, record_of
from tests.handlers.kit import DAY, HOUR, MINUTE, gap_for, rank_all, waiting
from tests.kit import Phone, World, play_out
from tests.transcripts.acting import buttons_on


def send_away(chat, host, player):
    """In Worst Case without red cards."""
    while status_of(chat, player.name) != "away":
        rank_all([one for one in chat.awaited() if one is not player])
        host.say("/skip", chat)


@on_both_channels
@pytest.mark.parametrize("change", ["live", "slow", "quiet off", "quiet 13-23", "zone Tokyo"])
def test_a_deadline_that_was_shown_holds_whatever_the_host_changes(world, channel, change):
    chat, ada, bo, _ = lobby_with_sam(world, channel, "/new worst nored")
    ada.say("/settings quiet 22-4", chat)
    ada.say("/begin", chat)
    shown = int(re.search(r'unix="(\d+)"', bo.last.html)[1])
    world.wait(HOUR)
    ada.say(f"/settings {change}", chat)
    rank_all([ada, bo])

    world.wait(shown - world.clock.now() - 1)
    assert waiting(chat) == ["Sam"]
    world.wait(2 * MINUTE)
    assert chat.show()["round"] == 2


@on_both_channels
def test_after_a_missed_red_card_the_prompt_promises_no_time(world, channel):
    chat, ada, _, cy, sam = game_with_sam(world, channel, "/new worst", 3)
    promise = r"Due in|⏳"
    assert re.search(promise, sam.whisper("/status"))
    for player in chat.awaited()[:-1]:
        player.whisper("/pass")
    world.wait(deadline(chat.record.table) - world.clock.now() + MINUTE)
    rank_all(chat.members[:-1])
    sam.whisper("/rank ABCDE")

    prompt = sam.last if channel == "sms" else sam.last.text
    assert (chat.show()["phase"], chat.awaited()) == ("worse", [ada, cy])
    assert says(prompt, "won’t wait")
    assert not re.search(promise, prompt)


@on_both_channels
def test_someone_who_was_kicked_is_not_told_to_join(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail")
    ada.say("/kick Sam", chat)
    replies = [sam.whisper(text) for text in ("/status", "/games", "b")]
    if channel == "telegram":
        replies += [sam.say("/status", chat), sam.say("/help", chat), sam.whisper("/help")]

    assert says(replies[0], Why.KICKED)
    assert [reply for reply in replies if re.search(r"/join|JOIN(?!,)", reply)] == []


@on_both_channels
def test_with_everyone_away_no_computer_is_suggested_and_join_works(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new worst nored")
    world.wait(2 * DAY + HOUR)
    assert {seat.status for seat in chat.record.table.seats} == {"away"}

    advice = [sam.whisper("/status"), sam.whisper("/help"), ada.say("/help", chat), chat.text()]
    assert not any(suggests(text, "addbot") for text in advice)
    assert suggests(advice[0], "join")
    sam.whisper("/join")
    assert status_of(chat, "Sam") == "active"


@pytest.mark.parametrize(("command", "button"), [("/new worst nored", "pick"), ("/new trail together", "guess")])
def test_an_away_player_comes_back_by_their_last_prompt(world, command, button):
    chat, ada, *others, di = world.game(command, 4)
    while status_of(chat, "Di") != "away":
        prompt, datas = next((one, datas) for one, datas in buttons_on(di) if any(button in data for data in datas))
        for player in (ada, *others):
            player.whisper("ABCDE" if button == "pick" else "pass")
        ada.say("/skip", chat)

    world.deliver(world.telegram.tap(di.user, prompt, datas[0]))
    assert status_of(chat, "Di") == "active"


def test_an_away_phone_comes_back_by_a_move(world):
    chat, ada, *_, sam = game_with_sam(world, "sms", "/new worst nored", 3)
    send_away(chat, ada, sam)
    sam.text("abcde")
    assert status_of(chat, "Sam") == "active"


@on_both_channels
@pytest.mark.parametrize("command", ["/solo", "/new trail bots"])
def test_help_at_one_s_own_table_lists_nothing_that_needs_other_people(world, channel, command):
    sam = person(world, channel)
    sam.whisper(command)
    listing = sam.whisper("/help" if channel == "telegram" else "MENU")

    assert suggests(listing, "finish")
    assert [verb for verb in ("pause", "skip", "nudge", "kick", "say", "join") if suggests(listing, verb)] == []


@pytest.mark.parametrize("played_before", [False, True])
@pytest.mark.parametrize("command", ["/new trail", "/new worst"])
def test_a_phone_invited_while_no_game_is_open_has_its_seat_held(world, played_before, command):
    chat = world.game("/new trail", 2)[0] if played_before else world.group(world.friends(2))
    ada, kim = chat.members[0], world.phone("Kim")
    ada.say("/finish", chat)
    code = code_in(ada.say("/invite", chat))

    assert "Kim" in told(chat, lambda: kim.text(f"JOIN {code} Kim"))
    assert says(heard(kim), of_you("held"))
    world.wait(HOUR)
    assert says(kim.text("STATUS"), of_you("held"))
    assert not any(suggests(kim.text(text), "new") for text in ("GAMES", "hello", "GAMES"))
    assert told(kim, lambda: ada.say(command, chat))
    assert names_at(chat) == ["Ada", "Kim"]


@on_both_channels
@pytest.mark.parametrize(("before", "verb"), [("/status", "finish"), ("/pause", "resume")])
def test_when_all_have_left_only_joining_is_advised_in_private(world, channel, before, verb):
    chat, ada, bo, sam = game_with_sam(world, channel, "/new trail")
    ada.say(before, chat)
    for player in (ada, bo, sam):
        player.whisper("/leave")

    status = sam.whisper("/status")
    assert suggests(status, "join")
    assert not suggests(status, verb)
    assert suggests(ada.say("/status", chat), verb)


def test_an_admin_who_was_kicked_is_not_told_to_join(world):
    chat, ada, _, cy, _ = game_with_sam(world, "telegram", "/new worst nored", 3, admin=True)
    ada.say("/kick Cy", chat)
    status = cy.say("/status", chat)
    assert "Round 1" in status
    assert not suggests(status, "join")


def test_the_menu_of_games_is_not_offered_to_someone_who_could_not_replace_the_lobby(world):
    chat, ada, bo, cy, _ = lobby_with_sam(world, "telegram", "/new trail", 3, admin=True)
    assert says(bo.say("/new", chat), Why.LOBBY_OPEN)
    assert all("Worst Case" in one.say("/new", chat) for one in (ada, cy))
    world.wait(11 * MINUTE)
    assert "Worst Case" in bo.say("/new", chat)


def test_a_phone_that_kicks_nobody_in_particular_is_asked_whom(world):
    _, ada, bo, sam = game_with_sam(world, "sms", "/new trail")
    for player in (ada, bo):
        player.whisper("/leave")
    ada.whisper("/join")
    assert says(sam.text("KICK"), "Who? Add one of these names: Ada.")


def morning_text(language, *commands):
    """What Sam's phone, which is in its own quiet hours, is told afterwards of commands sent in the group."""
    world = World()
    chat, ada, *_, sam = game_with_sam(world, "sms", "/new worst nored slow")
    sam.text(f"ME LANGUAGE {language}")
    sam.text(
        f"ME QUIET {time.gmtime(world.clock.now() + HOUR).tm_hour}-{time.gmtime(world.clock.now() + 5 * HOUR).tm_hour}"
    )
    world.wait(HOUR + MINUTE)
    for command in commands:
        sender = chat.members[1] if command in ("/leave", "/join") else ada
        assert told(sam, partial(sender.say, command, chat)) == ""
    return told(sam, lambda: world.wait(5 * HOUR))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("verb", "first", "then"),
    [
        ("resume", ["/pause"], "/resume"),
        ("addbot", ["/leave"], "/join"),
        ("finish", ["/leave"], "/join"),
        ("rematch", ["/finish"], "/rematch"),
        ("begin", ["/finish", "/rematch"], "/begin"),
        ("join", ["/finish", "/new trail"], "/finish"),
    ],
)
def test_a_text_held_overnight_gives_only_advice_that_still_holds(language, verb, first, then):
    assert suggests(morning_text(language, *first), verb)
    overtaken = morning_text(language, *first, then)
    assert overtaken
    assert not suggests(overtaken, verb)


def test_held_advice_to_join_says_what_joining_would_do_now():
    assert "JOIN gets you a seat." in morning_text("en", "/finish", "/new worst duo")
    begun = morning_text("en", "/finish", "/new worst duo", "/join", "/begin")
    assert "JOIN gets you a seat in the next game." in begun


def test_an_invitation_names_the_countries():
    chat, ada = World(SMS_COUNTRY_CODES="44,353").lobby("/new trail", 1)
    assert {"+44", "+353"} <= set(re.findall(r"\+\d+", ada.say("/invite", chat)))


@on_both_channels
@pytest.mark.parametrize("command", ["/new trail", "/rematch", "/addbot"])
def test_an_away_player_who_loses_their_seat_is_told_and_the_way_back_works(world, channel, command):
    is_duo = command == "/addbot"  # where the computer can't be dealt a seat of its own
    chat, ada, *_, sam = game_with_sam(world, channel, "/new worst nored" + " duo" * is_duo, 2 - is_duo)
    send_away(chat, ada, sam)
    if command != "/addbot":
        ada.say("/finish", chat)

    news = told(sam, lambda: ada.say(command, chat))
    assert says(news, of_you("took_over" if command == "/addbot" else "unseated"))
    assert suggests(news, "join")
    assert "Sam" not in names_at(chat)
    sam.whisper("/join")
    assert "Sam" in [seat.name for seat in chat.record.table.attending]


def test_a_phone_that_a_new_game_leaves_out_is_told_and_needs_no_code(world):
    chat, ada, _, sam = game_with_sam(world, "sms", "/new trail")
    ada.say("/finish", chat)

    assert suggests(told(sam, lambda: ada.say("/new worst", chat)), "join")
    sam.text("JOIN")
    assert names_at(chat) == ["Ada", "Sam"]


@on_both_channels
@pytest.mark.parametrize(("command", "is_seated"), [("/new worst", True), ("/new trail", False)])
def test_someone_waiting_for_worst_case_is_only_invited_to_pain_trail(world, channel, command, is_seated):
    chat, ada, *_ = world.game("/new worst duo", 2)
    sam = person(world, channel)
    chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)
    ada.say("/finish", chat)

    news = told(sam, lambda: ada.say(command, chat))
    assert ("Sam" in names_at(chat)) == is_seated
    assert is_seated or suggests(news, "join")


@on_both_channels
def test_moves_stay_with_whoever_made_them_when_a_computer_takes_over(world, channel):
    chat, ada, bo, sam = game_with_sam(world, channel, "/new worst nored quick")
    for _ in range(2):
        rank_all([ada, bo, sam])
    sam.whisper("/leave")
    ada.say("/addbot", chat)
    assert "Sam" not in names_at(chat)
    play_out(chat)

    tally = record_of(sam).stats.tallies[record_of(sam).player]
    assert (tally.games, tally.matched_chips, tally.chips) == (1, 10, 10)
    assert re.search(r"Sam: .*100%", ada.say("/stats", chat))


@on_both_channels
def test_a_newcomer_gets_the_ownerless_seat_and_not_the_one_just_left(world, channel):
    chat, _, bo, cy = world.game("/new worst nored")
    cy.whisper("/forget me")
    bo.say("/leave", chat)
    sam = person(world, channel)
    chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)

    assert names_at(chat) == ["Ada", "Bo", "Sam"]
    assert says(bo.say("/join", chat), of_others("returned"))


def test_a_phone_s_last_hint_says_so_and_a_near_miss_is_still_answered(world):
    chat, _, _, sam = game_with_sam(world, "sms", "/new worst nored")
    hints = [sam.text(text) for text in ("what", "huh", "eh then", "hello there")]

    assert [says(hint, general.LAST_REPLY) for hint in hints[:3]] == [False, False, True]
    assert hints[3] == ""
    assert all(says(sam.text("abcdd"), Problem.NO_RANKING) for _ in range(6))
    sam.text("abcde")
    assert "Sam" not in waiting(chat)


def at_two_tables(world, channel):
    sam, chats = person(world, channel), []
    for title in ("Home", "Work"):
        chat = world.group(world.friends(1), title=title)
        chat.open("/new trail together")
        chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)
        chat.members[0].say("/begin", chat)
        chats.append(chat)
    return sam, chats


def choose(sam, question, title):
    is_phone = isinstance(sam, Phone)
    return sam.text(re.search(rf"(?m)^(\d) .*{title}", question)[1]) if is_phone else sam.tap(title)


@on_both_channels
def test_a_guess_that_waits_for_its_table_is_never_dropped_in_silence(world, channel):
    sam, (home, work) = at_two_tables(world, channel)
    sam.whisper("b")
    question = sam.whisper("/say hi")
    assert re.search(r"guess b", question, re.IGNORECASE)

    choose(sam, question, "Work")
    assert ("Sam: hi" in home.text(), "Sam: hi" in work.text()) == (False, True)
    assert home.record.table.moves == work.record.table.moves == 0


@on_both_channels
def test_a_guess_waits_for_its_table_while_one_looks_around_and_each_message_names_its_table(world, channel):
    sam, (home, work) = at_two_tables(world, channel)
    question = sam.whisper("b")
    sam.whisper("/rules trail")
    choose(sam, question, "Work")

    assert (home.record.table.moves, work.record.table.moves) == (0, 1)
    assert "Work" in told(sam, lambda: work.members[0].whisper("/pass"))


@pytest.mark.parametrize("button", ["guess A", "pass"])
@pytest.mark.parametrize(("apart", "moves"), [(0.15, 1), (0.25, 1), (1, 2)])
def test_a_double_tap_is_one_move(world, button, apart, moves):
    ada = world.friend("Ada")
    ada.whisper("/solo")
    tap(ada, button)
    world.pause = apart
    tap(ada, button)
    assert OwnTable(ada, "solo").record.table.moves == moves


def test_every_settings_tap_is_answered_while_the_group_s_allowance_is_spent(world):
    chat, ada = world.lobby("/new trail", 1)
    ada.say("/settings", chat)
    world.pause = 1
    for _ in range(10):
        ada.say("/stats", chat)
        chat.add(world.friend("Zed")).say("/stats", chat)
    panel = next(message for message, datas in buttons_on(chat) if any(data.endswith("|hours") for data in datas))
    edits = panel.edits

    assert all(tap(ada, f"settings {choice}", chat) for choice in ("live", "hours", "language"))
    assert (panel.edits, chat.record.table.settings.pace) == (edits, "live")


@on_both_channels
@pytest.mark.parametrize("switch", [True, False])
def test_a_second_game_against_computers_offers_to_go_on_or_switch(world, channel, switch):
    sam = person(world, channel)
    sam.whisper("/new trail bots")
    question, table = sam.whisper("/new worst bots"), OwnTable(sam, "computers")
    assert table.show()["game"] == "trail"

    if channel == "sms":
        assert suggests(question, "ok")
        sam.text("ok" if switch else "pass")
    else:
        tap(sam, "yes .*" if switch else "no .*")
        assert any(offer.startswith(("guess", "pick")) for offer in offers(sam))
    assert (table.show()["game"], table.record.table.is_open) == ("worst" if switch else "trail", True)


def test_a_second_tap_on_rematch_says_you_are_in(world):
    chat, ada, bo = world.game("/new trail", 2)
    ada.say("/finish", chat)
    ending, rematch = chat.last, chat.last.buttons[0][0]["callback_data"]
    answers = [world.deliver(world.telegram.tap(player.user, ending, rematch)) for player in (ada, bo, ada)]

    assert all(says(json.loads(answer["body"])["text"], Why.ALREADY_SEATED) for answer in answers)
    assert (chat.record.table.number, names_at(chat)) == (2, ["Ada", "Bo"])


@on_both_channels
def test_only_beating_a_solo_best_is_a_best(world, channel):
    sam, endings = person(world, channel, NAMELESS), []
    for right in (1, 1, 2):
        sam.whisper("/solo")
        table = OwnTable(sam, "solo")
        for _ in range(right):
            sam.whisper(f"/guess {gap_for(table, sam, right=True)}")
        endings.append([sam.whisper("/pass") for _ in range(3)][-1])

    assert [says(ending, "your best yet") for ending in endings] == [True, False, True]


def test_an_open_ended_gap_is_no_tight_squeeze(world):
    chat, ada, _ = world.game("/new trail quick", 2)
    kept = 0
    while kept < 2:
        gap, cards = gap_for(chat, ada, right=True), chat.show()["players"][0]["score"]
        takes = chat.awaited() == [ada] and gap in ("A", chr(ord("A") + cards))
        chat.awaited()[0].whisper(f"/guess {gap}" if takes else "/pass")
        kept += takes
    ada.say("/finish", chat)
    world.wait(2 * MINUTE)

    assert not says(chat.text(), "Tightest squeeze")


@pytest.mark.parametrize(("queued", "seats"), [(False, 2), (True, 3)])
def test_a_duo_s_rematch_makes_room_for_whoever_was_promised_a_seat(world, queued, seats):
    chat, ada, _ = world.game("/new worst duo", 2)
    if queued:
        chat.add(world.friend("Cy")).say("/join", chat)
    for command in ("/finish", "/rematch", "/begin"):
        ada.say(command, chat)

    table = chat.record.table
    assert (table.stage, len(table.seats), table.options.duo) == ("playing", seats, not queued)


def test_make_my_move_says_why_there_is_no_red_card_to_play_as_typing_does(world):
    chat, victim, bo, _ = world.game("/new worst")
    bo.whisper("/pass")

    for friend in (victim, bo):
        assert friend.press("move", chat)["text"] == friend.whisper("/pass")


def test_someone_with_an_old_seat_and_a_held_one_can_be_kicked(world):
    chat, ada, bo, sam = mixed_game(world, "/new trail together live")
    for _ in range(2):
        ada.whisper("/pass")
        bo.whisper("/pass")
        world.wait(6 * MINUTE)
    ada.say("/finish", chat)
    sam.text("JOIN")
    assert [seat.name for seat in chat.record.table.attending].count("Sam") == 2
    ada.say("/kick Sam", chat)

    assert [seat.name for seat in chat.record.table.kicked] == ["Sam"]
