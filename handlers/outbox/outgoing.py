"""Words the entries that wait until they are sent, and merges neighbours into one message."""

from collections.abc import Sequence
from typing import NamedTuple

from handlers.core.abilities import abilities_of
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import advice, moves, status
from handlers.outbox.queue import RESULT
from handlers.outbox.schedule import is_minor
from handlers.wording.context import RenderContext
from infra.buttons import Button
from infra.languages import language
from infra.records.table import OutboxEntry, TableRecord

_TEXT_KINDS = ("news", "reply", "prompt", "status")


class OutgoingMessage(NamedTuple):
    """One call to a service. The last entry says what kind."""

    entries: tuple[OutboxEntry, ...]
    message: Message
    minor: bool
    lead: str = ""  # what must outlast the last entry's buttons

    @property
    def rings(self) -> bool:
        return not all(entry.silent for entry in self.entries)


def outgoing_messages(
    record: TableRecord, context: RenderContext, entries: Sequence[OutboxEntry]
) -> list[OutgoingMessage]:
    messages: list[OutgoingMessage] = []
    join, longest = context.fmt.paragraphs, abilities_of(record, entries[0].to).longest_message
    for entry in _with_results_placed(entries) if context.fmt.buttons else entries:
        outgoing = OutgoingMessage(
            (entry,), _worded(record, context, entry), context.in_group and is_minor(record, entry)
        )
        if messages and _can_merge(context, messages[-1], outgoing, longest):
            earlier = messages.pop()
            is_result = earlier.entries[-1].about == RESULT
            lead = earlier.lead if is_result else join(earlier.lead, _worded(record, context, earlier.entries[-1]).text)
            merged = outgoing.message._replace(text=join(earlier.message.text, outgoing.message.text))
            outgoing = OutgoingMessage((*earlier.entries, entry), merged, outgoing.minor, lead)
        messages.append(outgoing)
    return messages


def whole_text(context: RenderContext, message: Message, lead: str = "") -> str:
    return context.fmt.paragraphs(message.above, lead, message.text)


def _with_results_placed(entries: Sequence[OutboxEntry]) -> list[OutboxEntry]:
    """A lazy result opens the next prompt, or the next news. With neither to go with, it waits."""
    lazy, others = [one for one in entries if one.lazy], [one for one in entries if not one.lazy]
    hosts = (at for kind in ("prompt", "news") for at, entry in enumerate(others) if entry.kind == kind)
    return others if (host := next(hosts, None)) is None else [*others[:host], *lazy, *others[host:]]


def _worded(record: TableRecord, context: RenderContext, entry: OutboxEntry) -> Message:
    if entry.kind == "prompt":
        prompt = moves.prompt(context, entry.picked)
        return prompt._replace(text=context.fmt.paragraphs(entry.text, prompt.text))
    if entry.kind == "status":
        contact, is_seated = record.contacts.get(entry.about), record.table.seat_of(entry.about) is not None
        missed = record.recap_count - contact.caught_up if contact and is_seated else 0
        if entry.language:
            fmt = context.fmt.speaking(language(entry.language))
            context = context._replace(fmt=fmt, game_name=fmt.say(presenter_of(context).name))
        return status.status(context, entry.about, record.recap, missed)
    if entry.kind == "news" and context.by_phone:
        return Message(advice.brought_up_to_date(context, entry.text))
    return Message(entry.text, tuple(tuple(Button(*button) for button in row) for row in entry.buttons))


def _can_merge(context: RenderContext, earlier: OutgoingMessage, later: OutgoingMessage, longest: int) -> bool:
    if earlier.entries[-1].kind not in _TEXT_KINDS or later.entries[-1].kind not in _TEXT_KINDS:
        return False
    apart = context.fmt.buttons and (earlier.message.buttons or earlier.minor != later.minor)
    # What is folded above them buries nothing.
    return not apart and len(context.fmt.paragraphs(earlier.message.text, later.message.text)) <= longest
