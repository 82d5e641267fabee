"""Strangers, nonsense, floods and awkward names."""

import base64
import copy
import json
from random import Random

import pytest

from handlers import telegram
from infra.records.keys import chat_table_id
from infra.telegram.standin.endpoint import webhook_event
from tests.handlers.commands.kit import offers, tap
from tests.handlers.kit import MINUTE, stored, waiting
from tests.kit import ENV, World, play_out

SECRET = ENV["TELEGRAM_WEBHOOK_SECRET"]


def traces(world):
    return stored(world), len(world.telegram.calls)


def paths(value, path=()):
    yield path
    for key, child in value.items() if isinstance(value, dict) else ():
        yield from paths(child, (*path, key))


@pytest.mark.parametrize("secret", ["", "wrong", SECRET + "x", "dümmy-\udc80", None])
def test_a_wrong_secret_gets_403_before_the_store_or_telegram_is_touched(world, secret):
    event = webhook_event(world.friend("Ada", started=False).update("/start"), secret or "")
    if secret is None:
        del event["headers"]

    assert telegram.process(world.app, event)["statusCode"] == 403
    assert not {"store", "telegram"} & set(vars(world.app))


@pytest.mark.parametrize(
    "body", ["", "not json", "[]", "null", "{}", '{"update_id": "1"}', '{"update_id": 1, "poll": {}}', "[" * 100_000]
)
@pytest.mark.parametrize("encoded", [False, True])
def test_a_malformed_or_unknown_update_gets_200(world, body, encoded):
    event = webhook_event({}, SECRET)
    event |= {"body": base64.b64encode(body.encode()).decode() if encoded else body, "isBase64Encoded": encoded}

    assert telegram.process(world.app, event)["statusCode"] == 200
    assert traces(world) == ({}, 0)


@pytest.mark.parametrize("kind", ["message", "tap", "status"])
def test_any_one_field_of_the_wrong_shape_gets_200_and_is_no_fault(world, kind):
    chat, ada, *_ = world.game("/new trail")
    update = {
        "message": lambda: ada.update("/status", chat, reply_to=chat.last),
        "tap": lambda: world.telegram.tap(ada.user, chat.last, chat.last.buttons[0][0]["callback_data"]),
        "status": lambda: world.telegram.add_bot(chat.group, ada.user),
    }[kind]()
    for *parents, key in filter(None, paths(update)):
        for junk in (None, [], {}, "x\ud83d", True, -1, 1.5):
            update["update_id"] += 1  # one that keeps coming back would be given up on
            broken = parent = copy.deepcopy(update)
            for step in parents:
                parent = parent[step]
            parent[key] = junk
            world.clock.advance(3)
            assert world.deliver(broken)["statusCode"] == 200


def test_made_up_button_data_is_no_fault(world):
    chat, ada, *_ = world.game("/new worst")
    random, table = Random(1), chat_table_id(chat.id)
    verbs = ["pick", "rank", "worse", "guess", "redo", "ok", "settings", "deck", "kick", "which", "upload", "new", "zz"]
    arguments = ["", "A", "AAB", "ABCDEF", "9 Z", "0 A", "-1", "<b>", "zone <", "quiet 99-1", "delete x", "trail"]
    for _ in range(300):
        moment = random.choice(["1|1", "1|2", "1|", "|", "999999999|0"])
        data = f"{random.choice(verbs)}|{random.choice([table, table, '', 'a' * 13])}|{moment}|"
        friend = random.choice(chat.members)
        world.clock.advance(3)
        message = random.choice([chat, friend]).last
        answer = world.deliver(world.telegram.tap(friend.user, message, data + random.choice(arguments)))
        assert json.loads(answer["body"])["method"] == "answerCallbackQuery"

    assert "Worst Case" in ada.say("/status", chat)


@pytest.mark.parametrize("kind", ["sticker", "photo", "edited_message", "channel_post", "other bot", "chatter"])
def test_what_is_not_meant_for_the_bot_is_ignored_in_a_group(world, kind):
    chat, ada, *_ = world.game("/new trail")
    update = ada.update("/pass", chat)
    message = update["message"]
    if kind in ("sticker", "photo"):
        del message["text"], message["entities"]
        message[kind] = {"file_id": "1"}
    elif kind in ("other bot", "chatter"):
        message["text"] = "/pass@SomeOtherBot" if kind == "other bot" else "pass"
    else:
        message["text"] = "pass the salt" if kind == "edited_message" else message["text"]
        update[kind] = update.pop("message")
    before = traces(world)

    assert world.deliver(update)["statusCode"] == 200
    assert traces(world) == before


def test_nonsense_in_private_gets_a_hint_for_the_move_that_is_awaited(world):
    chat, ada, *_ = world.game("/new worst nored")

    assert "five letters" in ada.whisper("what do I do")
    assert "Ada" in waiting(chat)


@pytest.mark.parametrize("command", ["/new trail quick", "/new trail together quick", "/new worst quick"])
def test_awkward_names_are_shown_as_typed_and_every_message_is_accepted(world, command):
    names = ["<3 & _x_ *[a](b)", "🦄", "{host} [join] &amp;"]
    chat = world.group([world.friend(name) for name in names], title="<b>Us & them")
    chat.open(command)
    first, second, _ = chat.members
    for words in ("/begin", "/status", "/nudge", "/kick", "/settings"):
        first.say(words, chat)
    assert names[0] in second.say("/finish", chat)
    play_out(chat)
    ending = chat.last.text
    first.say("/stats", chat)

    assert all(name in ending for name in names)
    assert "<b>Us & them" in second.whisper("/status") + second.text()
    assert all(call.status == 200 for call in world.telegram.calls)


def test_one_user_s_flood_is_cut_off_without_a_read_and_others_play_on(world, monkeypatch):
    chat, ada, bo, _ = world.game("/new trail")
    world.pause = 0
    for _ in range(50):
        bo.whisper("/help")
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "get", None)
        assert bo.whisper("/status") == ""

    assert bo.text().count("too fast") == 1
    tap(ada, "pass", chat)
    world.wait(MINUTE)
    tap(bo, "pass", chat)
    assert waiting(chat) == ["Cy"]


def test_only_listed_chats_and_their_players_may_use_a_restricted_bot():
    world = World()
    ada, bo, stranger = world.friends(3, started=False)
    listed, other = world.group([ada, bo], kind="group"), world.group([stranger])
    world.env |= {"ALLOWED_CHATS": str(listed.id), "SMS_HOSTS": ""}
    world.restart()

    assert str(other.id) in stranger.say("/new trail", other)
    assert "private" in stranger.whisper("/solo")
    assert stored(world) == {}
    listed.open("/new trail")
    ada.whisper("/solo")
    assert "pass" in offers(ada)

    for update in world.telegram.migrate(listed.group):
        world.deliver(update)
    ada.say("/begin", listed)
    assert listed.show()["phase"] == "guess"


def test_restricting_the_bot_shuts_out_those_who_played_before_but_still_forgets_them(world):
    chat, ada, _ = world.game("/new trail", 2)
    listed = world.group([ada], title="Listed")
    stranger, phone = world.friend("Di"), world.phone("Sam")
    for player in (stranger, phone):
        player.whisper("/solo")
    listed.open("/new worst")
    world.env |= {"ALLOWED_CHATS": str(listed.id), "SMS_HOSTS": ""}
    world.restart()

    assert "no longer plays in that group" in ada.whisper("/pass")
    assert chat.record.table.moves == 0
    assert "private" in stranger.whisper("/solo")
    assert "private" in phone.text("NEW TRAIL Sam")
    assert "erased" in stranger.whisper("/forget me")
    ada.whisper("/solo")
    assert "pass" in offers(ada)
