"""The playground's server, over HTTP, with a small fake bot behind it."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from handlers.cli.playground.actions import MAX_FILE_BYTES, MAX_PHONES, MAX_PLAYERS
from handlers.cli.playground.server import Playground
from tests.handlers.playground.kit import ADA, BO, CY, PATIENCE_SECONDS, PNG, Page, lines_in

ROOT = Path(__file__).parents[3]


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


def test_a_jpeg_is_measured_and_keeps_its_spoiler(page):
    page.say(ADA, "/reveal")
    photo = page.chat(ADA)["messages"][-1]["photo"]
    assert (photo["width"], photo["height"], photo["spoiler"]) == (600, 300, True)
    assert page.request("GET", photo["url"])[1]["Content-Type"] == "image/jpeg"


def test_only_its_receiver_can_tap_an_ephemeral_message(page):
    page.do("tap", player=BO, chat="group", message=1, data="whisper")
    secret = page.chat("group")["messages"][-1]
    assert secret["only_for"] == page.chat(BO)["user"]
    assert page.attempt("tap", player=CY, chat="group", position=secret["position"], data="hush")[0] == 404
    page.do("tap", player=BO, chat="group", position=secret["position"], data="hush")
    assert len(page.lines("group")) == 1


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
        ("set-language", {"player": ADA, "language": "xx"}, 404, 'no language "xx"'),
        ("set-ephemeral", {"supported": "no"}, 400, "true or false"),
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
    shipped = {f"/{file.name}" for file in (ROOT / "handlers/cli/playground/static").iterdir()}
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
from handlers.cli.playground.server import Playground
from handlers.cli.playground.world import Handlers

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
