"""A run of the day's puzzle, as the rest of the bot sees it."""

from collections.abc import Sequence

from domain.events import Event
from domain.table.view import TableView
from domain.today.game import Placed, PuzzleView
from domain.today.puzzle import ASKED
from handlers.core.button_data import write_data
from handlers.core.request import Message
from handlers.games.presenter import Presenter
from handlers.games.trail import placement
from handlers.games.trail.presenter import rules
from handlers.games.trail.reading import read_guess
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button
from infra.languages import translatable

NAME = translatable("Today’s puzzle")
HELD = translatable(
    "One of today’s cards is face up in one of your games, and the puzzle would give its rating away. "
    "Send [today] once it has been played. Your streak is safe."
)


def game_of(view: TableView) -> PuzzleView:
    assert isinstance(view.game, PuzzleView)
    return view.game


def marks_in_a_row(fmt: Formatter, marks: Sequence[bool]) -> str:
    """They differ in shape, for readers who can't tell red from green."""
    return "".join(("❌✅" if fmt.emoji else "-+")[right] for right in marks)


def progress(context: RenderContext) -> str:
    return context.fmt.say("Card {number} of {all}", number=min(context.view.round, ASKED), all=ASKED)


def in_play(context: RenderContext) -> str:
    """What a text's first prompt has, for a run that is picked up."""
    return _opening(context, "") if game_of(context.view).marks else ""


def card_text(context: RenderContext) -> str:
    card = game_of(context.view).card
    return context.fmt.card(card) if card else ""


def prompt(context: RenderContext, seat: int, picked: str) -> Message:
    fmt, game = context.fmt, game_of(context.view)
    goal = "" if game.marks else fmt.say("Six cards, one try at each, and the same for everyone today.")
    teaching = placement.lesson(fmt) if context.is_new("place") and goal else ""
    if fmt.brief:
        opening, how = (_opening(context, goal), fmt.say("Reply with a letter.")) if goal else ("", "")
        ask = sentences(f"{progress(context)}: {card_text(context)}.", teaching)
        return Message(lines(opening, ask, placement.lettered_gaps(fmt, game.trail), how))
    heading = context.heading(progress(context), marks_in_a_row(fmt, game.marks))
    ask = lines(heading, fmt.bold(card_text(context)), sentences(fmt.say("How bad is that?"), teaching))
    # They name no table, as each person has only one for the puzzle.
    buttons = placement.gap_buttons(
        fmt, game.trail, lambda label, gap: Button(label, write_data("guess", gap, "", game.day, len(game.marks)))
    )
    return Message(fmt.paragraphs(goal, ask), buttons, placement.own_trail(fmt, game.trail))


def news(context: RenderContext, event: Event) -> str:
    fmt = context.fmt
    if not isinstance(event, Placed):
        return fmt.say(HELD)
    if fmt.brief:
        return result(context, event)
    return f"{marks_in_a_row(fmt, [event.right])} {fmt.card(event.card)}: {fmt.bold(fmt.rating(event.card.rating))}"


def result(context: RenderContext, event: Event) -> str:
    return placement.verdict(context.fmt, event.card, event.gap, event.right) if isinstance(event, Placed) else ""


def _opening(context: RenderContext, goal: str) -> str:
    fmt, trail = context.fmt, game_of(context.view).trail
    return lines(sentences(f"{context.game_name}.", goal), placement.first_cards(fmt, trail)) if fmt.brief else ""


class PuzzlePresenter(Presenter):
    name = NAME
    icon = "📅"
    typed_as = ("today", "puzzle")
    has_scale = True

    rules = staticmethod(rules)
    read_move = staticmethod(placement.read_move)
    read_answer = staticmethod(lambda context, text: read_guess(context.fmt, game_of(context.view).trail, text))
    bare_verb = staticmethod(placement.bare_verb)
    how_to_move = staticmethod(lambda fmt, phase: fmt.say("For today’s puzzle, send a letter, like [guess B]."))
    goal = staticmethod(lambda context: "")  # the first prompt has it, so that it goes when that shrinks
    progress = staticmethod(progress)
    in_play = staticmethod(in_play)
    gist = staticmethod(card_text)
    lesson = staticmethod(lambda view: "place")
    prompt = staticmethod(prompt)
    closing = staticmethod(card_text)
    news = staticmethod(news)
    result = staticmethod(result)
