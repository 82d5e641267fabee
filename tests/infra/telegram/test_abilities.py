"""The client against the stand-in: pictures with buttons, ephemeral messages, and what people can do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from infra.buttons import Button
from infra.failures import TryLater
from tests.infra.telegram.test_api import RenderContext, failure, png


@pytest.fixture
def scene():
    return RenderContext()


def tapped(scene):
    board = scene.message(scene.api.send(scene.chat, "Board"))
    return scene.tg.tap(scene.ada, board, "move")["callback_query"]["id"]


def seen(scene, viewer=None):
    return [message.text for message in scene.tg.messages(scene.chat, viewer=viewer and viewer.id)]


def test_a_photo_has_buttons_and_is_sent_again_by_its_id(scene):
    first = scene.api.send_photo(scene.chat, png(), "Scores", [[Button("Share", copy="7 of 9")]])
    again = scene.message(scene.api.send_photo(scene.chat, first.file_id).message)
    photo = scene.message(first.message)
    assert again.file == png()
    assert photo.buttons == [[{"text": "Share", "copy_text": {"text": "7 of 9"}}]]
    for _ in range(2):
        scene.api.edit_buttons(scene.chat, photo.id, ())
    assert (photo.buttons, photo.text) == ([], "Scores")


def test_a_message_is_deleted_for_two_days(scene):
    new, old = scene.api.send(scene.chat, "new"), scene.api.send(scene.chat, "old")
    scene.message(old).date -= 48 * 3600
    for _ in range(2):
        scene.api.delete(scene.chat, new)
    assert failure(scene.api.delete, scene.chat, old).cause == "rejected"
    assert seen(scene) == ["old"]


def test_each_language_has_its_own_profile(scene):
    scene.api.set_commands([("new", "Nueva partida")], "groups", language="es")
    scene.api.set_description("Dos juegos", "Juegos", language="es")
    spanish = scene.tg.profiles["es"]
    assert (list(spanish.commands), spanish.short_description) == (["all_group_chats"], "Juegos")
    assert (scene.tg.commands, scene.tg.description) == ({}, "")
    assert failure(scene.api.set_description, "a", "b", language="pt-BR").cause == "rejected"


def test_an_ephemeral_message_is_for_one_person(scene):
    sent = scene.api.send_ephemeral(scene.chat, scene.ada.id, tapped(scene), "One moment")
    scene.api.send(scene.chat, "Later")
    scene.api.edit_ephemeral(scene.chat, scene.ada.id, sent.ephemeral, "Secret", [[Button("A", "a")]])
    assert sent.message == 0
    assert seen(scene, scene.ada) == ["Board", "Secret", "Later"]
    assert seen(scene) == seen(scene, scene.bo) == ["Board", "Later"]
    secret = scene.tg.messages(scene.chat, viewer=scene.ada.id)[1]
    source = scene.tg.tap(scene.ada, secret, "a")["callback_query"]["message"]
    assert (source["message_id"], source["ephemeral_message_id"]) == (0, sent.ephemeral)
    assert failure(scene.api.edit_ephemeral, scene.chat, scene.bo.id, sent.ephemeral, "x").cause == "no_message"
    scene.api.delete_ephemeral(scene.chat, scene.ada.id, sent.ephemeral)
    assert seen(scene, scene.ada) == ["Board", "Later"]


def test_an_ephemeral_message_needs_that_persons_fresh_tap(scene):
    query, then = tapped(scene), scene.tg.now()
    assert failure(scene.api.send_ephemeral, scene.chat, scene.bo.id, query, "hi").cause == "rejected"
    scene.tg.now = lambda: then + 15
    assert scene.api.send_ephemeral(scene.chat, scene.ada.id, query, "hi").ephemeral
    scene.tg.now = lambda: then + 16
    assert failure(scene.api.send_ephemeral, scene.chat, scene.ada.id, query, "hi").cause == "rejected"


def test_an_older_server_posts_to_everyone_and_cannot_edit_a_secret_in(scene):
    scene.tg.supports_ephemeral = False
    sent = scene.api.send_ephemeral(scene.chat, scene.ada.id, tapped(scene), "One moment")
    assert (sent.ephemeral, scene.message(sent.message).text) == (0, "One moment")
    failure(scene.api.edit_ephemeral, scene.chat, scene.ada.id, sent.message, "Secret")
    assert seen(scene, scene.ada) == ["Board", "One moment"]


def test_a_person_can_be_renamed_and_have_no_language(scene):
    di = scene.tg.add_user("Di", username="di_99", language=None)
    scene.tg.rename(di, "Diana")
    sender = scene.tg.say(di, "hi")["message"]["from"]
    assert sender == {"id": di.id, "is_bot": False, "first_name": "Diana", "username": "di_99"}


def test_an_edit_reaches_the_bot_under_privacy_mode(scene):
    assert scene.tg.say(scene.ada, "new", scene.group) is None
    assert scene.tg.edit(scene.tg.last_written, "knew") is None
    edited = scene.tg.edit(scene.tg.last_written, "/new")["edited_message"]
    assert (edited["text"], edited["edit_date"]) == ("/new", scene.tg.now())


def test_mentions_captions_and_service_messages(scene):
    message = scene.tg.say(scene.ada, "/kick 🎲 Bo", scene.group, mention=scene.bo)["message"]
    assert message["entities"][1] == {"type": "text_mention", "offset": 9, "length": 2, "user": scene.bo.as_json()}
    photo = scene.tg.say(scene.ada, "/help", photo=png())["message"]
    assert (photo["caption"], "text" in photo, len(photo["photo"])) == ("/help", False, 1)
    assert "message_auto_delete_timer_changed" in scene.tg.set_auto_delete(scene.ada)["message"]


def test_a_chat_hangs_alone_and_until_it_recovers(scene):
    scene.tg.say(scene.ada, "/start")
    waited = []
    scene.tg.hang(scene.chat, waited.append)
    assert type(failure(scene.api.send, scene.chat, "lost")) is TryLater
    assert len(waited) == 1
    scene.tg.hang(scene.chat)
    with ThreadPoolExecutor(1) as pool:
        stuck = pool.submit(scene.api.send, scene.chat, "maybe")
        assert scene.api.send(scene.ada.id, "hi")
        assert not stuck.done()
        scene.tg.stop_failing()
    assert scene.message(scene.api.send(scene.chat, "back")).text == "back"
