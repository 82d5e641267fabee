"""What people really type, from the webhook to the table."""

import re

import pytest

from handlers.core.errors import InputProblem as Problem
from tests.handlers.channels.sms.kit import PhoneTable, code_in, game, lobby, names_at, person_of
from tests.handlers.commands.kit import (
    game_with_sam,
    lobby_with_sam,
    offers,
    on_both_channels,
    says,
    suggests,
    tap,
    told,
)
from tests.handlers.games.kit import record_of
from tests.handlers.kit import gap_for, rank_all
from tests.kit import play_out


def edit(friend, message, text):
    world = friend.world
    world.clock.advance(world.pause)
    return told(friend, lambda: world.deliver(world.telegram.edit(message, text)))


def test_a_saved_ranking_can_be_edited_until_its_step_ends(world):
    chat, ada, *others = world.game("/new worst nored")
    ada.whisper("caebd")
    message = world.telegram.last_written
    assert edit(ada, message, "edcba")
    assert chat.record.table.game.rankings[0] == "EDCBA"
    assert says(edit(ada, message, "edcbb"), Problem.NO_RANKING)
    assert chat.record.table.game.rankings[0] == "EDCBA"

    rank_all(others)
    before = chat.record.table
    assert says(edit(ada, message, "abcde"), Problem.EDITED_TOO_LATE)
    assert chat.record.table == before


def test_editing_the_guess_that_ended_a_card_does_not_guess_at_the_next(world):
    chat, ada, bo = world.game("/new trail together", 2)
    bo.whisper("a")
    ada.whisper("b")
    assert says(edit(ada, world.telegram.last_written, "c"), Problem.EDITED_TOO_LATE)
    assert chat.record.table.moves == 2


@pytest.mark.parametrize("text", ["/leave", "/addcard Rain", "/settings slow", "/forget me"])
def test_an_edit_that_is_no_move_is_answered_and_not_carried_out(world, text):
    chat, ada, _ = world.game("/new trail", 2)
    ada.whisper("/status")
    before = chat.record.table
    assert says(edit(ada, world.telegram.last_written, text), Problem.EDITED)
    assert chat.record.table == before


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        *((text, True) for text in ("Stop. Thanks a lot", "stop sending me messages", "remove me", "ARRET")),
        *((text, True) for text in ("STOP\n-Sam", "please don't text me again", "Take me off this list")),
        *((text, False) for text in ("ADDCARD The bus won't stop", "SAY stop it", "I can't stop laughing")),
        ('Liked "MENU lists commands. STOP opts out."', False),
    ],
)
def test_a_request_to_stop_is_obeyed_in_any_ordinary_wording(world, text, stops):
    chat, ada, _, sam = game_with_sam(world, "sms", "/new trail")
    sam.text(text)
    assert (person_of(sam).opted_out, bool(told(sam, lambda: ada.say("/finish", chat)))) == (stops, not stops)


@on_both_channels
@pytest.mark.parametrize("text", ["actually c e a b d", "/rank \u0421\u0415\u0410\u0412D", "CEABD please"])
def test_a_ranking_among_filler_or_in_look_alike_letters(world, channel, text):
    chat, *_, sam = game_with_sam(world, channel, "/new worst nored")
    sam.whisper(text)
    assert chat.record.table.game.rankings[2] == "CEABD"


@pytest.mark.parametrize("signature", ["-Sam", "Sent from my phone"])
def test_what_a_phone_adds_is_ignored(world, signature):
    chat, *_, sam = game_with_sam(world, "sms", "/new worst nored")
    sam.text(f"caebd\n{signature}")
    assert chat.record.table.game.rankings[2] == "CAEBD"


@on_both_channels
@pytest.mark.parametrize(("text", "letter"), [("2 to d please", "D"), ("\u06f1 c", "C"), ("\uff12 \u0432", "B")])
def test_a_red_card_among_filler_or_in_other_digits(world, channel, text, letter):
    chat, *_, sam = game_with_sam(world, channel, "/new worst")
    sam.whisper(text)
    assert ["ABCDE"[scenario] for scenario, *_ in chat.record.table.game.reds] == [letter]


@on_both_channels
def test_a_game_is_begun_played_and_played_again_politely(world, channel):
    chat, ada, sam = lobby_with_sam(world, channel, "/new trail together", 1)
    sam.whisper("let's begin")
    right = gap_for(chat, sam, right=True)
    for chatter in ("I think so", "a good one", 'Loved "B"', "be right back"):
        sam.whisper(chatter)
    assert chat.record.table.moves == 0

    sam.whisper(f"I think {right}")
    ada.whisper("/pass")
    assert [player["score"] for player in chat.show()["players"]] == [3, 4]
    ada.say("/finish", chat)
    sam.whisper("Rematch please")
    assert chat.show()["phase"] == "lobby"


@pytest.mark.parametrize("text", ["Hi, join {} Tom", "JOIN{} Tom", "join {} Tom please", "Join {}, this is Tom"])
def test_a_polite_or_hurried_join(world, text):
    table, _ = lobby(world, "NEW TRAIL", 1)
    world.phone("Tom").text(text.format(table.record.invite))
    assert names_at(table) == ["Ada", "Tom"]


@pytest.mark.parametrize("text", ["Join {} please", "New game of pain trail"])
def test_a_doubtful_name_is_asked_for_until_there_is_one(world, text):
    table, _ = lobby(world, "NEW TRAIL", 1)
    tom = world.phone("Tom")
    for words in (text.format(table.record.invite), "who is this", "no"):
        assert says(tom.text(words), Problem.NEEDS_NAME), words
    tom.text("I'm driving")
    tom.text("Tom")
    assert (PhoneTable(tom).show()["game"], names_at(PhoneTable(tom))[-1]) == ("trail", "Tom")


@on_both_channels
def test_me_name_renames_at_every_table_and_outlasts_the_game(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail")
    sam.whisper("/me name Lee" if channel == "telegram" else "ME NAME Lee")
    assert names_at(chat) == ["Ada", "Bo", "Lee"]
    assert says(sam.whisper("/me name 555 555 0101"), Problem.NUMBER_AS_NAME)
    assert says(sam.whisper("/me name \u3164"), Problem.BAD_NAME)

    ada.say("/finish", chat)
    sam.whisper("/rematch")
    assert names_at(chat) == ["Lee", "Ada", "Bo"]


def test_me_in_a_group_changes_only_the_sender_and_a_taken_name_is_told_apart(world):
    chat, _, bo = world.game("/new trail", 2)
    for command in ("/me name ada", "/me zone Tokyo", "/me quiet 23-7"):
        bo.say(command, chat)

    assert names_at(chat) == ["Ada", "ada 2"]
    assert [seat.hours and seat.hours.zone for seat in chat.record.table.seats] == [None, "Asia/Tokyo"]
    assert (chat.record.table.settings.zone, chat.record.table.settings.quiet) == ("UTC", None)


@pytest.mark.parametrize(
    ("typed", "hour"),
    [
        *(("zone UTC+5:30", "17:3"), ("zone Mumbai", "17:3"), ("zone Beijing", "20:0"), ("zone São Paulo", "09:0")),
        *(("zone NYC", "07:0"), ("zone EST", "07:0"), ("time zone Paris", "13:0"), ("zone gmt-3:30", "08:3")),
    ],
)
def test_a_zone_is_taken_and_its_time_echoed(world, typed, hour):
    (chat, ada), (table, phone) = world.lobby("/new trail", 1), lobby(world, "NEW TRAIL", 1)
    replies = ada.say(f"/settings {typed}", chat), phone.text(f"SETTINGS {typed}"), phone.text(f"ME {typed}")

    assert all(hour in reply for reply in replies)
    assert chat.record.table.settings.zone == table.record.table.settings.zone == record_of(phone).hours.zone != "UTC"


def test_quiet_hours_in_doubt_are_asked_about_and_each_choice_works(world):
    (chat, ada), (table, phone) = world.lobby("/new trail", 1), lobby(world, "NEW TRAIL", 1)
    ada.say("/settings quiet 11-7", chat)
    question = phone.text("SETTINGS QUIET 11-7")
    assert chat.record.table.settings.quiet is table.record.table.settings.quiet is None
    assert len(offers(chat)) == 2

    tap(ada, "settings quiet 23:00-07:00", chat)
    phone.text(re.search(r"SETTINGS QUIET 23\S+0", question)[0])
    assert chat.record.table.settings.quiet == table.record.table.settings.quiet == (23 * 60, 7 * 60)
    phone.text("settings quiet 10pm-6:30am")
    assert table.record.table.settings.quiet == (22 * 60, 6 * 60 + 30)


@pytest.mark.parametrize(("typed", "meant"), [("score", "status"), ("quiet", "me hours"), ("tz", "me hours")])
def test_another_name_for_a_command_gets_the_same_reply(world, typed, meant):
    _, ada, _ = world.game("/new trail", 2)
    world.pause = 0
    assert ada.whisper(f"/{typed}") == ada.whisper(f"/{meant}") != ""


@pytest.mark.parametrize(("typed", "meant"), [("/staus", "status"), ("/remach", "rematch"), ("/ban", "kick")])
def test_a_misspelt_command_gets_the_nearest_and_changes_nothing(world, typed, meant):
    chat, ada, _, sam = game_with_sam(world, "sms", "/new trail")
    before = chat.record.table

    assert all(suggests(player.whisper(typed), meant) for player in (ada, sam))
    assert suggests(ada.say(f"{typed}@{world.app.bot_name}", chat), meant)
    assert chat.record.table == before


def test_near_commands_work_by_sms(world):
    table, ada, _ = game(world, "NEW TRAIL", 2)
    for text in ("/timezone Paris", "pause", "unpause"):
        ada.text(text)
    assert (record_of(ada).hours.zone, table.record.table.paused) == ("Europe/Paris", False)


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst quick"])
def test_a_name_that_runs_right_to_left_is_isolated_wherever_it_is_written(world, command):
    names = ["דנה", "سمير"]
    chat = world.group([world.friend(name) for name in ("Ada", *names)])
    chat.open(command)
    ada = chat.members[0]
    for words in ("/begin", "/status", "/nudge", "/kick Zed"):
        ada.say(words, chat)
    ada.whisper("/games")
    play_out(chat)
    for words in ("/stats", "/fears"):
        ada.say(words, chat)

    for text in (chat.text(), ada.text()):
        assert all(name in text for name in names)
        assert re.findall(f".*(?:{'|'.join(names)}).*", re.sub("\u2068[^\u2068\u2069]*\u2069", "", text)) == []


@pytest.mark.parametrize("blank", ["\u3164", "\u200b"])
def test_every_name_is_visible_and_tidy(world, blank):
    chat = world.group([world.friend(name) for name in (blank, "José 🎉", "🎉")])
    chat.open("/new trail")
    sam = world.phone("Sam")
    welcome = sam.text(f"JOIN {code_in(chat.members[0].say('/invite', chat))} Sam")

    assert names_at(chat)[0] == "Player"
    assert re.search(r"Player, José, \S+( \S+)? and Sam", welcome)


@pytest.mark.parametrize("seen", ["in the group", "in private", "only by a move"])
def test_someone_who_renames_themselves_has_the_new_name_by_the_next_game(world, seen):
    chat, ada, bo = world.game("/new trail quick", 2)
    play_out(chat)
    world.telegram.rename(bo.user, "Robin")
    if seen != "only by a move":
        bo.say("/status", chat if seen == "in the group" else None)
    for command in ("/rematch", "/begin", "/pass"):
        ada.say(command, chat)
    if seen == "only by a move":
        tap(bo, "pass", chat)

    assert names_at(chat) == ["Ada", "Robin"]
    assert "Bo" not in ada.say("/stats", chat)
