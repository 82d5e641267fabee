"""Writes what came of a round of sending into the table: each failure is retried, redirected or given up."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from domain.refusals import Refusal
from domain.table import flow, seating
from domain.table.settings import MINUTE
from handlers.outbox.announce import Announcer
from handlers.outbox.letters import asked, post, post_message, post_prompt
from handlers.outbox.migration import move_room
from handlers.outbox.report import Report
from handlers.outbox.scenes import cards_of, is_texting, scene_for
from handlers.outbox.schedule import board_moment
from handlers.request import Message
from handlers.runtime import App
from handlers.wording import happenings
from infra.failures import GiveUp, SendElsewhere, TryLater
from infra.logs import log
from infra.meter import next_day
from infra.records.room import GROUP, Backoff, Letter, Room

BACKOFF_SECONDS = (1, 10, 30, 60, 120, 300, 600, 900)
OVERDUE_SECONDS = 10 * MINUTE


@dataclass
class Aftermath:
    app: App
    table_id: str
    room: Room
    now: float
    last_tried: int  # the newest letter that the senders knew of

    def settle(self, reports: Sequence[Report]) -> None:
        unreached: list[str] = []
        for report in reports:
            self._note_progress(report)
            match report.failure:
                case TryLater():
                    self._back_off(report.to, report.failure)
                case SendElsewhere():
                    move_room(self.room, report.failure.chat, self.now)
                case GiveUp() if report.to == GROUP:
                    self._lose_group(report)
                case GiveUp() if is_texting(self.room, report.to):
                    self._lose_texter(report.to)
                case GiveUp():
                    unreached += self._lose_private_chat(report.to)
            if report.capped:
                self._cap(report.to)
        if unreached:
            self._point_to_private_chat(unreached)

    def _note_progress(self, report: Report) -> None:
        room = self.room
        room.outbox = tuple(letter for letter in room.outbox if letter.id not in report.done)
        if report.done:
            room.backoffs = {to: backoff for to, backoff in room.backoffs.items() if to != report.to}
        if report.to == GROUP and report.chat == room.chat:
            room.sends, room.minor_sends = room.sends + report.sends, room.minor_sends + report.minor_sends
            room.board, room.last_message = report.board or room.board, report.last_message or room.last_message
            room.chat_closed = room.chat_closed and not report.reached
        elif report.reached and is_texting(room, report.to):
            self._stop_excusing(report.to)
        elif report.reached:
            self._change_contact(report.to, closed=False, pointed=False)

    def _back_off(self, to: str, failure: TryLater) -> None:
        room = self.room
        tries = room.backoffs[to].tries if to in room.backoffs else 0
        wait = failure.after or BACKOFF_SECONDS[min(tries, len(BACKOFF_SECONDS) - 1)]
        room.backoffs = room.backoffs | {to: Backoff(self.now + wait, tries + 1)}
        overdue = tries > 2 and any(self.now - one.made > OVERDUE_SECONDS for one in room.outbox if one.to == to)
        log("unsent" if overdue else "send_put_off", logging.WARNING, table=self.table_id, why=str(failure), wait=wait)

    def _lose_group(self, report: Report) -> None:
        """The game goes on in the private chats, until something reaches the group again."""
        room = self.room
        if report.chat != room.chat:
            return
        lost = self._drop_letters(GROUP)
        if room.chat_closed:
            return
        room.chat_closed = True
        log("group_unreachable", table=self.table_id, why=str(report.failure))
        for seat in room.table.seats:
            if seat.is_active_human and not seat.texting:
                for letter in lost:
                    if letter.kind == "news":
                        post(room, self.now, seat.id, "news", text=letter.text)
                if seat.id in asked(room.table) and not board_moment(room.table):
                    post_prompt(room, self.now, seat.id)

    def _lose_texter(self, player: str) -> None:
        self._change_contact(player, closed=True)
        room, before = self.room, self.room.table
        cards = cards_of(self.app, room.group, before)
        with suppress(Refusal):
            room.table, events = flow.apply(before, lambda turn: seating.leave(turn, player), self.now, cards)
            Announcer(self.app, self.table_id, room, cards, self.now).announce(before, events)

    def _lose_private_chat(self, player: str) -> list[str]:
        """Returns the player, if the group should be given the link for them."""
        room = self.room
        contact, lost = room.contacts.get(player), self._drop_letters(player, keep_unseen=True)
        needs_it = any(letter.kind == "prompt" for letter in lost) and player in asked(room.table)
        point = bool(contact and not contact.pointed and needs_it and room.chat and board_moment(room.table))
        self._change_contact(player, closed=True, pointed=point or bool(contact and contact.pointed))
        return [player] if point else []

    def _point_to_private_chat(self, players: Sequence[str]) -> None:
        scene = scene_for(self.app, self.table_id, self.room, GROUP, self.now)
        seats = [seat for seat, player in enumerate(scene.view.players) if player.id in players]
        call = Message(happenings.cannot_reach(scene, seats), scene.to_private("🔒 Open the private chat"))
        post_message(self.room, self.now, GROUP, "news", call)

    def _cap(self, player: str) -> None:
        room, seat = self.room, self.room.table.index_of(player)
        self._change_contact(player, capped_until=next_day(self.now))
        if seat is None:
            return
        others = [one.id for one in room.table.seats if one.texting and one.status == "active" and one.id != player]
        for reader in [GROUP] if room.chat else others:
            scene = scene_for(self.app, self.table_id, room, reader, self.now)
            post(room, self.now, reader, "news", text=happenings.capped(scene, seat), lazy=reader != GROUP)

    def _stop_excusing(self, player: str) -> None:
        table = self.room.table
        seats = tuple(replace(seat, excused=False) if seat.id == player else seat for seat in table.seats)
        self.room.table = replace(table, seats=seats)

    def _drop_letters(self, to: str, keep_unseen: bool = False) -> list[Letter]:
        """A letter added since the failed send may answer someone who has just pressed Start, so it gets a try."""
        lost = [one for one in self.room.outbox if one.to == to and not (keep_unseen and one.id > self.last_tried)]
        self.room.outbox = tuple(letter for letter in self.room.outbox if letter not in lost)
        return lost

    def _change_contact(self, player: str, **changes: Any) -> None:
        if contact := self.room.contacts.get(player):
            self.room.contacts = self.room.contacts | {player: replace(contact, **changes)}
