import asyncio
import io
import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from infra.buttons import Button
from infra.config import TelegramConfig
from infra.failures import GiveUp, SendElsewhere, SendFailed, TryLater
from infra.http import READ_SECONDS, PooledTransport, Unreachable
from infra.standins.server import LoopbackServer
from infra.telegram.api import ALLOWED_UPDATES, TelegramApi
from tests.infra.fakes import Scripted, modules_loaded_by
from tests.standins.telegram import FullTelegram

TOKEN = "123456:hush-hush"
CONFIG = TelegramConfig(TOKEN, api_url="https://telegram.example")


class RenderContext:
    def __init__(self, kind="supergroup"):
        self.tg = FullTelegram(TOKEN, "worse_bot", now=lambda: 1_800_000_000)
        self.ada, self.bo, self.cy = map(self.tg.add_user, ("Ada", "Bo", "Cy"))
        self.group = self.tg.add_group("Friends", [self.ada, self.bo], admins=[self.ada], kind=kind)
        self.chat = self.group.id
        self.api = TelegramApi(CONFIG, self.tg)

    def message(self, message_id):
        return self.tg.message(self.chat, message_id)


@pytest.fixture
def scene():
    return RenderContext()


def answering(*answers):
    return TelegramApi(CONFIG, Scripted(*answers))


def ok(result):
    return 200, {"ok": True, "result": result}


def refusal(status, description):
    return status, {"ok": False, "error_code": status, "description": description}


def failure(call, *arguments, **options):
    """Every failure is also checked for what it must not hold."""
    with pytest.raises(SendFailed) as caught:
        call(*arguments, **options)
    assert "hush" not in repr(caught.value)
    assert caught.value.__context__ is caught.value.__cause__ is None
    return caught.value


def png():
    file = io.BytesIO()
    Image.new("RGB", (40, 30)).save(file, "PNG")
    return file.getvalue()


def test_a_message_with_buttons_takes_one_call(scene):
    buttons = [[Button("Join", "j", style="success"), Button("Rules", url="https://t.me/worse_bot?start=rules")], []]
    message = scene.message(scene.api.send(scene.chat, "<b>Ada</b> &amp; Bo 🎲", buttons))
    assert (message.text, message.silent) == ("Ada & Bo 🎲", False)
    assert message.buttons == [
        [
            {"text": "Join", "callback_data": "j", "style": "success"},
            {"text": "Rules", "url": "https://t.me/worse_bot?start=rules"},
        ]
    ]
    [call] = scene.tg.calls
    assert call.params["link_preview_options"] == {"is_disabled": True}


def test_text_a_photo_and_a_file_reach_their_topic():
    scene = RenderContext("forum")
    scene.tg.add_topic(scene.group, 7)
    text = scene.message(scene.api.send(scene.chat, "hi", topic=7, silent=True))
    photo = scene.message(scene.api.send_photo(scene.chat, png(), "<i>Scores</i> é", topic=7, silent=True).message)
    file = scene.message(scene.api.send_document(scene.chat, b"a,b\r\n", "café.csv", "<b>Deck</b>", topic=7))
    assert [(sent.thread_id, sent.silent) for sent in (text, photo, file)] == [(7, True)] * 3
    assert (photo.kind, photo.file, photo.text) == ("photo", png(), "Scores é")
    assert (file.kind, file.file, file.file_name, file.text) == ("document", b"a,b\r\n", "café.csv", "Deck")


def test_a_file_name_cannot_break_out_of_its_header(scene):
    sent = scene.message(scene.api.send_document(scene.chat, b"cards", 'a"\r\n\r\nb.csv'))
    assert (sent.file, sent.file_name) == (b"cards", "a%22%0D%0A%0D%0Ab.csv")


def test_an_edit_replaces_text_and_buttons_and_may_be_repeated(scene):
    board = scene.api.send(scene.chat, "Lobby", [[Button("Join", "j")]])
    scene.api.edit(scene.chat, board, "Round 1", [[Button("Pass", "p")]])
    assert scene.message(board).buttons == [[{"text": "Pass", "callback_data": "p"}]]
    for _ in range(2):
        scene.api.edit(scene.chat, board, "<b>Over</b>")
    assert (scene.message(board).text, scene.message(board).buttons, scene.message(board).edits) == ("Over", [], 2)


def test_an_edit_of_a_deleted_message_says_so(scene):
    board = scene.api.send(scene.chat, "Lobby")
    scene.tg.delete_message(scene.message(board))
    assert failure(scene.api.edit, scene.chat, board, "Round 1").cause == "no_message"


def test_who_is_in_the_group(scene):
    statuses = [scene.api.member_status(scene.chat, user) for user in (scene.ada.id, scene.bo.id, scene.cy.id, 99)]
    assert statuses == ["admin", "member", "outside", "outside"]


@pytest.mark.parametrize(
    ("member", "status"),
    [
        ({"status": "creator"}, "admin"),
        ({"status": "restricted", "is_member": True}, "member"),
        ({"status": "restricted", "is_member": False}, "outside"),
        ({"status": "kicked"}, "outside"),
    ],
)
def test_rarer_kinds_of_member(member, status):
    assert answering(ok(member)).member_status(-1, 1) == status


def test_after_leaving_the_bot_cannot_ask_about_members(scene):
    scene.api.leave(scene.chat)
    assert scene.group.bot_status == "left"
    assert failure(scene.api.member_status, scene.chat, scene.ada.id).cause == "closed"


def test_an_upload_is_downloaded(scene):
    update = scene.tg.upload(scene.ada, "deck.csv", b"\xff\xfe not JSON")
    assert scene.api.download(update["message"]["document"]["file_id"]) == b"\xff\xfe not JSON"
    assert failure(scene.api.download, "unknown").cause == "rejected"


def test_a_failed_download_does_not_blame_the_token():
    api = answering(ok({"file_path": "documents/1"}), refusal(404, "Not Found"))
    refused = failure(api.download, "1")
    assert (str(refused), refused.cause) == ("the download was refused", "rejected")


def test_a_tap_is_answered(scene):
    board = scene.message(scene.api.send(scene.chat, "Lobby"))
    query = scene.tg.tap(scene.ada, board, "j")["callback_query"]["id"]
    scene.api.answer_tap(query)
    scene.api.answer_tap(query, "Not your turn", alert=True)
    scene.api.answer_tap(query, url="https://t.me/worse_bot?start=hand")
    assert [(answer.get("text"), answer.get("show_alert"), answer.get("url")) for answer in scene.tg.answers] == [
        (None, None, None),
        ("Not your turn", True, None),
        (None, None, "https://t.me/worse_bot?start=hand"),
    ]


def test_updates_arrive_untouched_until_acknowledged(scene):
    update = scene.tg.say(scene.ada, "/new", scene.group) | {"from_a_later_api": {"x": 1}}
    scene.tg.queue(update)
    assert scene.api.updates(None, 0) == [update]
    assert scene.api.updates(update["update_id"] + 1, 0) == []


def test_a_long_poll_is_given_time_to_finish():
    transport = Scripted(ok([]))
    TelegramApi(CONFIG, transport).updates(5, 25)
    [request] = transport.requests
    assert json.loads(request.body) == {"offset": 5, "timeout": 25, "allowed_updates": list(ALLOWED_UPDATES)}
    assert request.timeout == 25 + READ_SECONDS


def test_a_webhook_is_set_and_deleted(scene):
    scene.api.set_webhook("https://bot.example/", "open-sesame")
    info = scene.api.webhook_info()
    assert (info["url"], info["allowed_updates"]) == ("https://bot.example/", list(ALLOWED_UPDATES))
    assert scene.tg.webhook["secret_token"] == "open-sesame"
    assert "webhook" in str(failure(scene.api.updates, None, 0))
    scene.api.delete_webhook()
    assert scene.api.webhook_info()["url"] == ""


def test_the_profile(scene):
    scene.api.set_commands([("new", "Start a game")], "groups")
    scene.api.set_commands([("rank", "Rank the cards")], "private")
    scene.api.set_description("Two party games", "Games")
    assert scene.tg.commands == {
        "all_group_chats": [{"command": "new", "description": "Start a game"}],
        "all_private_chats": [{"command": "rank", "description": "Rank the cards"}],
    }
    assert (scene.tg.description, scene.tg.short_description) == ("Two party games", "Games")
    assert scene.api.username() == "worse_bot"


@pytest.mark.parametrize(
    ("status", "description", "cause"),
    [
        (403, "Forbidden: bot was blocked by the user", "closed"),
        (403, "Forbidden: bot can't initiate conversation with a user", "closed"),
        (403, "Forbidden: user is deactivated", "closed"),
        (403, "Forbidden: bot was kicked from the group chat", "closed"),
        (403, "Forbidden: bot is not a member of the supergroup chat", "closed"),
        (403, "Forbidden: the group chat was deleted", "closed"),
        (400, "Bad Request: chat not found", "closed"),
        (400, "Bad Request: message to edit not found", "no_message"),
        (400, "Bad Request: message to be replied not found", "no_message"),
        (400, "Bad Request: message thread not found", "muted"),
        (400, "Bad Request: TOPIC_CLOSED", "muted"),
        (400, "Bad Request: not enough rights to send text messages to the chat", "muted"),
        (400, "Bad Request: have no write access to the chat", "muted"),
        (400, "Bad Request: CHAT_WRITE_FORBIDDEN", "muted"),
        (403, "Forbidden: CHAT_WRITE_FORBIDDEN", "muted"),
        (400, "Bad Request: not enough rights to send photos to the chat", "rejected"),
        (400, "Bad Request: message can't be deleted", "rejected"),
        (400, "Bad Request: query is too old and response timeout expired or query ID is invalid", "rejected"),
        (400, 'Bad Request: can\'t parse entities: Unsupported start tag "hush" at byte offset 5', "rejected"),
        (400, 'Bad Request: can\'t parse entities: Unsupported start tag "topic_closed" at byte offset 5', "rejected"),
        (400, "Bad Request: message is too long", "rejected"),
        (400, "Bad Request: reply markup is too long", "rejected"),
        (413, "Request Entity Too Large", "rejected"),
    ],
)
def test_a_refusal_is_given_up_for_the_right_cause(status, description, cause):
    error = failure(answering(refusal(status, description)).send, 1, "hi")
    assert (type(error), error.cause) == (GiveUp, cause)


def test_an_upgraded_group_gives_its_new_id():
    scene = RenderContext("group")
    scene.tg.migrate(scene.group)
    error = failure(scene.api.send, scene.chat, "hi")
    assert (type(error), error.chat) == (SendElsewhere, scene.group.id)


def test_a_flood_gives_the_wait(scene):
    scene.tg.flood_limit = 1
    scene.api.send(scene.chat, "one")
    error = failure(scene.api.send, scene.chat, "two")
    assert (type(error), error.after) == (TryLater, 60)


@pytest.mark.parametrize("answer", [refusal(401, "Unauthorized"), refusal(404, "Not Found")])
def test_a_bad_token_is_named_and_the_message_is_kept_for_later(answer):
    error = failure(answering(answer).send, 1, "hi")
    assert type(error) is TryLater
    assert "TELEGRAM_BOT_TOKEN" in str(error)


@pytest.mark.parametrize(
    "answer",
    [
        Unreachable("ReadTimeoutError"),
        OSError(f"no route for /bot{TOKEN}"),
        refusal(500, "Internal Server Error"),
        (429, b"slow down"),
        (502, f"<html>no upstream for /bot{TOKEN}</html>".encode()),
        (403, b"<html>blocked by the office proxy</html>"),
        (302, b""),
        (200, b"\xff\xfe\xfd hush"),
        (200, []),
        (200, {"ok": True}),
        (200, {"ok": False, "description": "hush"}),
        (403, {"error": "blocked by the office proxy"}),
        (400, {"ok": False, "description": "hush", "parameters": "hush"}),
        ok(True),
        ok({"message_id": "7"}),
    ],
)
def test_silence_outages_and_garbage_are_tried_later(answer, caplog):
    api = answering(answer)
    for error in (failure(api.send, 1, "hi"), failure(api.updates, None, 0), failure(api.member_status, -1, 1)):
        assert (type(error), error.after) == (TryLater, None)
    assert caplog.text == ""


def test_debug_logging_shows_neither_token_nor_text(caplog):
    with caplog.at_level(logging.DEBUG), caplog.at_level(logging.DEBUG, "telegram"):
        scene = RenderContext()
        scene.api.send(scene.chat, "hush")
        scene.api.set_webhook("https://bot.example/", "hush")
    assert "hush" not in caplog.text


def test_threads_share_one_api_over_real_http(scene):
    scene.tg.flood_limit = None
    with LoopbackServer(scene.tg) as server, ThreadPoolExecutor(8) as pool:
        api = TelegramApi(TelegramConfig(TOKEN, api_url=server.url), PooledTransport())
        ids = list(pool.map(lambda n: api.send(scene.chat, str(n)), range(40)))
        photo = api.send_photo(scene.chat, png()).message
        assert api.download(scene.message(photo).file_id) == png()
    assert [scene.message(message_id).text for message_id in ids] == [str(n) for n in range(40)]


def test_it_also_works_inside_a_running_event_loop(scene):
    async def send():
        return scene.api.send(scene.chat, "hi")

    assert scene.message(asyncio.run(send())).text == "hi"


def test_no_httpx_client_is_built():
    modules = modules_loaded_by(
        "from infra.config import TelegramConfig; from tests.standins.telegram import FullTelegram\n"
        "from infra.telegram.api import TelegramApi\n"
        "TelegramApi(TelegramConfig('1:a'), FullTelegram('1:a', 'worse_bot')).username()"
    )
    assert "telegram" in modules
    assert "httpcore" not in modules  # httpx loads it with its first client
