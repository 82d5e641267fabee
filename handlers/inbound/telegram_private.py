"""A person's private chat with the bot on Telegram."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.actions import looking
from handlers.actions.people import Sitting, load_person, sittings, update_person
from handlers.actions.transaction import at_table
from handlers.inbound import private, uploads
from handlers.inbound.allow_list import allows_person
from handlers.inbound.routing import answer_question, open_question
from handlers.request import Answer, Command, Request
from handlers.runtime import App
from handlers.wording import general
from infra.records.shapes import Person


def serve(app: App, request: Request, table_id: str = "") -> Answer:
    """`table_id` is what a button named."""
    person = load_person(app, request.sender)
    if not _is_allowed(app, request, person):
        return private.saying(general.not_allowed(request.chat))
    if not person.started and request.command.verb != "forget":
        person = set_started(app, request, True)
    return private.serve(
        app,
        request,
        person,
        {
            "start": _start,
            "file": uploads.receive_file,
            "upload": lambda app, request, person: uploads.confirm(app, request, person, table_id),
            "which": lambda app, request, person: _chose_table(app, request, person, table_id),
        },
    )


def set_started(app: App, request: Request, started: bool) -> Person:
    return update_person(app, request.sender, lambda person: replace(person, started=started))


def reopen_tables(app: App, request: Request, tables: Sequence[Sitting], by_link: str = "") -> bool:
    """Sends the prompts that could not be delivered. True if the person has a seat at the link's table."""
    for one in tables:
        if one.id == by_link:
            at_table(app, one.stored, request, looking.arrive)
        elif one.cannot_reach(request.sender.player):
            at_table(app, one.stored, request, looking.reopen, patience=0)
    return any(one.id == by_link for one in tables)


def _is_allowed(app: App, request: Request, person: Person) -> bool:
    """A listed group's members may upload a deck before they have had a seat: each step checks their membership."""
    verb, args = request.command
    uploading = (verb == "start" and args.startswith("d_")) or (verb in ("file", "upload") and person.upload)
    return bool(uploading or verb == "forget" or request.chat in app.config.allowed_chats) or allows_person(app, person)


def _start(app: App, request: Request, person: Person) -> Answer:
    purpose, _, table_id = request.command.args.strip().partition("_")
    tables, awaiting = sittings(app, request.sender, person), table_id if purpose == "t" else ""
    if not purpose:
        # A general welcome would bury the prompt that was waiting for this very Start.
        awaiting = next((one.id for one in tables if one.table.is_open and one.cannot_reach(person.player)), "")
    if reopen_tables(app, request, tables, awaiting):
        return Answer()
    if purpose == "t":
        return private.saying(general.no_seat_by_link())
    if purpose == "d":
        return uploads.invite_file(app, request, table_id)
    if purpose in ("solo", "games"):
        return private.serve(app, request._replace(command=Command(purpose)), person, {})
    return private.saying(general.private_welcome(app.bot_name))


def _chose_table(app: App, request: Request, person: Person, table_id: str) -> Answer:
    question = open_question(app, person)
    if question is None or question.message != request.command.args or table_id not in question.tables:
        return Answer(popup=general.DEAD_BUTTON)
    return answer_question(app, request, question, table_id)
