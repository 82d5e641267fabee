"""One request at one table: a draft of the table's item, and the means to change it and to reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from domain.game import Event
from domain.refusals import Refusal, RefusalReason
from domain.table import flow
from domain.table.draft import Actor, TableDraft
from domain.table.state import Cards, Table
from handlers.messages.context import RenderContext
from handlers.messages.formatter import PLAIN, Formatter
from handlers.messages.refusals import refusal
from handlers.outbox.announce import Announcer
from handlers.outbox.queue import post_message
from handlers.parsing.errors import InputError, InputProblem
from handlers.request import Answer, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.contexts import cards_of, context_for
from handlers.tables.people import remember_table, undecided_cards
from infra.failures import GiveUp, SendElsewhere
from infra.records.table import GROUP, Contact, TableRecord

_OPEN_TO_ADMINS = (RefusalReason.NOT_HOST, RefusalReason.LOBBY_OPEN, RefusalReason.NOT_SEATED)


class TableRequest:
    """A lost race throws it away and starts another, so anything that it writes elsewhere must be safe to repeat."""

    def __init__(self, app: App, table_id: str, record: TableRecord, incoming: IncomingMessage) -> None:
        self.app = app
        self.table_id = table_id
        self.record = replace(record)
        self.incoming = incoming
        self.player = incoming.sender.player
        self.args = incoming.command.args
        self.in_group = incoming.place == "group"
        self.reader = GROUP if self.in_group else self.player
        self.now = app.clock.now()
        self.answer = Answer()
        self._before = record.table
        self._events: list[Event] = []
        if self.in_group:
            self.record.title = incoming.title or record.title
        elif incoming.place != "nowhere":
            self.change_contact(closed=False)

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def cards(self) -> Cards:
        cards = cards_of(self.app, self.record.group, self.table)
        return cards._replace(withheld=self._withheld) if self.table.kind == "solo" and self.player else cards

    def context(self, reader: str = "", fmt: Formatter | None = None) -> RenderContext:
        return context_for(self.app, self.table_id, self.record, reader or self.reader, self.now, self.cards, fmt)

    def act(self, action: flow.Action) -> list[Event]:
        self.record.table, events = flow.apply(self.table, action, self.now, self.cards)
        self._events += events
        return events

    def act_as_host(self, action: Callable[[TableDraft, Actor], None]) -> None:
        """Telegram is asked about admin rights only when they would make a difference, and then afresh."""
        try:
            self.act(lambda turn: action(turn, Actor(self.player, self.incoming.sender.admin)))
        except Refusal as refused:
            if refused.why not in _OPEN_TO_ADMINS or self._standing != "admin":
                raise
            self.act(lambda turn: action(turn, Actor(self.player, admin=True)))

    def require_host(self) -> None:
        self.act_as_host(TableDraft.require_host)

    def require_keeper(self) -> None:
        self.act_as_host(TableDraft.require_keeper)

    def require_member(self) -> None:
        if self.incoming.place == "private" and self.record.chat and self._standing == "outside":
            raise InputError(InputProblem.NOT_IN_GROUP)

    def prepare_seat(self) -> None:
        """Writes the hint by which this player's private messages will find the table, before they have the seat."""
        if self.incoming.sender.masked:
            raise InputError(InputProblem.MASKED)
        self.require_member()
        person = remember_table(self.app, self.incoming.sender, self.table_id, self.record.group)
        self.change_contact(closed=self.in_group and not person.started)

    def change_contact(self, closed: bool | None = None, caught_up: int | None = None) -> None:
        sender = self.incoming.sender
        contact = self.record.contacts.get(self.player) or Contact(
            sender.user, sender.number, caught_up=self.record.recap_count
        )
        changed = replace(
            contact,
            closed=contact.closed if closed is None else closed,
            caught_up=contact.caught_up if caught_up is None else caught_up,
        )
        self.record.contacts = self.record.contacts | {self.player: changed}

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

    def refuse(self, error: Refusal | InputError) -> None:
        self.answer.refused = True
        context = self.context(fmt=PLAIN if self.incoming.is_tap else None)
        view = context.view
        text = refusal(
            context.fmt,
            error,
            game=context.game_name,
            host="" if view.host is None else context.name(view.host),
            admins="a group admin" if self.record.chat else "",
            awaited=context.names(view.awaited) or "someone else",
            rated=" with ratings" if self.table.rules.needs_ratings else "",
        )
        if self.incoming.is_tap:
            self.answer.popup = text
            self.answer.alert = not (
                isinstance(error, Refusal) and error.why in (RefusalReason.OLD_BUTTON, RefusalReason.ALREADY_SEATED)
            )
        elif not self.incoming.suppress_reply:
            secret = isinstance(error, InputError) and error.problem == InputProblem.SECRET_IN_GROUP
            self.reply(Message(text, context.to_private() if secret else ()))

    def announce(self) -> None:
        """Safe to call early, so that what is posted next comes after the news."""
        if self._events:
            actor = "" if self.in_group else self.player
            Announcer(self.app, self.table_id, self.record, self.cards, self.now, actor).announce(
                self._before, self._events
            )
        self._before, self._events = self.table, []

    @cached_property
    def _withheld(self) -> frozenset[str]:
        return undecided_cards(self.app, self.incoming.sender, self.table_id)

    @cached_property
    def _standing(self) -> str:
        sender = self.incoming.sender
        if not (self.record.chat and sender.user) or sender.masked:
            return "member"
        try:
            try:
                return self.app.telegram.member_status(self.record.chat, sender.user)
            except SendElsewhere as moved:
                return self.app.telegram.member_status(moved.chat, sender.user)
        except GiveUp:
            # The bot is out of the group, so only a seat can vouch for them.
            return "member" if self.in_group or self.table.seat_of(self.player) else "outside"
