"""The end of a game."""

from domain.kinds import Kind
from domain.solo.game import SoloView
from domain.table.state import Ending
from domain.trail.view import TrailView
from handlers.parsing.button_data import write_data
from handlers.request import Message
from handlers.wording import reveal, solo, trail
from handlers.wording.scene import Scene
from handlers.wording.voice import counted, lines
from infra.buttons import Button

PICTURE_CAPTIONS = {"trail": "Every trail, along the Disaster Scale.", "worst": "The score pad, and the race."}


def ending(scene: Scene) -> Message:
    voice, view = scene.voice, scene.view
    if isinstance(view.game, SoloView):
        again = "" if voice.rich else "Text SOLO to go again."
        return Message(lines(solo.ending(scene, view.game), again), ((scene.game_button("🔁 Go again", "rematch"),),))
    if view.game is None:
        return Message(f"The {scene.game_name} lobby has closed. {voice.command('new')} opens another.")
    result = voice.paragraphs(_headline(scene), standings(scene), lines(*_highlights(scene)))
    if not voice.rich:
        return Message(lines(result, "Text REMATCH to play again."))
    if hides_winner(view.kind, view.ending):
        result = f"🏁 {voice.bold('That was the last round.')} And the winner is…\n\n" + "\n\n".join(
            map(voice.spoiler, result.split("\n\n"))
        )
    # A private table has no statistics of its own, so its button asks for the player's.
    stats = Button("📊 Stats", write_data("stats", table="" if view.private else scene.table_id))
    return Message(result, ((scene.game_button("🔁 Rematch", "rematch", style="primary"), stats),))


def hides_winner(kind: Kind, how: Ending) -> bool:
    """The result comes straight after the last reveal, which it would give away."""
    return kind == "worst" and how == "played"


def standings(scene: Scene) -> str:
    voice, view = scene.voice, scene.view
    unit = "point" if view.kind == "worst" else "card"
    rows = []
    for seat in scene.standings():
        player = view.players[seat]
        note = "" if player.status == "active" else f" ({player.status})"
        rows.append(
            f"{scene.name(seat)}{note}{': ' + counted(player.score, unit) if voice.rich else f' {player.score}'}"
        )
    return lines(*rows) if voice.rich else ", ".join(rows) + "."


def _headline(scene: Scene) -> str:
    voice, view = scene.voice, scene.view
    if not view.winners:
        why = "was closed, as nobody had played for so long" if view.ending == "idle" else "was finished early"
        return f"{voice.icon('🏁')}{scene.game_name} {why}. No win is recorded."
    verb = "wins" if len(view.winners) == 1 else "share the win in"
    return voice.icon("🏆") + voice.bold(f"{scene.names(view.winners)} {verb} {scene.game_name}!")


def _highlights(scene: Scene) -> list[str]:
    game = scene.view.game
    if isinstance(game, TrailView):
        return [trail.highlight(scene, one) for one in game.highlights[: 2 if scene.voice.rich else 1]]
    return [reveal.best_read(scene)]
