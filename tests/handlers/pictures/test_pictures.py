"""Pictures as they reach a chat."""

import subprocess
import sys

import pytest

from handlers.outbox import attachments
from tests.handlers.games.kit import photos_in
from tests.handlers.kit import MINUTE
from tests.kit import play_out


@pytest.mark.parametrize(("command", "hidden"), [("/new trail quick", False), ("/new worst quick nored", True)])
def test_a_game_ends_with_one_picture_which_is_a_spoiler_where_the_winner_is(world, command, hidden):
    chat, *_ = world.game(command)
    play_out(chat)

    assert [photo.file[:4] for photo in photos_in(chat)] == [b"\x89PNG"]
    sent = next(call for call in world.telegram.calls if call.method == "sendPhoto")
    assert (str(sent.params.get("has_spoiler")).lower() == "true") == hidden


@pytest.mark.parametrize("trouble", ["drawing", "sending"])
def test_the_text_arrives_though_the_picture_fails(world, monkeypatch, trouble):
    chat, *_ = world.game("/new trail quick", 2)
    world.strict = False
    if trouble == "drawing":
        monkeypatch.setattr(attachments, "_final_picture", lambda table, cards: 1 / 0)
    else:
        world.telegram.fail("sendPhoto", 400, "Bad Request: not enough rights to send photos to the chat", times=9)
    winner = play_out(chat)["winners"][0]
    world.wait(30 * MINUTE)

    assert f"{winner} wins" in chat.last.text
    assert (photos_in(chat), chat.record.outbox, chat.record.chat_closed) == ([], (), False)


def test_an_ordinary_move_loads_neither_drawing_nor_the_deck_reader():
    script = (
        "import sys; from tests.kit import World\n"
        "chat, ada, *_ = World().game('/new worst nored'); assert 'saved' in ada.whisper('CAEBD')\n"
        "print(*{'PIL', 'openpyxl', 'charset_normalizer', 'handlers.pictures'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
