"""Telling a person's tables apart."""

from collections.abc import Sequence

from handlers.core.request import Buttons, Message
from handlers.games.registry import presenter_of
from handlers.messages.refusals import waiting_for
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines, sentences

MOST_LISTED = 12


def which_table(fmt: Formatter, contexts: Sequence[RenderContext], total: int, message: str) -> Message:
    choices = [f"{number} {label(context)}{_gist(context)}" for number, context in enumerate(contexts, 1)]
    question = sentences(fmt.say("Which game is that for?"), "" if fmt.buttons else fmt.say("Reply with its number."))
    return Message(lines(question, _listed(fmt, choices, total)), _buttons(contexts, "which", message))


def heading(context: RenderContext) -> str:
    """Says where a move went, for someone who has several games that it could have been for."""
    return context.fmt.say("<b>{game}:</b>", game=label(context))


def too_late(context: RenderContext) -> str:
    return context.fmt.say("That came just as a game ended, so I didn’t use it: {game}.", game=label(context))


def dropped(fmt: Formatter, typed: str) -> str:
    return fmt.say("You didn’t say which game “{text}” was for, so I haven’t used it.", text=fmt.text(typed[:40]))


def games_list(fmt: Formatter, contexts: Sequence[RenderContext], total: int) -> Message:
    rows = [f"{label(context)}: {_standing(context)}" for context in contexts]
    return Message(lines(fmt.say("<b>Your games:</b>"), _listed(fmt, rows, total)), _buttons(contexts, "status"))


def label(context: RenderContext) -> str:
    return context.fmt.text(_plain_label(context))


def _listed(fmt: Formatter, rows: list[str], total: int) -> str:
    return fmt.at_most([*rows, *[""] * (total - len(rows))], len(rows))


def _buttons(contexts: Sequence[RenderContext], verb: str, args: str = "") -> Buttons:
    """Numbered where they would look alike, as two topics of one group do."""
    labels = [_plain_label(context) for context in contexts]
    if len(set(labels)) < len(labels):
        labels = [f"{number} {words}" for number, words in enumerate(labels, 1)]
    return tuple((context.table_button(words, verb, args),) for context, words in zip(contexts, labels, strict=True))


def _plain_label(context: RenderContext) -> str:
    view, say = context.view, context.fmt.language.say
    game, others = say(presenter_of(context).name), [one.name for one in view.players if one.id != context.reader]
    if view.private and others:
        return say("{game} against computers", game=game)
    if context.title:
        return say("{game} in {group}", game=game, group=context.title[:24])
    return say("{game} with {names}", game=game, names=", ".join(name[:12] for name in others[:2])) if others else game


def _gist(context: RenderContext) -> str:
    gist = (
        presenter_of(context).gist(context) if context.view.stage == "playing" and context.seats(context.reader) else ""
    )
    return f": {gist}" if gist else ""


def _standing(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if view.viewer in view.awaited:
        return sentences(fmt.say("👉 <b>Your move.</b>"), context.time_left())
    if view.viewer is None or view.stage == "over":
        return fmt.say("You have a seat in the next game.")
    if view.players[view.viewer].status == "away":
        return fmt.say("It isn’t waiting for you.")
    if view.paused:
        return fmt.say("⏸ The game is paused.")
    return waiting_for(context) or (
        fmt.say("The game hasn’t begun yet.") if view.stage == "lobby" else fmt.say("⏸ On hold.")
    )
