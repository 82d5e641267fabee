"""Where Telegram is stricter, slower or quieter than a bot would hope."""

import io

import pytest
from PIL import Image

from infra.buttons import Button
from infra.failures import TryLater
from infra.http import Unreachable
from infra.telegram.api import TelegramApi
from infra.telegram.standin.messaging import FLOOD_LIMIT, MAX_HELD_SECONDS
from tests.infra.fakes import Scripted
from tests.infra.telegram.test_api import CONFIG, TOKEN, RenderContext, failure, ok, png
from tests.standins.telegram import MAX_MEMBERS_FOR_LEAVE_NOTICE


@pytest.fixture
def scene():
    return RenderContext("forum")


def flood(scene, seconds_left):
    for _ in range(FLOOD_LIMIT):
        scene.api.send(scene.chat, "filler")
    later = scene.tg.now() + 60 - seconds_left
    scene.tg.now = lambda: later


def copies(scene, text):
    return sum(message.text == text for message in scene.tg.messages(scene.chat))


@pytest.mark.parametrize("seconds", [1, 7, MAX_HELD_SECONDS])
def test_a_short_flood_wait_is_sat_out_and_the_client_waits_for_it(scene, seconds):
    flood(scene, seconds)
    waits = []
    scene.tg.sit_out = waits.append
    assert scene.message(scene.api.send(scene.chat, "held")).text == "held"
    assert (waits, scene.tg.calls[-1].held, copies(scene, "held")) == ([seconds], seconds, 1)


def test_a_caller_who_gives_up_on_a_held_message_has_posted_it(scene):
    flood(scene, 7)
    with pytest.raises(Unreachable):
        scene.tg.request("POST", f"/bot{TOKEN}/sendMessage?chat_id={scene.chat}&text=held", {}, b"", timeout=5)
    assert copies(scene, "held") == 1


def test_a_longer_flood_wait_is_refused(scene):
    flood(scene, MAX_HELD_SECONDS + 1)
    error = failure(scene.api.send, scene.chat, "late")
    assert (type(error), error.after, copies(scene, "late")) == (TryLater, MAX_HELD_SECONDS + 1, 0)


def test_topics_share_their_groups_allowance(scene):
    for topic in (7, 8, 9):
        scene.tg.add_topic(scene.group, topic)
    for sent in range(FLOOD_LIMIT):
        scene.api.send(scene.chat, "hi", topic=7 + sent % 2)
    assert failure(scene.api.send, scene.chat, "hi", topic=9).after == 60
    assert scene.api.send(scene.tg.add_group("Others", [scene.ada]).id, "hi")


def test_a_bare_command_goes_to_the_last_bot_that_posted(scene):
    board = scene.api.send(scene.chat, "Board")
    assert scene.tg.say(scene.ada, "/new", scene.group)
    scene.tg.other_bot_speaks(scene.group)
    scene.api.edit(scene.chat, board, "An edit is no post")
    assert scene.tg.say(scene.ada, "/new", scene.group) is None
    assert scene.tg.say(scene.ada, "/new@worse_bot", scene.group)
    assert scene.tg.say(scene.ada, "/new", scene.group, reply_to=scene.message(board))
    scene.api.send(scene.chat, "Back")
    assert scene.tg.say(scene.ada, "/new", scene.group)


def test_hidden_members_are_neither_in_nor_out(scene):
    scene.group.hidden_members = True
    statuses = [scene.api.member_status(scene.chat, user.id) for user in (scene.ada, scene.bo, scene.cy)]
    assert statuses == ["admin", "unknown", "unknown"]


@pytest.mark.parametrize(("state", "cause"), [("text_forbidden", "muted"), ("private_to_bot", "closed")])
def test_some_400s_are_about_the_group_and_not_the_message(scene, state, cause):
    setattr(scene.group, state, True)
    assert failure(scene.api.send, scene.chat, "hi").cause == cause
    assert scene.tg.calls[-1].status == 400


def test_leaving_can_go_unannounced(scene):
    assert scene.tg.depart(scene.group, scene.bo, announced=False) is None
    assert scene.api.member_status(scene.chat, scene.bo.id) == "outside"
    crowd = [scene.tg.add_user(f"P{n}") for n in range(MAX_MEMBERS_FOR_LEAVE_NOTICE + 1)]
    large = scene.tg.add_group("Crowd", crowd)
    assert scene.tg.depart(large, crowd[0]) is None
    assert scene.tg.depart(large, crowd[1])["message"]["left_chat_member"]["id"] == crowd[1].id


def with_caption(scene, text):
    scene.api.send_photo(scene.chat, png(), f"<b>{text}</b>")


def with_copy_button(scene, text):
    scene.api.send(scene.chat, "Result", [[Button("Share", copy=text)]])


def as_tap_answer(scene, text):
    board = scene.message(scene.api.send(scene.chat, "Board"))
    scene.api.answer_tap(scene.tg.tap(scene.ada, board, "x")["callback_query"]["id"], text)


@pytest.mark.parametrize(("send", "limit"), [(with_caption, 1024), (with_copy_button, 256), (as_tap_answer, 200)])
def test_one_character_over_a_limit_is_refused(scene, send, limit):
    send(scene, "x" * limit)
    assert failure(send, scene, "x" * (limit + 1)).cause == "rejected"


@pytest.mark.parametrize(("kind", "name"), [("PNG", "picture.png"), ("JPEG", "picture.jpg")])
def test_a_picture_is_named_and_typed_by_its_bytes(kind, name):
    file = io.BytesIO()
    Image.new("RGB", (40, 30)).save(file, kind)
    transport = Scripted(ok({"message_id": 1, "photo": [{"file_id": "f"}]}))
    TelegramApi(CONFIG, transport).send_photo(1, file.getvalue())
    assert f'filename="{name}"\r\nContent-Type: image/{kind.lower()}\r\n'.encode() in transport.requests[0].body
