"""Sends one Telegram chat's letters, in order."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from handlers.messages import games
from handlers.messages.context import RenderContext
from handlers.outbox import attachments
from handlers.outbox.outgoing import OutgoingMessage, outgoing_messages
from handlers.outbox.report import Report
from handlers.outbox.schedule import allowed_at, board_moment
from handlers.request import Message
from handlers.runtime import App
from handlers.tables.storage import has_time
from infra.failures import GiveUp, SendFailed
from infra.logs import log
from infra.records.keys import short_id
from infra.records.table import GROUP, Board, OutboxEntry, TableRecord


@dataclass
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
        self.is_quiet = self.record.table.settings.quiet_until(self.context.now) is not None
        self.report = Report(self.to, chat=self.chat)

    def send(self) -> Report:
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
            if (
                outgoing.entries[-1].kind != "board"
                or self.report.board != Board()
                or not board_moment(self.record.table)
            ):
                self.report.done.update(entry.id for entry in outgoing.entries)
        return self.report

    def _may_call(self, minor: bool) -> bool:
        now, record, report = self.app.clock.now(), self.record, self.report
        opens = allowed_at(record.sends + report.sends, record.minor_sends + report.minor_sends, minor)
        return has_time(record.lease, now) and (self.to != GROUP or opens <= now)

    def _count(self, minor: bool) -> None:
        if self.to == GROUP:
            now = (int(self.app.clock.now()),)
            self.report.sends += now
            self.report.minor_sends += now if minor else ()

    def _send(self, outgoing: OutgoingMessage) -> None:
        entry = outgoing.entries[-1]
        if entry.kind == "board":
            self._show_board(outgoing.minor)
        elif entry.kind == "edit":
            self._edit(entry.message, outgoing.message, outgoing.minor)
        elif entry.kind in ("scale", "picture", "export"):
            self._attach(entry, outgoing.minor)
        elif outgoing.message.text:
            self._post(outgoing.message, outgoing.minor, silent=entry.silent)

    def _post(self, message: Message, minor: bool, silent: bool) -> int:
        self._count(minor)
        telegram, silent = self.app.telegram, silent or self.is_quiet
        self.report.last_message = telegram.send(
            self.chat, message.text, message.buttons, topic=self.topic, silent=silent
        )
        self.report.reached = True
        return self.report.last_message

    def _edit(self, message_id: int, message: Message, minor: bool) -> None:
        self._count(minor)
        self.app.telegram.edit(self.chat, message_id, message.text, message.buttons)
        self.report.reached = True

    def _attach(self, entry: OutboxEntry, minor: bool) -> None:
        file = attachments.make(self.app, self.record, entry)
        if file is None:
            return
        self._count(minor)
        if file.name:
            self.app.telegram.send_document(self.chat, file.content, file.name, topic=self.topic)
        else:
            self.app.telegram.send_photo(
                self.chat, file.content, file.caption, topic=self.topic, silent=True, spoiler=file.spoiler
            )

    def _show_board(self, minor: bool) -> None:
        old, moment = self.record.board, board_moment(self.record.table)
        if not moment:
            self._close(old)
            self.report.board = Board()
            return
        message, closing = games.board(self.context)
        digest = short_id(message)
        if old.moment != moment or not old.message:
            # A round's prompts ring in private. The board rings only to call someone who has none.
            silent = self.context.view.stage == "playing" and not self.context.awaits_the_unreached
            self.report.board = Board(self._post(message, minor, silent), moment, digest, closing)
            if self._may_call(minor=True):
                self._close(old)
        elif old.digest != digest:
            try:
                self._edit(old.message, message, minor)
            except GiveUp as failure:
                if failure.cause != "no_message":
                    raise
                self.report.board = Board()  # its letter stays, and posts a new one
            else:
                self.report.board = Board(old.message, moment, digest, closing)

    def _close(self, board: Board) -> None:
        """Only tidiness, so it is tried once."""
        if board.message and board.closing:
            try:
                self._edit(board.message, Message(board.closing), minor=True)
            except SendFailed:
                return
