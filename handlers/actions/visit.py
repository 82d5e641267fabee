"""One request at one table: a draft of the table's item, and the means to change it and to reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from domain.game import Event
from domain.refusals import Refusal, Why
from domain.table import flow
from domain.table.state import Cards, Table
from domain.table.turn import Actor, Turn
from handlers.actions.people import remember_table, undecided_cards
from handlers.outbox.announce import Announcer
from handlers.outbox.letters import post_message
from handlers.outbox.scenes import cards_of, scene_for
from handlers.parsing.unclear import Trouble, Unclear
from handlers.request import Answer, Message, Request
from handlers.runtime import App
from handlers.wording.refusals import refusal
from handlers.wording.scene import Scene
from handlers.wording.voice import PLAIN, Voice
from infra.failures import GiveUp, SendElsewhere
from infra.records.room import GROUP, Contact, Room

_OPEN_TO_ADMINS = (Why.NOT_HOST, Why.LOBBY_OPEN, Why.NOT_SEATED)


class Visit:
    """A lost race throws it away and starts another, so anything that it writes elsewhere must be safe to repeat."""

    def __init__(self, app: App, table_id: str, room: Room, request: Request) -> None:
        self.app = app
        self.table_id = table_id
        self.room = replace(room)
        self.request = request
        self.player = request.sender.player
        self.args = request.command.args
        self.in_group = request.place == "group"
        self.reader = GROUP if self.in_group else self.player
        self.now = app.clock.now()
        self.answer = Answer()
        self._before = room.table
        self._events: list[Event] = []
        if self.in_group:
            self.room.title = request.title or room.title
        elif request.place != "nowhere":
            self.change_contact(closed=False)

    @property
    def table(self) -> Table:
        return self.room.table

    @property
    def cards(self) -> Cards:
        cards = cards_of(self.app, self.room.group, self.table)
        return cards._replace(withheld=self._withheld) if self.table.kind == "solo" and self.player else cards

    def scene(self, reader: str = "", voice: Voice | None = None) -> Scene:
        return scene_for(self.app, self.table_id, self.room, reader or self.reader, self.now, self.cards, voice)

    def act(self, action: flow.Action) -> list[Event]:
        self.room.table, events = flow.apply(self.table, action, self.now, self.cards)
        self._events += events
        return events

    def act_as_host(self, action: Callable[[Turn, Actor], None]) -> None:
        """Telegram is asked about admin rights only when they would make a difference, and then afresh."""
        try:
            self.act(lambda turn: action(turn, Actor(self.player, self.request.sender.admin)))
        except Refusal as refused:
            if refused.why not in _OPEN_TO_ADMINS or self._standing != "admin":
                raise
            self.act(lambda turn: action(turn, Actor(self.player, admin=True)))

    def require_host(self) -> None:
        self.act_as_host(Turn.require_host)

    def require_keeper(self) -> None:
        self.act_as_host(Turn.require_keeper)

    def require_member(self) -> None:
        if self.request.place == "private" and self.room.chat and self._standing == "outside":
            raise Unclear(Trouble.NOT_IN_GROUP)

    def prepare_seat(self) -> None:
        """Writes the hint by which this player's private messages will find the table, before they have the seat."""
        if self.request.sender.masked:
            raise Unclear(Trouble.MASKED)
        self.require_member()
        person = remember_table(self.app, self.request.sender, self.table_id, self.room.group)
        self.change_contact(closed=self.in_group and not person.started)

    def change_contact(self, closed: bool | None = None, caught_up: int | None = None) -> None:
        sender = self.request.sender
        contact = self.room.contacts.get(self.player) or Contact(
            sender.user, sender.number, caught_up=self.room.recap_count
        )
        changed = replace(
            contact,
            closed=contact.closed if closed is None else closed,
            caught_up=contact.caught_up if caught_up is None else caught_up,
        )
        self.room.contacts = self.room.contacts | {self.player: changed}

    def reply(self, message: Message | str, to: str = "") -> None:
        words = Message(message) if isinstance(message, str) else message
        post_message(self.room, self.now, to or self.reader, "reply", words, direct=True)

    def reply_in_place(self, message: Message) -> None:
        """Replaces the message whose button was tapped, unless that is the board."""
        tapped = self.request.tapped
        if not tapped or (self.in_group and tapped == self.room.board.message):
            self.reply(message)
        else:
            post_message(self.room, self.now, self.reader, "edit", message, message=tapped)

    def refuse(self, error: Refusal | Unclear) -> None:
        self.answer.refused = True
        scene = self.scene(voice=PLAIN if self.request.is_tap else None)
        view = scene.view
        text = refusal(
            scene.voice,
            error,
            game=scene.game_name,
            host="" if view.host is None else scene.name(view.host),
            admins="a group admin" if self.room.chat else "",
            awaited=scene.names(view.awaited) or "someone else",
            rated=" with ratings" if self.table.rules.needs_ratings else "",
        )
        if self.request.is_tap:
            self.answer.popup = text
            self.answer.alert = not (isinstance(error, Refusal) and error.why in (Why.OLD_BUTTON, Why.ALREADY_SEATED))
        elif not self.request.hushed:
            secret = isinstance(error, Unclear) and error.trouble == Trouble.SECRET_IN_GROUP
            self.reply(Message(text, scene.to_private() if secret else ()))

    def announce(self) -> None:
        """Safe to call early, so that what is posted next comes after the news."""
        if self._events:
            actor = "" if self.in_group else self.player
            Announcer(self.app, self.table_id, self.room, self.cards, self.now, actor).announce(
                self._before, self._events
            )
        self._before, self._events = self.table, []

    @cached_property
    def _withheld(self) -> frozenset[str]:
        return undecided_cards(self.app, self.request.sender, self.table_id)

    @cached_property
    def _standing(self) -> str:
        sender = self.request.sender
        if not (self.room.chat and sender.user) or sender.masked:
            return "member"
        try:
            try:
                return self.app.telegram.member_status(self.room.chat, sender.user)
            except SendElsewhere as moved:
                return self.app.telegram.member_status(moved.chat, sender.user)
        except GiveUp:
            # The bot is out of the group, so only a seat can vouch for them.
            return "member" if self.in_group or self.table.seat_of(self.player) else "outside"
