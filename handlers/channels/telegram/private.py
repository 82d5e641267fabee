"""A person's private chat with the bot on Telegram."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.channels.telegram import uploads
from handlers.commands import displays, own_tables, private
from handlers.commands.spec import PrivateCommand
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, Command, IncomingMessage, saying
from handlers.dispatch.router import carry_out
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, tables_of, update_person
from handlers.tables.transaction import at_table
from handlers.today import command as today
from infra.records.items import Person
from infra.records.repository import Repository

_SHORTCUTS = {"solo": own_tables.solo, "games": private.games, "today": today.in_private}


def note_the_visit(repository: Repository, incoming: IncomingMessage, person: Person, spoken: str) -> Person:
    """Their chat is open, and `spoken` is their device's language."""
    is_news = not person.started or spoken not in ("", person.spoken)
    return set_started(repository, incoming, True) if is_news and incoming.command.verb != "forget" else person


def set_started(repository: Repository, incoming: IncomingMessage, started: bool) -> Person:
    spoken = incoming.sender.language
    return update_person(
        repository, incoming.sender, lambda one: replace(one, started=started, spoken=spoken or one.spoken)
    )


def reopen_tables(app: App, incoming: IncomingMessage, tables: Sequence[OwnSeat], besides: str = "") -> None:
    """Sends the prompts that could not be delivered."""
    for one in tables:
        if one.id != besides and one.record.cannot_reach(incoming.sender.player):
            at_table(app, one.loaded, incoming, displays.reopen, max_wait=0)


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    purpose, _, target = incoming.command.args.strip().partition("_")
    tables, awaiting = (
        tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ),
        target if purpose == "t" else "",
    )
    if not purpose:
        # A general welcome would bury the prompt that was waiting for this very Start.
        awaiting = next((one.id for one in tables if one.table.is_open and one.record.cannot_reach(person.player)), "")
    reopen_tables(app, incoming, tables, besides=awaiting)
    if awaiting in person.tables or awaiting in person.resting:
        loaded = load_table(app.repository, awaiting)
        if loaded.record and loaded.record.table.knows(person.player):
            return at_table(app, loaded, incoming, displays.arrive)
    if purpose == "t":
        return saying(general.no_seat_by_link(formatter_for(app, incoming)))
    if purpose == "d":
        return uploads.invite_file(app, incoming, target)
    if purpose == "j":
        return _join_by_link(app, incoming, target)
    if purpose == "today" and target:
        return today.by_link(app, incoming, target)
    if purpose in _SHORTCUTS:
        return _SHORTCUTS[purpose](app, incoming._replace(command=Command(purpose)), person)
    return private.welcome(app, incoming, person)


def _join_by_link(app: App, incoming: IncomingMessage, code: str) -> Answer:
    """A group's code is for phones: on Telegram, the group itself says who belongs."""
    loaded = own_tables.invited_to(app.repository, incoming, code[:20])
    if loaded is None or loaded.record is None or loaded.record.chat:
        raise InputError(InputProblem.OLD_LINK)
    update_person(app.repository, incoming.sender, lambda person: replace(person, guest=True))
    return at_table(app, loaded, incoming._replace(command=Command("join"), invited=True), carry_out)


COMMANDS: dict[str, PrivateCommand] = {"start": _start, "file": uploads.receive_file, "upload": uploads.confirm}
