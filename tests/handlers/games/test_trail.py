"""Pain Trail in a group."""

from tests.handlers.kit import gap_for, scores, waiting


def test_the_prompt_mentions_whoever_is_up_and_has_a_button_for_each_gap(world):
    chat, ada, *_ = world.game("/new trail live")
    prompt, _ = chat.find_button("A ·")

    assert f"tg://user?id={ada.id}" in prompt.html
    assert [button["text"][0] for row in prompt.buttons for button in row] == [*"ABCD", "P"]
    assert all(f"{rating:.1f}" in prompt.text for rating in chat.show()["players"][0]["trail"])


def test_a_guess_costs_the_group_one_message_with_its_result_and_the_next_prompt(world):
    chat, ada, bo, _ = world.game("/new trail live")
    calls = len(world.telegram.calls)
    ada.tap(f"{gap_for(chat, ada, right=True)} ·", chat)

    assert [call.method for call in world.telegram.calls[calls:] if not call.via_webhook] == ["sendMessage"]
    assert "Ada got it" in chat.last.text
    assert f"tg://user?id={bo.id}" in chat.last.html
    assert scores(chat) == {"Ada": 4, "Bo": 3, "Cy": 3}


def test_a_wrong_guess_can_be_stolen_and_the_turn_still_passes_one_seat(world):
    chat, ada, bo, cy = world.game("/new trail")
    assert "steal" in ada.say(f"/guess {gap_for(chat, ada, right=False)}", chat)
    bo.say("/pass", chat)

    assert "Cy stole it" in cy.whisper(f"/guess {gap_for(chat, cy, right=True)}").replace("You", "Cy")
    assert scores(chat) == {"Ada": 3, "Bo": 3, "Cy": 4}
    assert waiting(chat) == ["Bo"]


def test_a_tap_out_of_turn_gets_a_pop_up_and_costs_the_group_nothing(world):
    chat, _, bo, _ = world.game("/new trail")
    before = len(chat.messages())

    assert "Ada" in bo.tap("A ·", chat)["text"]
    assert (len(chat.messages()), waiting(chat)) == (before, ["Ada"])


def test_a_gap_that_the_trail_lacks_is_refused_with_those_it_has(world):
    chat, ada, *_ = world.game("/new trail")

    assert "A to D" in ada.say("/guess F", chat)
    assert waiting(chat) == ["Ada"]


def test_a_bare_letter_in_reply_to_the_prompt_is_a_guess_and_other_talk_is_not(world):
    chat, ada, *_ = world.game("/new trail")
    prompt, _ = chat.find_button("A ·")

    assert ada.say("ha, that one is grim", chat, reply_to=prompt) == ""
    assert waiting(chat) == ["Ada"]
    ada.say("b", chat, reply_to=prompt)
    assert waiting(chat) == ["Bo"]


def test_together_takes_guesses_in_private_and_reveals_them_in_one_message(world):
    chat, ada, bo, cy = world.game("/new trail together")
    assert "private" in ada.say("/guess A", chat)
    assert waiting(chat) == ["Ada", "Bo", "Cy"]

    ada.tap(f"{gap_for(chat, ada, right=False)} ·")
    ada.tap("Change my guess")
    ada.tap(f"{gap_for(chat, ada, right=True)} ·")
    bo.whisper(gap_for(chat, bo, right=True))
    assert "said" not in chat.text()
    cy.whisper(gap_for(chat, cy, right=False))

    (reveal,) = [message.text for message in chat.messages() if "said" in message.text]
    assert reveal.count("said") == 3
    assert scores(chat) == {"Ada": 4, "Bo": 4, "Cy": 3}
