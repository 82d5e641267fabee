"""What every channel answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from handlers.messages.formatter import Formatter
from handlers.outbox.report import Report
from handlers.request import Message
from handlers.runtime import App
from infra.config import Config
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import OutboxEntry, TableRecord

if TYPE_CHECKING:
    from handlers.messages.context import RenderContext

Standing = Literal["admin", "member", "outside", "unknown"]
Send = Callable[[], Report]


class Batch(NamedTuple):
    """All that one recipient may be sent now."""

    to: str
    context: "RenderContext"
    entries: Sequence[OutboxEntry]


class Channel(ABC):
    name: str  # as in an Address
    by_phone = False  # through a carrier: no groups, files or adult cards, and every message costs money and rings
    longest_message: int
    backlog = (60, 16_000)  # the entries and characters that may wait for one recipient

    @abstractmethod
    def is_on(self, config: Config) -> bool: ...

    @abstractmethod
    def formatter(self, app: App, spoken: Language, in_group: bool = False) -> Formatter: ...

    @abstractmethod
    def sends(self, app: App, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        """One for each batch. They run in parallel."""

    @abstractmethod
    def tell(self, app: App, address: Address, message: Message, rings: bool = False) -> int:
        """One try at a message that belongs to no table. Returns its id, if it has one, or raises `SendFailed`."""

    def reword(self, app: App, address: Address, message: int, text: str) -> None:
        """Takes its buttons off too."""
        return

    def after_sending(self, app: App, record: TableRecord, reports: Sequence[Report]) -> None:
        return None

    def standing(self, app: App, chat: int, address: Address) -> Standing:
        return "unknown"

    def link_to_group(self, record: TableRecord) -> str:
        return ""
