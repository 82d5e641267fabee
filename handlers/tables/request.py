"""One message at one table: a draft of the table's item, and the means to change it and to reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from domain.events import Event
from domain.refusals import Refusal, RefusalReason
from domain.table import flow
from domain.table.rights import Right
from domain.table.state import Cards, Seat, Table
from handlers.channels.registry import CHANNELS
from handlers.messages.context import RenderContext
from handlers.messages.formatter import PLAIN, Formatter
from handlers.messages.refusals import refusal
from handlers.outbox.announce import Announcer
from handlers.outbox.queue import post_message
from handlers.parsing.errors import InputError, InputProblem
from handlers.request import Answer, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.access import Access
from handlers.tables.contexts import cards_of, context_for
from handlers.tables.people import remember_table, undecided_cards
from infra.records.table import GROUP, Contact, TableRecord


class TableRequest:
    """A lost race throws it away and starts another, so anything that it writes elsewhere must be safe to repeat."""

    def __init__(self, app: App, table_id: str, record: TableRecord, incoming: IncomingMessage) -> None:
        self.app = app
        self.table_id = table_id
        self.record = replace(record)
        self.incoming = incoming
        self.sender = incoming.sender
        self.player = incoming.sender.player
        self.args = incoming.command.args
        self.in_group = incoming.place == "group"
        self.reader = GROUP if self.in_group else self.player
        self.now = app.clock.now()
        self.answer = Answer()
        self.access = Access(app, table_id, record, incoming)
        self._before = record.table
        self._events: list[Event] = []
        if self.in_group:
            self.record.title = incoming.title or record.title
        elif incoming.place == "private":
            self.change_contact(closed=False)

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def cards(self) -> Cards:
        cards = cards_of(self.app, self.record.group, self.table)
        return cards._replace(withheld=self._withheld) if self.table.traits.against_own_best and self.player else cards

    @property
    def by_phone(self) -> bool:
        return CHANNELS[self.sender.address.channel].by_phone

    def context(self, reader: str = "", fmt: Formatter | None = None) -> RenderContext:
        return context_for(self.app, self.table_id, self.record, reader or self.reader, self.now, self.cards, fmt)

    def require(self, right: Right) -> None:
        self.access.require(right)

    def act(self, action: flow.Action) -> list[Event]:
        self.record.table, events = flow.apply(self.table, action, self.now, self.cards)
        self._events += events
        return events

    def prepare_seat(self) -> Seat:
        """Writes the hint by which this player's private messages will find the table, before they have the seat."""
        if self.sender.masked:
            raise InputError(InputProblem.MASKED)
        person = remember_table(self.app, self.player, self.sender.address, self.table_id, self.record.group)
        self.change_contact(closed=self.incoming.place != "private" and not person.started)
        return Seat(self.player, self.sender.name, by_phone=self.by_phone)

    def change_contact(self, **changes: Any) -> None:
        contacts = self.record.contacts
        contact = contacts.get(self.player) or Contact(self.sender.address, caught_up=self.record.recap_count)
        self.record.contacts = contacts | {self.player: replace(contact, **changes)}

    def reply(self, message: Message | str, to: str = "") -> None:
        words = Message(message) if isinstance(message, str) else message
        post_message(self.record, self.now, to or self.reader, "reply", words, direct=True)

    def reply_in_place(self, message: Message) -> None:
        """Replaces the message whose button was tapped, unless that is the board."""
        tapped = self.incoming.tapped
        if not tapped or (self.in_group and tapped == self.record.board.message):
            self.reply(message)
        else:
            post_message(self.record, self.now, self.reader, "edit", message, message=tapped)

    def worded(self, error: Refusal | InputError, fmt: Formatter | None = None) -> str:
        context = self.context(fmt=fmt)
        view = context.view
        return refusal(
            context.fmt,
            error,
            game=context.game_name,
            host="" if view.host is None else context.name(view.host),
            admins="a group admin" if self.record.chat else "",
            awaited=context.names(view.awaited) or "someone else",
            rated=" with ratings" if self.table.traits.needs_ratings else "",
        )

    def refuse(self, error: Refusal | InputError) -> None:
        self.answer.refused = True
        if self.incoming.is_tap:
            mild = isinstance(error, Refusal) and error.why in (RefusalReason.OLD_BUTTON, RefusalReason.ALREADY_SEATED)
            self.answer.popup, self.answer.alert = self.worded(error, PLAIN), not mild
        elif not self.incoming.suppress_reply:
            secret = isinstance(error, InputError) and error.problem == InputProblem.SECRET_IN_GROUP
            self.reply(Message(self.worded(error), self.context().to_private() if secret else ()))

    def announce(self) -> None:
        """Safe to call early, so that what is posted next comes after the news."""
        if self._events:
            actor = self.player if self.incoming.place == "private" else ""
            announcer = Announcer(self.app, self.table_id, self.record, self.cards, self.now, actor)
            announcer.announce(self._before, self._events)
        self._before, self._events = self.table, []

    @cached_property
    def _withheld(self) -> frozenset[str]:
        return undecided_cards(self.app, self.sender, self.table_id)


TableCommand = Callable[[TableRequest], object]
