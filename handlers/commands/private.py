"""What a person asks outside any group, on Telegram or by SMS."""

from domain.table.state import Table
from handlers.commands import starting
from handlers.commands.showing import game_named_in
from handlers.messages import general
from handlers.messages.rules import rules as rules_text
from handlers.messages.stats import own_stats
from handlers.parsing.options import read_new_game
from handlers.parsing.text import words_of
from handlers.request import Answer, IncomingMessage, saying
from handlers.runtime import App
from handlers.tables.contexts import formatter_for
from handlers.tables.people import tables_of
from handlers.tables.request import TableCommand
from handlers.tables.routing import contexts_of
from handlers.tables.transaction import at_table
from infra.decks.builtin import references
from infra.records.items import Person
from infra.records.keys import own_table_id
from infra.records.table import TableRecord


def hint(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    tables = [one.table for one in tables_of(app, incoming.sender, person)]
    phases = [table.game.phase for table in tables if table.game and table.index_of(person.player) in table.awaited()]
    return saying(general.hint(formatter_for(app, incoming), phases))


def new_alone(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if read_new_game(incoming.command.args).kind is None:
        return saying(general.own_game_menu(formatter_for(app, incoming)))
    return _at_own_table(app, incoming, "computers", starting.against_computers)


def solo(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    return _at_own_table(app, incoming, "solo", starting.solo)


def _at_own_table(app: App, incoming: IncomingMessage, purpose: str, work: TableCommand) -> Answer:
    table_id = own_table_id(incoming.sender.player, purpose)
    return at_table(app, table_id, incoming, work, lambda: TableRecord(Table(private=True), group=table_id))


def show_help(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    return saying(general.help_text(formatter_for(app, incoming), in_group=False, sms_on=app.config.twilio is not None))


def rules(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    kind = game_named_in(incoming.command.args)
    if kind is None and formatter_for(app, incoming).brief:
        # Texts cost money, so only the game at hand.
        kinds = {one.table.kind for one in tables_of(app, incoming.sender, person) if one.table.is_open}
        kind = kinds.pop() if len(kinds) == 1 else None
    answer = saying(rules_text(formatter_for(app, incoming), kind, references("")))
    answer.scale = kind != "worst"
    return answer


def games(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    tables = [one for one in tables_of(app, incoming.sender, person) if one.table.is_playing(person.player)]
    return saying(general.games_list(formatter_for(app, incoming), contexts_of(app, incoming, tables[:20])))


def stats(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    if {"table", "group"} & set(words_of(incoming.command.args)):
        return None
    return saying(own_stats(formatter_for(app, incoming), person.stats.tallies.get(person.player)))
