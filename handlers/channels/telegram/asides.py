"""Shows one player their screen inside the group, and moves it to the private chat when Telegram won't have it."""

import logging
import math
from contextlib import suppress

from domain.table.settings import DAY
from handlers.channels.telegram import limits
from handlers.channels.telegram.parts import send_in_parts, text_of
from handlers.channels.telegram.updates import way_out
from handlers.core.request import HOUSEKEEPING, Answer, Buttons, IncomingMessage, Message
from handlers.outbox.contexts import formatter_for
from handlers.outbox.queue import post
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.buttons import Button
from infra.failures import GiveUp, SendFailed, TryLater
from infra.logs import log
from infra.records.keys import chat_table_id
from infra.records.table import GROUP
from infra.stores.base import StoreDown

UNSUPPORTED_FOR = 30 * DAY


def answer_tap(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    """Redraws the tapped aside and opens the next. Failing that, the tap's answer opens the private chat."""
    screens = ((answer.in_place, incoming.tapped or 0), (answer.aside, 0))
    if all(_show(app, incoming, answer, message, over) for message, over in screens if message):
        answer.url = ""
        return
    has_dead_buttons = answer.refused and answer.in_place is not None and bool(answer.in_place.buttons)
    if answer.aside or has_dead_buttons or not answer.popup:  # otherwise the pop-up says all that there is to say
        answer.url = _link(app, incoming)


def answer_typed(app: App, incoming: IncomingMessage, answer: Answer) -> None:
    """One new aside answers a typed one. Failing that the answer goes to the private chat, and never to the group."""
    screen = answer.aside or (answer.in_place if answer.refused or not answer.messages else None)
    parts = [*answer.messages, *filter(None, [screen])]
    if not parts:
        return
    whole = Message("\n\n".join(map(text_of, parts)), parts[-1].buttons)
    incoming = incoming._replace(table=load_table(app.repository, chat_table_id(incoming.chat, incoming.topic)).id)
    if _show(app, incoming, answer, whole):
        return
    try:
        send_in_parts(app, int(incoming.sender.address.id), whole)
    except GiveUp:
        if limits.fits(whole.text, limits.LONGEST_ASIDE):
            raise
        words = formatter_for(app, incoming).say("That is too long to show here. Please ask me in the private chat.")
        _show(app, incoming, answer, Message(words, _to_private(app, incoming)))


def _show(app: App, incoming: IncomingMessage, answer: Answer, message: Message, over: int = 0) -> bool:
    """Edits the aside `over`, or a new one. One that is too long loses only what is for reference."""
    text = text_of(message) if limits.fits(text_of(message), limits.LONGEST_ASIDE) else message.text
    if answer.without_asides or not limits.fits(text, limits.LONGEST_ASIDE):
        return False
    try:
        if aside := over or _open(app, incoming):
            app.telegram.edit_ephemeral(incoming.chat, int(incoming.sender.address.id), aside, text, message.buttons)
        return bool(aside)
    except SendFailed as failure:
        log("aside_failed", logging.WARNING, why=str(failure))
        if isinstance(failure, TryLater) and failure.after:
            _do_without(app, incoming.table, failure.after)
        return False


def _open(app: App, incoming: IncomingMessage) -> int:
    """A server that doesn't know asides posts this one to everyone, so the secret goes in only by an edit."""
    sent = app.telegram.send_ephemeral(
        incoming.chat,
        int(incoming.sender.address.id),
        incoming.query,
        formatter_for(app, incoming).say("One moment…"),
        _to_private(app, incoming),
        topic=incoming.topic,
        reply_to=incoming.ephemeral,
    )
    if not sent.ephemeral:
        with suppress(SendFailed):
            app.telegram.delete(incoming.chat, sent.message)
        _do_without(app, incoming.table, UNSUPPORTED_FOR, posted=True)
    return sent.ephemeral


def _to_private(app: App, incoming: IncomingMessage) -> Buttons:
    return ((Button(formatter_for(app, incoming).label("🔒 Open the private chat"), url=_link(app, incoming)),),)


def _link(app: App, incoming: IncomingMessage) -> str:
    return formatter_for(app, incoming).link(f"start={way_out(incoming)}")


def _do_without(app: App, table_id: str, seconds: float, posted: bool = False) -> None:
    """A board is not redrawn for a mere pause: its button leads to the private chat meanwhile."""

    def note(request: TableRequest) -> None:
        record = request.record
        record.no_asides_until = max(record.no_asides_until, math.ceil(request.now + seconds))
        if posted:
            record.sends += (int(request.now),)
            post(record, request.now, GROUP, "board")

    with suppress(StoreDown):  # the way out matters more, and the next refusal is noted instead
        at_table(app, table_id, HOUSEKEEPING, note, max_wait=0)
