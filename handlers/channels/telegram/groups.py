"""What happens in a Telegram group: its table, who may use the bot, and changes to the chat itself."""

from dataclasses import replace

from domain.table import seating
from domain.table.state import Table
from handlers.commands.own_tables import first_settings
from handlers.outbox.migration import move_table, point_to
from handlers.request import HOUSEKEEPING, Answer, IncomingMessage, Sender
from handlers.runtime import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.receipts import once
from handlers.tables.request import TableCommand, TableRequest
from handlers.tables.storage import load_table
from handlers.tables.transaction import at_table
from infra.records.items import Group
from infra.records.keys import chat_table_id, group_key
from infra.records.table import TableRecord

REMEMBERED_TOPICS = 200


def at_group_table(app: App, incoming: IncomingMessage, work: TableCommand) -> Answer:
    return at_table(
        app, chat_table_id(incoming.chat, incoming.topic), incoming, work, lambda: _first_record(app, incoming)
    )


def migrate(app: App, old_chat: int, new_chat: int) -> None:
    """Runs on whichever sign of the upgrade comes first, and again on the others."""
    if allows_chat(app, old_chat):
        table_id = chat_table_id(old_chat)
        point_to(app, table_id, old_chat, new_chat)
        blank = TableRecord(group=table_id, chat=old_chat)
        at_table(
            app,
            table_id,
            HOUSEKEEPING,
            lambda request: move_table(request.record, new_chat, request.now),
            lambda: blank,
        )


def member_left(app: App, incoming: IncomingMessage, leaver: Sender) -> None:
    def leave(request: TableRequest) -> None:
        request.act(lambda draft: seating.withdraw(draft, leaver.player))

    general = load_table(app, chat_table_id(incoming.chat))
    group = app.repository.find(group_key(general.id), Group) or Group()
    # Under the update's id, so that a redelivery can't remove someone who has come back since.
    departure = incoming._replace(sender=leaver, place="nowhere")

    def leave_every_topic() -> Answer:
        for loaded in (general, *(load_table(app, topic) for topic in group.topics)):
            if loaded.record and loaded.record.table.knows(leaver.player):
                at_table(app, loaded, departure, leave, max_wait=0)
        return Answer()

    once(app, departure, leave_every_topic)


def _first_record(app: App, incoming: IncomingMessage) -> TableRecord:
    if incoming.topic is None:
        return TableRecord(Table(first_settings(incoming)), group=chat_table_id(incoming.chat), chat=incoming.chat)
    group_id, table_id = load_table(app, chat_table_id(incoming.chat)).id, chat_table_id(incoming.chat, incoming.topic)

    def with_topic(group: Group) -> Group:
        return replace(group, topics=tuple(dict.fromkeys((*group.topics, table_id)))[-REMEMBERED_TOPICS:])

    settings = app.repository.update(group_key(group_id), Group(), with_topic).settings
    settings = settings if settings.language_chosen else replace(settings, language=first_settings(incoming).language)
    return TableRecord(Table(settings), group=group_id, chat=incoming.chat, topic=incoming.topic)
