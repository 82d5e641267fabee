"""Hands the inbox's updates to the handler as Telegram does to a webhook, and gives up on what can't be done."""

import json
import logging
from collections.abc import Callable
from functools import partial
from html import escape

from handlers.cli.serve.inbox import Entry, Inbox, Update, chat_of
from handlers.cli.serve.workers import Job
from handlers.hosting.webhooks import Event, Response
from handlers.ports.app import App
from infra.failures import SendFailed, TryLater
from infra.languages import ENGLISH, language, shipped
from infra.logs import log, log_fault
from infra.stores.base import StoreDown, check_writable

Handler = Callable[[Event], Response]

RETRY_SECONDS = (0.5, 1, 2, 4)
PATIENCE_SECONDS = 20  # with one more try that hangs, the sender still hears within a minute
APOLOGY_SECONDS = 300
MOST_CRASHES = 3  # a crash is a bug, which waiting won't mend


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
            # No fault of the update's, so it waits for as long as the mending takes.
            entry.patient_since = self._app.clock.now()
        except Exception as error:
            log_fault("dispatch_crashed", error)
            entry.handled = True
        self._inbox.put_back(entry, RETRY_SECONDS[min(entry.failures, len(RETRY_SECONDS) - 1)])
        entry.failures += 1

    def _handle(self, entry: Entry) -> bool:
        update = self._inbox.read(entry.number)
        if not update or self._deliver(entry, update):
            return True
        check_writable(self._app.store)
        entry.own_failures += 1
        waited = abs(self._app.clock.now() - entry.patient_since)
        if entry.crashes < MOST_CRASHES and (waited < PATIENCE_SECONDS or entry.own_failures == 1):
            return False
        if not self._apologise(update) and waited < APOLOGY_SECONDS:
            return False
        log("update_dropped", logging.ERROR, update=update["update_id"], why="it kept failing")
        return True

    def _deliver(self, entry: Entry, update: Update) -> bool:
        event = {"version": "2.0", "headers": self._headers, "body": json.dumps(update), "isBase64Encoded": False}
        try:
            response = self._handler(event)
        except Exception as error:
            log_fault("update_crashed", error)
            entry.crashes += 1
            return False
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

    def _apologise(self, update: Update) -> bool:
        """False if it is worth another try. A tap is too old to answer by now, so it gets a message too."""
        deed = update.get("message") or update.get("callback_query")
        if not deed or not chat_of(update):
            return True
        message = deed.get("message") or deed
        topic = message.get("message_thread_id") if message.get("is_topic_message") else None
        try:
            self._app.telegram.send(chat_of(update), apology(deed), topic=topic, silent=True)
        except SendFailed as failure:
            return not isinstance(failure, TryLater)
        return True


def apology(deed: Update) -> str:
    """For a message or a tap."""
    sender = deed.get("from") or {}
    code = str(sender.get("language_code")).partition("-")[0]
    words = language(code if code in shipped() else ENGLISH)
    if "document" in deed:
        return words.say("I couldn’t fetch that file from Telegram. Please send it again.")
    name = escape(str(sender.get("first_name", "")))
    return words.say("Sorry, {name}, that didn’t go through. Please try again.", name=name)
