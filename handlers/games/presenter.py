"""What every game answers, so that people can read it and type at it. Shared code never asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from domain.cards import Card
from domain.events import Event, Fact
from domain.game import Move
from domain.table.view import TableView
from handlers.core.request import Command, Message
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter


class Preset(NamedTuple):
    label: str  # translatable, with the field `game`
    words: str  # for /new. "days" stands for the table's pace over days.


class Presenter(ABC):
    name: str  # translatable
    icon: str
    typed_as: tuple[str, ...]  # after /new and /rules
    pitch = ""  # translatable
    presets: tuple[Preset, ...] = ()  # a game with none is not offered to a table
    most_words: Mapping[str, int] = MappingProxyType({})  # after a verb typed with no slash, where it is not a few
    has_scale = False
    has_pictures = False

    @abstractmethod
    def read_move(self, command: Command) -> Move:
        """Or raises an `InputError`."""

    @abstractmethod
    def bare_verb(self, text: str) -> str | None:
        """The move that a text with no command looks like, even a faulty one."""

    @abstractmethod
    def how_to_move(self, fmt: Formatter, phase: str) -> str: ...

    @abstractmethod
    def rules(self, fmt: Formatter, references: Sequence[Card]) -> str:
        """`references` are the Disaster Scale's four events."""

    @abstractmethod
    def goal(self, context: RenderContext) -> str: ...

    @abstractmethod
    def progress(self, context: RenderContext) -> str:
        """Such as "round 2 of 12"."""

    @abstractmethod
    def in_play(self, context: RenderContext) -> str:
        """The cards on the table, as anyone may see them."""

    @abstractmethod
    def closing(self, context: RenderContext) -> str:
        """What is left of a prompt or a board once it is out of date."""

    @abstractmethod
    def prompt(self, context: RenderContext, seat: int, picked: str) -> Message: ...

    @abstractmethod
    def news(self, context: RenderContext, event: Event) -> str:
        """Whole, for someone who has seen nothing of it."""

    def read_answer(self, context: RenderContext, text: str) -> Command | None:
        """The move that the viewer's own words amount to, against their prompt. A doubt raises an `InputError`."""
        return None

    def meaning(self, context: RenderContext, seat: int, move: Move) -> str:
        """What a seat's move amounts to, against the current cards."""
        return ""

    def options(self, context: RenderContext) -> dict[str, str]:
        """Those worth offering now, with labels."""
        return {}

    def opening(self, context: RenderContext) -> str:
        return ""

    def yesterday(self, context: RenderContext) -> str:
        """In `anytime`, what the reader may want to hear of their day before."""
        return ""

    def latecomers(self, context: RenderContext) -> str:
        """When someone who has just sat down begins to play, if it is not at once."""
        return ""

    def gist(self, context: RenderContext) -> str:
        """Enough to tell this table from another."""
        return ""

    def lesson(self, view: TableView) -> str:
        """What the viewer has learnt by answering this prompt."""
        return ""

    def completed(self, view: TableView, picked: str) -> Command | None:
        """The move that some picks amount to."""
        return None

    def board(self, context: RenderContext) -> Message:
        """Needed if moves are secret."""
        return Message("")

    def receipt(self, context: RenderContext, event: Event, can_change: bool) -> Message:
        """For a secret move."""
        return Message("")

    def result(self, context: RenderContext, event: Event) -> str:
        """Short, for someone who saw the prompt."""
        return ""

    def notice(self, context: RenderContext, event: Event) -> Message:
        """For news that has buttons, and so a message of its own."""
        return Message("")

    def follow_up(self, context: RenderContext, event: Event) -> str:
        """What a mover is invited to add, which nothing waits for."""
        return ""

    def postscript(self, context: RenderContext) -> str:
        """What the ending says of the talk and the crowd."""
        return ""

    def caption(self, context: RenderContext, event: Event) -> Message:
        """For news that comes as a picture."""
        return Message("")

    def details(self, context: RenderContext, round: int) -> str:
        """All that a round's picture shows, as text, or for `SCORE_PAD` the whole game's scores."""
        return ""

    def key(self, context: RenderContext, round: int) -> str:
        """The cards that a round's picture can't draw, for its caption."""
        return ""

    def picture(self, context: RenderContext, round: int | None, notes: Sequence[str]) -> bytes:
        """A round's, or the ending's."""
        return b""

    def warm_up(self) -> object:
        """Loads whatever a move would otherwise wait for."""
        return None

    def recap(self, context: RenderContext, fact: Fact) -> str:
        return ""

    def headline(self, context: RenderContext) -> str:
        """Of the ending, if it is not that someone wins."""
        return ""

    def highlights(self, context: RenderContext) -> Sequence[str]:
        return ()

    def public(self, view: TableView) -> dict[str, Any]:
        """For `couldbeworse show`."""
        return {}
