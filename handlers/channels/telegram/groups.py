"""What happens in a Telegram group: its table, who may use the bot, and changes to the chat itself."""

from domain.table import seating
from handlers.core.request import HOUSEKEEPING, Answer, IncomingMessage, Sender
from handlers.outbox.migration import move_table, point_to
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.allow_list import allows_chat
from handlers.tables.receipts import once
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today import boards
from infra.records.items import Group
from infra.records.keys import chat_table_id, group_key
from infra.records.table import TableRecord


def migrate(app: App, old_chat: int, new_chat: int) -> None:
    """Runs on whichever sign of the upgrade comes first, and again on the others."""
    if allows_chat(app, old_chat):
        table_id = chat_table_id(old_chat)
        point_to(app.repository, table_id, old_chat, new_chat)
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

    general = load_table(app.repository, chat_table_id(incoming.chat))
    group = app.repository.find(group_key(general.id), Group) or Group()
    # Under the update's id, so that a redelivery can't remove someone who has come back since.
    departure = incoming._replace(sender=leaver, place="nowhere")

    def leave_every_topic() -> Answer:
        for loaded in (general, *(load_table(app.repository, topic) for topic in group.topics)):
            if loaded.record:
                boards.member_left(app, loaded.id, leaver)
            if loaded.record and loaded.record.table.knows(leaver.player):
                at_table(app, loaded, departure, leave, max_wait=0)
        return Answer()

    once(app.repository, departure, leave_every_topic)
