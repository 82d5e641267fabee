"""A round of Worst Case in a group and its private chats."""

import re

import pytest

from handlers.outbox.contexts import cards_of
from tests.handlers.games.kit import cards_on, rings, sent_to, tap_ranking
from tests.handlers.kit import MINUTE, rank_all, scores, stored, waiting
from tests.kit import World, actions_in


def order_in(message, cards):
    """Of the cards that it numbers."""
    rows = sorted(re.findall(r"^(\d)\ufe0f\u20e3 \S+ (.*?)…?$", message.text, re.MULTILINE))
    return "".join(letter for _, start in rows for letter, text in cards.items() if text.startswith(start))


def red_cards_of(chat, seat):
    table = chat.record.table
    return [cards_of(chat.world.app, chat.record.group, table).reds[card].text for card in table.game.hands[seat]]


def test_the_group_sees_the_scenarios_and_who_is_awaited(world):
    chat, ada, *_ = world.game("/new worst nored")
    world.wait(60 * MINUTE)  # in fast play it names only the last few
    ada.whisper("/rank ABCDE")
    board, _ = chat.find_action("move")

    assert all(text in board.text for text in cards_on(chat).values())
    assert "Bo and Cy" in board.text


def test_a_ranking_takes_four_taps_and_only_the_last_writes_anything(world):
    chat, ada, *_ = world.game("/new worst nored")
    before = stored(world), len(ada.messages())
    for action in ("pick C", "pick CA", "pick CAE"):
        ada.press(action)
    assert order_in(ada.last, cards_on(chat)) == "CAE"
    assert stored(world) == before[0]

    ada.press("rank CAEBD")
    assert order_in(ada.last, cards_on(chat)) == chat.record.table.game.rankings[0] == "CAEBD"
    assert (waiting(chat), len(ada.messages())) == (["Bo", "Cy"], before[1])


def test_undo_takes_back_the_last_tap(world):
    chat, ada, *_ = world.game("/new worst nored")
    ada.press("pick C")
    ada.press("pick CB")
    ada.tap("↩️")
    assert order_in(ada.last, cards_on(chat)) == "C"
    ada.tap("↩️")

    assert actions_in(ada.last) == [f"pick {letter}" for letter in "ABCDE"]


def test_change_keeps_the_saved_ranking_until_a_new_one_is_whole(world):
    chat, ada, *_ = world.game("/new worst nored")
    tap_ranking(ada, "CAEBD")
    for action in ("redo", "pick E", "pick ED", "pick EDC"):
        ada.press(action)
    assert chat.record.table.game.rankings[0] == "CAEBD"
    ada.press("rank EDCBA")

    assert (chat.record.table.game.rankings[0], actions_in(ada.last)) == ("EDCBA", ["redo"])


def test_a_double_tap_while_ranking_counts_once(world):
    chat, ada, *_ = world.game("/new worst nored")
    for action in ("pick C", "pick CA", "pick CAE", "rank CAEBD"):
        for update in (ada.press_update(action), ada.press_update(action)):
            assert '"show_alert": true' not in world.deliver(update)["body"]

    assert chat.record.table.game.rankings == ("CAEBD", "", "")


@pytest.mark.parametrize(
    ("verb", "args", "saved"),
    [("pick", "CAE", ""), ("pick", "CAEB", "CAEBD"), ("rank", "CAEBD", "CAEBD"), ("pick", "CC", ""), ("redo", "", "")],
)
def test_the_letter_undo_and_confirm_buttons_of_the_first_release_still_work(world, verb, args, saved):
    chat, ada, *_ = world.game("/new worst nored")
    prompt, button = ada.find_action("pick A")
    data = "|".join((verb, *button["callback_data"].split("|")[1:4], args))
    world.deliver(world.telegram.tap(ada.user, prompt, data))

    assert chat.record.table.game.rankings[0] == saved
    assert order_in(prompt, cards_on(chat)) == (saved or ("CAE" if args == "CAE" else ""))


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
    ada.whisper(command + typed)

    assert order_in(ada.last, cards_on(chat)) == chat.record.table.game.rankings[0] == "CAEBD"


@pytest.mark.parametrize("typed", ["C A E B", "C A A B D", "3 1 5 2 4"])
@pytest.mark.parametrize("command", ["", "/rank "])
def test_a_faulty_ranking_is_answered_with_a_form_that_works(world, command, typed):
    chat, ada, *_ = world.game("/new worst nored")
    reply = ada.whisper(command + typed)
    assert "Ada" in waiting(chat)

    ada.whisper(re.search(r"/rank( [A-E][1-5]?){5}", reply)[0])
    assert "Ada" not in waiting(chat)


def test_a_ranking_typed_in_the_group_is_not_taken(world):
    chat, ada, *_ = world.game("/new worst nored")

    assert ada.say("/rank C A E B D", chat)
    assert "Ada" in waiting(chat)


def test_a_ranking_can_be_replaced_until_the_last_is_in(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    bo.whisper("EDCBA")
    rank_all([bo, cy, ada])

    assert len(set(scores(chat).values())) == 1


def test_red_cards_are_announced_with_their_players_names(world):
    chat, _, bo, cy = world.game("/new worst")
    card, posts = red_cards_of(chat, 1)[0], len(sent_to(chat))
    assert card not in chat.text()
    bo.press("pick 1")
    bo.press("worse 1 C")
    cy.press("pass")

    (announcement,) = sent_to(chat)[posts:]
    assert f"{card} (Bo)" in chat.last.text
    assert (chat.show()["phase"], rings(announcement)) == ("rank", False)


def test_of_two_red_cards_for_one_scenario_one_lands_and_the_other_is_offered_what_is_left(world):
    chat, _, bo, cy = world.game("/new worst")
    for friend in (bo, cy):
        friend.press("pick 1")
    hand = red_cards_of(chat, 2)
    for tap in [bo.press_update("worse 1 C"), cy.press_update("worse 1 C")]:
        world.deliver(tap)
    assert (red_cards_of(chat, 2), waiting(chat)) == (hand, ["Cy"])

    cy.press("pick 1")
    assert "worse 1 C" not in actions_in(cy.last)
    cy.press("worse 1 D")
    assert len(chat.record.table.game.reds) == 2


@pytest.mark.parametrize(("kind", "has_link"), [("supergroup", True), ("group", False)])
def test_the_way_back_is_one_tap_where_telegram_has_links(world, kind, has_link):
    _, ada, *_ = world.game("/new worst nored", kind=kind)
    ada.whisper("ABCDE")

    assert any("t.me/c/" in button.get("url", "") for row in ada.last.buttons for button in row) == has_link


@pytest.mark.parametrize("asides", ["on", "off"])
def test_a_player_who_never_opened_the_private_chat_is_called_in_the_group_and_gets_the_prompt_on_start(asides):
    world = World(EPHEMERAL_MOVES=asides)
    ada, bo, cy = *world.friends(2), world.friend("Cy", started=False)
    chat = world.group([ada, bo, cy])
    chat.open("/new worst nored")
    ada.say("/begin", chat)
    assert cy.messages() == []
    assert (f"tg://user?id={cy.id}" in chat.last.html, chat.last.silent) == (True, False)
    assert any("?start=" in button.get("url", "") for row in chat.last.buttons for button in row)

    cy.whisper("/start")
    assert ["pick A" in actions_in(message) for message in cy.messages()] == [True]


def test_once_nobody_is_waited_for_the_ranking_prompt_offers_the_red_cards_back(world):
    chat, ada, bo, cy = world.game("/new worst live")
    world.wait(3 * MINUTE)
    for player in (ada, bo, cy):
        player.whisper("ABCDE")
    ada.whisper("/pass")
    assert (chat.show()["round"], chat.show()["phase"]) == (2, "rank")

    bo.press("join")
    for player in (ada, bo, cy):
        player.whisper("ABCDE")

    assert chat.show()["waiting_for"] == ["Ada", "Bo"]
