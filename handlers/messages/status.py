"""/status: where things stand, what was missed, and what the asker can do."""

from collections.abc import Sequence

from domain.events import Fact
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import advice, ending, happenings, lobby
from handlers.messages.refusals import waiting_for
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences

RECAP_LINES_BY_SMS = 4


def status(context: RenderContext, asker: str, recap: Sequence[Fact], missed: int) -> Message:
    """In the group there is no viewer, so `asker` unlocks nothing secret."""
    fmt, view = context.fmt, context.view
    if not view.is_open and not context.in_group and any(one.id == asker for one in view.queue):
        return Message(fmt.say("No game is open yet, so I’m holding your seat for the next one."))
    if view.stage == "empty":
        return Message(sentences(fmt.say("No game is open here."), advice.to_play_again(context)))
    if view.stage == "lobby":
        return Message(lobby.in_words(context), context.to_group())
    if view.stage == "over":
        return ending.ending(context)
    if view.traits.alone:
        return Message(presenter_of(context).in_play(context))
    is_secret = context.in_group and view.secret_moves
    shown_in_a_prompt = view.may_move or (context.in_group and not view.secret_moves and bool(view.awaited))
    text = fmt.paragraphs(
        _standings(context),
        _recap(context, recap, missed),
        "" if context.in_group and shown_in_a_prompt else presenter_of(context).in_play(context),
        lines(_waiting(context, asker), "" if shown_in_a_prompt else context.time_left(), _advice(context, asker)),
    )
    offers_a_move = is_secret and (view.awaited or view.day) and not view.step_traits.ceremony
    return Message(text, context.to_my_move() if offers_a_move else () if view.may_move else context.to_group())


def _standings(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    queue = (
        fmt.say("In the next game: {names}.", names=fmt.listed(map(context.named, view.queue))) if view.queue else ""
    )
    host = (
        "" if view.host is None or fmt.brief or view.private else fmt.say("Host: {name}", name=context.name(view.host))
    )
    return lines(
        context.heading(context.game_name, presenter_of(context).progress(context)),
        ending.standings(context),
        queue,
        host,
    )


def _recap(context: RenderContext, recap: Sequence[Fact], missed: int) -> str:
    fmt = context.fmt
    shown = recap[-min(missed, RECAP_LINES_BY_SMS if fmt.brief else missed) :] if missed > 0 else ()
    if not shown:
        return ""
    heading = fmt.say("<b>Since your last move:</b>")
    if missed > len(shown):
        heading = fmt.say("<b>Since your last move</b> (the last {shown} of {all}):", shown=len(shown), all=missed)
    return lines(heading, *(f"- {happenings.recap_line(context, fact)}" for fact in shown))


def _waiting(context: RenderContext, asker: str) -> str:
    if context.view.paused:
        return sentences(context.fmt.say("⏸ The game is paused."), advice.to_resume(context, asker))
    return advice.too_few(context) if context.view.stalled else waiting_for(context)


def _advice(context: RenderContext, asker: str) -> str:
    fmt, view = context.fmt, context.view
    seat = next((at for at, one in enumerate(view.players) if one.id == asker), None)
    if seat is None or view.players[seat].status != "active":
        is_told = any(one.id == asker for one in view.queue) or view.stalled
        return "" if is_told else advice.to_join(context, asker)
    if seat in view.awaited or not view.awaited or view.private:
        return ""
    nudge = fmt.say("[nudge] reminds them.") if view.may_nudge else ""
    return sentences(nudge, fmt.say("As host, you can [skip], [pause] or [finish].") if seat == view.host else "")
