"""/status: where things stand, what was missed, and what the asker can do."""

from collections.abc import Sequence

from domain.solo.game import SoloView
from domain.trail.view import TrailView
from domain.worst.view import WorstView
from handlers.request import Buttons, Message
from handlers.wording import ending, games, happenings, lobby, trail, worst
from handlers.wording.scene import Scene
from handlers.wording.voice import clipped, lines, rating, sentences

RECAP_LINES_BY_SMS = 4


def status(scene: Scene, asker: int | None, recap: Sequence[str], earlier: int) -> Message:
    """In the group the scene has no viewer, so `asker` unlocks nothing secret."""
    voice, view = scene.voice, scene.view
    if view.stage == "empty":
        return Message(f"No game yet. {voice.command('new')} starts one.")
    if view.stage == "lobby":
        return Message(lobby.in_words(scene), scene.to_group())
    if view.stage == "over":
        return ending.ending(scene)
    if isinstance(view.game, SoloView):
        return Message(f"Your personal best is {view.best}." if view.best else "")
    cards, buttons = _cards_in_play(scene)
    text = voice.paragraphs(
        _standings(scene),
        _recap(scene, recap, earlier),
        cards,
        lines(_waiting(scene), _advice(scene, asker)),
    )
    return Message(text, buttons)


def _standings(scene: Scene) -> str:
    game, voice = scene.view.game, scene.voice
    if isinstance(game, WorstView):
        progress = f"round {game.round} of {game.rounds}" if game.round <= game.rounds else "tie-break"
    else:
        assert isinstance(game, TrailView)
        progress = f"first to {game.target} cards"
    queue = f"In the next game: {', '.join(map(voice.name, scene.view.queue))}" if scene.view.queue else ""
    host = "" if scene.view.host is None or not voice.rich else f"Host: {scene.name(scene.view.host)}"
    return lines(scene.heading(f"{scene.game_name}{voice.dot}{progress}"), ending.standings(scene), queue, host)


def _recap(scene: Scene, recap: Sequence[str], earlier: int) -> str:
    shown = recap if scene.voice.rich else recap[-RECAP_LINES_BY_SMS:]
    earlier += len(recap) - len(shown)
    if not shown:
        return ""
    heading = scene.voice.bold("Since your last move:") + (
        f" (the last {len(shown)} of {len(shown) + earlier})" if earlier else ""
    )
    return lines(heading, *(f"{'•' if scene.voice.rich else '-'} {scene.voice.text(line)}" for line in shown))


def _cards_in_play(scene: Scene) -> tuple[str, Buttons]:
    """Someone who can move in private gets their own prompt after this."""
    game, view, voice = scene.view.game, scene.view, scene.voice
    if view.may_move:
        own = game.trails[view.viewer] if isinstance(game, TrailView) and view.viewer is not None else ()
        # A texted prompt has only the ratings.
        cards = (f"{rating(card.rating)} {voice.text(clipped(card.text, 40))}" for card in own[:12])
        return ("" if voice.rich else lines(*cards)), ()
    if isinstance(game, TrailView) and game.card:
        if scene.in_group and not game.together and view.awaited:
            text, buttons, _ = games.prompt(scene, view.awaited[0])
            return text, buttons
        return f"On the table: {trail.quoted(scene, game.card)}", _way(scene)
    if isinstance(game, WorstView) and game.scenarios:
        victim = f"{scene.name(game.victim)} is the Victim."
        scenarios = (worst.scenario(scene, one) for one in game.scenarios)
        return lines(sentences(victim, worst.wheel(scene, game.wheel.id)), *scenarios), _way(scene)
    return "", ()


def _way(scene: Scene) -> Buttons:
    return scene.to_private() if scene.in_group else scene.to_group()


def _waiting(scene: Scene) -> str:
    view = scene.view
    if view.paused:
        return f"The game is paused. The host or an admin can {scene.voice.command('resume')} it."
    if view.stalled:
        return happenings.too_few(scene)
    shown_in_a_prompt = view.may_move or (scene.in_group and not scene.moves_in_private)
    return sentences(f"Waiting for {scene.names(view.awaited)}.", "" if shown_in_a_prompt else scene.time_left())


def _advice(scene: Scene, asker: int | None) -> str:
    view, command = scene.view, scene.voice.command
    if asker is None:
        return (
            f"{command('join')} gets you "
            f"{'three cards and a seat' if view.kind == 'trail' else 'a seat in the next game'}."
        )
    if view.players[asker].status != "active":
        return f"You're not being waited for. {command('join')} brings you back."
    if asker in view.awaited:
        return f"It's your move{', in private' if scene.in_group and scene.moves_in_private else ''}."
    if not view.awaited:
        return ""
    host = f" As host, you can also {command('skip')}, {command('pause')} or {command('finish')}."
    return f"Nothing for you to do but {command('nudge')} them.{host if asker == view.host else ''}"
