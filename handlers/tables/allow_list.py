"""Who may use the bot, by `ALLOWED_CHATS`, and who may make it pay for texts, by `SMS_HOSTS`."""

from collections.abc import Iterable

from handlers.core.errors import InputError, InputProblem
from handlers.core.request import IncomingMessage, Sender
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from infra.config import ANYONE
from infra.records.items import Person
from infra.records.keys import chat_table_id, table_key
from infra.records.repository import Repository
from infra.records.table import Alias, TableRecord


def allows_chat(app: App, chat: int) -> bool:
    allowed = app.config.allowed_chats
    if not app.config.is_restricted or chat in allowed:
        return True
    alias = app.repository.find(table_key(chat_table_id(chat)), Alias)
    return alias is not None and alias.former_chat in allowed


def is_welcome(app: App, incoming: IncomingMessage, person: Person) -> bool:
    """Whether they may start games of their own. Anyone else needs an invitation."""
    config, sender = app.config, incoming.sender
    if sender.by_phone:
        # One that came by no code began when it was allowed to, and may go on.
        began_alone = has_played(person) and not person.guest and not config.is_restricted
        return began_alone or is_sms_host(app, sender, person)
    return (
        not config.is_restricted
        or incoming.chat in config.allowed_chats
        or _sat_in(app.repository, person, config.allowed_chats)
    )


def require_welcome(app: App, incoming: IncomingMessage, person: Person) -> None:
    if not is_welcome(app, incoming, person):
        raise InputError(InputProblem.INVITATION_ONLY)


def is_sms_host(app: App, sender: Sender, person: Person, record: TableRecord | None = None) -> bool:
    """Whether they may invite a phone: they are listed, or this table's group is, or one where they have had a seat."""
    hosts = app.config.sms_hosts
    chats = (record.chat, record.former_chat) if record else ()
    names = {ANYONE, sender.address.id, *map(str, filter(None, chats))}
    return bool(hosts & names) or _sat_in(app.repository, person, (int(host) for host in hosts if host.startswith("-")))


def is_stranger(app: App, sender: Sender, person: Person) -> bool:
    """Whether a phone is neither a host's, nor was ever invited, nor has ever played."""
    return not (person.guest or has_played(person) or is_sms_host(app, sender, person))


def has_played(person: Person) -> bool:
    return bool(person.tables or person.resting or person.groups or person.today.run.day)


def _sat_in(repository: Repository, person: Person, chats: Iterable[int]) -> bool:
    listed = [chat_table_id(chat) for chat in chats if chat < 0]  # the rest are people
    if set(listed) & set(person.groups):
        return True
    # A group that is listed by the id it got as a supergroup is stored under its first one.
    return bool(person.groups) and any(load_table(repository, table_id).id in person.groups for table_id in listed)
