"""A person's private chat with the bot on Telegram."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.channels.telegram import uploads
from handlers.commands import own_tables, private, showing
from handlers.commands.dispatch import carry_out, carry_out_in_private, with_receipt
from handlers.commands.spec import PrivateCommand
from handlers.messages import general
from handlers.parsing.commands import choice_in
from handlers.parsing.errors import InputError, InputProblem
from handlers.request import Answer, Command, IncomingMessage, saying
from handlers.runtime import App
from handlers.tables.allow_list import is_welcome
from handlers.tables.contexts import formatter_for, popup_formatter
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, load_person, tables_of, update_person, with_profile
from handlers.tables.routing import answer_question, open_question
from handlers.tables.storage import load_table
from handlers.tables.transaction import at_table
from handlers.today import command as today
from infra.records.items import Person


def serve(app: App, incoming: IncomingMessage, table_id: str = "") -> Answer:
    """`table_id` is what a button named."""
    person, spoken = load_person(app, incoming.sender), incoming.sender.language
    incoming = with_profile(incoming, person)
    if not _is_allowed(app, incoming, person):
        return saying(general.not_allowed(formatter_for(app, incoming), incoming.chat))
    if (not person.started or spoken not in ("", person.spoken)) and incoming.command.verb != "forget":
        person = set_started(app, incoming, True)
    own: dict[str, PrivateCommand] = {
        "start": _start,
        "file": uploads.receive_file,
        "upload": lambda app, incoming, person: uploads.confirm(app, incoming, person, table_id),
        "choice": _typed_a_number,
        "which": lambda app, incoming, person: _chose_table(app, incoming, person, table_id),
    }
    return with_receipt(app, incoming, lambda: carry_out_in_private(app, incoming, person, own))


def set_started(app: App, incoming: IncomingMessage, started: bool) -> Person:
    spoken = incoming.sender.language
    return update_person(app, incoming.sender, lambda one: replace(one, started=started, spoken=spoken or one.spoken))


def reopen_tables(app: App, incoming: IncomingMessage, tables: Sequence[OwnSeat], besides: str = "") -> None:
    """Sends the prompts that could not be delivered."""
    for one in tables:
        if one.id != besides and one.record.cannot_reach(incoming.sender.player):
            at_table(app, one.loaded, incoming, showing.reopen, max_wait=0)


def _is_allowed(app: App, incoming: IncomingMessage, person: Person) -> bool:
    """An upload and a friend's or a board's link are let through, as each step checks the group or the invitation."""
    verb, args = incoming.command
    by_link = (verb == "start" and args.startswith(("d_", "j_", "today_"))) or (
        verb in ("file", "upload") and person.upload
    )
    return bool(by_link or verb == "forget" or person.guest) or is_welcome(app, incoming, person)


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    purpose, _, target = incoming.command.args.strip().partition("_")
    tables, awaiting = tables_of(app, incoming.sender, person, RESTING_TABLES_READ), target if purpose == "t" else ""
    if not purpose:
        # A general welcome would bury the prompt that was waiting for this very Start.
        awaiting = next((one.id for one in tables if one.table.is_open and one.record.cannot_reach(person.player)), "")
    reopen_tables(app, incoming, tables, besides=awaiting)
    if awaiting in person.tables or awaiting in person.resting:
        loaded = load_table(app, awaiting)
        if loaded.record and loaded.record.table.knows(person.player):
            return at_table(app, loaded, incoming, showing.arrive)
    if purpose == "t":
        return saying(general.no_seat_by_link(formatter_for(app, incoming)))
    if purpose == "d":
        return uploads.invite_file(app, incoming, target)
    if purpose == "j":
        return _join_by_link(app, incoming, target)
    if purpose == "today" and target:
        return today.by_link(app, incoming, target)
    if purpose in ("solo", "games", "today"):
        return carry_out_in_private(app, incoming._replace(command=Command(purpose)), person)
    return private.welcome(app, incoming, person)


def _join_by_link(app: App, incoming: IncomingMessage, code: str) -> Answer:
    """A group's code is for phones: on Telegram, the group itself says who belongs."""
    loaded = own_tables.invited_to(app, incoming, code[:20])
    if loaded is None or loaded.record is None or loaded.record.chat:
        raise InputError(InputProblem.OLD_LINK)
    update_person(app, incoming.sender, lambda person: replace(person, guest=True))
    return at_table(app, loaded, incoming._replace(command=Command("join"), invited=True), carry_out)


def _chose_table(app: App, incoming: IncomingMessage, person: Person, table_id: str) -> Answer:
    question = open_question(app, person)
    if question is None or question.message != incoming.command.args or table_id not in question.tables:
        return Answer(popup=popup_formatter(incoming).say(general.DEAD_BUTTON))
    return answer_question(app, incoming, question, table_id, carry_out)


def _typed_a_number(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """The question numbers its tables, so people answer it that way too."""
    question, choice = open_question(app, person), choice_in(incoming.command.args)
    if question is None or not 0 < choice <= len(question.tables):
        return carry_out_in_private(app, incoming._replace(command=Command("")), person)
    return answer_question(app, incoming, question, question.tables[choice - 1], carry_out)
