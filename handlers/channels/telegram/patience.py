"""Gives up on an update that keeps failing while the store is well, and tells its sender.

Telegram would retry it for a day, holding up its chat, and its failures would look like an outage of the whole bot.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from html import escape

from handlers.channels.telegram.replies import as_method
from handlers.channels.telegram.updates import Json, Malformed, field, request_in
from handlers.core.request import Answer
from handlers.messages.uploads import DOWNLOAD_FAILED
from handlers.outbox.contexts import popup_formatter
from handlers.ports.app import App
from handlers.tables.people import load_person, with_profile
from infra.failures import GiveUp, SendFailed, TryLater
from infra.languages import translatable
from infra.logs import log
from infra.records.codec import Unreadable, encode
from infra.records.uptime import Tries, tries_key
from infra.stores.base import Item, StoreDown, check_writable

MOST_FAILURES = 5  # a store that is only throttled lets one of so many through
MOST_UNFINISHED = 3
PATIENCE_SECONDS = 20
APOLOGY_SECONDS = 240  # for which a sender who can't be told yet is waited for
LATE_SECONDS = 60
KEPT_SECONDS = 2 * 86400  # longer than Telegram retries

SORRY = translatable("Sorry, {name}, that didn’t go through. Please try again.")


class GivenUp(Exception):
    def __init__(self, answer: Json | None) -> None:
        super().__init__("the update kept failing")
        self.answer = answer  # to a tap


@contextmanager
def patience(app: App, update: Json) -> Iterator[None]:
    """Lets a fault through while another try is wanted, and then raises `GivenUp`. An update on time costs nothing."""
    key, now = tries_key(update["update_id"]), int(app.clock.now())

    def noted() -> Tries:
        return app.repository.find(key, Tries) or Tries(now)

    def note(tries: Tries) -> None:
        app.store.restore(Item(key, 1, encode(tries), expires=now + KEPT_SECONDS))

    # A handler that runs out of time or memory can note nothing, so a late update is noted before it is tried.
    if is_late := now - _date_of(update, now) >= LATE_SECONDS:
        tries = noted()
        if tries.unfinished >= MOST_UNFINISHED:
            raise _given_up(app, update, tries)
        note(replace(tries, unfinished=tries.unfinished + 1))
    try:
        yield
    except (StoreDown, TryLater):
        check_writable(app.store)  # an outage is no fault of the update's
        tries = noted()
        note(tries := Tries(tries.since, tries.failed + 1))
        if tries.failed < MOST_FAILURES or now - tries.since < PATIENCE_SECONDS:
            raise
        raise _given_up(app, update, tries) from None
    if is_late:
        with suppress(StoreDown):
            app.store.delete(key)


def _date_of(update: Json, otherwise: int) -> int:
    """A tap has none, and Telegram itself gives up on it after 150 seconds."""
    match update:
        case (
            {"message": {"date": int(date)}}
            | {"edited_message": {"edit_date": int(date)}}
            | {"my_chat_member": {"date": int(date)}}
        ):
            return date
    return otherwise


def _given_up(app: App, update: Json, tries: Tries) -> GivenUp:
    answer = None
    try:
        answer = _apologise(app, update)
    except TryLater:
        if app.clock.now() - tries.since < APOLOGY_SECONDS:
            raise
    except (SendFailed, Malformed):
        pass
    log("update_dropped", logging.ERROR, update=update["update_id"], why="it kept failing")
    return GivenUp(answer)


def _apologise(app: App, update: Json) -> Json | None:
    """A tap may be too old to answer by now, so it gets a message too. One made in an aside gets it in private."""
    tap = update.get("callback_query")
    deed = tap or update.get("message") or update.get("edited_message")
    if not deed or not (tap or deed.keys() & {"text", "caption", "document"}):
        return None  # one of Telegram's own notices
    message = field(tap, "message", dict) if tap else deed
    incoming = request_in(update["update_id"], message, field(deed, "from", dict))
    with suppress(StoreDown, Unreadable):  # their own item may be the very thing that fails
        incoming = with_profile(incoming, load_person(app.repository, incoming.sender))
    words = DOWNLOAD_FAILED if "document" in deed else SORRY
    text = popup_formatter(incoming).say(words, name=incoming.sender.name)
    if message.get("ephemeral_message_id"):
        incoming = incoming._replace(chat=int(incoming.sender.address.id), topic=None)
    with suppress(GiveUp):
        app.telegram.send(incoming.chat, escape(text, quote=False), topic=incoming.topic, silent=True)
    return as_method(field(tap, "id", str), Answer(popup=text, alert=True)) if tap else None
