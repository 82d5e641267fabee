"""A small fake bot, and the requests that the page makes."""

import http.client
import json
import struct
import threading
import time
from io import BytesIO
from urllib.parse import urlsplit

import urllib3
from PIL import Image

from handlers.cli.playground.world import Handlers
from infra.standins.bodies import parse_form
from infra.standins.events import body_of
from infra.twilio.standin.phones import sign

ADA, BO, CY = "player-1", "player-2", "player-3"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 300, 200)
OK = {"statusCode": 200}
PATIENCE_SECONDS = 20


def keyboard(*words):
    return {"inline_keyboard": [[{"text": word.title(), "callback_data": word} for word in words]]}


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
            wave = {"inline_keyboard": [[{"text": "Wave", "callback_data": "wave", "style": "success"}]]}
            self.send(update["my_chat_member"]["chat"]["id"], "Hello, <b>all</b> &lt;3", reply_markup=wave)
            return OK
        if "callback_query" in update:
            return self.on_tap(update["callback_query"])
        return self.on_message(update["message"], update["message"]["chat"]["id"]) or OK

    def on_tap(self, tap):
        chat, user = tap["message"]["chat"]["id"], tap["from"]["id"]
        if tap["data"] == "whisper":
            only_for = {"receiver_user_id": user, "callback_query_id": tap["id"]}
            self.send(chat, "Psst", ephemeral_message_parameters=only_for, reply_markup=keyboard("hush"))
            return OK
        if tap["data"] == "hush":
            own = {"receiver_user_id": user, "ephemeral_message_id": tap["message"]["ephemeral_message_id"]}
            self.call("deleteEphemeralMessage", json={"chat_id": chat, **own})
            return OK
        if tap["data"] == "remove":
            self.call("deleteMessage", json={"chat_id": chat, "message_id": tap["message"]["message_id"]})
            return OK
        if tap["data"] == "next":
            self.send(chat, "Your turn", reply_markup=keyboard("next", "wave"))
            return OK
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
            case "/reveal":
                Image.new("RGB", (600, 300), "teal").save(jpeg := BytesIO(), "JPEG")
                buttons = keyboard("next")
                buttons["inline_keyboard"].append([{"text": "Share", "copy_text": {"text": "<b>I won</b>"}}])
                more = {"caption": "Look", "has_spoiler": "true", "reply_markup": json.dumps(buttons)}
                self.call("sendPhoto", fields={"chat_id": str(chat), "photo": ("a.jpg", jpeg.getvalue()), **more})
            case "/menu":
                self.send(chat, "Choose", reply_markup=keyboard("whisper", "remove", "next"), disable_notification=True)
            case str(text) if text.startswith("/html "):
                self.send(chat, text.removeprefix("/html "))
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
        self.url = url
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
