"""The items besides a table's."""

from dataclasses import dataclass, field
from typing import Any

from domain.cards import Card
from domain.stats import Stats
from domain.table.hours import Hours
from domain.table.settings import Settings
from infra.records.today import Puzzler


@dataclass(frozen=True)
class Question:
    """A private message that could belong to more than one table."""

    message: str
    command: tuple[str, str]
    typed_at: float
    tables: tuple[str, ...]


@dataclass(frozen=True)
class Asked:
    """The last question that was put to a person in private, where no table keeps it."""

    kind: str  # how its answer is read
    command: tuple[str, str] = ("", "")  # that the answer sets off
    choices: tuple[str, ...] = ()
    table: str = ""
    at: float = 0


@dataclass(frozen=True)
class Upload:
    table: str
    name: str = ""
    digest: str = ""


@dataclass(frozen=True)
class Person:
    player: str
    name: str = ""  # chosen; Telegram sends one with each message
    started: bool = False  # has opened the private chat
    opted_out: bool = False
    tables: dict[str, int] = field(default_factory=dict)  # only hints, with when each was written
    resting: dict[str, int] = field(default_factory=dict)  # the same, for tables with no game open
    former_tables: tuple[str, ...] = ()  # these two are for /forget
    groups: tuple[str, ...] = ()
    question: Question | None = None
    asked: Asked | None = None
    upload: Upload | None = None
    dead_ends: dict[str, int] = field(default_factory=dict)  # when each recent text got nowhere, by its kind and id
    stats: Stats = field(default_factory=Stats)
    hours: Hours | None = None
    language: str = ""  # chosen
    spoken: str = ""  # their device's as last seen, or a phone's first table's
    taught: tuple[str, ...] = ()
    authored_in: tuple[str, ...] = ()  # groups that know of them without a seat, for /forget
    crowds: tuple[str, ...] = ()  # the games in which they have voted or laughed, for /forget
    guest: bool = False  # came by a friend's link, so may play at that table of a private bot
    today: Puzzler = field(default_factory=Puzzler)
    unheard: bool = False  # a phone that has not texted since a restore, and so is sent nothing


@dataclass(frozen=True)
class OwnDeck:
    name: str
    digest: str
    size: int
    rated: int


@dataclass(frozen=True)
class Group:
    decks: tuple[OwnDeck, ...] = ()
    stats: Stats = field(default_factory=Stats)
    settings: Settings = field(default_factory=Settings)  # the last chosen, which a new topic starts from
    topics: tuple[str, ...] = ()
    locked: bool = False  # only admins may change settings and decks
    deleted: tuple[tuple[OwnDeck, int], ...] = ()  # and when, for as long as each can be restored
    authors: dict[str, str] = field(default_factory=dict)  # of the cards added in chat, by card id

    def deck(self, name: str) -> OwnDeck | None:
        return next((deck for deck in self.decks if deck.name == name), None)


@dataclass(frozen=True)
class StoredDeck:
    rows: tuple[tuple[Any, ...], ...]  # the fields of each card, in order
    listed: bool = True  # otherwise it is kept only for a preview, or for games that began with it
    dealt: bool = False  # a game has begun with it

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(*row) for row in self.rows)


@dataclass(frozen=True)
class Invitation:
    """Only a pointer: the table says whether the code still holds."""

    table: str
    link_only: bool = False  # whoever made it may not invite a phone


@dataclass(frozen=True)
class Meter:
    """One UTC day's outbound segments, by person id."""

    used: dict[str, int] = field(default_factory=dict)
    capped: tuple[str, ...] = ()


@dataclass(frozen=True)
class CarrierNotes:
    webhook: str = ""  # the URL that Twilio last called
    drops: dict[str, int] = field(default_factory=dict)  # when a prompt was last dropped, by error code


@dataclass(frozen=True)
class Receipt:
    """Of one message."""

    table: str = ""  # where it is being taken, if it could have gone to several
    done: bool = False


@dataclass(frozen=True)
class Allowance:
    """When each topic of one group has sent to it in the last minute, by table id."""

    sends: dict[str, tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class SentPicture:
    """Telegram's id for a picture that need not be drawn or uploaded again."""

    file: str
