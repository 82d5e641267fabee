"""A person's private chat with the bot on Telegram."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.channels.telegram import uploads
from handlers.commands import showing
from handlers.commands.dispatch import carry_out, carry_out_in_private, with_receipt
from handlers.commands.spec import PrivateCommand
from handlers.messages import general
from handlers.request import Answer, Command, IncomingMessage, saying
from handlers.runtime import App
from handlers.tables.allow_list import allows_person
from handlers.tables.people import OwnSeat, all_tables_of, load_person, update_person
from handlers.tables.routing import answer_question, open_question
from handlers.tables.transaction import at_table
from infra.records.items import Person


def serve(app: App, incoming: IncomingMessage, table_id: str = "") -> Answer:
    """`table_id` is what a button named."""
    person = load_person(app, incoming.sender)
    if not _is_allowed(app, incoming, person):
        return saying(general.not_allowed(incoming.chat))
    if not person.started and incoming.command.verb != "forget":
        person = set_started(app, incoming, True)
    own: dict[str, PrivateCommand] = {
        "start": _start,
        "file": uploads.receive_file,
        "upload": lambda app, incoming, person: uploads.confirm(app, incoming, person, table_id),
        "which": lambda app, incoming, person: _chose_table(app, incoming, person, table_id),
    }
    return with_receipt(app, incoming, lambda: carry_out_in_private(app, incoming, person, own))


def set_started(app: App, incoming: IncomingMessage, started: bool) -> Person:
    return update_person(app, incoming.sender, lambda person: replace(person, started=started))


def reopen_tables(app: App, incoming: IncomingMessage, tables: Sequence[OwnSeat], by_link: str = "") -> bool:
    """Sends the prompts that could not be delivered. True if the person has a seat at the link's table."""
    for one in tables:
        if one.id == by_link:
            at_table(app, one.loaded, incoming, showing.arrive)
        elif one.cannot_reach(incoming.sender.player):
            at_table(app, one.loaded, incoming, showing.reopen, max_wait=0)
    return any(one.id == by_link for one in tables)


def _is_allowed(app: App, incoming: IncomingMessage, person: Person) -> bool:
    """A listed group's members may upload a deck before they have had a seat: each step checks their membership."""
    verb, args = incoming.command
    uploading = (verb == "start" and args.startswith("d_")) or (verb in ("file", "upload") and person.upload)
    return bool(uploading or verb == "forget" or incoming.chat in app.config.allowed_chats) or allows_person(
        app, person
    )


def _start(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    purpose, _, table_id = incoming.command.args.strip().partition("_")
    tables, awaiting = all_tables_of(app, incoming.sender, person), table_id if purpose == "t" else ""
    if not purpose:
        # A general welcome would bury the prompt that was waiting for this very Start.
        awaiting = next((one.id for one in tables if one.table.is_open and one.cannot_reach(person.player)), "")
    if reopen_tables(app, incoming, tables, awaiting):
        return Answer()
    if purpose == "t":
        return saying(general.no_seat_by_link())
    if purpose == "d":
        return uploads.invite_file(app, incoming, table_id)
    if purpose in ("solo", "games"):
        return carry_out_in_private(app, incoming._replace(command=Command(purpose)), person)
    return saying(general.private_welcome(app.bot_name))


def _chose_table(app: App, incoming: IncomingMessage, person: Person, table_id: str) -> Answer:
    question = open_question(app, person)
    if question is None or question.message != incoming.command.args or table_id not in question.tables:
        return Answer(popup=general.DEAD_BUTTON)
    return answer_question(app, incoming, question, table_id, carry_out)
