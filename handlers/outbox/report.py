"""What came of sending to one recipient."""

from dataclasses import dataclass, field

from infra.failures import SendFailed
from infra.records.table import Board, Keyboard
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
