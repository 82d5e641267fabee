"""Pain Trail, as the rest of the bot sees it."""

from collections.abc import Sequence
from typing import Any

from domain.cards import Card
from domain.table.view import TableView
from handlers.games.presenter import Presenter, Preset
from handlers.games.trail import placing, prompts, reading, results
from handlers.messages.context import RenderContext
from handlers.messages.formatter import Formatter, lines
from infra.languages import translatable


def rules(fmt: Formatter, references: Sequence[Card]) -> str:
    scale = placing.trail_rows(fmt, references)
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
        "Over days, everyone places the same card at once, and all who are right keep it."
    )
    about_scale = fmt.say("<b>The Disaster Scale</b> runs from 0 to 100. It weighs anxiety, trauma and lasting damage.")
    advice = fmt.say("<b>Assume the worst:</b> judge each card by the worst way that it could plausibly go.")
    return fmt.paragraphs(how, lines(about_scale, *scale, advice))


def how_to_move(fmt: Formatter, phase: str) -> str:
    return fmt.say("Name a range by its letter, A for the mildest, like [guess B], or [pass].")


def _options(context: RenderContext) -> dict[str, str]:
    return {"quick": context.fmt.label("quick"), "together": context.fmt.label("all at once")}


def _public(view: TableView) -> dict[str, Any]:
    trails = prompts.game_of(view).trails if view.game else [()] * len(view.players)
    return {"players": [{"trail": [card.rating for card in trail]} for trail in trails]}


TRAIL = Presenter(
    name=translatable("Pain Trail"),
    icon="🥾",
    typed_as=("trail", "trial", "pain"),
    pitch=translatable("Guess where a misfortune fits among your cards, by its hidden misery rating."),
    presets=(Preset(translatable("{game}, now"), "live"), Preset(translatable("{game}, over days"), "together days")),
    options=_options,
    rules=rules,
    has_scale=True,
    read_move=reading.read_move,
    bare_verb=reading.bare_verb,
    how_to_move=how_to_move,
    goal=prompts.goal,
    opening=prompts.opening,
    progress=prompts.progress,
    in_play=prompts.in_play,
    gist=prompts.gist,
    lesson=prompts.lesson,
    prompt=prompts.prompt,
    board=prompts.board,
    closing=prompts.closing,
    meaning=prompts.meaning,
    receipt=prompts.receipt,
    news=results.news,
    result=results.result,
    recap=results.recap,
    highlights=results.highlights,
    picture=results.picture,
    public=_public,
)
