"""Turns what happened at a table into letters: news first, then prompts, then the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.events import Event
from domain.table.draft import Happened
from domain.table.state import Cards, Table
from handlers.channels.registry import is_by_phone
from handlers.messages import ending, games, happenings
from handlers.messages.context import RenderContext
from handlers.messages.formatter import Formatter
from handlers.outbox.audience import Reader, follows_the_table, hears, is_worth_a_text
from handlers.outbox.queue import asked, post, post_message, post_prompt
from handlers.outbox.schedule import board_moment
from handlers.request import Message
from handlers.runtime import App
from handlers.tables.contexts import context_for
from infra.records.table import GROUP, JOBS, TableRecord

RECAP_LINES = 12


@dataclass
class Announcer:
    app: App
    table_id: str
    record: TableRecord
    cards: Cards
    now: float
    actor: str = ""  # the player whose own chat the action came from

    def announce(self, before: Table, events: Sequence[Event]) -> None:
        public = [event for event in events if event.owner is None]
        table = self.record.table
        was_asked = asked(before) if (before.number, before.step) == (table.number, table.step) else []
        newly_asked = [player for player in asked(table) if player not in was_asked]
        if public:
            self._add_to_recap(public)
            for reader in self._readers():
                self._tell(Reader(reader, reader == self.actor), public)
        for event in public:
            if isinstance(event, Happened):
                self._follow_up(event)
        self._prompt(newly_asked)
        if events and self.record.chat and (board_moment(table) or self.record.board.message):
            post(self.record, self.now, GROUP, "board")

    def _scene(self, reader: str, fmt: Formatter | None = None) -> RenderContext:
        return context_for(self.app, self.table_id, self.record, reader, self.now, self.cards, fmt)

    def _readers(self) -> list[str]:
        return [GROUP, *self.record.contacts] if self.record.chat else list(self.record.contacts)

    def _tell(self, reader: Reader, events: Sequence[Event]) -> None:
        heard = [event for event in events if hears(self.record, reader, event)]
        if not heard:
            return
        context = self._scene(reader.id)
        told = [(event, line) for event in heard if (line := games.news(context, event))]
        lazy = is_by_phone(self.record, reader.id) and not any(
            is_worth_a_text(self.record, reader, one) for one, _ in told
        )
        news = Message(context.fmt.paragraphs(*(line for _, line in told)))
        if not (lazy and self.record.table.game is None):
            post_message(self.record, self.now, reader.id, "news", news, direct=reader.acted, lazy=lazy)
        if Happened("ended") in heard:
            post_message(self.record, self.now, reader.id, "news", ending.ending(context), direct=reader.acted)

    def _add_to_recap(self, events: Sequence[Event]) -> None:
        record = self.record
        if record.table.stage != "playing" or record.table.private:
            record.recap = ()
            return
        players = [seat.who for seat in record.table.seats]
        lines = [fact for event in events if (fact := event.fact(players))]
        record.recap, record.recap_count = (*record.recap, *lines)[-RECAP_LINES:], record.recap_count + len(lines)

    def _follow_up(self, event: Happened) -> None:
        record = self.record
        if event.what in ("joined", "queued", "took_over") and is_by_phone(record, event.who[0].id) and record.chat:
            post(record, self.now, GROUP, "news", text=happenings.texter_seated(self._scene(GROUP), event.who[0].name))
        elif event.what in ("reminded", "nudged"):
            self._remind(event)
        elif event.what == "began":
            record.contacts = {player: replace(one, pointed=False) for player, one in record.contacts.items()}
        elif event.what == "ended" and record.table.game:
            self._wrap_up()

    def _remind(self, event: Happened) -> None:
        record = self.record
        in_private = [seat for seat in event.who if self._is_prompted_in_private(seat.id, reminding=True)]
        for seat in in_private:
            post_prompt(record, self.now, seat.id, text=happenings.reminder(self._scene(seat.id), event))
        others = tuple(seat for seat in event.who if seat not in in_private)
        if others and record.chat:
            context = self._scene(GROUP)
            call = happenings.reminder(context, replace(event, who=others))
            if context.moves_in_private:
                post_message(record, self.now, GROUP, "news", Message(call, context.to_private()))
            else:
                post_prompt(record, self.now, GROUP, text=call)

    def _wrap_up(self) -> None:
        record, table = self.record, self.record.table
        people = {player: contact.address.person for player, contact in record.contacts.items()}
        post(record, self.now, JOBS, "record", table=table, people=people)
        if table.game and table.game.log:
            viewers = [GROUP] if record.chat else [one for one in record.contacts if not is_by_phone(record, one)]
            for viewer in viewers:
                post(record, self.now, viewer, "picture", table=table)

    def _prompt(self, players: Sequence[str]) -> None:
        record, table = self.record, self.record.table
        by_turns = not board_moment(table)
        in_private = [player for player in players if not by_turns or self._is_prompted_in_private(player)]
        if players and by_turns and record.chat:
            # Whoever is awaited is told once, so the group's copy makes no sound.
            post_prompt(record, self.now, GROUP, silent=bool(in_private))
        for player in in_private:
            post_prompt(record, self.now, player, direct=player == self.actor)

    def _is_prompted_in_private(self, player: str, reminding: bool = False) -> bool:
        record = self.record
        if follows_the_table(record, player) or player == self.actor:
            return True
        at_the_group = record.table.settings.pace == "live" and not reminding
        return player in record.contacts and not record.contacts[player].closed and not at_the_group
