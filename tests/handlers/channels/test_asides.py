"""The screens inside the group have a way out, on Lambda and under `serve`."""

import pytest

from handlers.channels.telegram import limits
from tests.handlers.cli.served import Served
from tests.kit import World, actions_in

EDIT = "editEphemeralMessageText"
LIMITED = {"status": 429, "description": "Too Many Requests: retry after 40", "retry_after": 40}
FAULTS = [LIMITED, {"status": 400, "description": "Bad Request: no"}, {"status": 502, "description": "Bad Gateway"}]


@pytest.fixture(params=[World, Served])
def chat(request):
    """Bo has never opened the private chat, and has his screen open in the group."""
    world = request.param()
    chat = world.group([world.friend("Ada"), world.friend("Bo", started=False), world.friend("Cy")])
    ada, bo, cy = chat.members
    for friend, text in ((ada, "/new worst nored live"), (bo, "/join"), (cy, "/join"), (ada, "/begin")):
        friend.say(text, chat)
    press(chat, "Bo", "move")
    return chat


def press(chat, name, action):
    """Returns the tap's answer."""
    friend = chat.named(name)
    chat.world.deliver(friend.press_update(action, chat.seen_by(friend)))
    return chat.world.telegram.answers[-1]


def aside(chat, name="Bo"):
    return [one for one in chat.seen_by(chat.named(name)).messages() if one.only_for][-1]


def type_in_aside(chat, text, name="Bo"):
    friend = chat.named(name)
    chat.world.deliver(friend.update(text, chat, reply_to=aside(chat, name)))


def ephemeral_calls(chat):
    return [call for call in chat.world.telegram.calls if "receiver_user_id" in str(call.params)]


def waiting(chat):
    return chat.show()["waiting_for"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_refused_edit_leads_to_the_private_chat_with_the_taps_kept(chat, fault):
    bo = chat.named("Bo")
    press(chat, "Bo", "pick C")
    chat.world.telegram.fail(EDIT, **fault)

    bo.follow(press(chat, "Bo", "pick CA")["url"])

    assert {"pick CAB", "pick CAD", "pick CAE"} <= set(actions_in(bo.last))
    bo.press("pick CAE")
    bo.press("rank CAEBD")
    assert waiting(chat) == ["Ada", "Cy"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_refused_send_leads_to_the_private_chat(chat, fault):
    cy = chat.named("Cy")
    chat.world.telegram.fail("sendMessage", **fault)
    assert cy.follow(press(chat, "Cy", "move")["url"])
    assert "pick A" in actions_in(cy.last)


def test_nothing_ephemeral_is_tried_until_retry_after_has_passed(chat):
    world = chat.world
    world.telegram.fail(EDIT, **LIMITED)
    press(chat, "Bo", "pick C")
    world.restart()
    tried = len(ephemeral_calls(chat))

    assert press(chat, "Bo", "pick D")["url"].endswith("_D")
    assert press(chat, "Cy", "move")["url"]
    assert len(ephemeral_calls(chat)) == tried

    world.wait(40)
    assert "url" not in press(chat, "Bo", "pick E")
    assert "pick EA" in actions_in(aside(chat))


def test_fast_play_ends_its_round_when_asides_share_the_group_s_allowance(chat):
    world = chat.world
    world.pause, world.telegram.limits_ephemeral, world.telegram.flood_limit = 0, True, 8
    for friend in chat.members:
        is_inside = True
        for action in ("move", "pick A", "pick AB", "pick ABC", "rank ABCDE"):
            if not is_inside:
                friend.press(action)
            elif url := press(chat, friend.name, action).get("url"):
                is_inside = not friend.follow(url)

    assert 429 in [call.status for call in ephemeral_calls(chat)]
    assert chat.record.table.game.log[0].rankings == ("ABCDE",) * 3


def test_a_saved_move_whose_receipt_is_refused_is_acknowledged_where_it_was_made(chat):
    for action in ("pick A", "pick AB", "pick ABC"):
        press(chat, "Bo", action)
    chat.world.telegram.fail(EDIT, **LIMITED)
    answer = press(chat, "Bo", "rank ABCDE")
    assert ("Saved" in answer["text"], "url" in answer, waiting(chat)) == (True, False, ["Ada", "Cy"])


def test_taps_are_not_carried_to_a_later_round(chat):
    bo = chat.named("Bo")
    chat.world.telegram.fail(EDIT, **FAULTS[1])
    link = press(chat, "Bo", "pick C")["url"]
    for friend in chat.members:
        friend.whisper("ABCDE")
    bo.follow(link)
    assert {"pick A", "pick C"} <= set(actions_in(bo.last))


def test_a_prompt_too_long_for_an_aside_is_shown_whole_in_private(chat, monkeypatch):
    bo, tried = chat.named("Bo"), len(ephemeral_calls(chat))
    monkeypatch.setattr(limits, "LONGEST_ASIDE", 100)
    bo.follow(press(chat, "Bo", "pick C")["url"])
    assert (len(ephemeral_calls(chat)), "pick CA" in actions_in(bo.last)) == (tried, True)


def test_the_stand_in_holds_an_ephemeral_edit_to_the_limit_that_the_bot_keeps(chat):
    world, target = chat.world, (chat.id, chat.named("Bo").id, aside(chat).ephemeral_id)
    world.app.telegram.edit_ephemeral(*target, "x" * limits.LONGEST_ASIDE)
    with pytest.raises(Exception, match="too long"):
        world.app.telegram.edit_ephemeral(*target, "x" * (limits.LONGEST_ASIDE + 1))


@pytest.mark.parametrize("text", ["CAEBD", "/rank c a e b d"])
def test_a_typed_reply_counts_and_is_answered_to_its_sender_alone(chat, text):
    public = chat.messages()
    type_in_aside(chat, text)
    assert (waiting(chat), chat.messages()) == (["Ada", "Cy"], public)
    assert "Your ranking" in aside(chat).text


@pytest.mark.parametrize("text", ["/rank CAEB", "what do I do", "/nonsense", "/help", "/rules", "/stats", "/games"])
def test_whatever_else_is_typed_there_is_answered_and_never_in_public(chat, text):
    public, prompt = chat.messages(), aside(chat)
    type_in_aside(chat, text)
    assert (len(waiting(chat)), chat.messages()) == (3, public)
    assert aside(chat) is not prompt


def test_a_typed_reply_that_no_aside_can_answer_is_answered_in_private(chat):
    press(chat, "Cy", "move")
    public = chat.messages()
    chat.world.telegram.fail("sendMessage", **LIMITED, chat_id=chat.id)
    type_in_aside(chat, "CAEBD", "Cy")
    assert (waiting(chat), chat.messages()) == (["Ada", "Bo"], public)
    assert "Your ranking" in chat.named("Cy").last.text


def test_an_anytime_game_keeps_the_taps_and_takes_a_typed_reply_too(world):
    chat, _, bo, _ = world.game("/new worst nored anytime")
    press(chat, "Bo", "move")
    press(chat, "Cy", "move")
    world.telegram.fail(EDIT, **FAULTS[1])

    bo.follow(press(chat, "Bo", "pick C")["url"])
    type_in_aside(chat, "CAEBD", "Cy")

    assert ("pick CA" in actions_in(bo.last), chat.record.table.moves) == (True, 1)
