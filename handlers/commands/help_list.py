"""/help and MENU list only what the asker could do now."""

from collections.abc import Iterable, Mapping

from domain.table.host_powers import nudge_refusal
from domain.table.rights import Right
from handlers.commands.spec import CommandSpec
from handlers.core.abilities import can_see_groups
from handlers.core.request import Answer, IncomingMessage, saying
from handlers.games.registry import PRESENTERS
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.ports.app import App
from handlers.tables.access import Access
from handlers.tables.allow_list import is_welcome
from handlers.tables.people import tables_of
from handlers.tables.request import TableRequest
from handlers.wording.formatter import Formatter, lines
from infra.records.items import Person

TABLES_CONSULTED = 3


def in_group(commands: Mapping[str, CommandSpec], request: TableRequest) -> None:
    specs = [spec for spec in _listed(commands) if _would_work(request.access, spec)]
    request.reply(_listing(request.own_fmt, {spec: spec.help for spec in specs}, [request.access]))


def in_private(commands: Mapping[str, CommandSpec], app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, tables = (
        formatter_for(app, incoming),
        tables_of(app.repository, incoming.sender, person, resting=1)[:TABLES_CONSULTED],
    )
    accesses = [Access(app, one.id, one.record, incoming) for one in tables]
    accesses = [one for one in accesses if one.record.table.is_open] or accesses[:1]
    barred = () if is_welcome(app, incoming, person) else ("new", "solo", "invite", "today")
    listed = {}
    for spec in _listed(commands):
        at_a_table = any(_would_work(one, spec) for one in accesses if spec.own_tables or not one.record.table.private)
        on_its_own = spec.private_help if spec.name not in barred and (fmt.buttons or spec.name != "invite") else ""
        listed[spec] = on_its_own or (spec.help if at_a_table and spec.name != "new" else "")
    way_in = "" if accesses or fmt.buttons else general.no_tables(fmt).text
    return saying(lines(way_in, _listing(fmt, listed, accesses)))


def _listed(commands: Mapping[str, CommandSpec]) -> Iterable[CommandSpec]:
    return (spec for spec in commands.values() if spec.name != "help")


def _would_work(access: Access, spec: CommandSpec) -> bool:
    app, table, player = access.app, access.record.table, access.incoming.sender.player
    if not spec.help or not spec.offered(table, player):
        return False
    others = [seat for seat in table.attending if seat.id != player and not seat.computer]
    depends = {
        "invite": app.config.twilio is not None and not table.is_for_adults,
        "say": any(access.incoming.place != "group" or not can_see_groups(access.record, seat.id) for seat in others),
        "nudge": nudge_refusal(table, app.clock.now()) is None,
        "join": not (table.is_for_adults and access.incoming.sender.by_phone),
    }
    return depends.get(spec.name, True) and access.allows(spec.right)


def _listing(fmt: Formatter, listed: dict[CommandSpec, str], accesses: list[Access]) -> str:
    shown = {fmt.say(spec.example) or fmt.command(spec.name): fmt.say(words) for spec, words in listed.items() if words}
    moves = dict.fromkeys(filter(None, (_how_to_move(fmt, access) for access in accesses)))
    if fmt.brief:
        return lines(*moves, fmt.say("You can text: {commands}. STOP opts out.", commands=", ".join(shown)))
    rows = (f"{command} · {words}" for command, words in shown.items())
    return fmt.paragraphs(lines(fmt.say("<b>What you can do now</b>"), *rows), lines(*moves))


def _how_to_move(fmt: Formatter, access: Access) -> str:
    table = access.record.table
    seat, is_secret = (
        table.index_of(access.incoming.sender.player),
        table.secret_moves and access.incoming.place == "group",
    )
    if table.game is None or seat is None or is_secret or not table.may_move(seat) or not access.allows(Right.PLAY):
        return ""
    return PRESENTERS[table.kind].how_to_move(fmt, table.ask(seat).phase)
