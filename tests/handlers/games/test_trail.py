"""Pain Trail in a group."""

from collections import Counter

import pytest

from handlers.outbox.contexts import cards_of
from tests.handlers.games.kit import rings, sent_to
from tests.handlers.kit import gap_for, scores, waiting
from tests.kit import actions_in, make_a_move


def hidden_rating(chat):
    table = chat.record.table
    return f"{cards_of(chat.world.app, chat.record.group, table).main[table.game.card].rating:.1f}"


def test_the_prompt_mentions_whoever_is_up_and_has_a_button_for_each_gap(world):
    chat, ada, *_ = world.game("/new trail live")
    prompt, _ = chat.find_action("guess A")

    assert f"tg://user?id={ada.id}" in prompt.html
    assert actions_in(prompt) == ["guess A", "guess B", "guess C", "guess D", "pass"]
    assert all(f"{rating:.1f}" in prompt.text for rating in chat.show()["players"][0]["trail"])


def test_a_guess_costs_the_group_one_message_with_its_result_and_the_next_prompt(world):
    chat, ada, bo, _ = world.game("/new trail live")
    posts, rating = len(sent_to(chat)), hidden_rating(chat)
    ada.press(f"guess {gap_for(chat, ada, right=True)}", chat)

    assert len(sent_to(chat)) == posts + 1
    assert rating in chat.last.text
    assert f"tg://user?id={bo.id}" in chat.last.html
    assert scores(chat) == {"Ada": 4, "Bo": 3, "Cy": 3}


def test_a_wrong_guess_can_be_stolen_and_the_turn_still_passes_one_seat(world):
    chat, ada, bo, cy = world.game("/new trail")
    assert "steal" in ada.say(f"/guess {gap_for(chat, ada, right=False)}", chat)
    bo.say("/pass", chat)

    assert hidden_rating(chat) in cy.whisper(f"/guess {gap_for(chat, cy, right=True)}")
    assert scores(chat) == {"Ada": 3, "Bo": 3, "Cy": 4}
    assert waiting(chat) == ["Bo"]


def test_a_tap_out_of_turn_gets_a_pop_up_and_costs_the_group_nothing(world):
    chat, _, bo, _ = world.game("/new trail")
    before = len(chat.messages())

    assert "Ada" in bo.press("guess A", chat)["text"]
    assert (len(chat.messages()), waiting(chat)) == (before, ["Ada"])


def test_a_gap_that_the_trail_lacks_is_refused_with_those_it_has(world):
    chat, ada, *_ = world.game("/new trail")

    assert "A to D" in ada.say("/guess F", chat)
    assert waiting(chat) == ["Ada"]


def test_a_bare_letter_in_reply_to_the_prompt_is_a_guess_and_other_talk_is_not(world):
    chat, ada, *_ = world.game("/new trail")
    prompt, _ = chat.find_action("guess A")

    assert ada.say("ha, that one is grim", chat, reply_to=prompt) == ""
    assert waiting(chat) == ["Ada"]
    ada.say("b", chat, reply_to=prompt)
    assert waiting(chat) == ["Bo"]


def test_together_takes_guesses_in_private_and_reveals_them_in_one_message(world):
    chat, ada, bo, cy = world.game("/new trail together")
    rating = hidden_rating(chat)
    ada.say("/guess A", chat)
    assert waiting(chat) == ["Ada", "Bo", "Cy"]

    ada.press(f"guess {gap_for(chat, ada, right=False)}")
    ada.press("redo")
    ada.press(f"guess {gap_for(chat, ada, right=True)}")
    bo.whisper(gap_for(chat, bo, right=True))
    assert rating not in chat.text()
    cy.whisper(gap_for(chat, cy, right=False))

    (reveal,) = [call for call in sent_to(chat) if rating in call.params["text"]]
    assert rings(reveal)
    assert all(name in reveal.params["text"] for name in ("Ada", "Bo", "Cy"))
    assert scores(chat) == {"Ada": 4, "Bo": 4, "Cy": 3}


@pytest.mark.parametrize("pace", ["live", "daily"])
def test_of_eight_players_each_hears_only_their_own_turns_and_the_ending(world, pace):
    chat, *friends = world.game(f"/new trail quick {pace}", 8)
    turns = Counter(["Ada"])
    while chat.show()["phase"] != "over":
        make_a_move(chat, chat.awaited()[0])
        turns.update(waiting(chat))
    world.wait(120)

    assert [call.method for call in sent_to(chat) if rings(call)] == ["sendPhoto"]
    for friend in friends:
        heard = [call for call in sent_to(friend)[1:] if rings(call)]  # the first is the welcome
        assert all("guess|" in str(call.params["reply_markup"]) for call in heard)
        assert len(heard) == turns[friend.name] > 0


@pytest.mark.parametrize("how", ["deadline", "skip"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_card_is_named_once_when_a_missed_turn_passes_it_on(world, how, players):
    chat, ada, *_ = world.game("/new trail live", players)
    table, posts = chat.record.table, len(sent_to(chat))
    card = cards_of(world.app, chat.record.group, table).main[table.game.card]

    if how == "skip":
        ada.say("/skip", chat)
    else:
        world.wait(6 * 60)

    assert waiting(chat) == ["Bo"]
    assert len(sent_to(chat)) > posts
    assert chat.last.text.count(card.text) == 1


@pytest.mark.parametrize("game", ["trail", "worst"])
def test_a_game_s_name_alone_opens_its_lobby(world, game):
    chat = world.group(world.friends(3))
    chat.members[0].say(f"/{game} live", chat)

    assert (chat.record.table.kind, chat.record.table.stage) == (game, "lobby")
