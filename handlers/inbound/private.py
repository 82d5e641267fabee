"""What a person asks outside any group, on Telegram or by SMS."""

from collections.abc import Callable

from domain.refusals import Refusal
from domain.table.state import Table
from handlers.actions import starting
from handlers.actions.looking import game_named_in
from handlers.actions.people import sittings
from handlers.actions.transaction import Work, at_table
from handlers.inbound.forgetting import forget
from handlers.inbound.routing import is_playing, route, scenes_of, voice_of
from handlers.parsing.commands import words_of
from handlers.parsing.options import read_new_game
from handlers.parsing.unclear import Unclear
from handlers.request import Answer, Message, Request
from handlers.runtime import App
from handlers.wording import general
from handlers.wording.refusals import refusal
from handlers.wording.rules import rules
from handlers.wording.stats import own_stats
from infra.decks.builtin import references
from infra.records.keys import own_table_id
from infra.records.room import Room
from infra.records.shapes import Person

Errand = Callable[[App, Request, Person], Answer]


def serve(app: App, request: Request, person: Person, channels_own: dict[str, Errand]) -> Answer:
    errand = (_ERRANDS | channels_own).get(request.command.verb, route)
    try:
        return errand(app, request, person)
    except (Refusal, Unclear) as error:
        return Answer(messages=[Message(refusal(voice_of(request), error))], refused=True)


def saying(message: Message | str) -> Answer:
    return Answer(messages=[Message(message) if isinstance(message, str) else message])


def hint(app: App, request: Request, person: Person) -> Answer:
    tables = [one.table for one in sittings(app, request.sender, person)]
    phases = [table.game.phase for table in tables if table.game and table.index_of(person.player) in table.awaited()]
    return saying(general.hint(voice_of(request), phases))


def new_alone(app: App, request: Request, person: Person) -> Answer:
    if read_new_game(request.command.args).kind is None:
        return saying(general.own_game_menu(voice_of(request)))
    return _at_own_table(app, request, "computers", starting.against_computers)


def _solo(app: App, request: Request, person: Person) -> Answer:
    return _at_own_table(app, request, "solo", starting.solo)


def _at_own_table(app: App, request: Request, purpose: str, work: Work) -> Answer:
    table_id = own_table_id(request.sender.player, purpose)
    return at_table(app, table_id, request, work, lambda: Room(Table(private=True), group=table_id))


def _help(app: App, request: Request, person: Person) -> Answer:
    return saying(general.help_text(voice_of(request), in_group=False, sms_on=app.config.twilio is not None))


def _rules(app: App, request: Request, person: Person) -> Answer:
    kind = game_named_in(request.command.args)
    if kind is None and request.place == "sms":
        # Texts cost money, so only the game at hand.
        kinds = {one.table.kind for one in sittings(app, request.sender, person) if one.table.is_open}
        kind = kinds.pop() if len(kinds) == 1 else None
    answer = saying(rules(voice_of(request), kind, references("")))
    answer.scale = kind != "worst"
    return answer


def _games(app: App, request: Request, person: Person) -> Answer:
    tables = [one for one in sittings(app, request.sender, person) if is_playing(one.table, person.player)]
    return saying(general.games_list(voice_of(request), scenes_of(app, request, tables[:20])))


def _stats(app: App, request: Request, person: Person) -> Answer:
    if {"table", "group"} & set(words_of(request.command.args)):
        return route(app, request, person)
    return saying(own_stats(voice_of(request), person.stats.tallies.get(person.player)))


def _forget(app: App, request: Request, person: Person) -> Answer:
    if words_of(request.command.args) != ["me"]:
        return saying(general.forget_question(voice_of(request)))
    forget(app, request.sender, person)
    return saying(general.FORGOTTEN)


_ERRANDS: dict[str, Errand] = {
    "": hint,
    "help": _help,
    "rules": _rules,
    "new": new_alone,
    "solo": _solo,
    "games": _games,
    "stats": _stats,
    "forget": _forget,
}
