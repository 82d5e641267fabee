"""Who may use a bot that is kept to `ALLOWED_CHATS`."""

from handlers.core.errors import InputError, InputProblem
from handlers.core.request import IncomingMessage
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from infra.records.items import Person
from infra.records.keys import chat_table_id, table_key
from infra.records.table import Alias


def allows_chat(app: App, chat: int) -> bool:
    allowed = app.config.allowed_chats
    if not app.config.is_restricted or chat in allowed:
        return True
    alias = app.repository.find(table_key(chat_table_id(chat)), Alias)
    return alias is not None and alias.former_chat in allowed


def is_welcome(app: App, incoming: IncomingMessage, person: Person) -> bool:
    """Whether they may start games of their own. Anyone else needs an invitation."""
    is_listed = incoming.chat in app.config.allowed_chats or incoming.sender.address.id in app.config.allowed_numbers
    return is_listed or allows_person(app, person)


def require_welcome(app: App, incoming: IncomingMessage, person: Person) -> None:
    if not is_welcome(app, incoming, person):
        raise InputError(InputProblem.INVITATION_ONLY)


def allows_person(app: App, person: Person) -> bool:
    """Anyone who has had a seat in a listed group."""
    listed = [chat_table_id(chat) for chat in app.config.allowed_chats if chat < 0]  # the rest are people
    if not app.config.is_restricted or set(listed) & set(person.groups):
        return True
    # A group that is listed by the id it got as a supergroup is stored under its first one.
    return bool(person.groups) and any(load_table(app.repository, table_id).id in person.groups for table_id in listed)
