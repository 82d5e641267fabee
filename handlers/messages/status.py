"""/status: where things stand, what was missed, and what the asker can do."""

from collections.abc import Sequence

from domain.solo.game import SoloView
from domain.trail.view import TrailView
from domain.worst.view import WorstView
from handlers.games.trail import wording as trail
from handlers.games.worst import wording as worst
from handlers.messages import ending, games, happenings, lobby
from handlers.messages.context import RenderContext
from handlers.messages.formatter import clipped, lines, rating, sentences
from handlers.request import Buttons, Message

RECAP_LINES_BY_SMS = 4


def status(context: RenderContext, asker: int | None, recap: Sequence[str], earlier: int) -> Message:
    """In the group the scene has no viewer, so `asker` unlocks nothing secret."""
    fmt, view = context.fmt, context.view
    if view.stage == "empty":
        return Message(f"No game yet. {fmt.command('new')} starts one.")
    if view.stage == "lobby":
        return Message(lobby.in_words(context), context.to_group())
    if view.stage == "over":
        return ending.ending(context)
    if isinstance(view.game, SoloView):
        return Message(f"Your personal best is {view.best}." if view.best else "")
    cards, buttons = _cards_in_play(context)
    text = fmt.paragraphs(
        _standings(context),
        _recap(context, recap, earlier),
        cards,
        lines(_waiting(context), _advice(context, asker)),
    )
    return Message(text, buttons)


def _standings(context: RenderContext) -> str:
    game, fmt = context.view.game, context.fmt
    if isinstance(game, WorstView):
        progress = f"round {game.round} of {game.rounds}" if game.round <= game.rounds else "tie-break"
    else:
        assert isinstance(game, TrailView)
        progress = f"first to {game.target} cards"
    queue = f"In the next game: {', '.join(map(fmt.name, context.view.queue))}" if context.view.queue else ""
    host = "" if context.view.host is None or fmt.brief else f"Host: {context.name(context.view.host)}"
    return lines(context.heading(f"{context.game_name}{fmt.dot}{progress}"), ending.standings(context), queue, host)


def _recap(context: RenderContext, recap: Sequence[str], earlier: int) -> str:
    shown = recap if not context.fmt.brief else recap[-RECAP_LINES_BY_SMS:]
    earlier += len(recap) - len(shown)
    if not shown:
        return ""
    heading = context.fmt.bold("Since your last move:") + (
        f" (the last {len(shown)} of {len(shown) + earlier})" if earlier else ""
    )
    return lines(heading, *(f"{'•' if not context.fmt.brief else '-'} {context.fmt.text(line)}" for line in shown))


def _cards_in_play(context: RenderContext) -> tuple[str, Buttons]:
    """Someone who can move in private gets their own prompt after this."""
    game, view, fmt = context.view.game, context.view, context.fmt
    if view.may_move:
        own = game.trails[view.viewer] if isinstance(game, TrailView) and view.viewer is not None else ()
        # A texted prompt has only the ratings.
        cards = (f"{rating(card.rating)} {fmt.text(clipped(card.text, 40))}" for card in own[:12])
        return ("" if not fmt.brief else lines(*cards)), ()
    if isinstance(game, TrailView) and game.card:
        if context.in_group and not game.together and view.awaited:
            text, buttons, _ = games.prompt(context, view.awaited[0])
            return text, buttons
        return f"On the table: {trail.quoted(context, game.card)}", _way(context)
    if isinstance(game, WorstView) and game.scenarios:
        victim = f"{context.name(game.victim)} is the Victim."
        scenarios = (worst.scenario(context, one) for one in game.scenarios)
        return lines(sentences(victim, worst.wheel(context, game.wheel.id)), *scenarios), _way(context)
    return "", ()


def _way(context: RenderContext) -> Buttons:
    return context.to_private() if context.in_group else context.to_group()


def _waiting(context: RenderContext) -> str:
    view = context.view
    if view.paused:
        return f"The game is paused. The host or an admin can {context.fmt.command('resume')} it."
    if view.stalled:
        return happenings.too_few(context)
    shown_in_a_prompt = view.may_move or (context.in_group and not context.moves_in_private)
    return sentences(f"Waiting for {context.names(view.awaited)}.", "" if shown_in_a_prompt else context.time_left())


def _advice(context: RenderContext, asker: int | None) -> str:
    view, command = context.view, context.fmt.command
    if asker is None:
        return (
            f"{command('join')} gets you "
            f"{'three cards and a seat' if view.kind == 'trail' else 'a seat in the next game'}."
        )
    if view.players[asker].status != "active":
        return f"You're not being waited for. {command('join')} brings you back."
    if asker in view.awaited:
        return f"It's your move{', in private' if context.in_group and context.moves_in_private else ''}."
    if not view.awaited:
        return ""
    host = f" As host, you can also {command('skip')}, {command('pause')} or {command('finish')}."
    return f"Nothing for you to do but {command('nudge')} them.{host if asker == view.host else ''}"
