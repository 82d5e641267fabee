"""Words the letters that wait until they are sent, and merges neighbours into one message."""

from collections.abc import Sequence
from typing import NamedTuple

from handlers.messages import games, status
from handlers.messages.context import RenderContext
from handlers.outbox.queue import LONGEST_MESSAGE, length
from handlers.outbox.schedule import is_minor
from handlers.request import Message
from infra.buttons import Button
from infra.records.table import OutboxEntry, TableRecord
from infra.twilio.gsm import MAX_BODY

_TEXT_KINDS = ("news", "reply", "prompt", "status")


class OutgoingMessage(NamedTuple):
    """One call to a service. The last letter says what kind."""

    entries: tuple[OutboxEntry, ...]
    message: Message
    minor: bool


def outgoing_messages(
    record: TableRecord, context: RenderContext, entries: Sequence[OutboxEntry]
) -> list[OutgoingMessage]:
    messages: list[OutgoingMessage] = []
    for entry in entries:
        outgoing = OutgoingMessage(
            (entry,), _worded(record, context, entry), context.in_group and is_minor(record, entry)
        )
        if messages and _can_merge(context, messages[-1], outgoing):
            earlier = messages.pop()
            text = context.fmt.paragraphs(earlier.message.text, outgoing.message.text)
            outgoing = OutgoingMessage((*earlier.entries, entry), outgoing.message._replace(text=text), outgoing.minor)
        messages.append(outgoing)
    return messages


def _worded(record: TableRecord, context: RenderContext, entry: OutboxEntry) -> Message:
    view = context.view
    if entry.kind == "prompt":
        prompt = games.prompt(context, view.awaited[0] if view.viewer is None else view.viewer)
        return prompt._replace(text=context.fmt.paragraphs(entry.text, prompt.text))
    if entry.kind == "status":
        contact, asker = record.contacts.get(entry.about), record.table.index_of(entry.about)
        missed = record.recap_count - contact.caught_up if contact and asker is not None else 0
        recap = [games.recap_line(context, fact) for fact in record.recap[-missed:]] if missed > 0 else []
        return status.status(context, asker, recap, max(0, missed - len(recap)))
    return Message(entry.text, tuple(tuple(Button(*button) for button in row) for row in entry.buttons))


def _can_merge(context: RenderContext, earlier: OutgoingMessage, later: OutgoingMessage) -> bool:
    if earlier.entries[-1].kind not in _TEXT_KINDS or later.entries[-1].kind not in _TEXT_KINDS:
        return False
    size = length(earlier.message.text) + length(later.message.text) + len(context.fmt.gap)
    if context.fmt.brief:
        return size <= MAX_BODY
    apart = earlier.message.buttons or later.message.alone or earlier.minor != later.minor
    # Telegram ignores entities past the hundredth, which would uncover spoilers.
    entities = earlier.message.text.count("</") + later.message.text.count("</")
    return not apart and size <= LONGEST_MESSAGE and entities <= 95
