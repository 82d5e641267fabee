"""Hands updates to the handler as Telegram does to a webhook: each chat in order, and again after a 5xx."""

import json
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from handlers.cli.serve.backoff import pauses
from handlers.webhooks import Event, Response
from infra.failures import SendFailed
from infra.logs import log, log_fault
from infra.telegram.api import TelegramApi

Update = dict[str, Any]
Handler = Callable[[Event], Response]

RETRY_SECONDS = 24 * 3600  # as long as Telegram keeps an update
MOST_CRASHES = 3  # a crash is a bug, which waiting won't mend


class Lanes:
    """A chat has a thread for as long as it has updates waiting. `finished` hears of each one that is done with."""

    def __init__(self, api: TelegramApi, secret: str, handler: Handler, finished: Callable[[int], None]) -> None:
        self._api = api
        self._headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": secret}
        self._handler = handler
        self._finished = finished
        self._waiting: dict[str, deque[Update]] = {}
        self._changed = threading.Condition()
        self._closing = threading.Event()

    def add(self, update: Update) -> None:
        chat = _chat_of(update)
        with self._changed:
            if chat not in self._waiting:
                self._waiting[chat] = deque()
                threading.Thread(target=self._work, args=(chat,), daemon=True).start()
            self._waiting[chat].append(update)

    def close(self) -> None:
        """Waits for those in hand. The rest are never reported as finished."""
        self._closing.set()
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting)

    def _work(self, chat: str) -> None:
        while update := self._next(chat):
            if self._deliver(update):
                self._finished(update["update_id"])

    def _next(self, chat: str) -> Update | None:
        with self._changed:
            if self._waiting[chat] and not self._closing.is_set():
                return self._waiting[chat].popleft()
            del self._waiting[chat]
            self._changed.notify_all()
            return None

    def _deliver(self, update: Update) -> bool:
        """False if the bot stopped first."""
        event = {"version": "2.0", "headers": self._headers, "body": json.dumps(update), "isBase64Encoded": False}
        give_up_at, crashes, waits = time.monotonic() + RETRY_SECONDS, 0, pauses()
        while True:
            try:
                response = self._handler(event)
                if response["statusCode"] < 500:
                    self._answer_tap(response)
                    return True
            except Exception as error:
                log_fault("update_crashed", error)
                crashes += 1
            if crashes == MOST_CRASHES or time.monotonic() > give_up_at:
                log("update_dropped", logging.ERROR, update=update["update_id"])
                return True
            if self._closing.wait(next(waits)):
                return False

    def _answer_tap(self, response: Response) -> None:
        body = response.get("body") or ""
        call = json.loads(body) if body.startswith("{") else {}
        if call.get("method") != "answerCallbackQuery":
            return
        try:
            text, alert, url = call.get("text") or "", bool(call.get("show_alert")), call.get("url") or ""
            self._api.answer_tap(call["callback_query_id"], text, alert=alert, url=url)
        except SendFailed as error:
            # The move is stored, and an answer is worthless a few seconds later.
            log("tap_unanswered", logging.WARNING, reason=str(error))


def _chat_of(update: Update) -> str:
    match update:
        case (
            {"message": {"chat": {"id": chat}}}
            | {"my_chat_member": {"chat": {"id": chat}}}
            | {"callback_query": {"message": {"chat": {"id": chat}}}}
        ):
            return str(chat)
    return ""
