"""A table's item: the table, and all that is needed to reach its players."""

from dataclasses import dataclass, field
from typing import Literal

from domain.events import Fact
from domain.table.state import Table
from infra.records.address import Address
from infra.records.today import PuzzleBoard

GROUP = "group"  # recipients besides players
JOBS = "jobs"

EntryKind = Literal[
    "news",  # worded when it happened
    "reply",
    "edit",
    "shrink",  # takes the buttons off an old prompt
    "prompt",  # these four are worded when sent
    "status",
    "board",
    "puzzle",  # posts the board of the day that it is about, or with none edits the one that is up
    "scale",  # these four are made when sent
    "picture",  # its text is the caption, and stands in for it
    "export",
    "record",
]


@dataclass(frozen=True)
class Contact:
    address: Address
    closed: bool = False  # the last private message could not be delivered, or none has been allowed yet
    pointed: bool = False  # the group has been given the link for this player
    caught_up: int = 0  # the recap's count at their last move
    capped_until: int = 0
    dropped: tuple[int, int] = (0, 0)  # the game and step of the last prompt that a carrier dropped
    name: str = ""  # as last seen
    username: str = ""
    own_name: bool = False  # they chose one, which their account's must not replace
    language: str = ""  # chosen
    spoken: str = ""  # their device's, as last seen
    taught: tuple[str, ...] = ()  # the lessons that their prompts need not repeat
    moved_in: str = ""  # the place of their last secret move
    prompted: int = 0  # when they were last sent a prompt or the status


@dataclass(frozen=True)
class OutboxEntry:
    to: str
    kind: EntryKind
    text: str = ""
    buttons: tuple[tuple[tuple[str, ...], ...], ...] = ()
    moment: tuple[int, int] | None = None  # the game and step that its buttons belong to
    picked: str = ""  # the taps that a prompt begins with
    message: int = 0  # the one to edit
    about: str = ""  # who asked for the status, which deck or round, or what kind of news
    table: Table | None = None  # a finished game, as the table may have moved on
    people: dict[str, str] = field(default_factory=dict)  # player id to person id, for a record
    direct: bool = False  # answers the recipient's own message
    lazy: bool = False  # not worth a text of its own, so it goes with the next one
    silent: bool = False
    quotes: bool = False  # it holds words that their author may take back
    id: int = 0
    made: int = 0
    language: str = ""  # of whoever asked for the status


@dataclass(frozen=True)
class Board:
    """The group's one message that is edited in place."""

    message: int = 0
    moment: str = ""
    digest: str = ""
    closing: str = ""  # what is left of it once the next one is up
    disposable: bool = False


@dataclass(frozen=True)
class Keyboard:
    """The one message in a chat whose buttons are live."""

    message: int
    moment: tuple[int, int]
    closing: str  # what it shrinks to
    lead: str = ""  # news that shared the message, and must outlast the prompt


@dataclass(frozen=True)
class Pending:
    """A command that waits for its sender's yes."""

    token: str
    verb: str
    args: str
    asked: int
    masked: bool = False


@dataclass(frozen=True)
class Lease:
    owner: str = ""
    until: float = 0


@dataclass(frozen=True)
class Backoff:
    until: float
    tries: int


@dataclass
class TableRecord:
    """Every field holds a value that is never changed in place, so a shallow copy is a safe draft."""

    table: Table = field(default_factory=Table)
    group: str = ""  # whose decks and statistics; the topics of a forum share them
    chat: int = 0  # none for a private or SMS-only table
    topic: int | None = None
    former_chat: int = 0
    title: str = ""
    chat_closed: bool = False
    contacts: dict[str, Contact] = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)  # each sender's last few message ids
    outbox: tuple[OutboxEntry, ...] = ()
    entries: int = 0  # ever posted, which numbers them
    rounds: int = 0  # of sending, so that a holder can tell whether its own write got through
    lease: Lease = field(default_factory=Lease)
    backoffs: dict[str, Backoff] = field(default_factory=dict)
    sends: tuple[int, ...] = ()  # to the group, in the last minute
    minor_sends: tuple[int, ...] = ()
    other_sends: tuple[int, ...] = ()  # by the group's other topics, as last seen
    board: Board = field(default_factory=Board)
    last_message: int = 0
    recap: tuple[Fact, ...] = ()
    recap_count: int = 0
    invite: str = ""
    invite_expires: int = 0
    keyboards: dict[str, Keyboard] = field(default_factory=dict)  # by recipient
    pending: dict[str, Pending] = field(default_factory=dict)  # by player
    no_asides_until: int = 0  # the server posted one to everyone, or asked for a pause
    crowd: str = ""  # the last game in which anyone has voted or laughed, so that no other reads for votes
    quoting: dict[str, int] = field(default_factory=dict)  # the group's messages with players' words, by `about`
    forum: bool = False  # other topics share the group's sending allowance
    puzzle_board: PuzzleBoard = field(default_factory=PuzzleBoard)

    def cannot_reach(self, player: str) -> bool:
        return player in self.contacts and self.contacts[player].closed


@dataclass(frozen=True)
class Alias:
    """Stands where a table would, for a chat whose id has changed."""

    table: str
    former_chat: int
