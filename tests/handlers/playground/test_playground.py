"""The playground's server, over HTTP, with a small fake bot behind it."""

import http.client
import json
import re
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import urllib3

from handlers.playground.actions import MAX_FILE_BYTES, MAX_PHONES, MAX_PLAYERS
from handlers.playground.server import Playground
from handlers.playground.world import Handlers
from infra.standins.bodies import parse_form
from infra.standins.events import body_of
from infra.twilio.standin import sign

ADA, BO, CY = "player-1", "player-2", "player-3"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 300, 200)
OK = {"statusCode": 200}
ROOT = Path(__file__).parents[3]
PATIENCE_SECONDS = 20


class FakeBot:
    """Knows the stand-ins only through the environment that it is given, as the real bot does."""

    def __init__(self):
        self.connections = 0
        self.updates = []
        self.alarm = None
        self.may_go_on = threading.Event()
        self.http = urllib3.PoolManager(retries=False)

    def connect(self, env, clock):
        self.connections += 1
        self.env, self.clock = env, clock
        return Handlers(self.on_update, self.on_text, self.on_clock)

    def call(self, method, **request):
        url = f"{self.env['TELEGRAM_API_URL']}/bot{self.env['TELEGRAM_BOT_TOKEN']}/{method}"
        return self.http.request("POST", url, **request).json()["result"]

    def send(self, chat, text, **more):
        self.call("sendMessage", json={"chat_id": chat, "text": text, "parse_mode": "HTML", **more})

    def on_update(self, event):
        assert event["headers"]["x-telegram-bot-api-secret-token"] == self.env["TELEGRAM_WEBHOOK_SECRET"]
        update = json.loads(event["body"])
        self.updates.append(update)
        if "my_chat_member" in update:
            keyboard = {"inline_keyboard": [[{"text": "Wave", "callback_data": "wave", "style": "success"}]]}
            self.send(update["my_chat_member"]["chat"]["id"], "Hello, <b>all</b> &lt;3", reply_markup=keyboard)
            return OK
        if "callback_query" in update:
            return self.on_tap(update["callback_query"])
        return self.on_message(update["message"], update["message"]["chat"]["id"]) or OK

    def on_tap(self, tap):
        where = {"chat_id": tap["message"]["chat"]["id"], "message_id": tap["message"]["message_id"]}
        self.call("editMessageText", json={**where, "text": f"{tap['from']['first_name']} waved"})
        answer = {"method": "answerCallbackQuery", "callback_query_id": tap["id"], "text": "Hi", "show_alert": True}
        return {**OK, "headers": {"Content-Type": "application/json"}, "body": json.dumps(answer)}

    def on_message(self, message, chat):
        match message.get("text"):
            case None if "document" in message:
                self.call("sendDocument", json={"chat_id": chat, "document": message["document"]["file_id"]})
            case "/photo":
                self.call("sendPhoto", fields={"chat_id": str(chat), "photo": ("scale.png", PNG)})
            case "/alarm":
                self.alarm = chat, self.clock.now() + 3600
            case "/slow":
                self.may_go_on.wait(PATIENCE_SECONDS)
                self.send(chat, "At last")
            case "/crash":
                raise KeyError(" ".join("CAEBD"))  # built here, since a traceback quotes the source
            case "/down":
                return {"statusCode": 503}
            case str(text):
                self.send(chat, f"Heard {text}", parse_mode=None)
        return None

    def on_text(self, event):
        fields = parse_form(body_of(event).decode())
        url = f"https://{event['headers']['host']}{event['rawPath']}"
        assert event["headers"]["x-twilio-signature"] == sign(self.env["TWILIO_AUTH_TOKEN"], url, fields)
        if fields["Body"] == "long":
            account = self.env["TWILIO_ACCOUNT_SID"]
            self.http.request(
                "POST",
                f"{self.env['TWILIO_API_URL']}/2010-04-01/Accounts/{account}/Messages.json",
                headers=urllib3.make_headers(basic_auth=f"{account}:{self.env['TWILIO_AUTH_TOKEN']}"),
                fields={"To": fields["From"], "From": self.env["TWILIO_NUMBER"], "Body": "x" * 200},
                encode_multipart=False,
            )
        twiml = "<Response><Message>Got it</Message></Response>"
        return {**OK, "headers": {"Content-Type": "text/xml"}, "body": twiml}

    def on_clock(self, event):
        if self.alarm and self.alarm[1] <= self.clock.now():
            self.send(self.alarm[0], "Ring")
            self.alarm = None
        return {}


class Page:
    """Makes the requests that the page's script makes."""

    def __init__(self, url):
        self.address = urlsplit(url).netloc

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, {"Content-Type": "application/json", **(headers or {})})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def attempt(self, action, **fields):
        status, _, body = self.request("POST", f"/api/{action}", json.dumps(fields))
        return status, json.loads(body)

    def do(self, action, **fields):
        status, reply = self.attempt(action, **fields)
        assert status == 200, reply
        return reply

    def say(self, player, text, chat=None):
        self.do("say", player=player, chat=chat or player, text=text)

    def state(self, until=lambda state: not state["busy"]):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not until(state := json.loads(self.request("GET", "/api/state")[2])):
            assert time.monotonic() < deadline, state
            time.sleep(0.01)
        return state

    def chat(self, key):
        return chat_in(self.state(), key)

    def lines(self, key):
        return lines_in(self.state(), key)


def chat_in(state, key):
    return next(chat for chat in state["chats"] if chat["key"] == key)


def lines_in(state, key):
    return [message["nodes"][0] for message in chat_in(state, key)["messages"]]


@pytest.fixture
def bot():
    return FakeBot()


@pytest.fixture
def page(bot):
    with Playground(bot.connect) as playground:
        yield Page(playground.url)
        bot.may_go_on.set()


def test_it_opens_on_three_friends_and_the_bots_welcome(page, bot):
    group, *players = page.state()["chats"]
    assert [(player["name"], player["admin"], player["started"]) for player in players] == [
        ("Ada", True, False),
        ("Bo", False, False),
        ("Cy", False, False),
    ]
    [welcome] = group["messages"]
    assert welcome["nodes"] == ["Hello, ", {"tag": "b", "attributes": {}, "children": ["all"]}, " <3"]
    assert welcome["buttons"] == [[{"text": "Wave", "callback_data": "wave", "style": "success"}]]
    assert bot.connections == 1


def test_the_bot_is_pointed_at_loopback_and_its_secrets_stay_off_the_page(page, bot):
    assert {urlsplit(bot.env[name]).hostname for name in ("TELEGRAM_API_URL", "TWILIO_API_URL")} == {"127.0.0.1"}
    assert bot.env["TWILIO_NUMBER"].startswith("+1555")
    assert page.state()["bot"] == bot.env["TELEGRAM_BOT_USERNAME"]
    for secret in ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET", "TWILIO_AUTH_TOKEN"):
        assert bot.env[secret] not in json.dumps(page.state())


def test_start_opens_one_private_chat(page):
    page.say(BO, "/start")
    assert page.lines(BO) == ["/start", "Heard /start"]
    assert [page.chat(key)["started"] for key in (ADA, BO, CY)] == [False, True, False]


def test_in_the_group_the_bot_hears_commands_but_not_chatter(page):
    page.say(BO, "<b>anyone?</b>", "group")
    page.say(CY, "/new", "group")
    assert page.lines("group")[1:] == ["<b>anyone?</b>", "/new", "Heard /new"]
    senders = [message["sender"] for message in page.chat("group")["messages"][1:]]
    assert senders == [page.chat(BO)["user"], page.chat(CY)["user"], None]


def test_a_tap_edits_the_message_in_place_and_is_answered(page):
    [welcome] = page.chat("group")["messages"]
    tap = page.do("tap", player=CY, chat="group", message=welcome["id"], data="wave")["tap"]
    [edited] = page.chat("group")["messages"]
    assert (edited["id"], edited["nodes"], edited["buttons"], edited["edits"]) == (welcome["id"], ["Cy waved"], [], 1)
    assert page.state()["answers"] == [{"tap": tap, "text": "Hi", "alert": True, "url": None}]


def test_a_photo_is_served_as_a_picture_of_known_size(page):
    page.say(ADA, "/photo")
    photo = page.chat(ADA)["messages"][-1]["photo"]
    status, headers, content = page.request("GET", photo["url"])
    assert (status, headers["Content-Type"], content) == (200, "image/png", PNG)
    assert (photo["width"], photo["height"]) == (300, 200)


def test_an_upload_reaches_the_bot_and_comes_back_only_as_a_download(page, bot):
    content = b"<h1>\xff</h1>"
    page.do("upload", player=ADA, name='é"\r\n.html', content=b64encode(content).decode(), caption="mine")
    sent, returned = page.chat(ADA)["messages"]
    assert (sent["nodes"], bot.updates[-1]["message"]["caption"]) == (["mine"], "mine")
    _, headers, downloaded = page.request("GET", returned["document"]["url"])
    assert (downloaded, headers["Content-Type"]) == (content, "application/octet-stream")
    assert headers["Content-Disposition"] == "attachment; filename*=UTF-8''%C3%A9%22%0D%0A.html"


def test_a_new_player_of_any_name_joins_the_group(page, bot):
    chat = page.do("add-player", name="  <i>Зоя</i>\n🎲 ")["chat"]
    assert page.chat(chat)["name"] == "<i>Зоя</i> 🎲"
    assert bot.updates[-1]["message"]["new_chat_members"][0]["id"] == page.chat(chat)["user"]
    page.say(chat, "/join", "group")
    assert page.lines("group")[-1] == "Heard /join"


@pytest.mark.parametrize(("action", "room", "present"), [("add-player", MAX_PLAYERS, 3), ("add-phone", MAX_PHONES, 0)])
def test_there_is_room_for_more_than_a_full_table_but_not_for_ever(page, action, room, present):
    chats = {page.do(action, name="Twin")["chat"] for _ in range(room - present)}
    assert len(chats) + present == room > 12
    status, reply = page.attempt(action, name="Late")
    assert status == 409
    assert f"room for {room}" in reply["error"]


def test_phones_get_texts_by_both_routes_and_count_segments(page):
    first, second = page.do("add-phone")["chat"], page.do("add-phone")["chat"]
    page.do("text", phone=first, text="long")
    page.do("text", phone=second, text="hi")
    counts = [(text["from_bot"], text["segments"]) for text in page.chat(first)["messages"]]
    assert counts == [(False, 1), (True, 2), (True, 1)]
    assert page.lines(second) == ["hi", "Got it"]
    assert (page.chat(first)["segments"], page.chat(second)["segments"], page.state()["segments"]) == (3, 1, 4)


def test_a_phone_that_says_stop_hears_only_from_the_carrier(page):
    phone = page.do("add-phone")["chat"]
    page.do("text", phone=phone, text="STOP")
    assert [text["automatic"] for text in page.chat(phone)["messages"]] == [False, True]


def test_every_action_moves_the_clock_before_the_bot_hears_of_it(page, bot):
    def lead():
        return bot.clock.now() - time.time()

    page.say(ADA, "/start")
    page.do("tap", player=ADA, chat="group", message=1, data="wave")
    page.do("upload", player=ADA, name="a.csv", content="YQ==")
    page.do("add-player", name="Di")
    page.do("text", phone=page.do("add-phone")["chat"], text="hi")
    page.state()
    assert round(lead()) == 6 * 4
    dates = [update["message"]["date"] for update in bot.updates if "text" in update.get("message", {})]
    assert dates[0] >= bot.updates[0]["my_chat_member"]["date"] + 4


def test_moving_time_runs_the_clock_handler(page):
    page.say(ADA, "/alarm")
    before = page.state()["now"]
    page.do("advance", seconds=300)
    assert page.lines(ADA) == ["/alarm"]
    page.do("advance", seconds=3600)
    assert page.lines(ADA) == ["/alarm", "Ring"]
    assert page.state()["now"] >= before + 3900


def test_the_clock_handler_also_runs_by_itself(page, bot):
    page.say(ADA, "/alarm")
    page.state()
    bot.clock.advance(3600)
    assert lines_in(page.state(until=lambda state: len(lines_in(state, ADA)) > 1), ADA) == ["/alarm", "Ring"]


def test_a_slow_handler_holds_up_only_its_own_chat_which_stays_in_order(page, bot):
    page.say(ADA, "/slow")
    page.say(ADA, "next")
    page.say(BO, "hello")
    meanwhile = page.state(until=lambda state: state["busy"] == [ADA])
    assert (lines_in(meanwhile, ADA), lines_in(meanwhile, BO)) == (["/slow", "next"], ["hello", "Heard hello"])
    bot.may_go_on.set()
    assert page.lines(ADA)[2:] == ["At last", "Heard next"]


def test_a_failing_handler_is_reported_without_its_words_and_play_goes_on(page, caplog):
    for text in ("/crash", "/down", "still there?"):
        page.say(ADA, text)
    assert [problem["text"] for problem in page.state()["problems"]] == [
        "The Telegram handler failed with KeyError.",
        "The Telegram handler answered with status 503.",
    ]
    assert page.lines(ADA)[-1] == "Heard still there?"
    assert "in on_message" in caplog.text
    assert "C A E B D" not in caplog.text


@pytest.mark.parametrize(
    ("action", "fields", "status", "cause"),
    [
        ("say", {"player": ADA, "chat": ADA, "text": " \n"}, 400, "text is empty"),
        ("say", {"player": ADA, "chat": ADA, "text": "🎲" * 2049}, 400, "4,098 characters"),
        ("say", {"player": ADA, "chat": ADA, "text": "\ud83c"}, 400, "not valid Unicode"),
        ("say", {"player": ADA, "chat": ADA, "text": 7}, 400, '"text" must be a string'),
        ("say", {"player": [], "chat": ADA, "text": "hi"}, 400, '"player" must be a string'),
        ("say", {"player": "player-9", "chat": "group", "text": "hi"}, 404, 'no player "player-9"'),
        ("say", {"player": ADA, "chat": "attic", "text": "hi"}, 404, 'no chat "attic"'),
        ("say", {"player": ADA, "chat": BO, "text": "hi"}, 403, "another player's"),
        ("tap", {"player": ADA, "chat": "group", "message": 9, "data": "x"}, 404, "no such message"),
        ("tap", {"player": ADA, "chat": "group", "message": True, "data": "x"}, 400, "whole number"),
        ("tap", {"player": ADA, "chat": "group", "message": 1}, 400, "data is empty"),
        ("upload", {"player": ADA, "name": "a.csv", "content": "é!"}, 400, "base64"),
        ("upload", {"player": ADA, "name": "a.csv", "content": ""}, 400, "file is empty"),
        ("text", {"phone": "phone-1", "text": "hi"}, 404, "no phone"),
        ("add-player", {"name": "x" * 65}, 400, "name is too long"),
        ("advance", {"seconds": -60}, 400, "whole number"),
        ("advance", {"seconds": 10**12}, 400, "whole number"),
        ("dance", {}, 404, "no such action"),
    ],
)
def test_a_bad_action_is_told_why_and_changes_nothing(page, bot, action, fields, status, cause):
    before = page.state()["chats"]
    refusal = page.attempt(action, **fields)
    assert refusal[0] == status
    assert cause in refusal[1]["error"]
    assert page.state()["chats"] == before
    assert bot.clock.now() <= time.time()


def test_a_file_over_the_limit_is_refused(page):
    content = b64encode(bytes(MAX_FILE_BYTES + 1)).decode()
    refusal = page.attempt("upload", player=ADA, name="big.csv", content=content)
    assert refusal == (413, {"error": "The file is over 24 MB."})


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status"),
    [
        ("POST", "/api/add-phone", "{", {}, 400),
        ("POST", "/api/add-phone", "[]", {}, 400),
        ("POST", "/api/add-phone", b"\xff", {}, 400),
        pytest.param("POST", "/api/add-phone", "[" * 100_000, {}, 400, id="deeply nested"),
        ("POST", "/api/add-phone", "{}", {"Content-Type": "text/plain"}, 415),
        ("POST", "/api/add-phone", None, {"Content-Length": "-1"}, 411),
        ("POST", "/api/add-phone", None, {"Content-Length": "999999999"}, 413),
        ("POST", "/api/add-phone", "{}", {"Origin": "https://elsewhere.example"}, 403),
        ("POST", "/api/add-phone", "{}", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", "/api/add-phone", "{}", {"Origin": "null"}, 403),
        ("GET", "/api/state", None, {"Host": "elsewhere.example"}, 403),
        ("GET", "/", None, {"Host": "localhost.elsewhere.example"}, 403),
        ("GET", "/api/add-phone", None, {}, 405),
        ("POST", "/api/state", "{}", {}, 405),
        ("DELETE", "/", None, {}, 405),
        ("GET", "/../server.py", None, {}, 404),
        ("GET", "/missing.js", None, {}, 404),
        ("GET", "/files/group/1", None, {}, 404),
        ("GET", "/files/player-9/1", None, {}, 404),
    ],
)
def test_a_bad_or_foreign_request_is_refused(page, method, path, body, headers, status):
    answered, _, reply = page.request(method, path, body, headers)
    assert (answered, list(json.loads(reply))) == (status, ["error"])
    assert len(page.state()["chats"]) == 4


def test_the_page_may_be_opened_as_localhost(page):
    host = page.address.replace("127.0.0.1", "localhost")
    assert page.request("POST", "/api/add-phone", "{}", {"Host": host, "Origin": f"http://{host}"})[0] == 200


def test_the_page_needs_only_its_own_files_and_never_parses_text_as_html(page):
    served, wanted = set(), {"/"}
    while wanted:
        served.add(path := wanted.pop())
        status, headers, content = page.request("GET", path)
        assert status == 200, path
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", content.decode())
        wanted |= set(re.findall(r'(?:href="|src="|from "\.)([^"#]+)"', content.decode())) - served
    shipped = {f"/{file.name}" for file in (ROOT / "handlers/playground/static").iterdir()}
    assert served - {"/"} == shipped - {"/index.html"}


def test_leaving_lets_a_running_handler_finish_and_frees_every_port(bot):
    with Playground(bot.connect) as playground:
        page = Page(playground.url)
        page.say(ADA, "/slow")
        page.state(until=lambda _: len(bot.updates) == 2)
        threading.Timer(0.1, bot.may_go_on.set).start()
    assert bot.may_go_on.is_set()
    for url in (playground.url, bot.env["TELEGRAM_API_URL"], bot.env["TWILIO_API_URL"]):
        socket.create_server(("127.0.0.1", urlsplit(url).port)).close()


def test_a_taken_port_is_an_error_before_the_bot_is_connected(bot):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError, match="in use"):
        Playground(bot.connect, taken.getsockname()[1]).__enter__()
    assert bot.connections == 0


def test_ctrl_c_ends_the_wait_quietly():
    program = """
import signal
from handlers.playground.server import Playground
from handlers.playground.world import Handlers

def tick(event):
    print("running", flush=True)
    return {}

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
with Playground(lambda env, clock: Handlers(lambda event: {}, lambda event: {}, tick)) as playground:
    playground.wait()
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "running\n"
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, errors) == (0, "")
