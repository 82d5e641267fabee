"""Sends one Telegram chat's entries, in order."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from handlers.channels.telegram import limits
from handlers.channels.telegram.scale import send_scale
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import moves
from handlers.outbox import attachments
from handlers.outbox.outgoing import OutgoingMessage, outgoing_messages, whole_text
from handlers.outbox.puzzle_results import board_of
from handlers.outbox.queue import DISPOSABLE
from handlers.outbox.schedule import allowed_at, board_moment, recent
from handlers.outbox.storage import has_time
from handlers.ports.app import App
from handlers.ports.channel import Report
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines
from infra.failures import GiveUp, SendFailed
from infra.logs import log
from infra.records.items import Allowance
from infra.records.keys import allowance_key, short_id
from infra.records.table import GROUP, Board, Keyboard, OutboxEntry, TableRecord
from infra.records.today import PuzzleBoard
from infra.stores.base import StoreDown

TRIES_AT_A_PICTURE = 2


@dataclass(eq=False, repr=False)
class TelegramSender:
    app: App
    record: TableRecord
    to: str
    context: RenderContext
    entries: Sequence[OutboxEntry]

    def __post_init__(self) -> None:
        in_group = self.to == GROUP
        self.chat = self.record.chat if in_group else int(self.record.contacts[self.to].address.id)
        self.topic = self.record.topic if in_group else None
        self.is_quiet = self.record.table.quiet_until(None if in_group else self.to, self.context.now) is not None
        self.report = Report(self.to, chat=self.chat)

    def send(self) -> Report:
        shares_the_allowance = self.to == GROUP and self.record.forum
        if shares_the_allowance:
            self._look_at_other_topics()
        self._send_all()
        if shares_the_allowance and self.report.sends:
            self._tell_other_topics()
        return self.report

    def _send_all(self) -> None:
        for outgoing in outgoing_messages(self.record, self.context, self.entries):
            if not self._may_call(outgoing.minor):
                if outgoing.minor:
                    continue  # prompts and reveals may overtake it
                break
            try:
                self._send(outgoing)
            except GiveUp as failure:
                if failure.cause in ("closed", "muted"):
                    self.report.failure = failure
                    break
                if failure.cause == "rejected":
                    log("unsent", logging.WARNING, table=self.context.table_id, why=str(failure))
            except SendFailed as failure:
                self.report.failure = failure
                break
            has_lost_its_board = outgoing.entries[-1].kind == "board" and self.report.board == Board()
            if not has_lost_its_board:
                self.report.done.update(entry.id for entry in outgoing.entries)

    def _may_call(self, minor: bool) -> bool:
        now, record, report = self.app.clock.now(), self.record, self.report
        opens = allowed_at(
            record.sends + report.sends + report.other_sends, record.minor_sends + report.minor_sends, minor
        )
        return has_time(record.lease, now) and (self.to != GROUP or opens <= now)

    def _count(self, minor: bool) -> None:
        if self.to == GROUP:
            now = (int(self.app.clock.now()),)
            self.report.sends += now
            self.report.minor_sends += now if minor else ()

    def _send(self, outgoing: OutgoingMessage) -> None:
        entry, minor = outgoing.entries[-1], outgoing.minor
        if entry.kind == "board":
            self._show_board(minor)
        elif entry.kind == "puzzle":
            self._show_puzzle_board(entry, minor)
        elif entry.kind == "shrink" and entry.about == DISPOSABLE:
            self._take_down(entry.message, outgoing.message, minor)
        elif entry.kind in ("edit", "shrink"):
            self._edit(entry.message, outgoing.message, minor)
        elif entry.kind == "picture":
            self._show_picture(entry, outgoing)
        elif entry.kind == "scale":
            self._count(minor)
            send_scale(self.app, self.context.fmt, self.chat, self.topic, entry.about)
        elif entry.kind == "export":
            if content := attachments.export(self.app, self.record.group, entry.about):
                self._count(minor)
                self.app.telegram.send_document(self.chat, content, f"{entry.about}.csv", topic=self.topic)
        elif outgoing.message.text:
            posted = self._post(outgoing.message, minor, outgoing.rings)
            if entry.kind == "prompt" and entry.moment:
                self.report.keyboard = Keyboard(posted, entry.moment, moves.closing(self.context), outgoing.lead)

        if entry.quotes:
            self.report.quoting[entry.about] = self.report.last_message

    def _post(self, message: Message, minor: bool, rings: bool) -> int:
        parts = limits.split(whole_text(self.context, message))
        for number, part in enumerate(parts, 1):
            self._count(minor)
            buttons, silent = message.buttons if number == len(parts) else (), self.is_quiet or not rings or number > 1
            self.report.last_message = self.app.telegram.send(self.chat, part, buttons, topic=self.topic, silent=silent)
            self.report.reached = True
        return self.report.last_message

    def _edit(self, message_id: int, message: Message, minor: bool) -> None:
        self._count(minor)
        self.app.telegram.edit(self.chat, message_id, limits.split(message.text)[-1], message.buttons)
        self.report.reached = True

    def _take_down(self, message_id: int, stub: Message, minor: bool) -> None:
        """One that is too old to delete loses its words, which in a picture are its caption."""
        if self._deletes(message_id):
            return
        try:
            self._edit(message_id, stub, minor)
        except GiveUp as failure:
            if failure.cause != "rejected":
                raise
            self.app.telegram.edit_caption(self.chat, message_id, stub.text)

    def _deletes(self, message_id: int) -> bool:
        """Telegram allows it for 48 hours."""
        try:
            self.app.telegram.delete(self.chat, message_id)
        except GiveUp:
            return False
        return True

    def _show_picture(self, entry: OutboxEntry, outgoing: OutgoingMessage) -> None:
        """Text stands in for a picture that can't be drawn or sent."""
        backoff, message = self.record.backoffs.get(self.to), outgoing.message
        round = attachments.round_of(self.record, entry)
        keeps_failing = backoff is not None and backoff.tries >= TRIES_AT_A_PICTURE
        picture = None if keeps_failing else attachments.picture(self.app, self.record, entry, self.context)
        if picture and self._post_picture(picture, message, outgoing.rings):
            return
        details = "" if round is None else presenter_of(self.context).details(self.context, round)
        if text := self.context.fmt.paragraphs(details, message.text):
            self._post(Message(text, message.buttons), minor=False, rings=outgoing.rings)

    def _post_picture(self, picture: attachments.Picture, message: Message, rings: bool) -> bool:
        names = [player.name for player in self.context.view.players]
        caption = limits.as_caption(lines(message.text, picture.legend), names, self.context.fmt.name)
        fits, silent = limits.fits(caption, limits.LONGEST_CAPTION), self.is_quiet or not rings
        words, buttons = (caption, message.buttons) if fits else ("", ())
        self._count(minor=False)
        try:
            sent = self.app.telegram.send_photo(
                self.chat, picture.content, words, buttons, topic=self.topic, silent=silent
            )
        except GiveUp as failure:
            if failure.cause == "closed":
                raise
            return False
        self.report.last_message, self.report.reached = sent.message, True
        if not fits:
            self._post(Message(caption, message.buttons), minor=False, rings=False)
        return True

    def _show_board(self, minor: bool) -> None:
        old, moment, context = self.record.board, board_moment(self.record.table), self.context
        if not moment:
            return
        message = moves.board(context)
        step = context.view.step_traits
        is_disposable = step.ceremony or step.optional or context.view.day is not None
        board = Board(old.message, moment, short_id(message), moves.closing(context), is_disposable)
        if old.moment != moment or not old.message:
            # Prompts ring in private. Over days, the board calls anyone who has no private chat.
            has_rung = any(not entry.silent for entry in self.entries)
            rings = context.awaits_the_unreached and context.view.settings.pace != "live" and not has_rung
            self.report.board = replace(board, message=self._post(message, minor, rings))
        elif old.digest != board.digest:
            try:
                self._edit(old.message, message, minor)
            except GiveUp as failure:
                if failure.cause != "no_message":
                    raise
                board = Board()  # its entry stays, and posts a new one
            self.report.board = board

    def _show_puzzle_board(self, entry: OutboxEntry, minor: bool) -> None:
        old = self.report.puzzle_board or self.record.puzzle_board
        if not (entry.about or old.message):
            return
        day = int(entry.about or old.day)
        message = board_of(self.app.repository, self.context, day)
        board = PuzzleBoard(day, old.message, short_id(message))
        if entry.about:
            board = replace(board, message=self._post(message, minor, rings=False))
        elif board != old:
            self._edit(old.message, message, minor)
        self.report.puzzle_board = board

    def _look_at_other_topics(self) -> None:
        shared = self.app.repository.find(allowance_key(self.record.group), Allowance) or Allowance()
        others = [time for table, times in shared.sends.items() if table != self.context.table_id for time in times]
        self.report.other_sends = recent(others, self.context.now)

    def _tell_other_topics(self) -> None:
        def with_ours(shared: Allowance) -> Allowance:
            sends = shared.sends | {self.context.table_id: self.record.sends + self.report.sends}
            return Allowance(
                {table: kept for table, times in sends.items() if (kept := recent(times, self.context.now))}
            )

        with suppress(StoreDown):  # Telegram's own 429 is the fallback
            self.app.repository.update(allowance_key(self.record.group), Allowance(), with_ours)
