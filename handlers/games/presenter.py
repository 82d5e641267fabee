"""What every game answers, so that people can read it and type at it. Shared code never asks which game it is."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from domain.cards import Card
from domain.events import Event, Fact
from domain.game import Move
from domain.table.view import TableView
from handlers.messages.context import RenderContext
from handlers.messages.formatter import Formatter
from handlers.request import Command, Message

Words = Callable[[RenderContext], str]
WordsFor = Callable[[RenderContext, Event], str]


def nothing(*_: object) -> Any:
    return ""


class Preset(NamedTuple):
    label: str  # translatable, with the field `game`
    words: str  # for /new. "days" stands for the table's pace over days.


class Presenter(NamedTuple):
    name: str  # translatable
    icon: str
    typed_as: tuple[str, ...]  # after /new and /rules

    read_move: Callable[[Command], Move]  # or raises an `InputError`
    bare_verb: Callable[[str], str | None]  # the move that a text with no command looks like, even a faulty one
    how_to_move: Callable[[Formatter, str], str]  # in a phase
    rules: Callable[[Formatter, Sequence[Card]], str]  # given the Disaster Scale's four events

    goal: Words
    progress: Words  # such as "round 2 of 12"
    in_play: Words  # the cards on the table, as anyone may see them
    closing: Words  # what is left of a prompt or a board once it is out of date
    prompt: Callable[[RenderContext, int, str], Message]  # for a seat, with what it has picked so far
    meaning: Callable[[RenderContext, int, Move], str]  # of a seat's move, against the current cards
    news: WordsFor  # whole, for someone who has seen nothing of it

    pitch: str = ""  # translatable
    presets: tuple[Preset, ...] = ()  # a game with none is not offered to a table
    options: Callable[[RenderContext], dict[str, str]] = lambda context: {}  # those worth offering now, with labels
    most_words: Mapping[str, int] = {}  # that may follow a verb typed with no slash, where it is not a few
    has_scale: bool = False
    opening: Words = nothing
    gist: Words = nothing  # enough to tell this table from another
    lesson: Callable[[TableView], str] = nothing  # what the viewer has learnt by answering this prompt
    completed: Callable[[TableView, str], Command | None] = nothing  # the move that some picks amount to
    board: Callable[[RenderContext], Message] = nothing  # needed if moves are secret
    receipt: Callable[[RenderContext, Event, bool], Message] = nothing  # for a secret move, and whether it can change
    result: WordsFor = nothing  # short, for someone who saw the prompt
    caption: Callable[[RenderContext, Event], Message] = nothing  # for news that comes as a picture
    details: Callable[[RenderContext, int], str] = nothing  # all that a round's picture shows, as text
    picture: Callable[[RenderContext, int | None, Sequence[str]], bytes] | None = None  # a round's or the ending's
    warm_up: Callable[[], object] = nothing  # loads whatever a move would otherwise wait for
    recap: Callable[[RenderContext, Fact], str] = nothing
    headline: Words = nothing  # of the ending, if it is not that someone wins
    highlights: Callable[[RenderContext], Sequence[str]] = nothing
    public: Callable[[TableView], dict[str, Any]] = lambda view: {}  # for `couldbeworse show`
