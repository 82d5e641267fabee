"""What a person asks outside any group, on Telegram or by SMS."""

from collections.abc import Callable

from domain.refusals import Refusal
from domain.table.state import Table
from handlers.commands import starting
from handlers.commands.forgetting import forget
from handlers.commands.showing import game_named_in
from handlers.messages import general
from handlers.messages.refusals import refusal
from handlers.messages.rules import rules
from handlers.messages.stats import own_stats
from handlers.parsing.commands import words_of
from handlers.parsing.errors import InputError
from handlers.parsing.options import read_new_game
from handlers.request import Answer, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.people import tables_of
from handlers.tables.routing import contexts_of, formatter_for, is_playing, route
from handlers.tables.transaction import TableCommand, at_table
from infra.decks.builtin import references
from infra.records.items import Person
from infra.records.keys import own_table_id
from infra.records.table import TableRecord

PrivateCommand = Callable[[App, IncomingMessage, Person], Answer]


def serve(app: App, incoming: IncomingMessage, person: Person, channels_own: dict[str, PrivateCommand]) -> Answer:
    command = (_COMMANDS | channels_own).get(incoming.command.verb, route)
    try:
        return command(app, incoming, person)
    except (Refusal, InputError) as error:
        return Answer(messages=[Message(refusal(formatter_for(incoming), error))], refused=True)


def saying(message: Message | str) -> Answer:
    return Answer(messages=[Message(message) if isinstance(message, str) else message])


def hint(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    tables = [one.table for one in tables_of(app, incoming.sender, person)]
    phases = [table.game.phase for table in tables if table.game and table.index_of(person.player) in table.awaited()]
    return saying(general.hint(formatter_for(incoming), phases))


def new_alone(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if read_new_game(incoming.command.args).kind is None:
        return saying(general.own_game_menu(formatter_for(incoming)))
    return _at_own_table(app, incoming, "computers", starting.against_computers)


def _solo(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    return _at_own_table(app, incoming, "solo", starting.solo)


def _at_own_table(app: App, incoming: IncomingMessage, purpose: str, work: TableCommand) -> Answer:
    table_id = own_table_id(incoming.sender.player, purpose)
    return at_table(app, table_id, incoming, work, lambda: TableRecord(Table(private=True), group=table_id))


def _help(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    return saying(general.help_text(formatter_for(incoming), in_group=False, sms_on=app.config.twilio is not None))


def _rules(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    kind = game_named_in(incoming.command.args)
    if kind is None and incoming.place == "sms":
        # Texts cost money, so only the game at hand.
        kinds = {one.table.kind for one in tables_of(app, incoming.sender, person) if one.table.is_open}
        kind = kinds.pop() if len(kinds) == 1 else None
    answer = saying(rules(formatter_for(incoming), kind, references("")))
    answer.scale = kind != "worst"
    return answer


def _games(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    tables = [one for one in tables_of(app, incoming.sender, person) if is_playing(one.table, person.player)]
    return saying(general.games_list(formatter_for(incoming), contexts_of(app, incoming, tables[:20])))


def _stats(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if {"table", "group"} & set(words_of(incoming.command.args)):
        return route(app, incoming, person)
    return saying(own_stats(formatter_for(incoming), person.stats.tallies.get(person.player)))


def _forget(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if words_of(incoming.command.args) != ["me"]:
        return saying(general.forget_question(formatter_for(incoming)))
    forget(app, incoming.sender, person)
    return saying(general.FORGOTTEN)


_COMMANDS: dict[str, PrivateCommand] = {
    "": hint,
    "help": _help,
    "rules": _rules,
    "new": new_alone,
    "solo": _solo,
    "games": _games,
    "stats": _stats,
    "forget": _forget,
}
