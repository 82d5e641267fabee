"""NEW and JOIN by SMS, where there is no group to say who belongs at a table."""

import re
from dataclasses import replace

from domain.worst.scoring import LETTERS
from handlers.actions import starting
from handlers.actions.invites import CODE_ALPHABET, CODE_LENGTH
from handlers.actions.people import update_person
from handlers.actions.transaction import at_table, has_seen
from handlers.inbound import private
from handlers.inbound.allow_list import allows_person
from handlers.inbound.routing import close_question, is_playing, open_question, route
from handlers.outbox.rooms import Stored, load_room
from handlers.parsing.commands import LONGEST_NAME, one_line
from handlers.parsing.options import read_new_game
from handlers.parsing.unclear import Trouble, Unclear
from handlers.request import Answer, Command, Request
from handlers.runtime import App
from infra import meter
from infra.records.keys import invite_key, own_table_id
from infra.records.room import Room
from infra.records.shapes import Invitation, Person, Question

HOSTED_TABLES = 3  # one is enough, unless its host has walked out of a game that goes on
MOST_NAME_WORDS = 3  # in a name that comes on its own
_CODE = rf"(?:[{CODE_ALPHABET}][\s.-]*){{{CODE_LENGTH - 1}}}[{CODE_ALPHABET}]\b"
_CODE_AND_NAME = re.compile(rf"\W*(?:code\W+)?(?P<code>{_CODE})(?P<name>.*)", re.IGNORECASE | re.DOTALL)
_NAME_AND_CODE = re.compile(rf"(?P<name>.*)\s(?P<code>{_CODE})\W*", re.IGNORECASE | re.DOTALL)
# People copy the whole invitation, or introduce themselves.
_AROUND_A_NAME = re.compile(
    r"^(?:(?:and |as )?(?:their|your) name\b|as |my name is |i['’]m |i am |it['’]s |this is )|\bto \+[0-9]+",
    re.IGNORECASE,
)
_PUNCTUATION = ' .,:;!?-+"“”'


def understood(app: App, person: Person, body: str, command: Command | None) -> Command | None:
    """Makes a whole command of a bare name that was asked for, or of a newcomer's bare code."""
    question = open_question(app, person)
    # "Cade" and "Abbe" read as faulty rankings.
    is_faulty_ranking = command == Command("rank", body.strip()) and not set(LETTERS) <= set(body.upper())
    if command and not (is_faulty_ranking and question and not question.tables):
        return command
    if not person.tables and _CODE_AND_NAME.fullmatch(body):
        return Command("join", body)
    if question and not question.tables and "?" not in body and 0 < len(_name_in(body).split()) <= MOST_NAME_WORDS:
        verb, args = question.command
        return Command(verb, f"{args} {_name_in(body)}")
    return command


def new(app: App, request: Request, person: Person) -> Answer:
    _require_welcome(app, person)
    wanted = read_new_game(request.command.args)
    if wanted.kind is None:
        return private.new_alone(app, request, person)
    if wanted.computers:
        named = _named(app, request, person, wanted.rest, "") if _name_in(wanted.rest) else request
        return private.new_alone(app, named, person)
    request = _named(app, request, person, wanted.rest, f"NEW {wanted.kind.upper()}")
    stored = _hosted_table(app, request)
    answer = at_table(app, stored, request, starting.new, lambda: Room(group=stored.id))
    _stop_asking_for_a_name(app, request, person)
    return answer


def solo(app: App, request: Request, person: Person) -> Answer:
    _require_welcome(app, person)
    return private.serve(app, request, person, {})


def join(app: App, request: Request, person: Person) -> Answer:
    args = request.command.args.strip()
    if not any(map(str.isalnum, args)):
        return route(app, request._replace(command=Command("join")), person)
    typed = _CODE_AND_NAME.fullmatch(args) or _NAME_AND_CODE.fullmatch(args)
    if typed is None:
        raise Unclear(Trouble.WRONG_CODE)  # it could be nobody's code, so it costs no try
    code = "".join(filter(str.isalnum, typed["code"])).upper()
    stored = _invited_to(app, request, code)
    request = _named(app, request._replace(command=Command("join", code)), person, typed["name"], f"JOIN {code}")
    answer = at_table(app, stored, request, starting.join)
    _stop_asking_for_a_name(app, request, person)
    return answer


def _require_welcome(app: App, person: Person) -> None:
    if not allows_person(app, person):
        raise Unclear(Trouble.INVITATION_ONLY)


def _invited_to(app: App, request: Request, code: str) -> Stored:
    now, person = app.clock.now(), request.sender.person
    if not meter.take_code_try(app.archive, person, code, now):
        raise Unclear(Trouble.TOO_MANY_CODES)
    invitation = app.archive.find(invite_key(code), Invitation)
    stored = load_room(app, invitation.table) if invitation else None
    if not (stored and stored.room and stored.room.invite == code and stored.room.invite_expires > now):
        raise Unclear(Trouble.WRONG_CODE)
    meter.refund_code_try(app.archive, person, code, now)
    return stored


def _name_in(typed: str) -> str:
    return _AROUND_A_NAME.sub("", one_line(typed).strip(_PUNCTUATION)).strip(_PUNCTUATION)


def _named(app: App, request: Request, person: Person, typed: str, example: str) -> Request:
    name = _name_in(typed) or person.name
    if not name:
        question = Question(request.id, (request.command.verb, request.command.args), app.clock.now(), tables=())
        update_person(app, request.sender, lambda one: replace(one, question=question))
        raise Unclear(Trouble.NEEDS_NAME, example=example)
    if sum(map(str.isdigit, name)) >= 6:
        raise Unclear(Trouble.NUMBER_AS_NAME)
    name = one_line(name, LONGEST_NAME)
    update_person(app, request.sender, lambda one: replace(one, name=name))
    return request._replace(sender=request.sender._replace(name=name))


def _stop_asking_for_a_name(app: App, request: Request, person: Person) -> None:
    if person.question and not person.question.tables:
        close_question(app, request, person.question)


def _hosted_table(app: App, request: Request) -> Stored:
    player = request.sender.player
    for slot in range(HOSTED_TABLES):
        stored = load_room(app, own_table_id(player, f"hosted/{slot}"))
        room = stored.room
        if room is None or not room.table.is_open or is_playing(room.table, player) or has_seen(room, request):
            break
    return stored
