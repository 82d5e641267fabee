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
from domain.table.view import Views
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage, Message
from handlers.messages import general
from handlers.messages.refusals import refusal
from handlers.outbox import contacts
from handlers.outbox.announcements import Announcer
from handlers.outbox.contexts import cards_of, context_for, has_asides, language_of
from handlers.outbox.queue import post_message
from handlers.outbox.schedule import allowed_at
from handlers.outbox.votes import with_votes
from handlers.ports.app import App
from handlers.tables.access import Access
from handlers.tables.people import load_person, remember_table, undecided_cards
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, sentences
from infra.languages import language
from infra.records.table import GROUP, Contact, TableRecord

_NO_CAUSE_FOR_ALARM = (RefusalReason.OLD_BUTTON, RefusalReason.ALREADY_SEATED, RefusalReason.DOUBLE_TAP)


class TableRequest:
    """A lost race throws it away and starts another, so anything that it writes elsewhere must be safe to repeat."""

    def __init__(self, app: App, table_id: str, record: TableRecord, incoming: IncomingMessage) -> None:
        self.app = app
        self.table_id = table_id
        self.record = replace(record)
        self.incoming = incoming
        self.sender = incoming.sender
        self.player = incoming.sender.player
        self.in_group = incoming.place == "group"
        self.reader = GROUP if self.in_group else self.player
        self.now = app.clock.now()
        self.answer = Answer(without_asides=not has_asides(app, record, self.now))
        self.access = Access(app, table_id, record, incoming)
        self._before = record.table
        self._events: list[Event] = []
        self._views: Views | None = None
        if self.in_group:
            self.record.title, self.record.forum = incoming.title or record.title, incoming.in_forum or record.forum
        elif incoming.place == "private":
            self.change_contact(closed=False)
        if incoming.place != "nowhere":
            contacts.notice(self.record, self.sender, self.by_phone)

    @property
    def args(self) -> str:
        return self.incoming.command.args

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def cards(self) -> Cards:
        cards = cards_of(self.app, self.record.group, self.table)
        return cards._replace(withheld=self._withheld) if self.table.traits.alone and self.player else cards

    @property
    def views(self) -> Views:
        if self._views is None or self._views.table is not self.table:
            self._views = Views(self.table, self.cards, self.now)
        return self._views

    @property
    def by_phone(self) -> bool:
        return self.sender.by_phone

    @property
    def name(self) -> str:
        return next((seat.name for seat in self.table.known if seat.id == self.player), self.sender.name)

    @property
    def fmt(self) -> Formatter:
        """For a reply."""
        return self.app.channels[self.sender.address.channel].formatter(
            language_of(self.record, self.reader), self.in_group
        )

    @property
    def own_fmt(self) -> Formatter:
        """For a reply that is meant for the sender alone, even in the group."""
        return self.fmt.speaking(self.popup_fmt.language)

    @property
    def popup_fmt(self) -> Formatter:
        is_stranger = self.player not in self.record.contacts
        own = is_stranger and (load_person(self.app.repository, self.sender).language or self.sender.language)
        return Formatter(language(own) if own else language_of(self.record, self.player))

    def context(self, reader: str = "", fmt: Formatter | None = None) -> RenderContext:
        return context_for(self.app, self.table_id, self.record, reader or self.reader, self.now, self.views, fmt)

    def require(self, right: Right) -> None:
        self.access.require(right)

    def act(self, action: flow.Action) -> list[Event]:
        cards = with_votes(self.app.repository, self.table_id, self.record, self.cards)
        self.record.table, events = flow.apply(self.table, action, self.now, cards)
        self._events += events
        return events

    def prepare_seat(self) -> Seat:
        """Writes the hint by which this player's private messages will find the table, before they have the seat."""
        if self.sender.masked:
            raise InputError(InputProblem.MASKED)
        sender, group = self.sender, self.record.group
        person = remember_table(self.app.repository, self.player, sender.address, self.table_id, group, sender.language)
        self.change_contact(closed=self.incoming.place != "private" and not person.started)
        contacts.adopt(self.record, self.player, person, self.by_phone)
        contacts.notice(self.record, self.sender, self.by_phone)
        return Seat(self.player, person.name or self.sender.name, by_phone=self.by_phone, hours=person.hours)

    def change_contact(self, **changes: Any) -> None:
        if self.player not in self.record.contacts:
            contact = Contact(
                self.sender.address, caught_up=self.record.recap_count, language=self.sender.chosen_language
            )
            self.record.contacts = self.record.contacts | {self.player: contact}
        contacts.change_contact(self.record, self.player, **changes)

    def reply(self, message: Message | str, to: str = "") -> None:
        words = Message(message) if isinstance(message, str) else message
        if self.incoming.ephemeral and to in ("", self.player):  # they may have no private chat
            self.answer.messages.append(words)
            return
        post_message(self.record, self.now, to or self.reader, "reply", words, direct=True)
        self.answer.asks = words.asks or self.answer.asks
        self._explain_any_delay()

    def reply_in_place(self, message: Message | str) -> None:
        """Replaces the message whose button was tapped, unless it is needed for play."""
        words, tapped = Message(message) if isinstance(message, str) else message, self.incoming.tapped
        if self.incoming.place == "aside":
            self.answer.in_place = words
        elif not tapped or self.tapped_the_board:
            self.reply(words)
        else:
            post_message(self.record, self.now, self.reader, "edit", words, message=tapped)
            self._explain_any_delay()

    @property
    def tapped_the_board(self) -> bool:
        """Outside a group, a lobby's board is its player's prompt."""
        live = self.record.board if self.in_group else self.record.keyboards.get(self.player)
        is_a_board = self.in_group or self.table.stage == "lobby"
        return live is not None and is_a_board and self.incoming.is_tap and live.message == self.incoming.tapped

    def pop_up(self, sentence: str) -> None:
        """`sentence` is translatable."""
        self.answer.popup = self.answer.popup or self.popup_fmt.say(sentence)

    def refuse(self, error: Refusal | InputError) -> None:
        self.answer.refused = True
        context = self.context(fmt=self.popup_fmt if self.incoming.is_tap else self.own_fmt)
        words = refusal(context.fmt, error, context, self.player)
        if self.incoming.is_tap:
            self.answer.popup = words
            self.answer.alert = not (isinstance(error, Refusal) and error.why in _NO_CAUSE_FOR_ALARM)
        elif not self.incoming.suppress_reply:
            secret = isinstance(error, InputError) and error.problem == InputProblem.SECRET_IN_GROUP
            last = context.fmt.say(general.LAST_REPLY) if self.incoming.is_last_reply else ""
            self.reply(Message(sentences(words, last), context.to_my_move() if secret and self.table.is_moving else ()))

    def announce(self) -> None:
        """Safe to call early, so that what is posted next comes after the news."""
        if self._events or self._before.moment != self.table.moment or self._before.game is not self.table.game:
            actor = self.player if self.incoming.place == "private" else ""
            announcer = Announcer(
                self.app, self.table_id, self.record, self.views, self.now, actor, not self.incoming.is_tap
            )
            announcer.announce(self._before, self._events)
        self._before, self._events = self.table, []

    def _explain_any_delay(self) -> None:
        record = self.record
        if (
            self.in_group
            and self.incoming.is_tap
            and allowed_at(record.sends, record.minor_sends, minor=True) > self.now
        ):
            self.pop_up(general.HELD_UP)

    @cached_property
    def _withheld(self) -> frozenset[str]:
        return undecided_cards(self.app, self.sender, self.table_id)


TableCommand = Callable[[TableRequest], object]
