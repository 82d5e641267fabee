"""NEW and JOIN by SMS, where there is no group to say who belongs at a table."""

import re
from dataclasses import replace

from handlers.commands import own_tables
from handlers.commands.invites import CODE_ALPHABET, CODE_LENGTH
from handlers.commands.options import read_new_game
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, Command, IncomingMessage
from handlers.dispatch.destinations import close_question
from handlers.dispatch.router import carry_out
from handlers.outbox.storage import LoadedTable
from handlers.parsing.filler import BEFORE_A_COMMAND, without_opener
from handlers.parsing.names import name_in
from handlers.ports.app import App
from handlers.tables.allow_list import has_played, is_sms_host, require_welcome
from handlers.tables.people import update_person
from handlers.tables.transaction import at_table
from infra.records.items import Person, Question
from infra.records.repository import Repository

_CODE = rf"(?:[{CODE_ALPHABET}][\s.-]*){{{CODE_LENGTH - 1}}}[{CODE_ALPHABET}]\b"
_CODE_AND_NAME = re.compile(rf"\W*(?:code\W+)?(?P<code>{_CODE})(?P<name>.*)", re.IGNORECASE | re.DOTALL)
_NAME_AND_CODE = re.compile(rf"(?P<name>.*)\s(?P<code>{_CODE})\W*", re.IGNORECASE | re.DOTALL)
_GREETED_JOIN = re.compile(rf"\W*(?:[^\W\d]+\W+){{1,3}}join\W*(?P<rest>{_CODE}.*)", re.IGNORECASE | re.DOTALL)


def bare_code(person: Person, body: str) -> Command | None:
    """A JOIN after a greeting in whatever language, or a newcomer's code with no JOIN."""
    if greeted := _GREETED_JOIN.fullmatch(body):
        return Command("join", greeted["rest"])
    coded = without_opener(body, BEFORE_A_COMMAND)
    return Command("join", coded) if not person.tables and _CODE_AND_NAME.fullmatch(coded) else None


def new(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    require_welcome(app, incoming, person)
    wanted = read_new_game(incoming.command.args)
    if wanted.kind is None:
        return own_tables.new_alone(app, incoming, person)
    if wanted.computers:
        named = _named(app.repository, incoming, person, wanted.rest) if name_in(wanted.rest) else incoming
        return own_tables.new_alone(app, named, person)
    if not (is_sms_host(app, incoming.sender, person) or own_tables.has_hosted(app.repository, person.player)):
        raise InputError(InputProblem.NOT_AN_SMS_HOST, id=incoming.sender.address.id)
    incoming = _named(app.repository, incoming, person, wanted.rest)
    answer = own_tables.at_hosted_table(app, incoming, carry_out)
    _stop_asking_for_a_name(app.repository, incoming, person)
    return answer


def invited(repository: Repository, incoming: IncomingMessage) -> tuple[LoadedTable, str, str]:
    """The table that a JOIN leads to, its code, and what was typed beside that. Raises InputError for a wrong code."""
    args = incoming.command.args.strip()
    typed = _CODE_AND_NAME.fullmatch(args) or _NAME_AND_CODE.fullmatch(args)
    if typed is None:
        raise InputError(InputProblem.WRONG_CODE)  # it could be nobody's code, so it costs no try
    code = "".join(filter(str.isalnum, typed["code"])).upper()
    loaded = own_tables.invited_to(repository, incoming, code)
    if loaded is None:
        raise InputError(InputProblem.WRONG_CODE)
    return loaded, code, typed["name"]


def offers_a_code(command: Command) -> bool:
    return command.verb == "join" and any(map(str.isalnum, command.args))


def join(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    if not offers_a_code(incoming.command):
        return None
    loaded, code, name = invited(app.repository, incoming)
    assert loaded.record is not None
    spoken, is_guest = loaded.record.table.settings.language, person.guest or not has_played(person)
    update_person(app.repository, incoming.sender, lambda one: replace(one, spoken=spoken, guest=is_guest))
    incoming = _named(app.repository, incoming._replace(command=Command("join", code)), person, name)
    answer = at_table(app, loaded, incoming._replace(invited=True), carry_out)
    _stop_asking_for_a_name(app.repository, incoming, person)
    return answer


def _is_a_number(typed: str) -> bool:
    return sum(map(str.isdigit, re.sub(r"(?i)\bto \+[0-9]+", "", typed))) >= 6  # but for the invitation's own


def _named(repository: Repository, incoming: IncomingMessage, person: Person, typed: str) -> IncomingMessage:
    if _is_a_number(typed):
        raise InputError(InputProblem.NUMBER_AS_NAME)
    name = name_in(typed) or person.name
    if not name:
        args = " ".join(word for word in incoming.command.args.split() if word not in typed.split())
        question = Question(incoming.id, (incoming.command.verb, args), repository.clock.now(), tables=())
        update_person(repository, incoming.sender, lambda one: replace(one, question=question))
        raise InputError(InputProblem.NEEDS_NAME)
    update_person(repository, incoming.sender, lambda one: replace(one, name=name))
    return incoming._replace(sender=incoming.sender._replace(name=name))


def _stop_asking_for_a_name(repository: Repository, incoming: IncomingMessage, person: Person) -> None:
    if person.question and not person.question.tables:
        close_question(repository, incoming, person.question)
