"""One message or tap, whatever channel it came by, and what is said straight back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from domain.table.draft import Moment
from handlers.core.abilities import ABILITIES
from infra.buttons import Button
from infra.records.address import Address
from infra.records.items import Asked

# An aside is in the group, but seen by one person only.
Place = Literal["group", "private", "aside", "nowhere"]
Buttons = tuple[tuple[Button, ...], ...]


class Message(NamedTuple):
    text: str
    buttons: Buttons = ()
    above: str = ""  # only for reference, so it goes before any news that shares the message
    asks: Asked | None = None  # so that a typed answer can be understood


class Command(NamedTuple):
    verb: str
    args: str = ""  # with no verb, the command that was probably meant


class Sender(NamedTuple):
    player: str
    name: str
    address: Address
    masked: bool = False  # writes as the group or as a channel, so can have no seat
    admin: bool = False  # known without asking the service
    username: str = ""
    language: str = ""  # their device's
    chosen_language: str = ""

    @property
    def person(self) -> str:
        return self.address.person

    @property
    def by_phone(self) -> bool:
        return ABILITIES[self.address.channel].by_phone


class File(NamedTuple):
    id: str
    name: str
    size: int


class IncomingMessage(NamedTuple):
    id: str  # counts once; empty for what is safe to repeat
    sender: Sender
    place: Place
    command: Command = Command("")
    text: str = ""  # as typed in private, until it has been read against what was last asked
    chat: int = 0
    topic: int | None = None
    title: str = ""
    typed_at: float | None = None  # by the service's clock, if it dates messages
    tapped: int | None = None  # the message that held the button
    query: str = ""  # the tap's own id, by which it can be answered with an aside
    ephemeral: int = 0  # the same, for a message that was typed in reply to an aside
    picked: str = ""  # the taps made in an aside at `moment`, brought to the private chat by a link
    edited: bool = False  # an earlier message, changed; `typed_at` is still when it was first sent
    moment: Moment | None = None
    table: str = ""  # that the button named, or whose question it answers
    file: File | None = None
    invited: bool = False  # comes with a table's code, or to a table of the sender's own making
    confirmed: bool = False  # its sender was asked, and said yes
    in_forum: bool = False
    is_last_reply: bool = False  # the same again would get none
    suppress_reply: bool = False  # this text keeps coming and keeps being refused, as from an auto-responder

    @property
    def is_tap(self) -> bool:
        return self.tapped is not None


HOUSEKEEPING = IncomingMessage("", Sender("", "", Address("", "")), "nowhere")


@dataclass
class Answer:
    """What needs no outbox: a tap's pop-up or link, and replies that belong to no table."""

    popup: str = ""
    alert: bool = False
    url: str = ""
    messages: list[Message] = field(default_factory=list)
    in_place: Message | None = None  # replaces the message that was tapped
    aside: Message | None = None  # for the tapper alone, inside the group; `url` stands in for it
    without_asides: bool = False  # its table may send or edit none for now
    then: Callable[[], object] | None = None  # once the table is stored
    scale: bool = False  # add the Disaster Scale's picture
    asks: Asked | None = None  # by a table's reply
    refused: bool = False
    is_repeat: bool = False  # the message had been dealt with already
    pending: bool = False  # the sender has been asked something first


def saying(message: Message | str) -> Answer:
    return Answer(messages=[Message(message) if isinstance(message, str) else message])
