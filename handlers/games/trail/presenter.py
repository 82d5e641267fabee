"""Pain Trail, as the rest of the bot sees it."""

from collections.abc import Sequence
from typing import Any

from domain.cards import Card
from domain.table.view import TableView
from handlers.core.request import Command
from handlers.games import days
from handlers.games.presenter import Presenter, Preset
from handlers.games.trail import objections, placement, prompts, results
from handlers.games.trail import placement as reading
from handlers.games.trail.reading import read_guess
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines
from infra.languages import translatable


def rules(fmt: Formatter, references: Sequence[Card]) -> str:
    scale = placement.trail_rows(fmt, references)
    if fmt.brief:
        summary = fmt.say(
            "Pain Trail: each card hides a misery rating, 0 to 100. Your own cards, in order, are your trail. Pick the "
            "range where the new card fits, assuming the worst. Right: you keep it. Wrong: others may steal it. First "
            "to 10 cards wins, or 6 in a quick game. For scale:"
        )
        return lines(summary, *scale)
    how = fmt.say(
        "🥾 <b>Pain Trail</b>\n"
        "Every card is a misfortune with a hidden misery rating. You start with three, in order: your trail.\n"
        "1. On your turn, say where on your trail the new card belongs.\n"
        "2. Right, and you keep it. Wrong, and the next player may steal it for their own trail.\n"
        "3. The first to 10 cards wins, or 6 in a quick game.\n"
        "Over days, everyone has three turns a day, at any time, and a missed card waits for the next player."
    )
    about_scale = fmt.say("<b>The Disaster Scale</b> runs from 0 to 100. It weighs anxiety, trauma and lasting damage.")
    advice = fmt.say("<b>Assume the worst:</b> judge each card by the worst way that it could plausibly go.")
    return fmt.paragraphs(how, lines(about_scale, *scale, advice))


def how_to_move(fmt: Formatter, phase: str) -> str:
    return fmt.say("Name a range by its letter, A for the mildest, like [guess B], or [pass].")


def _read_answer(context: RenderContext, text: str) -> Command | None:
    view = context.view
    return None if view.viewer is None else read_guess(context.fmt, prompts.game_of(view).trails[view.viewer], text)


def _options(context: RenderContext) -> dict[str, str]:
    label = context.fmt.label
    return {"quick": label("quick"), "together": label("all at once"), **days.option(context)}


def _public(view: TableView) -> dict[str, Any]:
    trails = prompts.game_of(view).trails if view.game else [()] * len(view.players)
    return {"players": [{"trail": [card.rating for card in trail]} for trail in trails]}


class TrailPresenter(Presenter):
    name = translatable("Pain Trail")
    icon = "🥾"
    typed_as = ("trail", "trial", "pain")
    pitch = translatable("Guess where a misfortune fits among your cards, by its hidden misery rating.")
    presets = (Preset(translatable("{game}, now"), "live"), Preset(translatable("{game}, over days"), "days"))
    has_scale = True
    has_pictures = True

    options = staticmethod(_options)
    rules = staticmethod(rules)
    read_move = staticmethod(reading.read_move)
    read_answer = staticmethod(_read_answer)
    bare_verb = staticmethod(reading.bare_verb)
    how_to_move = staticmethod(how_to_move)
    goal = staticmethod(prompts.goal)
    opening = staticmethod(prompts.opening)
    progress = staticmethod(prompts.progress)
    in_play = staticmethod(prompts.in_play)
    gist = staticmethod(prompts.gist)
    lesson = staticmethod(prompts.lesson)
    prompt = staticmethod(prompts.prompt)
    board = staticmethod(prompts.board)
    closing = staticmethod(prompts.closing)
    meaning = staticmethod(prompts.meaning)
    receipt = staticmethod(prompts.receipt)
    notice = staticmethod(objections.motion)
    news = staticmethod(results.news)
    result = staticmethod(results.result)
    recap = staticmethod(results.recap)
    highlights = staticmethod(results.highlights)
    details = staticmethod(results.details)
    picture = staticmethod(results.picture)
    public = staticmethod(_public)
