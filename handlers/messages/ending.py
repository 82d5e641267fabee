"""The end of a game."""

from domain.solo.game import SoloView
from domain.table.state import Ending
from domain.trail.view import TrailView
from handlers.games.solo import wording as solo
from handlers.games.trail import wording as trail
from handlers.games.worst import reveal
from handlers.messages.context import RenderContext
from handlers.messages.formatter import counted, lines
from handlers.parsing.button_data import write_data
from handlers.request import Message
from infra.buttons import Button

PICTURE_CAPTIONS = {"trail": "Every trail, along the Disaster Scale.", "worst": "The score pad, and the race."}


def ending(context: RenderContext) -> Message:
    fmt, view = context.fmt, context.view
    if isinstance(view.game, SoloView):
        again = "" if not fmt.brief else "Text SOLO to go again."
        return Message(
            lines(solo.ending(context, view.game), again), ((context.game_button("🔁 Go again", "rematch"),),)
        )
    if view.game is None:
        return Message(f"The {context.game_name} lobby has closed. {fmt.command('new')} opens another.")
    result = fmt.paragraphs(_headline(context), standings(context), lines(*_highlights(context)))
    if fmt.brief:
        return Message(lines(result, "Text REMATCH to play again."))
    if hides_winner(view.kind, view.ending):
        result = f"🏁 {fmt.bold('That was the last round.')} And the winner is…\n\n" + "\n\n".join(
            map(fmt.spoiler, result.split("\n\n"))
        )
    # A private table has no statistics of its own, so its button asks for the player's.
    stats = Button("📊 Stats", write_data("stats", table="" if view.private else context.table_id))
    return Message(result, ((context.game_button("🔁 Rematch", "rematch", style="primary"), stats),))


def hides_winner(kind: str, how: Ending) -> bool:
    """The result comes straight after the last reveal, which it would give away."""
    return kind == "worst" and how == "played"


def standings(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    unit = "point" if view.kind == "worst" else "card"
    rows = []
    for seat in context.standings():
        player = view.players[seat]
        note = "" if player.status == "active" else f" ({player.status})"
        rows.append(
            f"{context.name(seat)}{note}{': ' + counted(player.score, unit) if not fmt.brief else f' {player.score}'}"
        )
    return lines(*rows) if not fmt.brief else ", ".join(rows) + "."


def _headline(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if not view.winners:
        why = "was closed, as nobody had played for so long" if view.ending == "idle" else "was finished early"
        return f"{fmt.icon('🏁')}{context.game_name} {why}. No win is recorded."
    verb = "wins" if len(view.winners) == 1 else "share the win in"
    return fmt.icon("🏆") + fmt.bold(f"{context.names(view.winners)} {verb} {context.game_name}!")


def _highlights(context: RenderContext) -> list[str]:
    game = context.view.game
    if isinstance(game, TrailView):
        return [trail.highlight(context, one) for one in game.highlights[: 2 if not context.fmt.brief else 1]]
    return [reveal.best_read(context)]
