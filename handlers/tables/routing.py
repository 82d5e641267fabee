"""Finds the table that a private message is for, and asks when it could be more than one."""

from collections.abc import Sequence
from dataclasses import replace

from domain.kinds import move_verbs
from domain.table.settings import DAY, HOUR
from domain.table.state import Cards, Table
from handlers.commands.spec import CommandSpec
from handlers.messages import general
from handlers.messages import tables as words
from handlers.messages.context import RenderContext
from handlers.messages.formatter import lines
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.moves import move_in
from handlers.request import Answer, Command, IncomingMessage
from handlers.runtime import App
from handlers.tables import fitting
from handlers.tables.contexts import context_for, formatter_for
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, load_person, tables_of, update_person
from handlers.tables.receipts import once, pin, pinned_table
from handlers.tables.request import TableCommand
from handlers.tables.transaction import at_table, has_seen
from handlers.today.playing import PuzzleRequest
from infra.records.items import Person, Question
from infra.records.keys import PUZZLE_ID


def contexts_of(app: App, incoming: IncomingMessage, tables: Sequence[OwnSeat]) -> list[RenderContext]:
    now, player, fmt = app.clock.now(), incoming.sender.player, formatter_for(app, incoming)
    return [context_for(app, one.id, one.record, player, now, fmt=fmt) for one in tables]


def route(app: App, incoming: IncomingMessage, person: Person, spec: CommandSpec, work: TableCommand) -> Answer:
    tables = tables_of(app, incoming.sender, person, 0 if spec.is_move else RESTING_TABLES_READ)
    tables = tables or tables_of(app, incoming.sender, replace(person, tables={}), resting=1)
    several = len(person.tables) + len(person.resting) > 1 and not spec.reads_only
    earlier = next((one.id for one in tables if has_seen(one.record, incoming)), "")
    if earlier := earlier or (pinned_table(app, incoming) if several else ""):
        return at_table(app, earlier, incoming, work)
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
    if len(tables) > 1 and several and (pinned := pin(app, incoming, chosen[0].id)) != chosen[0].id:
        return at_table(app, pinned, incoming, work)
    return at_table(app, chosen[0].loaded, incoming, work)


def open_question(app: App, person: Person) -> Question | None:
    """A move can tell by its date whether it is too late. Anything else must not be set off by a stray number."""
    question = person.question
    lasts = DAY if question and (question.command[0] in move_verbs() or not question.tables) else HOUR
    return question if question and app.clock.now() - question.typed_at < lasts else None


def answer_question(
    app: App, incoming: IncomingMessage, question: Question, table_id: str, work: TableCommand
) -> Answer:
    """Carries out the first message as if it had gone straight there, under its own id and date."""
    from handlers.today.routing import set_aside  # which leads here

    command = Command(*question.command)
    original = incoming._replace(
        id=question.message, command=command, typed_at=question.typed_at, tapped=None, moment=None, edited=False
    )

    def take_it_there() -> Answer:
        chosen = pin(app, original, table_id)
        if chosen == PUZZLE_ID:
            return PuzzleRequest(app, original, load_person(app, incoming.sender)).guess()
        if PUZZLE_ID in question.tables:
            set_aside(app, incoming)
        return at_table(app, chosen, original, work)

    answer = once(app, original, take_it_there)
    close_question(app, incoming, question)
    return answer


def close_question(app: App, incoming: IncomingMessage, question: Question) -> None:
    update_person(app, incoming.sender, lambda one: replace(one, question=None) if one.question == question else one)


def _where_legal(tables: Sequence[OwnSeat], incoming: IncomingMessage) -> list[OwnSeat]:
    """Gap F is not for a trail of three cards. A malformed move is refused here, rather than after a question."""

    def allows(table: Table) -> bool:
        seat, move = table.index_of(incoming.sender.player), move_in(incoming.command, table.kind)
        return table.game is not None and seat is not None and move in table.game.legal(seat, table.context(Cards()))

    return [one for one in tables if allows(one.table)]


def ask(
    app: App, incoming: IncomingMessage, person: Person, tables: Sequence[OwnSeat], or_the_puzzle: bool = False
) -> Answer:
    fmt, listed, earlier = formatter_for(app, incoming), tables[: words.MOST_LISTED], open_question(app, person)
    verb, args = incoming.command
    choices = (PUZZLE_ID,) * or_the_puzzle + tuple(one.id for one in listed)
    question = Question(incoming.id, (verb, args), incoming.typed_at or app.clock.now(), choices)
    update_person(app, incoming.sender, lambda person: replace(person, question=question))
    which = words.which_table(fmt, contexts_of(app, incoming, listed), len(tables), incoming.id, or_the_puzzle)
    is_dropped = earlier is not None and earlier.tables and earlier.command != question.command
    notice = words.dropped(fmt, " ".join(earlier.command).strip()) if earlier and is_dropped else ""
    return Answer(messages=[which._replace(text=lines(notice, which.text))], pending=True)


def _candidates(tables: Sequence[OwnSeat], spec: CommandSpec, player: str) -> list[OwnSeat]:
    """If none could take it, the latest one says why."""
    tables = [one for one in tables if spec.own_tables or not one.table.private]
    if spec.name in ("ok", "no") and (asking := [one for one in tables if player in one.record.pending]):
        return asking[:1]
    for test in spec.prefers or (fitting.is_playing,):
        if found := [one for one in tables if test(one.table, player)]:
            return found[:1] if test is fitting.is_between_games else found
    playing = [one for one in tables if one.table.is_playing(player)]
    same_game = [one for one in playing if spec.name in one.table.traits.verbs]
    welcoming = [one for one in tables if not one.table.has_kicked(player)]
    return (same_game or playing or welcoming or tables)[:1]
