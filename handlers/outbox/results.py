"""Writes what came of a round of sending into the table: each failure is retried, redirected or given up."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from domain.refusals import Refusal
from domain.table import flow, seating
from domain.table.settings import MINUTE
from domain.table.view import Views
from handlers.core.abilities import is_by_phone
from handlers.messages import happenings
from handlers.messages.puzzle import old_board
from handlers.outbox import keyboards
from handlers.outbox.announcements import Announcer
from handlers.outbox.contacts import change_contact
from handlers.outbox.contexts import cards_of, context_for, has_asides
from handlers.outbox.migration import move_table
from handlers.outbox.queue import DISPOSABLE, asked, post, post_message, post_prompt
from handlers.outbox.schedule import board_moment
from handlers.outbox.votes import with_votes
from handlers.ports.app import App
from handlers.ports.channel import Report
from infra.failures import GiveUp, SendElsewhere, TryLater
from infra.logs import log
from infra.records.table import GROUP, Backoff, Board, OutboxEntry, TableRecord
from infra.records.today import PuzzleBoard
from infra.twilio.meter import next_day

BACKOFF_SECONDS = (1, 10, 30, 60, 120, 300, 600, 900)
OVERDUE_SECONDS = 10 * MINUTE


@dataclass(eq=False, repr=False)
class SendResults:
    app: App
    table_id: str
    record: TableRecord
    now: float
    sent_from: TableRecord  # as the senders saw it: others may have written since

    def settle(self, reports: Sequence[Report]) -> None:
        unreached: list[str] = []
        for report in reports:
            self._note_progress(report)
            match report.failure:
                case TryLater():
                    self._back_off(report.to, report.failure)
                case SendElsewhere():
                    move_table(self.record, report.failure.chat, self.now)
                case GiveUp() if report.to == GROUP:
                    self._lose_group(report)
                case GiveUp() if is_by_phone(self.record, report.to):
                    self._lose_phone(report.to)
                case GiveUp():
                    unreached += self._lose_private_chat(report.to)
            if report.capped:
                self._cap(report.to)
        if unreached:
            self._point_to_private_chat(unreached)

    def _note_progress(self, report: Report) -> None:
        record = self.record
        if any(entry.id in report.done and entry.kind in ("prompt", "status") for entry in record.outbox):
            change_contact(record, report.to, prompted=int(self.now))
        record.outbox = tuple(entry for entry in record.outbox if entry.id not in report.done)
        if report.puzzle_board and report.chat == record.chat:
            self._keep_one_puzzle_board(report.puzzle_board)
        if report.done:
            record.backoffs = {to: backoff for to, backoff in record.backoffs.items() if to != report.to}
        if report.keyboard and (report.to != GROUP or report.chat == record.chat):
            keyboards.make_live(record, self.now, report.to, report.keyboard)
        if report.to == GROUP and report.chat == record.chat:
            record.sends, record.minor_sends = record.sends + report.sends, record.minor_sends + report.minor_sends
            if report.board and not self._is_outdated(report.board):
                record.board = report.board
            record.quoting = record.quoting | report.quoting
            record.last_message = report.last_message or record.last_message
            record.other_sends, record.chat_closed = report.other_sends, record.chat_closed and not report.reached
        elif report.reached and is_by_phone(record, report.to):
            self._welcome_back_after_a_cap(report.to)
        elif report.reached:
            if record.cannot_reach(report.to):
                keyboards.resend_a_lost_prompt(record, self.now, report.to)
            change_contact(self.record, report.to, closed=False, pointed=False)

    def _is_outdated(self, board: Board) -> bool:
        """News of a message that was retired while it was being edited, and is about to shrink or go."""
        edited = self.sent_from.board.message
        return board.message in (0, edited) and self.record.board.message != edited

    def _keep_one_puzzle_board(self, board: PuzzleBoard) -> None:
        """The last one goes, or loses its names, so that /forget has only one message to change."""
        record, old = self.record, self.record.puzzle_board
        record.puzzle_board = board
        if old.message and old.message != board.message:
            text = old_board(context_for(self.app, self.table_id, record, GROUP, self.now).fmt, old.day)
            post(record, self.now, GROUP, "shrink", message=old.message, text=text, about=DISPOSABLE)

    def _back_off(self, to: str, failure: TryLater) -> None:
        record = self.record
        tries = record.backoffs[to].tries if to in record.backoffs else 0
        wait = failure.after or BACKOFF_SECONDS[min(tries, len(BACKOFF_SECONDS) - 1)]
        record.backoffs = record.backoffs | {to: Backoff(self.now + wait, tries + 1)}
        overdue = tries > 2 and any(self.now - one.made > OVERDUE_SECONDS for one in record.outbox if one.to == to)
        log("unsent" if overdue else "send_put_off", logging.WARNING, table=self.table_id, why=str(failure), wait=wait)

    def _lose_group(self, report: Report) -> None:
        """The game goes on in the private chats, until something reaches the group again."""
        record = self.record
        if report.chat != record.chat:
            return
        lost = self._drop_entries(GROUP)
        if record.chat_closed:
            return
        record.chat_closed = True
        log("group_unreachable", table=self.table_id, why=str(report.failure))
        for seat in record.table.seats:
            if seat.is_active_human and not seat.by_phone:
                for entry in lost:
                    if entry.kind in ("news", "picture") and entry.text:
                        post(record, self.now, seat.id, "news", text=entry.text)
                if seat.id in asked(record.table) and seat.id not in record.keyboards:
                    post_prompt(record, self.now, seat.id, rings=True)

    def _lose_phone(self, player: str) -> None:
        change_contact(self.record, player, closed=True)
        self._act(lambda draft: seating.leave(draft, player))

    def _lose_private_chat(self, player: str) -> list[str]:
        """Returns the player, if the group should be given the link for them."""
        record = self.record
        contact, lost = record.contacts.get(player), self._drop_entries(player, keep_unseen=True)
        needs_it = any(entry.kind == "prompt" for entry in lost) and player in asked(record.table)
        # Over days nobody watches the board, which went out before this was known and so called nobody.
        needs_it = needs_it and not (record.table.settings.pace == "live" and has_asides(self.app, record, self.now))
        point = bool(contact and not contact.pointed and needs_it and record.chat and board_moment(record.table))
        change_contact(self.record, player, closed=True, pointed=point or bool(contact and contact.pointed))
        return [player] if point else []

    def _point_to_private_chat(self, players: Sequence[str]) -> None:
        context = context_for(self.app, self.table_id, self.record, GROUP, self.now)
        seats = [seat for seat, player in enumerate(context.view.players) if player.id in players]
        post_message(self.record, self.now, GROUP, "news", happenings.cannot_reach(context, seats), rings=True)

    def _cap(self, player: str) -> None:
        record, seat = self.record, self.record.table.index_of(player)
        change_contact(self.record, player, capped_until=next_day(self.now))
        if seat is None:
            return
        others = [one.id for one in record.table.seats if one.by_phone and one.status == "active" and one.id != player]
        for reader in [GROUP] if record.chat else others:
            context = context_for(self.app, self.table_id, record, reader, self.now)
            post(record, self.now, reader, "news", text=happenings.capped(context, seat), lazy=reader != GROUP)

    def _welcome_back_after_a_cap(self, player: str) -> None:
        """A carrier can still drop a text that has left, so only a cap's end shows that a phone is in reach."""
        table, was_capped = self.record.table, self.record.contacts[player].capped_until
        index = table.index_of(player)
        if 0 < was_capped <= self.now:
            change_contact(self.record, player, capped_until=0)
            if index is not None and table.is_open and (seat := table.seats[index]).excused and seat.status == "away":
                self._act(lambda draft: seating.come_back(draft, index))  # no move, so an idle game still closes

    def _act(self, action: flow.Action) -> None:
        record, before = self.record, self.record.table
        cards = with_votes(self.app.repository, self.table_id, record, cards_of(self.app, record.group, before))
        with suppress(Refusal):
            record.table, events = flow.apply(before, action, self.now, cards)
            Announcer(self.app, self.table_id, record, Views(record.table, cards, self.now), self.now).announce(
                before, events
            )

    def _drop_entries(self, to: str, keep_unseen: bool = False) -> list[OutboxEntry]:
        """An entry added since the failed send may answer someone who has just pressed Start, so it gets a try."""
        last_tried = self.sent_from.entries
        lost = [one for one in self.record.outbox if one.to == to and not (keep_unseen and one.id > last_tried)]
        self.record.outbox = tuple(entry for entry in self.record.outbox if entry not in lost)
        return lost
