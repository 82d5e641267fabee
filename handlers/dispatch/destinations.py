"""Finds the table that a private message is for, and asks when it could be more than one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from domain.kinds import move_verbs
from domain.table.settings import DAY, HOUR
from domain.table.state import Cards, Table
from handlers.commands.own_tables import first_settings
from handlers.commands.spec import CommandSpec
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage
from handlers.games.typed_moves import move_in
from handlers.messages import general
from handlers.messages import tables as words
from handlers.outbox.contexts import formatter_for
from handlers.outbox.storage import LoadedTable, load_table
from handlers.ports.app import App
from handlers.tables import suitability
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, contexts_of, tables_of, update_person
from handlers.tables.receipts import reserve_table, reserved_table
from handlers.tables.transaction import has_seen
from handlers.wording.formatter import lines
from infra.records.items import Group, Person, Question
from infra.records.keys import PUZZLE_ID, chat_table_id, group_key
from infra.records.repository import Repository
from infra.records.table import TableRecord

REMEMBERED_TOPICS = 200


class Destination(NamedTuple):
    table: str | LoadedTable
    blank: Callable[[], TableRecord] | None = None  # makes the table, if there is none yet


def group_table(app: App, incoming: IncomingMessage) -> Destination:
    return Destination(chat_table_id(incoming.chat, incoming.topic), partial(_first_record, app, incoming))


def own_table(app: App, incoming: IncomingMessage, person: Person, spec: CommandSpec) -> Answer | Destination:
    """The table that takes a private message, or else the answer that it gets without one."""
    tables = tables_of(app.repository, incoming.sender, person, 0 if spec.is_move else RESTING_TABLES_READ)
    tables = tables or tables_of(app.repository, incoming.sender, replace(person, tables={}), resting=1)
    several = len(person.tables) + len(person.resting) > 1 and not spec.reads_only
    earlier = next((one.id for one in tables if has_seen(one.record, incoming)), "")
    if earlier := earlier or (reserved_table(app.repository, incoming) if several else ""):
        return Destination(earlier)
    chosen = _candidates(tables, spec, person.player)
    if not chosen:
        if tables:
            raise InputError(InputProblem.NEEDS_OTHER_PEOPLE)
        return Answer(messages=[general.no_tables(formatter_for(app, incoming))], refused=True)
    if len(chosen) > 1 and spec.is_move:
        chosen = _where_legal(chosen, incoming) or chosen
    if len(chosen) > 1 and not incoming.command.args:  # a table that would refuse it is not worth asking about
        chosen = [one for one in chosen if spec.offered(one.table, person.player)] or chosen[:1]
    if len(chosen) > 1 or (person.question is not None and person.question.message == incoming.id):
        return ask(app, incoming, person, chosen)
    if (
        len(tables) > 1
        and several
        and (reserved := reserve_table(app.repository, incoming, chosen[0].id)) != chosen[0].id
    ):
        return Destination(reserved)
    return Destination(chosen[0].loaded)


def open_question(repository: Repository, person: Person) -> Question | None:
    """A move can tell by its date whether it is too late. Anything else must not be set off by a stray number."""
    question = person.question
    lasts = DAY if question and (question.command[0] in move_verbs() or not question.tables) else HOUR
    return question if question and repository.clock.now() - question.typed_at < lasts else None


def close_question(repository: Repository, incoming: IncomingMessage, question: Question) -> None:
    update_person(
        repository, incoming.sender, lambda one: replace(one, question=None) if one.question == question else one
    )


def _where_legal(tables: Sequence[OwnSeat], incoming: IncomingMessage) -> list[OwnSeat]:
    """Gap F is not for a trail of three cards. A malformed move is refused here, rather than after a question."""

    def allows(table: Table) -> bool:
        seat, move = table.index_of(incoming.sender.player), move_in(incoming.command, table.kind)
        return table.game is not None and seat is not None and move in table.game.legal(seat, table.context(Cards()))

    return [one for one in tables if allows(one.table)]


def ask(
    app: App, incoming: IncomingMessage, person: Person, tables: Sequence[OwnSeat], or_the_puzzle: bool = False
) -> Answer:
    fmt, listed, earlier = (
        formatter_for(app, incoming),
        tables[: words.MOST_LISTED],
        open_question(app.repository, person),
    )
    verb, args = incoming.command
    choices = (PUZZLE_ID,) * or_the_puzzle + tuple(one.id for one in listed)
    question = Question(incoming.id, (verb, args), incoming.typed_at or app.clock.now(), choices)
    update_person(app.repository, incoming.sender, lambda person: replace(person, question=question))
    which = words.which_table(fmt, contexts_of(app, incoming, listed), len(tables), incoming.id, or_the_puzzle)
    is_dropped = earlier is not None and earlier.tables and earlier.command != question.command
    notice = words.dropped(fmt, " ".join(earlier.command).strip()) if earlier and is_dropped else ""
    return Answer(messages=[which._replace(text=lines(notice, which.text))], pending=True)


def _candidates(tables: Sequence[OwnSeat], spec: CommandSpec, player: str) -> list[OwnSeat]:
    """If none could take it, the latest one says why."""
    tables = [one for one in tables if spec.own_tables or not one.table.private]
    if spec.name in ("ok", "no") and (asking := [one for one in tables if player in one.record.pending]):
        return asking[:1]
    for test in spec.prefers or (suitability.is_playing,):
        if found := [one for one in tables if test(one.table, player)]:
            return found[:1] if test is suitability.is_between_games else found
    playing = [one for one in tables if one.table.is_playing(player)]
    same_game = [one for one in playing if spec.name in one.table.traits.verbs]
    welcoming = [one for one in tables if not one.table.has_kicked(player)]
    return (same_game or playing or welcoming or tables)[:1]


def _first_record(app: App, incoming: IncomingMessage) -> TableRecord:
    if incoming.topic is None:
        return TableRecord(Table(first_settings(incoming)), group=chat_table_id(incoming.chat), chat=incoming.chat)
    group_id, table_id = (
        load_table(app.repository, chat_table_id(incoming.chat)).id,
        chat_table_id(incoming.chat, incoming.topic),
    )

    def with_topic(group: Group) -> Group:
        return replace(group, topics=tuple(dict.fromkeys((*group.topics, table_id)))[-REMEMBERED_TOPICS:])

    settings = app.repository.update(group_key(group_id), Group(), with_topic).settings
    settings = settings if settings.language_chosen else replace(settings, language=first_settings(incoming).language)
    return TableRecord(Table(settings), group=group_id, chat=incoming.chat, topic=incoming.topic)
