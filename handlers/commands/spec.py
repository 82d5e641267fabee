"""What the registry says of one command."""

from collections.abc import Callable
from typing import NamedTuple

from domain.table.rights import Right
from domain.table.state import Table
from handlers.core.request import Answer, IncomingMessage
from handlers.ports.app import App
from handlers.tables.request import TableCommand
from infra.records.items import Person

# None passes the message on to the person's table.
PrivateCommand = Callable[[App, IncomingMessage, Person], Answer | None]
TableTest = Callable[[Table, str], bool]
ANY_WORDS = 1000


class CommandSpec(NamedTuple):
    name: str
    right: Right  # the least that it needs: a form that does more asks for more
    at_table: TableCommand | None = None
    in_private: PrivateCommand | None = None
    help: str = ""  # translatable; what it does at a table, where a command with none is not listed
    private_help: str = ""  # the same, for what it does with no table
    example: str = ""  # translatable; the whole command, where it is no use alone
    offered: TableTest = lambda table, player: True  # whether it would be accepted now, given the right
    in_menu: bool = False  # Telegram's
    words: int | None = 0  # that may follow it when it has no slash, or None if it is only ever tapped
    reads_only: bool = False
    own_tables: bool = False  # it also works alone, and against computers
    prefers: tuple[TableTest, ...] = ()  # among a person's tables, those that pass the first test that any passes
    is_move: bool = False
    any_game: bool = False  # its buttons outlast their game
