"""What every channel answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from handlers.core.request import Message
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter
from infra.failures import SendFailed
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import Board, Keyboard, OutboxEntry, TableRecord
from infra.records.today import PuzzleBoard


@dataclass
class Report:
    to: str
    done: set[int] = field(default_factory=set)  # sent, or given up on
    reached: bool = False
    failure: SendFailed | None = None  # what stopped the rest
    capped: bool = False
    unsent_segments: int = 0
    chat: int = 0
    sends: tuple[int, ...] = ()
    minor_sends: tuple[int, ...] = ()
    other_sends: tuple[int, ...] = ()
    board: Board | None = None
    puzzle_board: PuzzleBoard | None = None
    keyboard: Keyboard | None = None
    last_message: int = 0
    quoting: dict[str, int] = field(default_factory=dict)


Standing = Literal["admin", "member", "outside", "unknown"]
Send = Callable[[], Report]


class Batch(NamedTuple):
    """All that one recipient may be sent now."""

    to: str
    context: RenderContext
    entries: Sequence[OutboxEntry]


class Channel(ABC):
    """An adapter, which is handed to the app at start-up."""

    @abstractmethod
    def is_on(self) -> bool: ...

    @abstractmethod
    def formatter(self, spoken: Language, in_group: bool = False) -> Formatter: ...

    @abstractmethod
    def sends(self, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        """One for each batch. They run in parallel."""

    @abstractmethod
    def tell(self, address: Address, message: Message, rings: bool = False) -> int:
        """One try at a message that belongs to no table. Returns its id, if it has one, or raises `SendFailed`."""

    def after_sending(self, record: TableRecord, reports: Sequence[Report]) -> None:
        return None

    def standing(self, chat: int, address: Address) -> Standing:
        return "unknown"

    def link_to_group(self, record: TableRecord) -> str:
        return ""
