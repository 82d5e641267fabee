"""Worst Case in a group and its private chats."""

import re

import pytest

from domain.worst.scoring import WHEELS
from handlers.games.worst import wording
from tests.handlers.kit import rank_all, scores, stored, waiting


def order_in(message):
    return "".join(re.findall("\u20e3 ([A-E])", message.text))


def test_the_group_sees_the_wheel_the_scenarios_and_who_is_awaited(world):
    chat, ada, *_ = world.game("/new worst nored")
    ada.whisper("/rank ABCDE")
    board, _ = chat.find_button("Make my move")

    assert wording.WHEELS[chat.show()["wheel"]][0] in board.text
    assert re.findall(r"^([A-E]) ", board.text, re.MULTILINE) == [*"ABCDE"]
    assert "Waiting for Bo and Cy" in board.text


def test_a_ranking_is_tapped_in_with_undo_and_counts_only_once_confirmed(world):
    chat, ada, *_ = world.game("/new worst nored")
    before = stored(world)
    for label in ("C ", "B ", "Undo", "A ", "E ", "B "):
        ada.tap(label)
    assert order_in(ada.last) == "CAEBD"
    assert stored(world) == before

    ada.tap("Confirm")
    assert order_in(ada.last) == "CAEBD"
    assert waiting(chat) == ["Bo", "Cy"]


def test_a_double_tap_while_ranking_counts_once(world):
    chat, ada, *_ = world.game("/new worst nored")
    for label in ("C ", "A ", "E ", "B ", "Confirm"):
        for update in (ada.tap_update(label), ada.tap_update(label)):
            assert '"show_alert": true' not in world.deliver(update)["body"]

    assert chat.record.table.game.rankings == ("CAEBD", "", "")


@pytest.mark.parametrize(
    "typed",
    [
        *("caebd", "c, a, e, b, d", "C-A-E-B-D.", "C<A<E<B<D", "D>B>E>A>C", "C\nA\nE\nB\nD"),
        *("a=2 b=4 c=1 d=5 e=3", "A2 B4 C1 D5 E3"),
    ],
)
@pytest.mark.parametrize("command", ["", "/rank "])
def test_every_way_to_type_a_ranking_is_echoed_in_words(world, command, typed):
    chat, ada, *_ = world.game("/new worst nored")
    mildest = re.search(r"^C .*", ada.last.text, re.MULTILINE)[0]

    assert mildest in ada.whisper(command + typed)
    assert order_in(ada.last) == chat.record.table.game.rankings[0] == "CAEBD"


@pytest.mark.parametrize(
    ("typed", "cause"), [("C A E B", "missing"), ("C A A B D", "repeated"), ("3 1 5 2 4", "chips")]
)
@pytest.mark.parametrize("command", ["", "/rank "])
def test_a_faulty_ranking_gets_its_cause_and_a_form_that_works(world, command, typed, cause):
    chat, ada, *_ = world.game("/new worst nored")
    reply = ada.whisper(command + typed)
    assert cause in reply
    assert "Ada" in waiting(chat)

    ada.whisper(re.search(r"/rank( [A-E][1-5]?){5}", reply)[0])
    assert "Ada" not in waiting(chat)


def test_a_ranking_typed_in_the_group_is_not_taken(world):
    chat, ada, *_ = world.game("/new worst nored")

    assert "private" in ada.say("/rank C A E B D", chat)
    assert "Ada" in waiting(chat)
    assert "mildest first" in ada.tap("Make my move", chat)


def test_a_ranking_can_be_replaced_until_the_last_is_in(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    bo.whisper("EDCBA")
    rank_all([bo, cy, ada])

    assert len(set(scores(chat).values())) == 1


def test_the_reveal_goes_card_by_card_then_the_working_and_the_pad_all_behind_spoilers(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    wheel = WHEELS[chat.show()["wheel"]]
    ada.whisper("A5 B1 C2 D4 E3")
    bo.whisper("A5 B2 C1 D4 E3")
    cy.whisper("A2 B1 C3 D5 E4")
    best, other = wheel.points((3, 4, 5)), wheel.points((1,))

    assert scores(chat) == {"Ada": best, "Bo": best, "Cy": other}
    (reveal,) = [message for message in chat.messages() if "Score pad" in message.text]
    *cards, working, pad = re.findall("<tg-spoiler>(.*?)</tg-spoiler>", reveal.html, re.DOTALL)
    assert [card.count("❌") for card in cards] == [1, 1, 2, 1, 1]
    assert f"Bo +{best}: 3 matches" in working
    assert f"Cy {other}" in pad
    assert "Bo" not in re.sub("<tg-spoiler>.*?</tg-spoiler>", "", reveal.html, flags=re.DOTALL)


def test_a_played_red_card_is_shown_with_its_player_s_name(world):
    chat, _, bo, cy = world.game("/new worst")
    card = re.search(r"^1 … (.*)", bo.last.text, re.MULTILINE)[1]
    assert card not in chat.text()
    bo.tap("1→C")
    cy.tap("Pass")

    assert f"{card} (Bo)" in chat.find_button("Make my move")[0].text
    assert chat.show()["phase"] == "rank"


def test_of_two_red_cards_for_one_scenario_one_lands_and_the_other_is_kept(world):
    chat, _, bo, cy = world.game("/new worst")
    taps = [bo.tap_update("1→C"), cy.tap_update("1→C")]
    hand = chat.record.table.game.hands[2]
    answers = [world.deliver(tap)["body"] for tap in taps]

    assert "You keep yours" in answers[1]
    assert (chat.record.table.game.hands[2], waiting(chat)) == (hand, ["Cy"])
    cy.tap("1→D")
    assert len(chat.record.table.game.reds) == 2


@pytest.mark.parametrize(("kind", "has_link"), [("supergroup", True), ("group", False)])
def test_the_way_back_is_one_tap_where_telegram_has_links(world, kind, has_link):
    _, ada, *_ = world.game("/new worst nored", kind=kind)
    ada.whisper("ABCDE")

    assert any("t.me/c/" in button.get("url", "") for row in ada.last.buttons for button in row) == has_link


def test_a_player_who_never_opened_the_private_chat_gets_the_prompt_on_start(world):
    ada, bo, cy = *world.friends(2), world.friend("Cy", started=False)
    chat = world.group([ada, bo, cy])
    chat.open("/new worst nored")
    ada.say("/begin", chat)
    assert cy.messages() == []
    assert f"tg://user?id={cy.id}" in chat.last.html
    assert "?start=" in chat.last.buttons[0][0]["url"]

    assert "mildest first" in cy.whisper("/start")


def test_a_plain_start_brings_the_waiting_prompt_with_no_welcome_on_top_of_it(world):
    chat = world.group(world.friends(3, started=False))
    chat.open("/new worst nored")
    ada = chat.members[0]
    ada.say("/begin", chat)

    ada.whisper("/start")

    assert ["Tap the mildest one" in message.text for message in ada.messages()] == [True]


def test_once_nobody_is_waited_for_the_ranking_prompt_offers_the_red_cards_back(world):
    chat, ada, bo, cy = world.game("/new worst live")
    world.wait(3 * 60)
    for player in (ada, bo, cy):
        player.whisper("ABCDE")
    ada.whisper("/pass")
    assert (chat.show()["round"], chat.show()["phase"]) == (2, "rank")

    bo.tap("Wait for my red cards again")
    for player in (ada, bo, cy):
        player.whisper("ABCDE")

    assert chat.show()["waiting_for"] == ["Ada", "Bo"]
