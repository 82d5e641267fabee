"""Finds the table that a private message is for, and asks when it could be more than one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from domain.kinds import move_verbs
from domain.table.settings import DAY, HOUR
from domain.table.state import Cards, Table
from handlers.commands import private
from handlers.commands.own_tables import first_settings
from handlers.commands.spec import CommandSpec
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage, Message
from handlers.games.typed_moves import move_in
from handlers.messages import general
from handlers.messages import tables as words
from handlers.outbox.contexts import formatter_for
from handlers.outbox.storage import LoadedTable, load_table
from handlers.ports.app import App
from handlers.tables import suitability
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, contexts_of, load_person, tables_of, update_person
from handlers.tables.receipts import reserve_table, reserved_table
from handlers.tables.request import TableCommand, TableRequest
from handlers.tables.transaction import has_seen
from handlers.today import runs
from handlers.wording.formatter import lines
from infra.records.items import Group, Person, Question
from infra.records.keys import chat_table_id, group_key
from infra.records.repository import Repository
from infra.records.table import TableRecord

REMEMBERED_TOPICS = 200
JUST_ENDED = 2  # seconds, in which a move can only have been meant for the game that ended
PUZZLE_ABANDONED = 2 * DAY
THE_PUZZLE = "todayspuzzles"  # in buttons already sent, the sender's own table for it


class Destination(NamedTuple):
    table: str | LoadedTable
    blank: Callable[[], TableRecord] | None = None  # makes the table, if there is none yet
    note: Callable[[TableRequest], str] | None = None  # goes before the table's reply

    def with_note(self, work: TableCommand) -> TableCommand:
        if (note := self.note) is None:
            return work

        def noted(request: TableRequest) -> None:
            request.reply(note(request))
            work(request)

        return noted


def group_table(app: App, incoming: IncomingMessage) -> Destination:
    return Destination(chat_table_id(incoming.chat, incoming.topic), partial(_first_record, app, incoming))


def own_table(app: App, incoming: IncomingMessage, person: Person, spec: CommandSpec) -> Answer | Destination:
    """The table that takes a private message, or else the answer that it gets without one."""
    person = runs.carry_over(app, incoming, person)
    if spec.is_move and incoming.is_tap:  # only the puzzle's buttons name no table
        return Destination(runs.table_id_of(person.player))
    known = tables_of(app.repository, incoming.sender, person, 0 if spec.is_move else RESTING_TABLES_READ)
    known = known or tables_of(app.repository, incoming.sender, replace(person, tables={}), resting=1)
    several = len(person.tables) + len(person.resting) > 1 and not spec.reads_only
    earlier = next((one.id for one in known if has_seen(one.record, incoming)), "")
    if earlier := earlier or (reserved_table(app.repository, incoming) if several else ""):
        return Destination(_table_named(earlier, person.player))
    fmt, now = formatter_for(app, incoming), app.clock.now()
    tables = [one for one in known if one.table.is_open or not one.table.traits.daily]
    rivals = [one for one in tables if one.table.is_playing(person.player) and spec.name in one.table.traits.verbs]
    if rivals and (ended := [one for one in known if _has_just_ended(one.table, spec.name, incoming.typed_at or now)]):
        return Answer(messages=[Message(words.too_late(*contexts_of(app, incoming, ended[:1])))], refused=True)
    found = _candidates(tables, spec, person.player)
    if not found:
        if tables:
            raise InputError(InputProblem.NEEDS_OTHER_PEOPLE)
        return Answer(messages=[general.no_tables(fmt)], refused=True)
    if len(found) > 1 and spec.is_move:
        found = [one for one in found if not one.table.traits.daily or now - one.table.touched < PUZZLE_ABANDONED]
        found = found if spec.name == "pass" else _where_legal(found, incoming) or found
    if len(found) > 1 and not incoming.command.args:  # a table that would refuse it is not worth asking about
        found = [one for one in found if spec.offered(one.table, person.player)] or found[:1]
    if len(found) > 1 or (person.question is not None and person.question.message == incoming.id):
        return ask(app, incoming, person, found)
    if len(known) > 1 and several and (reserved := reserve_table(app.repository, incoming, found[0].id)) != found[0].id:
        return Destination(reserved)
    if (
        spec.name == "status"
        and not found[0].table.traits.daily
        and (news := private.puzzle_news(app.repository, fmt, person))
    ):
        return Destination(found[0].loaded, note=lambda request: news)
    return Destination(found[0].loaded, note=_name_of_the_game if len(rivals) > 1 else None)


def chosen(app: App, original: IncomingMessage, table_id: str) -> Destination:
    """The table that "Which game?" was answered with. The first answer stands."""
    player, is_move = original.sender.player, original.command.verb in move_verbs()
    if table_id == THE_PUZZLE:
        runs.carry_over(app, original, load_person(app.repository, original.sender))
    reserved = _table_named(reserve_table(app.repository, original, table_id), player)
    return Destination(reserved, note=_name_of_the_game if is_move else None)


def open_question(repository: Repository, person: Person) -> Question | None:
    """A move can tell by its date whether it is too late. Anything else must not be set off by a stray number."""
    question = person.question
    lasts = DAY if question and (question.command[0] in move_verbs() or not question.tables) else HOUR
    return question if question and repository.clock.now() - question.typed_at < lasts else None


def close_question(repository: Repository, incoming: IncomingMessage, question: Question) -> None:
    update_person(
        repository, incoming.sender, lambda one: replace(one, question=None) if one.question == question else one
    )


def _table_named(table_id: str, player: str) -> str:
    return runs.table_id_of(player) if table_id == THE_PUZZLE else table_id


def _name_of_the_game(request: TableRequest) -> str:
    return words.heading(request.context())


def _has_just_ended(table: Table, verb: str, typed_at: float) -> bool:
    """Only its player's own move ends a private game."""
    return table.private and not table.is_open and verb in table.traits.verbs and typed_at < table.touched + JUST_ENDED


def _where_legal(tables: Sequence[OwnSeat], incoming: IncomingMessage) -> list[OwnSeat]:
    """Gap F is not for a trail of three cards. A malformed move is refused here, rather than after a question."""

    def allows(table: Table) -> bool:
        seat, move = table.index_of(incoming.sender.player), move_in(incoming.command, table.kind)
        return table.game is not None and seat is not None and move in table.game.legal(seat, table.context(Cards()))

    return [one for one in tables if allows(one.table)]


def ask(app: App, incoming: IncomingMessage, person: Person, tables: Sequence[OwnSeat]) -> Answer:
    fmt, listed, earlier = (
        formatter_for(app, incoming),
        sorted(tables[: words.MOST_LISTED], key=lambda one: (one.table.private, one.id)),  # the same at each asking
        open_question(app.repository, person),
    )
    verb, args = incoming.command
    choices = tuple(one.id for one in listed)
    question = Question(incoming.id, (verb, args), incoming.typed_at or app.clock.now(), choices)
    update_person(app.repository, incoming.sender, lambda person: replace(person, question=question))
    which = words.which_table(fmt, contexts_of(app, incoming, listed), len(tables), incoming.id)
    is_dropped = earlier is not None and earlier.tables and earlier.command != question.command
    notice = words.dropped(fmt, " ".join(earlier.command).strip()) if earlier and is_dropped else ""
    return Answer(messages=[which._replace(text=lines(notice, which.text))], pending=True)


def _candidates(tables: Sequence[OwnSeat], spec: CommandSpec, player: str) -> list[OwnSeat]:
    """If none could take it, the latest one says why."""
    tables = [one for one in tables if spec.own_tables or not one.table.private]
    if spec.name in ("ok", "no") and (asking := [one for one in tables if player in one.record.pending]):
        return asking[:1]
    if spec.is_move:
        awaiting, taking = ([one for one in tables if test(one.table, player)] for test in spec.prefers)
        # A private game always waits for its player, which says nothing of what they mean.
        if taking and all(one.table.private for one in awaiting):
            return taking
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
