"""Learns whether the bot takes a message, and can take the message back, so that one position serves many tries."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from unittest.mock import patch

from domain.table.timing import with_clock_started
from handlers.channels.sms import texts as sms
from handlers.channels.telegram import webhook as telegram
from handlers.core.flood import FloodGate
from handlers.outbox import attachments
from handlers.outbox.upkeep import QUESTION_SECONDS
from handlers.tables import transaction
from handlers.tables.request import TableRequest
from infra.records.codec import decode
from infra.records.keys import table_id_in
from infra.records.table import TableRecord
from infra.stores.memory import MemoryStore
from infra.telegram.standin.endpoint import webhook_event
from tests.kit.people import Phone
from tests.kit.world import ENV, World

_decoded = lru_cache(maxsize=16)(decode)


@dataclass
class Verdict:
    refused: bool = False
    why: str = ""
    answer: object = None
    changed: list = field(default_factory=list)  # keys of the tables, groups and decks that are not as they were
    records: dict = field(default_factory=dict)  # the tables that were written, by id


class _Store(MemoryStore):
    def copy(self):
        return dict(self._items)

    def go_back_to(self, items):
        self._items = dict(items)


class TrialWorld(World):
    def __init__(self, **settings):
        super().__init__(_Store(), **{"SMS_DAILY_CAP_PER_NUMBER": "99999", "SMS_DAILY_CAP": "999999"} | settings)
        self.verdict, self._is_mute = Verdict(), False

    @contextmanager
    def watched(self):
        """Around all use of `do` and `try_out`. Every answer passes one of these places."""

        def refuse(original, request, error):
            self.verdict.why = (getattr(error, "why", None) or error.problem).name
            original(request, error)

        def send_replies(original, app, incoming, answer):
            self.verdict.refused, self.verdict.answer = answer.refused, answer
            return self._is_mute or original(app, incoming, answer)

        def carry_out(original, *args, **named):
            answer = original(*args, **named)
            self.verdict.refused, self.verdict.answer = answer.refused, answer
            return answer

        spies = (
            (TableRequest, "refuse", refuse),
            (telegram, "send_replies", send_replies),
            (sms, "dispatch", carry_out),
            (attachments, "picture", lambda original, *args: None),  # slow to draw, and its caption stands in
            (transaction, "deliver", lambda original, *args: self._is_mute or original(*args)),
        )
        with ExitStack() as stack:
            for owner, name, spy in spies:
                stack.enter_context(patch.object(owner, name, _around(getattr(owner, name), spy)))
            yield self

    def typed(self, person, text, chat=None):
        """`text` has no slash."""
        if isinstance(person, Phone):
            return self.twilio.text(person.number, text)
        return self.telegram.say(person.user, f"/{text}", chat and chat.group)

    def do(self, sent):
        """`sent` is a Telegram update or a Twilio event."""
        self.verdict, before = Verdict(), self.store.copy()
        self.app.flood = FloodGate()
        if not self._is_mute:
            (self.deliver if "update_id" in sent else self.deliver_text)(sent)
        elif "update_id" in sent:
            self._checked(self.call_telegram, webhook_event(sent, ENV["TELEGRAM_WEBHOOK_SECRET"]))
        else:
            self._checked(self.call_sms, sent)
        assert self.verdict.answer is not None, f"never reached a handler: {sent}"
        after = self.store.copy()
        for key in before.keys() | after.keys():
            if before.get(key) is not after.get(key) and key.startswith(("table/", "group/", "deck/")):
                self._compare(key, before.get(key), after.get(key))
        return self.verdict

    def try_out(self, sent):
        """The same, but nothing is sent, and the store is put back."""
        items, self._is_mute = self.store.copy(), True
        try:
            return self.do(sent)
        finally:
            self._is_mute = False
            self.store.go_back_to(items)

    def _compare(self, key, old, new):
        old, new = (item and _decoded(item.body) for item in (old, new))
        if isinstance(new, TableRecord):
            self.verdict.records[table_id_in(key)] = new
            old, new = old and self._state(_once_prompted(old, new)), self._state(new)
        if old != new:
            self.verdict.changed.append(key)

    def _state(self, record):
        """A question that has expired can't be answered, whether or not a write has swept it away yet."""
        now = self.clock.now()
        questions = {player: one for player, one in record.pending.items() if now - one.asked < QUESTION_SECONDS}
        return record.table, record.invite, record.invite_expires, questions


def _once_prompted(old, new):
    """Any text from a phone releases a prompt that was held for it, and the last prompt out starts the step's clock."""
    was_held, is_held = (any(entry.kind == "prompt" for entry in one.outbox) for one in (old, new))
    if was_held and not is_held and new.table.clock.started is not None:
        return replace(old, table=with_clock_started(old.table, new.table.clock.started))
    return old


def _around(original, spy):
    return lambda *args, **named: spy(original, *args, **named)
