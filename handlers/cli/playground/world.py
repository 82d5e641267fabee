"""The playground's people and phones, and how what they do reaches the handlers."""

import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from handlers.cli.playground.delivery import Courier
from infra.clock import SystemClock
from infra.standins.server import LoopbackServer
from infra.telegram.standin.endpoint import TelegramStandIn, webhook_event
from infra.telegram.standin.model import Message, Update, User
from infra.twilio.standin.api import TwilioStandIn

Json = dict[str, Any]

GROUP = "group"
CLOCK = "clock"
FIRST_PLAYERS = ("Ada", "Bo", "Cy")
BOT_USERNAME = "CouldBeWorseBot"
TICK_SECONDS = 1.0
# One person playing every seat is faster than a real table, and would run into the bot's pacing.
ACTION_SECONDS = 4


class Handlers(NamedTuple):
    telegram: Callable[[Json], Json]
    sms: Callable[[Json], Json]
    clock: Callable[[Json], Json]


Connect = Callable[[dict[str, str], SystemClock], Handlers]


class World:
    """A chat is known by a key: "group", "player-1" or "phone-1". Hold `lock` around an action or a reading."""

    def __init__(self, clock: SystemClock, telegram: TelegramStandIn, twilio: TwilioStandIn) -> None:
        self.run = secrets.token_hex(8)  # lets an open page notice that the playground was started anew
        self.lock = threading.RLock()
        self.clock = clock
        self.telegram = telegram
        self.twilio = twilio
        self.courier = Courier()
        self.webhook_secret = secrets.token_hex(16)
        self.players = {f"player-{n}": telegram.add_user(name) for n, name in enumerate(FIRST_PLAYERS, 1)}
        self.phones: dict[str, str] = {}
        self._admin = self.players["player-1"]
        self.group = telegram.add_group("Game night", self.players.values(), admins=[self._admin])

    def chat_id(self, chat: str) -> int:
        return self.group.id if chat == GROUP else self.players[chat].id

    def messages(self, chat: str) -> list[Message]:
        """Everyone's ephemeral messages too, since one page plays every seat."""
        viewers = self.players.values() if chat == GROUP else [self.players[chat]]
        seen = {message for viewer in viewers for message in self.telegram.messages(self.chat_id(chat), viewer.id)}
        return sorted(seen, key=lambda message: message.position)

    def message(self, chat: str, position: int) -> Message | None:
        """An ephemeral message has no id, so the page knows each by its position."""
        return next((message for message in self.messages(chat) if message.position == position), None)

    def welcome(self, handlers: Handlers) -> None:
        self._handlers = handlers
        self._deliver(GROUP, self.telegram.add_bot(self.group, self._admin)).result()

    def say(self, player: User, chat: str, text: str) -> None:
        self.clock.advance(ACTION_SECONDS)
        if update := self.telegram.say(player, text, self.group if chat == GROUP else None):
            self._deliver(chat, update)

    def tap(self, player: User, chat: str, message: Message, data: str) -> str:
        """Returns the id that the bot's answer will carry."""
        self.clock.advance(ACTION_SECONDS)
        update = self.telegram.tap(player, message, data)
        self._deliver(chat, update)
        return str(update["callback_query"]["id"])

    def upload(self, chat: str, name: str, content: bytes, caption: str) -> None:
        self.clock.advance(ACTION_SECONDS)
        self._deliver(chat, self.telegram.upload(self.players[chat], name, content, caption))

    def text(self, chat: str, body: str) -> None:
        self.clock.advance(ACTION_SECONDS)
        event = self.twilio.text(self.phones[chat], body)

        def delivery() -> Json:
            response = self._handlers.sms(event)
            self.twilio.finish(event, response)
            return response

        self.courier.send(chat, "SMS", delivery)

    def add_player(self, name: str) -> str:
        self.clock.advance(ACTION_SECONDS)
        chat = f"player-{len(self.players) + 1}"
        self.players[chat] = self.telegram.add_user(name)
        self._deliver(GROUP, self.telegram.add_member(self.group, self.players[chat]))
        return chat

    def add_phone(self) -> str:
        self.clock.advance(ACTION_SECONDS)
        position = len(self.phones) + 1
        self.phones[f"phone-{position}"] = _fictional_number(position)
        return f"phone-{position}"

    def advance(self, seconds: int) -> None:
        self.clock.advance(seconds)
        self._run_clock(awaited=True)

    def tick_until(self, stopped: threading.Event) -> None:
        while not stopped.wait(TICK_SECONDS):
            self._run_clock(awaited=False).result()

    def _run_clock(self, *, awaited: bool) -> Future[None]:
        return self.courier.send(CLOCK, "clock", lambda: self._handlers.clock({}), awaited=awaited)

    def _deliver(self, chat: str, update: Update) -> Future[None]:
        def delivery() -> Json:
            response = self._handlers.telegram(webhook_event(update, self.webhook_secret))
            self.telegram.finish(response)
            return response

        return self.courier.send(chat, "Telegram", delivery)


@contextmanager
def running_world(connect: Connect) -> Iterator[World]:
    clock = SystemClock()
    telegram = TelegramStandIn(f"1000000001:{secrets.token_hex(18)}", BOT_USERNAME, clock.now)
    twilio = TwilioStandIn("AC" + "0" * 32, secrets.token_hex(16), _fictional_number(0), clock.now)
    world = World(clock, telegram, twilio)
    with ExitStack() as stack:
        env = {
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_BOT_USERNAME": telegram.username,
            "TELEGRAM_WEBHOOK_SECRET": world.webhook_secret,
            "TELEGRAM_API_URL": stack.enter_context(LoopbackServer(telegram)).url,
            "TWILIO_ACCOUNT_SID": twilio.account_sid,
            "TWILIO_AUTH_TOKEN": twilio.auth_token,
            "TWILIO_NUMBER": twilio.number,
            "SMS_HOSTS": "anyone",
            "TWILIO_API_URL": stack.enter_context(LoopbackServer(twilio)).url,
        }
        stack.callback(world.courier.close)
        world.welcome(connect(env, clock))
        stopped = threading.Event()
        stack.callback(stopped.set)
        threading.Thread(target=world.tick_until, args=(stopped,), daemon=True).start()
        yield world


def _fictional_number(position: int) -> str:
    return f"+155555501{position:02}"
