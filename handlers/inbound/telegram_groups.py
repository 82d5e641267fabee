"""What happens in a Telegram group: its table, who may use the bot, and changes to the chat itself."""

from dataclasses import replace

from domain.table import seating
from domain.table.state import Table
from handlers.actions.people import has_place
from handlers.actions.transaction import Work, at_table
from handlers.actions.visit import Visit
from handlers.inbound.allow_list import allows_chat
from handlers.outbox.migration import move_room, point_to
from handlers.outbox.rooms import load_room
from handlers.request import HOUSEKEEPING, Answer, Request, Sender
from handlers.runtime import App
from infra.records.keys import chat_table_id, group_key
from infra.records.room import Room
from infra.records.shapes import Group

REMEMBERED_TOPICS = 200


def at_group_table(app: App, request: Request, work: Work) -> Answer:
    return at_table(app, chat_table_id(request.chat, request.topic), request, work, lambda: _first_room(app, request))


def migrate(app: App, old_chat: int, new_chat: int) -> None:
    """Runs on whichever sign of the upgrade comes first, and again on the others."""
    if allows_chat(app, old_chat):
        table_id = chat_table_id(old_chat)
        point_to(app, table_id, old_chat, new_chat)
        blank = Room(group=table_id, chat=old_chat)
        at_table(app, table_id, HOUSEKEEPING, lambda visit: move_room(visit.room, new_chat, visit.now), lambda: blank)


def member_left(app: App, request: Request, leaver: Sender) -> None:
    def leave(visit: Visit) -> None:
        visit.act(lambda turn: seating.withdraw(turn, leaver.player))

    general = load_room(app, chat_table_id(request.chat))
    group = app.archive.find(group_key(general.id), Group) or Group()
    # Under the update's id, so that a redelivery can't remove someone who has come back since.
    departure = request._replace(sender=leaver, place="nowhere")
    for stored in (general, *(load_room(app, topic) for topic in group.topics)):
        if stored.room and has_place(stored.room.table, leaver.player):
            at_table(app, stored, departure, leave, patience=0)


def _first_room(app: App, request: Request) -> Room:
    if request.topic is None:
        return Room(group=chat_table_id(request.chat), chat=request.chat)
    group_id, table_id = load_room(app, chat_table_id(request.chat)).id, chat_table_id(request.chat, request.topic)

    def with_topic(group: Group) -> Group:
        return replace(group, topics=tuple(dict.fromkeys((*group.topics, table_id)))[-REMEMBERED_TOPICS:])

    settings = app.archive.update(group_key(group_id), Group(), with_topic).settings
    return Room(Table(settings), group=group_id, chat=request.chat, topic=request.topic)
