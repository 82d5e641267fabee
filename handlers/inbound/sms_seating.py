"""NEW and JOIN by SMS, where there is no group to say who belongs at a table."""

import re
from dataclasses import replace

from domain.table.settings import DAY
from handlers.actions import starting
from handlers.actions.invites import CODE_LENGTH
from handlers.actions.people import update_person
from handlers.actions.transaction import at_table, has_seen
from handlers.inbound import private
from handlers.inbound.routing import is_playing, route
from handlers.outbox.rooms import Stored, load_room
from handlers.parsing.commands import LONGEST_NAME, one_line
from handlers.parsing.options import read_new_game
from handlers.parsing.unclear import Trouble, Unclear
from handlers.request import Answer, Request
from handlers.runtime import App
from infra.records.keys import invite_key, own_table_id
from infra.records.room import Room
from infra.records.shapes import Invitation, Person

WRONG_CODES_A_DAY = 5
HOSTED_TABLES = 3  # one is enough, unless its host has walked out of a game that goes on
_CODE_AND_NAME = re.compile(rf"((?:\W*[A-Za-z0-9]){{{CODE_LENGTH}}})(?![A-Za-z0-9])[\s,.:;-]*(.*)", re.DOTALL)


def new(app: App, request: Request, person: Person) -> Answer:
    if app.config.allowed_chats and not person.groups:
        raise Unclear(Trouble.INVITATION_ONLY)
    wanted = read_new_game(request.command.args)
    if wanted.kind is None:
        return private.new_alone(app, request, person)
    if wanted.computers:
        return private.new_alone(app, _named(app, request, person, wanted.rest, "") if wanted.rest else request, person)
    request = _named(app, request, person, wanted.rest, f"NEW {wanted.kind.upper()}")
    stored = _hosted_table(app, request)
    return at_table(app, stored, request, starting.new, lambda: Room(group=stored.id))


def join(app: App, request: Request, person: Person) -> Answer:
    if not request.command.args.strip():
        return route(app, request, person)
    now = app.clock.now()
    wrong = {message: at for message, at in person.wrong_codes.items() if at > now - DAY}
    if len(wrong) >= WRONG_CODES_A_DAY:
        raise Unclear(Trouble.TOO_MANY_CODES)
    typed = _CODE_AND_NAME.fullmatch(request.command.args.strip())
    code = "".join(filter(str.isalnum, typed[1])).upper() if typed else ""
    invitation = app.archive.find(invite_key(code), Invitation) if code else None
    stored = load_room(app, invitation.table) if invitation else None
    if not (typed and stored and stored.room and stored.room.invite == code and stored.room.invite_expires > now):
        tried = {request.id: int(now)}
        update_person(app, request.sender, lambda one: replace(one, wrong_codes=wrong | tried))
        raise Unclear(Trouble.WRONG_CODE)
    return at_table(app, stored, _named(app, request, person, typed[2], f"JOIN {code}"), starting.join)


def _named(app: App, request: Request, person: Person, typed: str, example: str) -> Request:
    name = one_line(typed, LONGEST_NAME).rstrip(".,!") or person.name
    if not name or name.lower() in ("their name", "your name"):
        raise Unclear(Trouble.NEEDS_NAME, example=example)
    if sum(map(str.isdigit, name)) >= 6:
        raise Unclear(Trouble.NUMBER_AS_NAME)
    update_person(app, request.sender, lambda one: replace(one, name=name))
    return request._replace(sender=request.sender._replace(name=name))


def _hosted_table(app: App, request: Request) -> Stored:
    player = request.sender.player
    for slot in range(HOSTED_TABLES):
        stored = load_room(app, own_table_id(player, f"hosted/{slot}"))
        room = stored.room
        if room is None or not room.table.is_open or is_playing(room.table, player) or has_seen(room, request):
            break
    return stored
