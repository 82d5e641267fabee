"""Which table a message belongs to, and chats that change under a game."""

import re

import pytest

from infra.records.keys import chat_table_id, table_key
from tests.handlers.games.kit import cards_on, reveals_in, rings, sent_to, tap_ranking
from tests.handlers.kit import MINUTE, rank_all, waiting
from tests.kit import actions_in, make_a_move, play_out


def two_groups(world, first, second):
    friends = world.friends(3)
    chats = world.group(friends, title="Work"), world.group(friends, title="Family")
    for chat, command in zip(chats, (first, second), strict=True):
        chat.open(command)
        friends[0].say("/begin", chat)
    return *chats, friends[0]


def test_a_move_that_fits_one_of_two_games_goes_there(world):
    work, family, ada = two_groups(world, "/new worst nored", "/new trail together")
    ada.whisper("caebd")
    assert ("Ada" in waiting(work), "Ada" in waiting(family)) == (False, True)
    ada.whisper("b")
    assert "Ada" not in waiting(family)


def test_a_move_that_fits_both_is_asked_about_and_lands_once(world):
    work, family, ada = two_groups(world, "/new worst nored", "/new worst nored")
    update = ada.update("caebd")
    world.deliver(update)
    assert "Which game" in ada.last.text
    ada.tap("Family")
    world.deliver(update)

    assert ("Ada" in waiting(work), "Ada" in waiting(family)) == (True, False)


def test_the_question_can_be_answered_by_a_number_that_it_lists(world):
    work, family, ada = two_groups(world, "/new worst nored", "/new worst nored")
    [number] = [line[0] for line in ada.whisper("caebd").splitlines() if "Family" in line]
    assert ada.whisper("3") == ada.whisper("gibberish")

    ada.whisper(number)
    assert ("Ada" in waiting(work), "Ada" in waiting(family)) == (True, False)
    assert ada.whisper(str(3 - int(number))) == ada.whisper("gibberish")
    assert "Ada" in waiting(work)


def test_games_lists_a_player_s_tables_and_which_wait_for_them(world):
    _, family, ada = two_groups(world, "/new worst nored", "/new trail")
    ada.say("/pass", family)
    lines = {("Work" in line, "👉" in line) for line in ada.whisper("/games").splitlines()[1:]}

    assert lines == {(True, True), (False, False)}


def test_each_forum_topic_is_its_own_table_and_keeps_its_messages(world):
    general = world.group(world.friends(3), kind="forum")
    seven, eight = general.in_topic(7), general.in_topic(8)
    eight.open("/new trail")
    calls = len(world.telegram.calls)
    seven.open("/new worst quick nored")
    general.members[0].say("/begin", seven)
    play_out(seven)

    posts = [call.params for call in world.telegram.calls[calls:] if call.method.startswith("send")]
    assert {int(post["message_thread_id"]) for post in posts if int(post["chat_id"]) == general.id} == {7}
    assert (general.show(), eight.show()["phase"]) == (None, "lobby")


def test_a_reply_in_an_ordinary_supergroup_is_not_a_topic(world):
    chat, ada, *_ = world.game("/new trail")
    ada.say("/pass", chat, reply_to=chat.last)

    assert waiting(chat) == ["Bo"]


@pytest.mark.parametrize("signs", [(0, 1), (1, 0), (0,), (1,), ()])
def test_a_game_and_its_private_buttons_survive_an_upgrade_to_a_supergroup(world, signs):
    chat, ada, bo, cy = world.game("/new worst quick nored", kind="group")
    ada.whisper("ABCDE")
    updates = world.telegram.migrate(chat.group)
    for sign in signs:
        world.deliver(updates[sign])
    tap_ranking(bo, "ABCDE")

    assert waiting(chat) == ["Cy"]
    assert "Waiting for Cy" in chat.find_action("move")[0].text
    assert "Waiting for Cy" in cy.say("/status", chat)
    assert play_out(chat)["winners"]


def test_the_greeting_of_an_upgraded_group_does_not_hide_its_game(world):
    chat, ada, *_ = world.game("/new worst nored", kind="group")
    updates = world.telegram.migrate(chat.group)
    for update in (world.telegram.add_bot(chat.group, ada.user), *updates):
        world.deliver(update)

    assert chat.show()["phase"] == "rank"


def test_a_join_link_forwarded_to_an_outsider_gives_no_seat(world):
    chat, *_ = world.lobby("/new worst")
    link = chat.add(world.friend("Di", started=False)).tap("Join", chat)["url"]
    outsider = world.friend("Max", started=False)
    message, join = chat.find_button("Join")

    assert "no seat" in outsider.follow(link)
    world.deliver(world.telegram.tap(outsider.user, outsider.last, join["callback_data"]))
    outsider.whisper("/join")
    assert "Max" not in str(chat.show()) + message.text


def test_an_abandoned_lobby_can_be_begun_or_replaced_by_another_member(world):
    begun, _, bo, _ = world.lobby("/new trail")
    bo.tap("Begin", begun)
    assert begun.show()["phase"] == "guess"

    replaced, _, bo, _ = world.lobby("/new trail")
    assert "Ada" in bo.say("/new worst", replaced)
    world.wait(10 * MINUTE)
    bo.say("/new worst", replaced)
    assert replaced.show()["game"] == "worst"


@pytest.mark.parametrize(("command", "said"), [("/pause", "paused"), ("/finish", "finished")])
def test_an_anonymous_admin_may_pause_or_finish_and_gets_no_seat(world, command, said):
    chat, *_ = world.game("/new trail")
    boss = chat.add(world.friend("Max"))
    world.telegram.set_admin(chat.group, boss.user)
    boss.say("/join", chat, anonymous=True)

    assert len(chat.show()["players"]) == 3
    assert said in boss.say(command, chat, anonymous=True)
    assert waiting(chat) == []


@pytest.mark.parametrize(("status", "wait"), [(429, 40), (502, None)])
def test_a_reveal_that_telegram_refuses_comes_later_and_is_scored_once(world, status, wait):
    chat, *friends = world.game("/new worst nored")
    rank_all(friends[:2])
    world.telegram.fail("*", status, "Not now", times=3, chat_id=chat.id, retry_after=wait)
    rank_all(friends[2:])
    assert reveals_in(chat) == []
    state = chat.show()
    world.wait(10 * MINUTE)

    assert [call.method for call in sent_to(chat) if rings(call)] in (["sendPhoto"], ["sendMessage"])
    assert chat.show() == state


def test_a_player_who_blocks_the_bot_holds_up_nobody_and_can_come_back(world):
    chat, ada, bo, cy = world.lobby("/new worst nored")
    world.telegram.block(bo.user)
    ada.say("/begin", chat)
    world.wait(60 * MINUTE)
    assert all("pick A" in actions_in(friend.last) for friend in (ada, cy))
    assert sum(call.status == 403 for call in world.telegram.calls) == 1
    assert f"tg://user?id={bo.id}" in chat.last.html
    assert not chat.last.silent

    world.deliver(world.telegram.unblock(bo.user))
    assert "pick A" in actions_in(bo.last)


@pytest.mark.parametrize("words", ["/rank ABC", "/worse 1 A", "/nudge", "/status"])
def test_a_lost_prompt_comes_once_whichever_message_shows_that_the_chat_is_open_again(world, words):
    chat, ada, bo, _ = world.lobby("/new worst nored daily")
    world.telegram.block(bo.user)
    ada.say("/begin", chat)
    world.telegram.unblock(bo.user)  # and the bot has yet to hear of it

    bo.whisper(words)
    assert sum("pick A" in actions_in(message) for message in bo.messages()) == 1


def test_a_lost_prompt_follows_news_that_gets_through(world):
    ada, bo, cy = world.friends(3)
    ada.whisper("/invite worst nored daily")
    code = re.search(r"start=(j_\w+)", ada.last.html + str(ada.last.buttons))[1]
    for guest in (bo, cy):
        guest.whisper(f"/start {code}")
    world.telegram.block(bo.user)
    ada.whisper("/begin")
    world.telegram.unblock(bo.user)

    cy.whisper("/say Bo, where are you?")
    assert "pick A" in actions_in(bo.last)


@pytest.mark.parametrize("mishap", ["muted", "kicked"])
@pytest.mark.parametrize("command", ["/new trail together quick", "/new worst quick nored"])
def test_a_game_goes_on_in_private_while_the_group_is_shut_and_then_returns_to_it(world, mishap, command):
    chat, ada, *_ = world.game(command)
    if mishap == "muted":
        world.telegram.mute_bot(chat.group)
    else:
        world.deliver(world.telegram.kick_bot(chat.group, ada.user))
    while chat.show()["round"] == 1:
        make_a_move(chat, chat.awaited()[0])
    assert all(name in ada.text() for name in ("Bo", "Cy"))
    assert actions_in(ada.last)
    calls = len(world.telegram.calls)
    world.wait(60 * MINUTE)
    assert len(world.telegram.calls) == calls

    world.telegram.mute_bot(chat.group, False)
    if mishap == "kicked":
        world.deliver(world.telegram.add_bot(chat.group, ada.user))
    (winner,) = play_out(chat)["winners"]
    assert f"{winner} wins" in chat.text()


def test_a_deleted_board_is_posted_again(world):
    chat, ada, *_ = world.game("/new worst nored")
    world.wait(60 * MINUTE)
    world.telegram.delete_message(chat.find_action("move")[0])
    ada.whisper("ABCDE")

    assert "Waiting for Bo and Cy" in chat.last.text


def test_two_topics_of_one_group_can_be_told_apart_when_the_bot_asks_which(world):
    forum = world.group(world.friends(3), kind="forum")
    ada, bo, _ = forum.members
    for topic, oldest in ((forum.in_topic(7), ada), (forum.in_topic(8), bo)):
        topic.open("/new worst nored")
        oldest.say("/oldest", topic)
        ada.say("/begin", topic)

    first, second = ada.whisper("CAEBD").splitlines()[1:3]
    assert ("Bo" in first) != ("Bo" in second)
    ada.tap("2 Worst Case" if "Bo" in first else "1 Worst Case")

    assert [forum.in_topic(number).record.table.moves for number in (7, 8)] == [1, 0]
    assert cards_on(forum.in_topic(7))["C"][:15] in ada.last.text


def test_a_private_move_reads_only_the_tables_that_could_take_it(world, monkeypatch):
    friends = world.friends(3)
    *finished, playing = chats = [world.group(friends) for _ in range(6)]
    for chat in chats:
        chat.open("/new worst nored")
        friends[0].say("/begin", chat)
    for chat in finished:
        friends[0].say("/finish", chat)
    world.wait(10 * MINUTE)
    friends[0].whisper("ABCDE")  # learns which games are over
    read, get = [], world.store.get
    monkeypatch.setattr(world.store, "get", lambda key: read.append(key) or get(key))
    friends[0].whisper("EDCBA")

    assert [key for key in read if key.startswith("table/")] == [table_key(chat_table_id(playing.id))]
    assert playing.record.table.game.rankings[0] == "EDCBA"
