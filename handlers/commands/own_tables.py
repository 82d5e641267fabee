"""Tables outside any group: alone, against computers, and with friends who were invited."""

from domain.table.rights import Right
from domain.table.settings import Settings
from domain.table.state import Table
from handlers.commands import invites, seats
from handlers.commands.options import options_in, read_new_game
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, Command, IncomingMessage, saying
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.outbox.storage import LoadedTable, load_table
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.allow_list import require_welcome
from handlers.tables.people import tables_of
from handlers.tables.request import TableCommand, TableRequest
from handlers.tables.transaction import at_table, has_seen
from infra.languages import ENGLISH
from infra.records.items import Invitation, Person
from infra.records.keys import invite_key, own_table_id
from infra.records.repository import Repository
from infra.records.table import TableRecord
from infra.twilio import meter

HOSTED_TABLES = 3  # one is enough, unless its host has walked out of a game that goes on


def first_settings(incoming: IncomingMessage) -> Settings:
    return Settings(language=incoming.sender.chosen_language or incoming.sender.language or ENGLISH)


def new_alone(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    require_welcome(app, incoming, person)
    if (wanted := read_new_game(incoming.command.args)).kind is None:
        return saying(general.own_game_menu(formatter_for(app, incoming), options_in(wanted)))
    return _at_own_table(app, incoming, "computers", seats.new)


def solo(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    require_welcome(app, incoming, person)
    return _at_own_table(app, incoming, "solo", seats.solo)


def invite(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """Opens a table for friends, unless the asker is at one already, to which the invitation then leads."""
    words, tables = words_of(incoming.command.args), tables_of(app.repository, incoming.sender, person)
    is_with_friends = any(one.table.is_playing(person.player) and not one.table.private for one in tables)
    has_a_way_in = app.config.twilio is not None or any(not one.record.chat and not one.table.private for one in tables)
    wants_another = "new" in words or read_new_game(incoming.command.args).kind is not None
    if invites.is_revoking(incoming.command.args) or not formatter_for(app, incoming).buttons:
        return None
    if is_with_friends and has_a_way_in and not wants_another:
        return None
    require_welcome(app, incoming, person)
    return at_hosted_table(app, incoming, _host)


def at_hosted_table(app: App, incoming: IncomingMessage, work: TableCommand) -> Answer:
    player = incoming.sender.player
    for slot in range(HOSTED_TABLES):
        loaded = load_table(app.repository, own_table_id(player, f"hosted/{slot}"))
        record = loaded.record
        if record is None or has_seen(record, incoming):
            break
        if (not record.table.is_open or record.table.is_playing(player)) and not record.table.has_kicked(player):
            break
    blank = TableRecord(Table(first_settings(incoming)), group=loaded.id)
    return at_table(app, loaded, incoming._replace(invited=True), work, lambda: blank)


def has_hosted(repository: Repository, player: str) -> bool:
    return load_table(repository, own_table_id(player, "hosted/0")).record is not None


def invited_to(repository: Repository, incoming: IncomingMessage, code: str) -> LoadedTable | None:
    now, person = repository.clock.now(), incoming.sender.person
    if not meter.take_code_try(repository, person, code, now):
        raise InputError(InputProblem.TOO_MANY_CODES)
    invitation = repository.find(invite_key(code), Invitation)
    is_for_them = invitation is not None and not (invitation.link_only and incoming.sender.by_phone)
    loaded = load_table(repository, invitation.table) if invitation and is_for_them else None
    if not (loaded and loaded.record and loaded.record.invite == code and loaded.record.invite_expires > now):
        return None
    meter.refund_code_try(repository, person, code, now)
    return loaded


def _host(request: TableRequest) -> None:
    request.require(Right.JOIN)
    wanted = " ".join(word for word in words_of(request.args) if word != "new")
    has_chosen = read_new_game(wanted).kind is not None
    if has_chosen or not request.table.is_open:
        command = Command("new", wanted if has_chosen else f"{request.table.kind} {wanted}")
        request.incoming = request.incoming._replace(command=command, moment=None)
        seats.new(request)
        request.announce()  # so that the link comes last, where it is on screen
    invites.give_invitation(request)


def _at_own_table(app: App, incoming: IncomingMessage, purpose: str, work: TableCommand) -> Answer:
    table_id = own_table_id(incoming.sender.player, purpose)
    return at_table(
        app,
        table_id,
        incoming,
        work,
        lambda: TableRecord(Table(first_settings(incoming), private=True), group=table_id),
    )
