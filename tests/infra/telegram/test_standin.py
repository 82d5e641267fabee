import asyncio
import http.client
import io
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import telegram
from PIL import Image

from infra.http import PooledTransport, Unreachable
from infra.standins.server import LoopbackServer
from infra.telegram.standin.endpoint import webhook_event
from tests.standins.telegram import FullTelegram

TOKEN = "123456:stand-in"
JSON = {"Content-Type": "application/json"}


class RenderContext:
    def __init__(self, kind="supergroup"):
        self.time = 1_800_000_000.0
        self.tg = FullTelegram(TOKEN, "worse_bot", now=lambda: self.time)
        self.ada, self.bo = self.tg.add_user("Ada"), self.tg.add_user("Bo")
        self.group = self.tg.add_group("Friends", [self.ada, self.bo], admins=[self.ada], kind=kind)

    def call(self, method, **params):
        status, body = self.tg.request("POST", f"https://x.test/bot{TOKEN}/{method}", JSON, json.dumps(params).encode())
        reply = json.loads(body)
        assert status == reply.get("error_code", 200)
        return reply

    def send(self, text="hi", **params):
        return self.call("sendMessage", **{"chat_id": self.group.id, "text": text, "parse_mode": "HTML", **params})

    def edit(self, message, text, **params):
        return self.call("editMessageText", chat_id=self.group.id, message_id=message.id, text=text, **params)

    def posted(self, text="hi", **params):
        assert self.send(text, **params)["ok"]
        return self.tg.messages(self.group.id)[-1]


@pytest.fixture
def scene():
    return RenderContext()


def keyboard(*rows):
    return {"inline_keyboard": list(rows)}


def button(data="x", **extra):
    return {"text": "Go", "callback_data": data, **extra}


def test_a_message_is_recorded_with_its_plain_text(scene):
    html = (
        '<b>A &amp; B</b> <a href="tg://user?id=1&x=2">&#x27;C&#39;</a> <tg-spoiler>1 &lt; 2</tg-spoiler> '
        '<blockquote expandable><tg-time unix="5" format="wDt">soon</tg-time></blockquote>'
    )
    message = scene.posted(html, reply_markup=keyboard([button()]), disable_notification=True)
    assert (message.html, message.text) == (html, "A & B 'C' 1 < 2 soon")
    assert (message.sender, message.silent, message.buttons, message.date) == (None, True, [[button()]], scene.time)
    assert [(call.method, call.status, call.at) for call in scene.tg.calls] == [("sendMessage", 200, scene.time)]


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("é<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("<b>open", 'Can\'t find end tag corresponding to start tag "b"'),
        ("1 < 2", "Unclosed start tag at byte offset 2"),
        ("1 < 2 <b>x</b>", 'Unsupported start tag ""'),
        ("x</b>", "Unexpected end tag"),
        ("<b><i>x</b></i>", 'expected "</i>", found "</b>"'),
        ("a&nbsp;b", "Unsupported HTML entity"),
        ("R&D", "Unsupported HTML entity"),
        ("<blockquote><b><blockquote>x</blockquote></b></blockquote>", "nested"),
        ("<span>x</span>", "must have class"),
        ('<tg-time unix="1.5">x</tg-time>', "Invalid Unix time"),
        ('<tg-time unix="1" format="rt">x</tg-time>', "Invalid date format"),
        ("<b> </b>", "message text is empty"),
        ("\ud83d", "must be encoded in UTF-8"),
        pytest.param("😱" * 2049, "message is too long", id="long"),
        pytest.param("<b>x</b>" * 101, "ENTITIES_TOO_LONG", id="entities"),
    ],
)
def test_bad_text_is_refused(scene, html, reason):
    reply = scene.send(html)
    assert reply["error_code"] == 400
    assert reason in reply["description"]
    assert scene.tg.messages(scene.group.id) == []


def test_limits_are_counted_after_parsing(scene):
    assert scene.send("<b>" + "&amp;" * 4096 + "</b>")["ok"]
    assert scene.send("<b>x</b>" * 100, reply_markup=keyboard(*[[button("é" * 32)] * 5] * 20))["ok"]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[button("é" * 33)]], "BUTTON_DATA_INVALID"),
        ([[button("")]], "BUTTON_DATA_INVALID"),
        ([[button()] * 9], "reply markup is too long"),
        ([[button()]] * 101, "reply markup is too long"),
        ([[{"text": "Go"}]], "Text buttons are unallowed"),
        ([[button(style="pink")]], "Invalid button style"),
        ([[{"text": "Go", "url": "nowhere"}]], "BUTTON_URL_INVALID"),
    ],
)
def test_bad_buttons_are_refused(scene, rows, reason):
    assert reason in scene.send(reply_markup=keyboard(*rows))["description"]


def test_a_wrong_token_method_or_body_is_refused(scene):
    assert scene.tg.request("POST", "http://x.test/bot1:wrong/getMe", {}, b"")[0] == 401
    assert scene.tg.request("POST", f"http://x.test/bot{TOKEN}/sendMessage", JSON, b"{")[0] == 400
    assert scene.call("sendPigeon")["error_code"] == 404
    assert scene.send(chat_id=[1])["description"] == "Bad Request: chat not found"


def test_edits_change_the_live_message_and_must_change_something(scene):
    message = scene.posted("<b>one</b>", reply_markup=keyboard([button()]))
    same = scene.edit(message, "<strong>one</strong>", parse_mode="HTML", reply_markup=keyboard([button()]))
    assert "message is not modified" in same["description"]
    assert scene.edit(message, "two")["ok"]
    assert (message.text, message.buttons, message.edits) == ("two", [], 1)
    scene.tg.delete_message(message)
    assert scene.edit(message, "three")["description"] == "Bad Request: message to edit not found"
    assert scene.tg.tap(scene.ada, message, "x")["callback_query"]["message"]["date"] == 0


def test_a_private_message_needs_start_and_no_block(scene):
    assert scene.send(chat_id=scene.bo.id)["description"] == "Forbidden: bot can't initiate conversation with a user"
    scene.tg.say(scene.bo, "/start")
    assert scene.send(chat_id=scene.bo.id)["ok"]
    scene.tg.block(scene.bo)
    assert scene.send(chat_id=scene.bo.id)["description"] == "Forbidden: bot was blocked by the user"
    scene.tg.unblock(scene.bo)
    assert scene.send(chat_id=scene.bo.id)["ok"]


def test_a_kicked_muted_or_departed_bot_cannot_post(scene):
    scene.tg.kick_bot(scene.group, scene.ada)
    assert scene.send()["description"] == "Forbidden: bot was kicked from the supergroup chat"
    assert scene.tg.say(scene.ada, "/new", scene.group) is None
    scene.tg.add_bot(scene.group, scene.ada)
    scene.tg.mute_bot(scene.group)
    assert scene.send()["description"] == "Bad Request: not enough rights to send text messages to the chat"
    scene.call("leaveChat", chat_id=scene.group.id)
    assert scene.send()["description"] == "Forbidden: bot is not a member of the supergroup chat"


def test_migration_changes_the_id_and_voids_old_messages():
    scene = RenderContext("group")
    message, old_id = scene.posted(), scene.group.id
    in_old, in_new = scene.tg.migrate(scene.group)
    assert str(scene.group.id).startswith("-100")
    assert (in_old["message"]["chat"]["id"], in_old["message"]["migrate_to_chat_id"]) == (old_id, scene.group.id)
    assert (in_new["message"]["chat"]["id"], in_new["message"]["migrate_from_chat_id"]) == (scene.group.id, old_id)
    assert scene.send(chat_id=old_id)["parameters"] == {"migrate_to_chat_id": scene.group.id}
    scene.posted()
    assert "not found" in scene.edit(message, "new")["description"]


def test_threads_count_only_in_forums(scene):
    forum = RenderContext("forum")
    forum.tg.add_topic(forum.group, 7)
    assert forum.posted(message_thread_id=7).thread_id == 7
    assert forum.send(message_thread_id=1)["description"] == "Bad Request: message thread not found"
    assert forum.tg.say(forum.ada, "/new", forum.group, thread_id=7)["message"]["is_topic_message"]

    message = scene.posted(message_thread_id=7)
    reply = scene.tg.say(scene.ada, "b", scene.group, reply_to=message)["message"]
    assert (message.thread_id, reply["message_thread_id"], "is_topic_message" in reply) == (None, message.id, False)


def test_sends_and_edits_share_twenty_a_minute(scene):
    message = scene.posted()
    scene.time += 10
    assert all(scene.edit(message, str(count))["ok"] for count in range(19))
    refusal = scene.send()
    assert (refusal["description"], refusal["parameters"]) == ("Too Many Requests: retry after 50", {"retry_after": 50})
    scene.time += 50
    assert [scene.send()["ok"], scene.send()["ok"]] == [True, False]
    scene.tg.flood_limit = None
    assert scene.send()["ok"]


def test_privacy_mode_hides_chatter(scene):
    def heard(text):
        return scene.tg.say(scene.bo, text, scene.group) is not None

    assert list(map(heard, ["/new", "/new@Worse_Bot x", "/new@other_bot", "hi @worse_bot"])) == [1, 1, 0, 0]
    scene.tg.other_bot_speaks(scene.group)
    assert (heard("/new"), heard("/new@worse_bot")) == (False, True)
    scene.posted()
    assert heard("/new")


def test_injected_errors_hit_only_their_method_and_chat(scene):
    scene.tg.say(scene.ada, "/start")
    scene.tg.fail("sendMessage", 429, "Too Many Requests", times=2, chat_id=scene.group.id, retry_after=3)
    assert scene.send(chat_id=scene.ada.id)["ok"]
    assert [scene.send().get("parameters") for _ in range(3)] == [{"retry_after": 3}, {"retry_after": 3}, None]


def test_callback_answers_are_checked(scene):
    query = scene.tg.tap(scene.bo, scene.posted(), "x")["callback_query"]["id"]

    def answer(**params):
        return scene.call("answerCallbackQuery", **{"callback_query_id": query, **params}).get("description", "")

    assert "query ID is invalid" in answer(callback_query_id="999")
    assert "MESSAGE_TOO_LONG" in answer(text="x" * 201)
    assert "URL_INVALID" in answer(url="https://t.me/c/2000000001/1")
    assert "URL_INVALID" in answer(url="https://t.me/other_bot?start=x")
    assert answer(url="https://t.me/worse_bot?start=x") == ""
    assert [given["url"] for given in scene.tg.answers] == ["https://t.me/worse_bot?start=x"]


def test_a_webhook_response_can_carry_one_method(scene):
    update = scene.tg.tap(scene.bo, scene.posted(), "x")
    event = webhook_event(update, "secret")
    assert (json.loads(event["body"]), event["headers"]["x-telegram-bot-api-secret-token"]) == (update, "secret")
    answer = {"callback_query_id": update["callback_query"]["id"], "text": "No"}
    body = json.dumps({"method": "answerCallbackQuery", **answer})
    scene.tg.finish({"statusCode": 500, "headers": JSON, "body": body})
    scene.tg.finish({"statusCode": 200})
    scene.tg.finish({"statusCode": 200, "headers": JSON, "body": body})
    assert scene.tg.answers == [{**answer, "via_webhook": True}]
    assert scene.tg.calls[-1].via_webhook


def test_long_polling_wakes_confirms_and_yields_to_a_webhook(scene):
    update = scene.tg.say(scene.ada, "/start")
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(scene.call, "getUpdates", timeout=20)
        time.sleep(0.05)
        scene.tg.queue(update)
        assert poll.result(timeout=5)["result"] == [update]
    assert scene.call("getUpdates")["result"] == [update]
    assert scene.call("getUpdates", offset=update["update_id"] + 1)["result"] == []
    assert not scene.call("setWebhook", url="http://plain.example/")["ok"]
    assert scene.call("setWebhook", url="https://bot.example/", secret_token="s")["ok"]
    assert scene.call("getUpdates")["error_code"] == 409
    assert scene.call("getWebhookInfo")["result"]["url"] == "https://bot.example/"
    scene.call("deleteWebhook")
    assert scene.call("getUpdates")["ok"]


def test_python_telegram_bot_reads_every_kind_of_update():
    scene = RenderContext("group")
    tg, ada, group = scene.tg, scene.ada, scene.group
    updates = [
        tg.say(ada, "/new trail", group, anonymous=True),
        tg.tap(ada, scene.posted(), "x"),
        tg.upload(ada, "deck.csv", b"a,b"),
        tg.block(ada),
        tg.kick_bot(group, ada),
        tg.add_bot(group, ada),
        tg.depart(group, scene.bo),
        tg.add_member(group, scene.bo),
        *tg.migrate(group),
    ]
    parsed = [telegram.Update.de_json(update) for update in updates]
    assert len({update.update_id for update in parsed}) == len(updates)
    assert all(update.effective_chat and update.effective_user for update in parsed)
    assert list(parsed[0].message.parse_entities().values()) == ["/new"]
    assert parsed[0].message.sender_chat.title == "Friends"
    assert parsed[4].my_chat_member.new_chat_member.status == "kicked"


def test_python_telegram_bot_works_over_loopback(scene):
    picture = io.BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "PNG")
    file_id = scene.tg.upload(scene.ada, "deck.csv", b"a,b\r\n")["message"]["document"]["file_id"]
    chat_id = scene.group.id

    async def use(origin):
        async with telegram.Bot(TOKEN, base_url=f"{origin}/bot", base_file_url=f"{origin}/file/bot") as bot:
            assert bot.username == "worse_bot"
            markup = telegram.InlineKeyboardMarkup([[telegram.InlineKeyboardButton("Go", callback_data="x")]])
            sent = await bot.send_message(chat_id, "123", reply_markup=markup, disable_notification=False)
            await sent.edit_reply_markup(None)
            photo = await bot.send_photo(chat_id, picture.getvalue(), "<b>é</b>", parse_mode="HTML")
            assert (photo.photo[0].width, photo.caption) == (30, "é")
            await bot.send_document(chat_id, b"x\r\n--y\r\n", filename="out.csv")
            with pytest.raises(telegram.error.BadRequest, match="caption is too long"):
                await bot.send_photo(chat_id, photo.photo[0].file_id, "x" * 1025)
            with pytest.raises(telegram.error.Forbidden):
                await bot.send_message(scene.bo.id, "psst")
            assert await (await bot.get_file(file_id)).download_as_bytearray() == b"a,b\r\n"
            members = [await bot.get_chat_member(chat_id, user.id) for user in (scene.ada, scene.bo)]
            assert [member.status for member in members] == ["administrator", "member"]
            await bot.set_my_commands([("new", "Open a lobby")], telegram.BotCommandScopeAllGroupChats())
            await bot.set_my_description("Long")
            await bot.set_my_short_description("Short")

    with LoopbackServer(scene.tg) as server:
        asyncio.run(use(server.url))
    text, photo, document = scene.tg.messages(chat_id)
    assert (text.text, text.silent, text.buttons, text.edits) == ("123", False, [], 1)
    assert (photo.file, document.file, document.file_name) == (picture.getvalue(), b"x\r\n--y\r\n", "out.csv")
    assert scene.tg.commands == {"all_group_chats": [{"command": "new", "description": "Open a lobby"}]}
    assert (scene.tg.description, scene.tg.short_description) == ("Long", "Short")


def test_parallel_sends_are_all_kept(scene):
    scene.tg.flood_limit = None
    transport = PooledTransport()
    body = json.dumps({"chat_id": scene.group.id, "text": "hi"}).encode()
    with LoopbackServer(scene.tg) as server, ThreadPoolExecutor(12) as pool:
        url = f"{server.url}/bot{TOKEN}/sendMessage"
        assert set(pool.map(lambda _: transport.request("POST", url, JSON, body)[0], range(120))) == {200}
    assert [message.id for message in scene.tg.messages(scene.group.id)] == list(range(1, 121))


def test_the_server_keeps_connections_alive_and_can_be_slow(scene):
    with LoopbackServer(scene.tg, delay=0.05) as server:
        connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
        started, sockets = time.monotonic(), []
        for _ in range(2):
            connection.request("GET", f"/bot{TOKEN}/getMe")
            assert json.load(connection.getresponse())["ok"]
            sockets.append(connection.sock)
        assert time.monotonic() - started >= 0.1
        assert sockets[0] is sockets[1] is not None
    assert sockets[0].recv(1) == b""
    connection.close()


def test_an_unreachable_transport_drops_the_line():
    class Down:
        def request(self, *arguments):
            raise Unreachable

    with LoopbackServer(Down()) as server, pytest.raises(Unreachable):
        PooledTransport().request("GET", server.url, {}, b"")
