"""Sends that fail, a group's sending allowance, and the item's size."""

import re
from itertools import pairwise

import pytest

from handlers.outbox import attachments
from infra.buttons import Button
from infra.records.crowd import SHARDS
from infra.records.keys import chat_table_id, table_key
from tests.handlers.channels.sms import kit as sms
from tests.handlers.games.kit import busiest_minute, cards_on, reveals_in, sent_to
from tests.handlers.kit import DAY, HOUR, MINUTE, rank_all, waiting
from tests.kit import play_out, play_until
from tests.kit.people import actions_in
from tests.simulation.reading import private_link

FOREVER = 100_000


def calls_to(world, screen):
    return [call for call in world.telegram.calls if call.params.get("chat_id") == screen.id]


def item_size(chat):
    return len(chat.world.store.get(table_key(chat_table_id(chat.id))).body)


def test_retries_back_off_and_the_message_arrives_in_the_end(world):
    chat, ada, _ = world.game("/new trail slow", 2)
    world.telegram.fail("sendMessage", 502, "Bad Gateway", times=FOREVER, chat_id=chat.id)
    ada.say("/pass", chat)
    world.wait(2 * HOUR)
    tries = [call.at for call in calls_to(world, chat) if call.status == 502]
    gaps = [later - earlier for earlier, later in pairwise(tries)]
    assert gaps == sorted(gaps)
    assert (gaps[0], gaps[-1]) == (1, 15 * MINUTE)

    world.telegram.stop_failing()
    world.wait(15 * MINUTE)
    assert sum("Ada passed" in call.params["text"] for call in sent_to(chat)) == 1


def test_nothing_is_sent_to_a_group_before_its_retry_after(world):
    chat, *players = world.game("/new worst nored")
    world.telegram.fail("*", 429, "Too Many Requests: retry after 200", chat_id=chat.id, retry_after=200)
    rank_all(players)
    world.wait(5 * MINUTE)

    calls = calls_to(world, chat)
    refused = next(call for call in calls if call.status == 429)
    assert calls[calls.index(refused) + 1].at >= refused.at + 200
    assert len(reveals_in(chat)) == 1


def test_a_player_whose_messages_fail_holds_up_nobody_else(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    world.telegram.fail("*", 500, "Internal Server Error", times=FOREVER, chat_id=bo.id)
    rank_all([bo, ada, cy])

    assert len(reveals_in(chat)) == 1
    assert [cards_on(chat)["A"] in player.last.text for player in (ada, bo, cy)] == [True, False, True]


def test_a_prompt_that_is_out_of_date_is_dropped(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    world.telegram.fail("*", 500, "Internal Server Error", times=FOREVER, chat_id=bo.id)
    rank_all([bo, ada, cy] * 2)
    world.telegram.stop_failing()
    world.wait(20 * MINUTE)

    prompts = [call.params["text"] for call in sent_to(bo) if "pick|" in str(call.params.get("reply_markup"))]
    assert [cards_on(chat)["A"] in prompt for prompt in prompts] == [False, True]


def test_a_tap_on_a_prompt_that_is_about_to_shrink_still_brings_the_next_card(world):
    _, ada, _ = world.game("/new trail anytime", 2)
    tap = ada.press_update("pass")
    world.telegram.fail("editMessageText", 429, "Too Many Requests: retry after 60", chat_id=ada.id, retry_after=60)
    ada.whisper("/status")
    world.deliver(tap)
    world.wait(5 * MINUTE)

    prompts = [one.text for one in ada.messages() if "pass" in actions_in(one)]
    assert ["Card 2 of 3" in prompt for prompt in prompts] == [True]


def test_a_tap_on_a_prompt_that_has_shrunk_does_not_leave_the_next_card_to_one_edit(world, monkeypatch):
    _, ada, _ = world.game("/new trail anytime", 2)
    tap = ada.press_update("pass")
    ada.whisper("/status")
    monkeypatch.setattr("handlers.channels.telegram.replies._send_to_the_chat", lambda *_: None)  # as when killed
    world.deliver(tap)
    world.wait(5 * MINUTE)

    prompts = [one.text for one in ada.messages() if "pass" in actions_in(one)]
    assert ["Card 2 of 3" in prompt for prompt in prompts] == [True]


def test_a_tap_on_a_later_copy_of_an_answered_prompt_brings_the_next_card(world):
    _, ada, _ = world.game("/new trail anytime", 2)
    prompt, button = ada.find_action("pass")
    data = button["callback_data"]
    world.app.telegram.send(ada.id, "The same again", ((Button("Pass", data),),))
    world.deliver(world.telegram.tap(ada.user, prompt, data))
    world.wait(MINUTE)
    ada.tap("Pass")

    assert "Card 2 of 3" in ada.last.text


def test_a_prompt_that_a_tap_overtakes_leaves_the_next_card_its_buttons(world, monkeypatch):
    chat, ada, _ = world.game("/new trail anytime", 2)
    taps, request = [ada.press_update("pass")], world.transport.request

    def overtaken(method, url, headers, body, timeout=5):
        if taps and b"Card 1 of 3" in body:
            world.deliver(taps.pop())
        return request(method, url, headers, body, timeout)

    monkeypatch.setattr(world.transport, "request", overtaken)
    ada.follow(private_link(chat.last.buttons))
    world.wait(5 * MINUTE)

    prompts = [one.text for one in ada.messages() if "pass" in actions_in(one)]
    assert (taps, ["Card 2 of 3" in prompt for prompt in prompts]) == ([], [True])


@pytest.mark.parametrize(("days", "comings_and_goings"), [(4, 0), (0, 3)])
def test_a_reveal_that_waits_for_a_phone_s_next_text_is_in_it(world, days, comings_and_goings):
    _, ada, bo, cy, di = sms.game(world, "NEW WORST NORED SLOW ANYTIME", 4)
    for phone in (ada, bo, cy, di):
        for order in ("ABCDE", "BCDEA", "CDEAB"):
            phone.text(order)
    for order in ("ABCDE", "BCDEA", "CDEAB"):
        bo.text(order)
    before = len(bo.texts())
    for phone in (ada, cy, di):
        phone.text("ABCDE")
    for _ in range(comings_and_goings):
        cy.text("LEAVE")
        cy.text("JOIN")
    world.wait(days * DAY)
    bo.text("STATUS")

    assert "The very worst for Di" in "".join(bo.texts()[before:])


def test_a_phone_gets_the_answer_to_each_guess_that_it_made_while_its_texts_were_failing(world):
    _, ada, bo = sms.game(world, "NEW TRAIL ANYTIME", 2)
    for _ in range(3):
        bo.text("PASS")
    world.twilio.fail(500, 20500, times=FOREVER, to=ada.number)
    for _ in range(6):  # three turns, and three steals
        ada.text("PASS")
        ada.text("OK")
    world.twilio.stop_failing()
    world.wait(HOUR)

    assert "".join(ada.texts()).count("Nobody got it") == 3


def test_a_phone_whose_red_card_prompt_never_went_is_sent_the_cards_to_rank(world):
    table, ada, bo, cy, di = sms.lobby(world, "NEW WORST LIVE", 4)
    world.twilio.fail(500, 20500, times=FOREVER, to=cy.number)
    for phone, words in ((ada, "BEGIN"), (cy, "LEAVE"), (bo, "PASS"), (di, "PASS"), (cy, "JOIN")):
        phone.text(words)
    world.twilio.stop_failing()
    world.wait(2 * MINUTE)

    assert table.show()["phase"] == "rank"
    assert re.findall("^([A-E]) ", "\n".join(cy.texts()), re.MULTILINE) == list("ABCDE")


def test_an_ok_that_no_move_needs_is_no_vote(world):
    table, ada, bo = sms.game(world, "NEW TRAIL ANYTIME", 2)
    while not table.record.table.objection:
        for phone in (ada, bo):
            phone.text("A")
        ada.text("OBJECT")
    bo.text("/ok")

    assert table.record.table.objection


def test_a_reveal_reads_the_crowd_once_for_all_its_readers(world, monkeypatch):
    chat, ada, bo, sam = sms.mixed_game(world, "/new worst nored live")
    chat.add(world.friend("Mo")).press("crowd 1 A", chat)
    rank_all([ada, bo])
    read, get = [], world.store.get
    monkeypatch.setattr(world.store, "get", lambda key: read.append(key) or get(key))

    assert "The crowd of 1" in sam.text("ABCDE")
    assert sum(key.startswith("crowd/") for key in read) == SHARDS


def test_a_vote_that_is_delivered_again_undoes_no_later_one(world):
    chat, *players = world.game("/new worst nored live")
    mo = chat.add(world.friend("Mo"))
    earlier, first = mo.press_update("crowd 1 B", chat), mo.press_update("crowd 1 A", chat)
    for tap in (earlier, first, mo.press_update("crowd 1 E", chat), first):
        world.deliver(tap)
    for player in players:
        player.whisper("/rank ABCDE")

    assert "The crowd of 1 saw the worst coming" in chat.text()


def test_a_message_that_can_never_be_sent_is_given_up_and_the_next_goes(world):
    chat, ada, bo = world.game("/new trail", 2)
    world.telegram.fail("sendMessage", 400, "Bad Request: something new", chat_id=chat.id)
    ada.say("/pass", chat)
    world.wait(HOUR)
    assert [call.status for call in calls_to(world, chat)].count(400) == 1
    assert all(entry.lazy for entry in chat.record.outbox)
    assert "Bo passed" in bo.say("/pass", chat)


@pytest.mark.parametrize("command", ["/new worst live", "/new trail live", "/new trail together live"])
def test_twelve_players_at_full_speed_stay_under_twenty_a_minute(world, command):
    world.pause = 0.2
    chat, *_ = world.game(command, 12)
    state = play_until(chat, lambda state: state["phase"] == "over" or state["round"] > 6)
    for _ in range(4):
        world.wait(MINUTE)

    assert busiest_minute(calls_to(world, chat)) < 20
    assert not [call for call in world.telegram.calls if call.status == 429 or call.held]
    reveals = reveals_in(chat) or re.findall(r": \d+\.\d$", chat.text(), re.MULTILINE)
    assert len(reveals) == state["round"] - (state["phase"] != "over")


def test_board_edits_collapse_and_the_reveal_does_not_wait_for_them(world):
    world.pause = 0.2
    chat, *players = world.game("/new worst nored live", 12)
    before = len(calls_to(world, chat))
    rank_all(players)

    assert len(reveals_in(chat)) == 1
    assert sum(call.method == "editMessageText" for call in calls_to(world, chat)[before:]) < 6


def test_topics_share_one_allowance_and_lose_nothing(world):
    world.pause = 0.35  # any faster, and a player's next pass would be taken for a repeat
    forum = world.group(world.friends(3), kind="forum")
    topics = [forum.in_topic(number) for number in (7, 8, 9)]
    for topic in topics:
        topic.open("/new trail")
        world.wait(2 * MINUTE)
        topic.members[0].say("/begin", topic)
    for _ in range(12):
        for topic in topics:
            topic.awaited()[0].say("/pass", topic)
    world.wait(10 * MINUTE)

    assert busiest_minute(calls_to(world, forum)) < 20
    assert not [call for call in world.telegram.calls if call.status == 429 or call.held]
    for topic in topics:
        posts = [call.params["text"] for call in sent_to(forum) if call.params["message_thread_id"] == topic.topic]
        assert "".join(posts).count("Nobody got it") == 4


def test_an_item_stays_bounded_while_nobody_can_be_reached(world):
    chat, *_ = world.game("/new trail slow", 2)
    world.telegram.fail("*", 502, "Bad Gateway", times=FOREVER)
    sizes = []
    for _ in range(400):
        chat.awaited()[0].whisper("/pass")
        sizes.append(item_size(chat))
    assert max(sizes[200:]) < 1.1 * max(sizes[:200]) < 8 * 1024

    world.telegram.stop_failing()
    world.wait(HOUR)
    assert waiting(chat)[0] in chat.last.text


def test_a_tie_is_shared_after_a_turn_each_and_the_item_stays_small(world, monkeypatch):
    monkeypatch.setattr(attachments, "picture", lambda *_: None)  # they take a while
    chat, *players = world.game("/new worst nored")
    for _ in range(12 + 3):
        rank_all(players)
        assert item_size(chat) < 4 * 1024
    assert chat.show()["winners"] == ["Ada", "Bo", "Cy"]


def test_a_finished_table_has_no_timer_and_costs_the_clock_nothing(world):
    chat, *_ = world.game("/new trail quick", 2)
    play_out(chat)
    assert world.store.due(world.clock.now() + 1000 * DAY, 10) == []
