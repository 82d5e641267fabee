"""Nobody does or sees what they may not, and a question is only for whoever was asked."""

import pytest

from domain.refusals import RefusalReason as Why
from handlers.core.errors import InputProblem as Problem
from handlers.messages import general
from infra.decks.builtin import builtin_deck
from infra.twilio.gsm import to_gsm
from tests.handlers.channels.sms.kit import code_in, game, names_at
from tests.handlers.commands.kit import (
    ask_to_upload,
    game_with_sam,
    heard,
    lobby_with_sam,
    of_you,
    offers,
    on_both_channels,
    own_cards,
    own_decks,
    says,
    suggests,
    tap,
    told,
)
from tests.handlers.kit import DAY, MINUTE, gap_for
from tests.kit import play_until


def adult_cards_in(text):
    return [card.text for card in builtin_deck("after-dark").cards if to_gsm(card.text) in text]


@pytest.mark.parametrize("game_name", ["trail", "worst"])
@pytest.mark.parametrize("how", ["kicked", "left", "stopped"])
def test_no_way_leads_an_adult_card_to_a_phone(world, how, game_name):
    chat, ada, *_, sam = lobby_with_sam(world, "sms", f"/new {game_name}", 3)
    ada.say("/kick Sam", chat) if how == "kicked" else sam.text("LEAVE" if how == "left" else "STOP")
    ada.say(f"/deck {game_name} after-dark adults", chat)
    ada.say("/begin", chat)
    play_until(chat, lambda state: state["round"] == 2)
    assert adult_cards_in(chat.text())
    if how == "kicked":
        assert says(sam.text("STATUS"), Why.KICKED)
        ada.say("/readmit Sam", chat)

    asks = ("START", "STATUS", "JOIN", f"JOIN {chat.record.invite} Sam", "GAMES", "RULES", "DECK", "b", "FEARS TABLE")
    for text in asks:
        sam.text(text)
    ada.say("/finish", chat)
    for text in ("STATUS", "STATS TABLE", "FEARS TABLE", "REMATCH", "STATUS"):
        sam.text(text)

    assert adult_cards_in(heard(sam)) == []
    assert not chat.record.table.has_phones


@on_both_channels
def test_someone_who_was_kicked_can_change_nothing_during_or_after_the_game(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail")
    ada.say("/addcard Bo sings", chat)
    ada.say("/kick Sam", chat)
    commands = (
        "/addcard Ha",
        "/removecard Bo sings",
        "/rematch",
        "/deck delete jokes now",
        "/settings slow",
        "/say hi",
    )

    for moment in ("/status", "/finish"):
        ada.say(moment, chat)
        before = chat.record.table
        for command in commands:
            assert says(sam.whisper(command), Why.KICKED), command
        assert (chat.record.table, own_decks(chat)) == (before, {"jokes": 1})


@pytest.mark.parametrize("before", ["nothing", "a lobby", "a game"])
def test_a_phone_whose_seat_is_held_can_be_kicked_before_a_lobby_opens(world, before):
    chat, kim = world.group(world.friends(2)), world.phone("Kim")
    ada = chat.members[0]
    if before != "nothing":
        chat.open("/new trail")
    if before == "a game":
        ada.say("/begin", chat)
    ada.say("/finish", chat)
    kim.text(f"JOIN {code_in(ada.say('/invite', chat))} Kim")
    assert "cheap watches" in told(chat, lambda: kim.text("SAY cheap watches"))

    assert says(told(kim, lambda: ada.say("/kick Kim", chat)), of_you("kicked"))
    assert told(chat, lambda: kim.text("SAY cheap watches")) == ""
    ada.say("/new trail", chat)
    assert names_at(chat) == ["Ada"]


@on_both_channels
@pytest.mark.parametrize("how", ["typed", "in private", "tapped"])
def test_a_kick_after_a_game_leaves_its_result_and_keeps_the_player_from_the_rematch(world, channel, how):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail quick")
    play_until(chat, lambda state: state["phase"] == "over")
    finished, player = chat.record.table.game, chat.record.table.seats[-1].id
    world.wait(2 * MINUTE)

    def kick():
        ada.say("/kick" if how == "tapped" else "/kick Sam", None if how == "in private" else chat)
        if how == "tapped":
            tap(ada, f"kick {player}", chat)

    assert says(told(sam, kick), of_you("kicked"))
    assert chat.record.table.game == finished
    assert told(sam, lambda: ada.say("/rematch", chat)) == ""
    assert names_at(chat) == ["Ada", "Bo"]
    ada.say("/readmit Sam", chat)
    assert names_at(chat) == ["Ada", "Bo", "Sam"]


def test_emptying_a_closed_lobby_by_kicks_does_not_end_it_again(world):
    chat, ada, bo, _ = lobby_with_sam(world, "telegram", "/new trail", admin=True)
    bo.say("/leave", chat)
    ada.say("/finish", chat)
    bo.say("/kick Sam", chat)

    assert len(bo.say("/kick Ada", chat).splitlines()) == 1
    assert [seat.name for seat in chat.record.table.kicked] == ["Sam", "Ada"]


def test_a_phone_that_hosts_a_group_s_game_still_cannot_delete_its_decks(world):
    chat, ada, _, sam = game_with_sam(world, "sms", "/new trail")
    ada.say("/addcard Bo sings", chat)
    ada.say("/finish", chat)
    sam.text("REMATCH")

    assert says(sam.text("DECK DELETE jokes NOW"), Why.NOT_FOR_GUESTS)
    assert own_decks(chat) == {"jokes": 1}


@pytest.mark.parametrize(("wait", "is_back"), [(2 * DAY - 5 * MINUTE, True), (2 * DAY, False)])
def test_deleting_a_deck_in_private_is_announced_and_can_be_undone_for_two_days(world, wait, is_back):
    chat, ada, bo = world.game("/new trail", 2)
    bo.say("/addcard Bo sings", chat)
    ada.say("/pause", chat)

    news = told(chat, lambda: ada.whisper("/deck delete jokes now"))
    assert ("Ada" in news, offers(chat), own_decks(chat)) == (True, ["deck restore jokes"], {})
    assert says(tap(bo, "deck restore jokes", chat), Why.NOT_HOST)
    world.wait(wait)
    world.store.purge(world.clock.now())
    world.restart()

    assert says(tap(ada, "deck restore jokes", chat), Problem.NOTHING_TO_RESTORE) != is_back
    assert own_decks(chat) == ({"jokes": 1} if is_back else {})


def test_phones_with_no_group_delete_and_restore_their_own_deck(world):
    table, ada, _ = game(world, "NEW TRAIL", 2)
    ada.text("ADDCARD Bo sings")
    assert suggests(ada.text("DECK DELETE jokes"), "ok")
    assert own_decks(table) == {"jokes": 1}
    ada.text("OK")
    assert own_decks(table) == {}
    ada.text("DECK RESTORE jokes")
    assert own_decks(table) == {"jokes": 1}


@on_both_channels
def test_a_question_can_be_declined_in_words_and_any_other_no_is_chatter(world, channel):
    chat, _, _, sam = game_with_sam(world, channel, "/new trail")
    for text in ("/addcard Rain | 4", "/addcard Rain | 9"):
        sam.whisper(text)

    assert says(sam.whisper("No thanks"), general.UNCHANGED)
    assert says(sam.whisper("ok"), Why.NOTHING_TO_CONFIRM)
    assert sam.whisper("no") == sam.whisper("hmm") != ""
    assert own_cards(chat) == {"Rain": 4}


def test_restoring_does_not_overwrite_a_newer_deck_of_that_name(world):
    chat, ada = world.lobby("/new trail", 1)
    for command in ("/addcard Old", "/deck delete jokes now", "/addcard New\nNewer"):
        ada.say(command, chat)

    ada.say("/deck restore jokes", chat)
    assert set(own_cards(chat)) == {"Old", "New", "Newer"}


@pytest.mark.parametrize("wait", [0, 7 * DAY])
def test_a_forget_button_erases_nobody_but_whoever_asked_and_only_for_a_while(world, wait):
    chat, _, bo, cy = world.game("/new trail")
    cy.say("/forget", chat)
    world.wait(wait)

    for choice in ("me", "no"):
        assert says(tap(bo, f"forget {choice} .*", chat), Problem.NOT_YOUR_QUESTION)
    assert says(tap(cy, "forget me .*", chat), Problem.OLD_QUESTION) == bool(wait)
    assert names_at(chat) == ["Ada", "Bo", "Cy" if wait else "Someone"]


def test_forget_can_be_cancelled(world):
    chat, _, _, cy = world.game("/new trail")
    cy.say("/forget", chat)
    tap(cy, "forget no .*", chat)
    assert (offers(chat), names_at(chat)) == ([], ["Ada", "Bo", "Cy"])


@pytest.mark.parametrize("command", ["/deck delete jokes", "/deck trail jokes after-dark", "/addcard Bo sings | 9"])
@pytest.mark.parametrize("answer", ["someone else", "no", "too late"])
def test_a_question_changes_nothing_without_a_timely_yes_from_whoever_was_asked(world, command, answer):
    ada, admin = world.friends(2)
    chat = world.group([ada, admin], admins=[admin])
    ada.say("/new trail", chat)
    ada.say("/addcard Bo sings | 40", chat)
    before = chat.record.table.settings, ada.whisper("/deck")
    ada.say(command, chat)
    question = chat.last
    yes = question.buttons[0][0]["callback_data"]

    if answer == "someone else":
        assert says(tap(admin, "yes .*", chat), Problem.NOT_YOUR_QUESTION)
    else:
        tap(ada, "no .*", chat) if answer == "no" else world.clock.advance(DAY)
        assert says(world.deliver(world.telegram.tap(ada.user, question, yes))["body"], Problem.OLD_QUESTION)

    assert (chat.record.table.settings, ada.whisper("/deck")) == before


@pytest.mark.parametrize(
    "decks", ["trail jokes nothing", "trail jokes scenarios", "trail jokes after-dark", "trail -everyday"]
)
def test_a_choice_of_decks_that_is_refused_in_part_changes_nothing(world, decks):
    chat, ada, _ = lobby_with_sam(world, "sms", "/new trail", 1)
    ada.say("/addcard Bo sings | 40", chat)
    before = chat.record.table.settings

    assert ada.say(f"/deck {decks}", chat)
    assert chat.record.table.settings == before


@pytest.fixture
def namesakes(world):
    friends = [world.friend(name) for name in ("Ada", "Bobby", "Robin", "Roberta")]
    friends[1].user.username, friends[2].user.username = "b123", "bobby"
    chat = world.group(friends)
    chat.open("/new trail")
    return chat, friends[0]


@pytest.mark.parametrize(("typed", "gone"), [("@bobby", "Robin"), ("@BOBBY", "Robin"), ("robe", "Roberta")])
def test_a_kick_by_username_or_by_a_clear_name_removes_that_player_and_readmit_finds_them(namesakes, typed, gone):
    chat, ada = namesakes
    ada.say(f"/kick {typed}", chat)
    assert [seat.name for seat in chat.record.table.kicked] == [gone]
    ada.say(f"/readmit {typed}", chat)
    assert gone in names_at(chat)


@pytest.mark.parametrize(("typed", "choices"), [("bobby", 2), ("rob", 2), ("@robin", 1), ("", 3)])
def test_a_kick_that_is_in_doubt_asks(namesakes, typed, choices):
    chat, ada = namesakes
    ada.say(f"/kick {typed}", chat)
    assert (len(offers(chat)), chat.record.table.kicked) == (choices, ())

    ada.tap("Robin", chat)
    assert names_at(chat) == ["Ada", "Bobby", "Roberta"]


@pytest.mark.parametrize("typed", ["Zed", "@zed"])
def test_an_unknown_name_is_said_to_be_unknown(world, namesakes, typed):
    chat, ada = namesakes
    table, host, _ = game(world, "NEW TRAIL", 2)

    assert says(ada.say(f"/kick {typed}", chat), Problem.UNKNOWN_PLAYER)
    assert says(host.text(f"KICK {typed}"), Problem.UNKNOWN_PLAYER)
    assert chat.record.table.kicked == table.record.table.kicked == ()


@on_both_channels
def test_a_setting_changed_in_private_after_a_game_names_the_group_and_the_group_is_told(world, channel):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail")
    assert says(sam.whisper("/settings zone Singapore"), Why.NOT_HOST)
    ada.say("/finish", chat)

    assert "Friends" in sam.whisper("/settings zone Singapore")
    assert chat.record.table.settings.zone == "Asia/Singapore"
    assert all(word in chat.last.text for word in ("Sam", "Singapore"))


@on_both_channels
def test_a_lock_keeps_settings_and_decks_to_admins_whoever_hosts(world, channel):
    chat, ada, admin, sam = game_with_sam(world, channel, "/new trail slow", admin=True)
    ada.say("/addcard Bo sings", chat)
    assert says(ada.say("/settings lock on", chat), Why.NOT_ADMIN)
    admin.say("/settings lock on", chat)
    ada.say("/finish", chat)
    sam.whisper("/rematch")
    before = chat.record.table.settings

    for command in (
        *("/settings live", "/settings zone Paris", "/settings quiet 22-8", "/settings family on", "/deck worst jokes"),
        *("/deck delete jokes now", "/addcard Ha", "/removecard Bo sings"),
    ):
        assert says(sam.whisper(command), Why.LOCKED), command
    assert says(sam.whisper("/settings lock off"), Why.NOT_ADMIN)
    assert (chat.record.table.settings, own_decks(chat)) == (before, {"jokes": 1})

    admin.say("/settings lock off", chat)
    sam.whisper("/settings live")
    assert chat.record.table.settings.pace == "live"


def test_a_lock_holds_against_buttons_uploads_new_games_and_other_topics(world):
    ada, admin = world.friends(2)
    forum = world.group([ada, admin], admins=[admin], kind="forum")
    for command in ("/settings slow", "/settings lock on"):
        admin.say(command, forum)
    chat = forum.in_topic(7)
    for command in ("/new trail live family", "/settings", "/deck"):
        ada.say(command, chat)

    assert says(tap(ada, "settings live", chat), Why.LOCKED)
    assert says(tap(ada, "deck trail .*after-dark", chat), Why.LOCKED)
    assert says(ask_to_upload(chat, ada), Why.LOCKED)
    assert (chat.record.table.settings.pace, chat.record.table.settings.family) == ("slow", False)
    tap(admin, "settings daily", chat)
    assert chat.record.table.settings.pace == "daily"


def test_a_locked_pace_is_not_changed_by_making_the_lobby_a_party(world):
    ada, admin = world.friends(2)
    chat = world.group([ada, admin], admins=[admin])
    admin.say("/settings lock on", chat)
    ada.say("/new worst party", chat)
    ada.say("/settings party on", chat)
    assert chat.record.table.settings.pace == "daily"


@on_both_channels
def test_one_person_s_forget_takes_only_their_name_from_the_recap(world, channel):
    chat, ada, bo, sam = game_with_sam(world, channel, "/new trail")
    for player in (ada, bo, sam):
        player.whisper(f"/guess {gap_for(chat, player, right=True)}")
    before = chat.record.recap
    assert "Sam" in repr(before)

    sam.whisper("/forget me")

    assert [fact.what for fact in chat.record.recap[: len(before)]] == [fact.what for fact in before]
    assert ("Sam" in repr(chat.record.recap), "Bo" in repr(chat.record.recap)) == (False, True)
    assert "Sam" not in ada.whisper("/status") + bo.whisper("/status")


def test_a_group_s_code_is_no_way_in_for_a_stranger_on_telegram(world):
    chat, ada = world.lobby("/new trail", 1)
    code = code_in(ada.say("/invite", chat))

    assert says(world.friend("Zed").whisper(f"/start j_{code}"), Problem.OLD_LINK)
    assert names_at(chat) == ["Ada"]


@pytest.mark.parametrize(("going", "is_asked_back"), [("/leave", True), ("/kick Bo", False)])
def test_when_a_seat_is_taken_over_only_someone_who_may_join_is_advised_to(world, going, is_asked_back):
    ada, bo = world.friend("Ada"), world.friend("Bo", started=False)
    chat = world.group([ada, bo])
    chat.open("/new trail")
    ada.say("/begin", chat)
    (bo if is_asked_back else ada).say(going, chat)
    world.wait(MINUTE)

    reply = ada.say("/addbot", chat)

    assert ("Your seat has gone" in reply, "takes over from Bo" in reply) == (is_asked_back, not is_asked_back)
