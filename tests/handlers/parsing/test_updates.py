"""What Telegram's updates are read as."""

import io

import pytest
from PIL import Image

from handlers.channels.telegram.updates import read_message, read_tap, sender_from
from handlers.core.button_data import write_data
from handlers.core.request import Command


def read(world, update):
    return read_message(1, update["message"], world.app.bot_name)


def test_an_edit_is_marked_and_keeps_the_time_of_its_first_sending(world):
    ada = world.friend("Ada")
    sent = ada.update("/rank C A E B B")["message"]["date"]
    world.clock.advance(60)
    edit = world.telegram.edit(world.telegram.last_written, "/rank C A E B D")
    incoming = read_message(2, edit["edited_message"], world.app.bot_name, edited=True)

    assert (incoming.edited, incoming.typed_at, incoming.command) == (True, sent, Command("rank", "C A E B D"))


def test_a_ranking_that_is_mended_by_an_edit_counts(world):
    chat, ada, *_ = world.game("/new worst nored")
    ada.whisper("/rank C A E B B")
    world.deliver(world.telegram.edit(world.telegram.last_written, "/rank C A E B D"))
    assert chat.record.table.game.rankings[0] == "CAEBD"


def test_a_caption_is_read_as_a_text(world):
    chat, ada, _ = world.game("/new trail", 2)
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")
    ada.say("/guess b", chat, photo=photo.getvalue())
    assert chat.record.table.moves == 1


def test_a_service_message_in_private_is_ignored(world):
    ada, calls = world.friend("Ada"), world.telegram.calls
    before = len(calls)
    world.deliver(world.telegram.set_auto_delete(ada.user))
    assert len(world.telegram.calls) == before


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ({"first_name": "Bo", "username": "bobby", "language_code": "pt-br"}, ("Bo", "bobby", "pt")),
        ({"first_name": "\u3164", "last_name": "Lee"}, ("Lee", "", "")),
        ({"first_name": "\u200b", "username": "bobby"}, ("bobby", "bobby", "")),
        ({"first_name": "\u3164"}, ("Player", "", "")),
    ],
)
def test_a_sender_has_a_visible_name_a_username_and_a_language(user, expected):
    sender = sender_from({"id": 7, **user})
    assert (sender.name, sender.username, sender.language) == expected


@pytest.mark.parametrize(
    ("extra", "place", "tapped"),
    [({"message_id": 5}, "group", 5), ({"message_id": 0, "ephemeral_message_id": 9}, "aside", 9)],
)
def test_a_tap_knows_its_query_and_its_message(extra, place, tapped):
    message = {"chat": {"id": -1, "type": "supergroup"}, "date": 1, **extra}
    incoming = read_tap(1, {"id": "q", "from": {"id": 7}, "data": write_data("pass"), "message": message}).incoming
    assert (incoming.query, incoming.place, incoming.tapped) == ("q", place, tapped)


@pytest.mark.parametrize("verb", ["kick", "readmit"])
def test_a_mention_or_a_reply_names_a_player_by_id(world, verb):
    chat, ada, bo = world.lobby("/new trail", 2)
    player = sender_from(bo.user.as_json()).player
    bo.update("hello", chat)
    greeting = world.telegram.last_written

    assert read(world, ada.update(f"/{verb} Bo", chat, mention=bo.user)).command.args == player
    assert read(world, ada.update(f"/{verb}", chat, reply_to=greeting)).command.args == player
    assert read(world, ada.update(f"/{verb} @bobby", chat, reply_to=greeting)).command.args == "@bobby"


def test_an_unknown_command_is_answered_only_if_it_is_for_this_bot(world):
    chat, ada, _ = world.lobby("/new trail", 2)

    assert read(world, ada.update("/staus", chat)) is None
    assert read(world, ada.update(f"/staus@{world.app.bot_name}", chat)).command == Command("", "status")
    assert read(world, ada.update("/staus")).command == Command("", "status")


def test_near_commands_are_carried_out(world):
    chat, ada, _ = world.game("/new trail", 2)
    for text in ("/quiet 23-7", "/timezone Paris", "/pause", "/unpause", "/end"):
        assert ada.say(text, chat)

    table = chat.record.table
    assert (table.settings.quiet, table.settings.zone, table.is_open) == ((23 * 60, 7 * 60), "Europe/Paris", False)
