"""Hands the inbox's updates to the handler as Telegram does to a webhook, until each is answered with a success."""

import json
import logging
from collections.abc import Callable
from functools import partial

from handlers.cli.serve.inbox import Entry, Inbox
from handlers.cli.serve.workers import Job
from handlers.hosting.webhooks import Event, Response
from handlers.ports.app import App
from infra.failures import SendFailed
from infra.logs import log, log_fault
from infra.stores.base import StoreDown

Handler = Callable[[Event], Response]

RETRY_SECONDS = (0.5, 1, 2, 4)


class Dispatcher:
    def __init__(self, app: App, inbox: Inbox, handler: Handler) -> None:
        assert app.config.telegram is not None
        self._app = app
        self._inbox = inbox
        self._handler = handler
        secret = app.config.telegram.webhook_secret
        self._headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": secret}

    def next_job(self) -> Job | None:
        entry = self._inbox.take()
        return partial(self._try, entry) if entry else None

    def _try(self, entry: Entry) -> None:
        """One try. A pause before the next holds no thread."""
        try:
            entry.handled = entry.handled or self._handle(entry)
            if entry.handled:
                self._inbox.finish(entry)
                return
        except StoreDown:
            pass  # it waits for as long as the mending takes
        except Exception as error:
            log_fault("dispatch_crashed", error)
            entry.handled = True
        self._inbox.put_back(entry, RETRY_SECONDS[min(entry.failures, len(RETRY_SECONDS) - 1)])
        entry.failures += 1

    def _handle(self, entry: Entry) -> bool:
        if not (update := self._inbox.read(entry.number)):
            return True
        event = {"version": "2.0", "headers": self._headers, "body": json.dumps(update), "isBase64Encoded": False}
        response = self._handler(event)
        if response["statusCode"] >= 500:
            return False
        self._answer_tap(response)
        return True

    def _answer_tap(self, response: Response) -> None:
        body = response.get("body") or ""
        call = json.loads(body) if body.startswith("{") else {}
        if call.get("method") != "answerCallbackQuery":
            return
        try:
            text, alert, url = call.get("text") or "", bool(call.get("show_alert")), call.get("url") or ""
            self._app.telegram.answer_tap(call["callback_query_id"], text, alert=alert, url=url)
        except SendFailed as error:
            # The move is stored, and an answer is worthless a few seconds later.
            log("tap_unanswered", logging.WARNING, reason=str(error))
