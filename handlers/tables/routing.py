"""Finds the table that a private message is for, and asks when it could be more than one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from domain.table.settings import DAY
from domain.table.state import Cards, Table
from domain.worst.game import WorstCase
from handlers.commands.dispatch import carry_out
from handlers.messages import general
from handlers.messages.context import RenderContext
from handlers.messages.formatter import SMS, TELEGRAM, Formatter
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.moves import MOVE_VERBS, move_in
from handlers.request import Answer, Command, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.contexts import context_for
from handlers.tables.people import Sitting, newest, tables_of, update_person
from handlers.tables.transaction import at_table, has_seen
from infra.records.items import Person, Question

Test = Callable[[Table], bool]

REMEMBERED_ROUTES = 8
NO_TABLE = "-"
_PHASES = {"guess": ("guess",), "pass": ("guess", "worse"), "worse": ("worse",), "rank": ("rank",)}
_FOR_THE_HOST = ("finish", "skip", "pause", "kick", "readmit", "settings", "deck")
_FOR_ANY_TABLE = (*MOVE_VERBS, "ok", "status", "leave", "finish", "rematch", "addbot")


def formatter_for(incoming: IncomingMessage) -> Formatter:
    return SMS if incoming.place == "sms" else TELEGRAM


def contexts_of(app: App, incoming: IncomingMessage, tables: Sequence[Sitting]) -> list[RenderContext]:
    now, player = app.clock.now(), incoming.sender.player
    return [context_for(app, one.id, one.record, player, now, fmt=formatter_for(incoming)) for one in tables]


def is_playing(table: Table, player: str) -> bool:
    return table.is_open and table.is_attending(player)


def route(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    tables = tables_of(app, incoming.sender, person)
    earlier = [one for one in tables if person.routes.get(incoming.id) == one.id or has_seen(one.record, incoming)]
    chosen = earlier or _candidates(tables, incoming.command.verb, person.player)
    if not chosen:
        if tables:
            raise InputError(InputProblem.NEEDS_OTHER_PEOPLE)
        return Answer(messages=[Message(general.no_tables(formatter_for(incoming)))], refused=True)
    if len(chosen) > 1 and incoming.command.verb in MOVE_VERBS:
        chosen = _where_legal(chosen, incoming) or chosen
    asked_already = not earlier and person.question is not None and person.question.message == incoming.id
    if len(chosen) > 1 or asked_already:
        return _ask(app, incoming, chosen)
    if len(tables) > 1 and not earlier and (pinned := pin(app, incoming, chosen[0].id)) != chosen[0].id:
        return at_table(app, pinned, incoming, carry_out)
    return at_table(app, chosen[0].loaded, incoming, carry_out)


def pin(app: App, incoming: IncomingMessage, table_id: str) -> str:
    """So that a redelivery can't land on a second table. The first choice stands, and is returned."""

    def with_route(person: Person) -> Person:
        routes = person.routes if incoming.id in person.routes else person.routes | {incoming.id: table_id}
        return replace(person, routes=newest(routes, REMEMBERED_ROUTES))

    return update_person(app, incoming.sender, with_route).routes[incoming.id]


def open_question(app: App, person: Person) -> Question | None:
    question = person.question
    return question if question and app.clock.now() - question.typed_at < DAY else None


def answer_question(app: App, incoming: IncomingMessage, question: Question, table_id: str) -> Answer:
    """Carries out the first message as if it had gone straight there, under its own id and date."""
    original = incoming._replace(
        id=question.message, command=Command(*question.command), typed_at=question.typed_at, tapped=None, moment=None
    )
    answer = at_table(app, pin(app, original, table_id), original, carry_out)
    close_question(app, incoming, question)
    return answer


def close_question(app: App, incoming: IncomingMessage, question: Question) -> None:
    """Remembers the answer too, so that a redelivery of it can't answer the next question."""

    def answered(person: Person) -> Person:
        routes = newest(person.routes | {incoming.id: NO_TABLE}, REMEMBERED_ROUTES)
        return replace(person, routes=routes, question=None if person.question == question else person.question)

    update_person(app, incoming.sender, answered)


def _where_legal(tables: Sequence[Sitting], incoming: IncomingMessage) -> list[Sitting]:
    """Gap F is not for a trail of three cards. A malformed move is refused here, rather than after a question."""
    move = move_in(incoming.command)

    def allows(table: Table) -> bool:
        seat = table.index_of(incoming.sender.player)
        return table.game is not None and seat is not None and move in table.game.legal(seat, table.context(Cards()))

    return [one for one in tables if allows(one.table)]


def _ask(app: App, incoming: IncomingMessage, tables: Sequence[Sitting]) -> Answer:
    verb, args = incoming.command
    question = Question(
        incoming.id, (verb, args), incoming.typed_at or app.clock.now(), tuple(one.id for one in tables)
    )
    update_person(app, incoming.sender, lambda person: replace(person, question=question))
    return Answer(
        messages=[general.which_table(formatter_for(incoming), contexts_of(app, incoming, tables), incoming.id)]
    )


def _candidates(tables: Sequence[Sitting], verb: str, player: str) -> list[Sitting]:
    """Those that pass the first test that any passes. If none could take it, the latest one says why."""
    tables = [one for one in tables if verb in _FOR_ANY_TABLE or not one.table.private]
    for test in _tests(verb, player):
        if found := [one for one in tables if test(one.table)]:
            return found
    if verb == "rematch":
        # A lobby may be this very rematch, which someone else asked for first.
        return ([one for one in tables if one.table.stage != "playing"] or tables)[:1]
    playing = [one for one in tables if is_playing(one.table, player)]
    same_game = [one for one in playing if (one.table.kind == "worst") == (verb in ("rank", "worse"))]
    return (same_game or playing or tables)[:1]


def _tests(verb: str, player: str) -> list[Test]:
    def playing(table: Table) -> bool:
        return is_playing(table, player)

    def fits(table: Table) -> bool:
        return playing(table) and table.is_moving and table.game is not None and table.game.phase in _PHASES[verb]

    def could_move(table: Table) -> bool:
        seat = table.index_of(player)
        return seat is not None and (table.may_move(seat) or table.seats[seat].status == "away")

    def dozes(table: Table) -> bool:
        return isinstance(table.game, WorstCase) and table.index_of(player) in table.game.skips_red_step

    def seat_has(test: Callable[..., object]) -> Test:
        return lambda table: table.is_open and any(seat.id == player and test(seat) for seat in table.seats)

    if verb in _PHASES:
        return [lambda t: fits(t) and t.index_of(player) in t.awaited(), lambda t: fits(t) and could_move(t)]
    special: dict[str, list[Test]] = {
        "ok": [seat_has(lambda seat: seat.unconfirmed)],
        "join": [seat_has(lambda seat: seat.status != "active"), lambda table: playing(table) and dozes(table)],
        "begin": [lambda table: playing(table) and table.stage == "lobby"],
        "oldest": [lambda table: playing(table) and table.stage == "lobby" and table.kind == "worst"],
        "addbot": [lambda table: playing(table) and (table.stage == "lobby" or table.stalled), playing],
        "resume": [lambda table: table.paused],
        "rematch": [],
    }
    hosted: list[Test] = [lambda table: playing(table) and table.host == player] if verb in _FOR_THE_HOST else []
    return special.get(verb, [*hosted, playing])
