"""Turns what happened at a table into outbox entries: news first, then prompts, then the board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from domain.days import DONE
from domain.events import Event
from domain.table.draft import Happened
from domain.table.state import Table
from domain.table.view import Views
from handlers.core.abilities import is_by_phone
from handlers.core.request import Message
from handlers.messages import happenings
from handlers.outbox.audience import Reader, follows_the_table
from handlers.outbox.contexts import context_for, has_asides
from handlers.outbox.news import Teller
from handlers.outbox.puzzle_runs import last_words
from handlers.outbox.queue import REMARK, asked, post, post_message, post_prompt
from handlers.outbox.schedule import board_moment, has_a_board_to_show
from handlers.outbox.talk_ration import out_of_texts_for_talk
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from handlers.wording.quotes import remark
from infra.records.crowd import Voter
from infra.records.table import GROUP, JOBS, TableRecord

RECAP_LINES = 12


@dataclass(eq=False, repr=False)
class Announcer:
    app: App
    table_id: str
    record: TableRecord
    views: Views
    now: float
    actor: str = ""  # the player whose own chat the action came from
    typed: bool = False
    _voters: Callable[[], Mapping[str, Voter]] | None = None  # read once, for all readers and reveals

    def announce(self, before: Table, events: Sequence[Event]) -> None:
        public = [event for event in events if event.owner is None]
        record, table = self.record, self.record.table
        if public:
            self._add_to_recap(public)
            for reader in [GROUP, *record.contacts] if record.chat else list(record.contacts):
                acted = reader == self.actor
                hearer = Reader(reader, acted, before.has_kicked(reader))
                Teller(record, hearer, self.now, self._context, acted and self.typed).tell(public)
        for event in public:
            if isinstance(event, Happened):
                self._follow_up(event)
            elif event.quotation:
                self._quote_to_phones(*event.quotation, lazy=table.is_open)
        if table.by_day and table.is_moving:
            self._prompt_each_in_turn(before)
        else:
            was_asked = asked(before) if before.moment == table.moment else []
            self._prompt([player for player in asked(table) if player not in was_asked])
        if public and table.stage == "lobby":
            self._show_the_lobby_in_private()
        if has_a_board_to_show(record) and self._may_change_the_board(before, events):
            post(record, self.now, GROUP, "board")

    def _may_change_the_board(self, before: Table, events: Sequence[Event]) -> bool:
        """Over days it catches up once, at the end of a player's visit."""
        table = self.record.table
        if not (table.by_day and table.is_moving) or before.awaited() != table.awaited():
            return True
        public = [event for event in events if event.owner is None]
        is_a_steal = public and table.index_of(self.actor) not in table.awaited()
        return bool(is_a_steal) or not all(event.is_routine for event in public)

    def _prompt_each_in_turn(self, before: Table) -> None:
        """Puts each player's next decision to them. Only what holds the day open rings."""
        record, table = self.record, self.record.table
        is_same_day, awaited = before.is_moving and before.moment == table.moment, table.awaited()
        for index, seat in enumerate(table.seats):
            if not seat.is_active_human:
                continue
            was_here = is_same_day and (former := before.seat_of(seat.id)) is not None and former.status == "active"
            ask, is_actor = table.ask(index), seat.id == self.actor
            if (was_here and before.ask(index) == ask) or (ask.phase == DONE and not (is_actor and was_here)):
                continue
            rings = index in awaited and not is_actor and not (was_here and index in before.awaited())
            lazy = seat.by_phone and not is_actor and index not in awaited
            if self._is_prompted_in_private(seat.id):
                post_prompt(record, self.now, seat.id, direct=is_actor, rings=rings, lazy=lazy)

    def _quote_to_phones(self, index: int, words: str, lazy: bool) -> None:
        record, author = self.record, self.record.table.seats[index]
        phones = (
            seat.id for seat in record.table.seats if seat.by_phone and seat.status == "active" and seat is not author
        )
        texts = {phone: remark(self._context(phone).fmt, author.name, words) for phone in phones}
        spared = out_of_texts_for_talk(self.app, record, texts)
        for phone in (one for one in texts if one not in spared):
            post(record, self.now, phone, "news", about=REMARK, text=texts[phone], people={author.id: ""}, lazy=lazy)

    def _context(self, reader: str) -> RenderContext:
        context = context_for(self.app, self.table_id, self.record, reader, self.now, self.views)
        self._voters = self._voters or cache(context.voters)
        return context._replace(voters=self._voters)

    def _add_to_recap(self, events: Sequence[Event]) -> None:
        record = self.record
        if record.table.stage != "playing" or record.table.private:
            record.recap = ()
            return
        players = [seat.who for seat in record.table.seats]
        lines = [fact for event in events if (fact := event.fact(players))]
        record.recap, record.recap_count = (*record.recap, *lines)[-RECAP_LINES:], record.recap_count + len(lines)

    def _follow_up(self, event: Happened) -> None:
        record, table = self.record, self.record.table
        if event.what in ("joined", "queued", "held", "took_over"):
            if record.chat and is_by_phone(record, event.who[0].id):
                post(record, self.now, GROUP, "news", text=happenings.phone_seated(self._context(GROUP), event.who[0]))
        elif event.what == "kicked":  # news that was held for their next text is no longer theirs
            record.outbox = tuple(one for one in record.outbox if not (one.lazy and event.is_about(one.to)))
        elif event.what == "reminded":
            self._remind(event)
        elif event.what in ("nudged", "extended"):
            self._remind(replace(event, who=tuple(table.seats[seat].who for seat in table.awaited())))
        elif event.what == "began":
            record.contacts = {player: replace(one, pointed=False) for player, one in record.contacts.items()}
        elif event.what == "ended" and table.game:
            people = {player: contact.address.person for player, contact in record.contacts.items()}
            post(record, self.now, JOBS, "record", table=table, people=people)
            for player in people if table.traits.daily else ():
                result = last_words(self.app, record, self._context(player))
                post_message(record, self.now, player, "news", result, direct=player == self.actor)

    def _remind(self, event: Happened) -> None:
        record = self.record
        in_private = [one for one in event.who if self._is_reachable(one.id)]
        for one in in_private:
            post_prompt(record, self.now, one.id, text=happenings.reminder(self._context(one.id), event), rings=True)
        others = tuple(one for one in event.who if one not in in_private)
        if not record.chat:
            return
        if event.what == "reminded" and record.table.quiet_until(None, self.now):
            table = record.table  # the group can't be made to ring just now
            unrung = tuple(at for at, seat in enumerate(table.seats) if seat.who in others)
            record.table = replace(table, clock=replace(table.clock, unrung=table.clock.unrung + unrung))
        context = self._context(GROUP)
        call = happenings.reminder(context, replace(event, who=others))
        if others and board_moment(record.table):
            post_message(record, self.now, GROUP, "news", Message(call, context.to_my_move()), rings=True)
        elif not board_moment(record.table) and (others or event.what == "extended"):
            post_prompt(record, self.now, GROUP, text=call, rings=bool(others))

    def _prompt(self, players: Sequence[str]) -> None:
        record = self.record
        if players and record.chat and not board_moment(record.table):
            post_prompt(record, self.now, GROUP)  # silently, as the whole group would hear it
        for player in filter(self._is_prompted_in_private, players):
            post_prompt(record, self.now, player, direct=player == self.actor, rings=player != self.actor)

    def _show_the_lobby_in_private(self) -> None:
        record = self.record
        for seat in record.table.seats:
            if not (seat.computer or seat.by_phone or record.table.private) and follows_the_table(record, seat.id):
                post_prompt(record, self.now, seat.id)

    def _is_reachable(self, player: str) -> bool:
        contact = self.record.contacts.get(player)
        return follows_the_table(self.record, player) or (contact is not None and not contact.closed)

    def _is_prompted_in_private(self, player: str) -> bool:
        record, table = self.record, self.record.table
        if follows_the_table(record, player):
            return True
        if table.step_traits.ceremony or not table.secret_moves:
            return not table.step_traits.ceremony and self._is_reachable(player)
        if not has_asides(self.app, record, self.now):
            return True  # a chat that was closed may be open by now, and there is no other way
        moved_in = record.contacts[player].moved_in if player in record.contacts else ""
        stays_in_the_group = moved_in == "aside" or (table.options.party and not moved_in)
        return self._is_reachable(player) and not (table.settings.pace == "live" and stays_in_the_group)
