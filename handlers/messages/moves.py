"""What every game's prompts and boards share."""

from domain.days import DONE
from domain.table.draft import NeedsOk
from handlers.core.request import Message
from handlers.games import days
from handlers.games.registry import presenter_of
from handlers.messages import ending, lobby
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines

FAST_PLAY_SECONDS = 120


def prompt(context: RenderContext, picked: str = "") -> Message:
    view = context.view
    if view.stage == "lobby":
        return lobby.board(context)
    presenter = presenter_of(context)
    shown = presenter.prompt(context, view.awaited[0] if view.viewer is None else view.viewer, picked)
    if view.day is None or not view.day.is_fresh or picked or view.phase == DONE:
        return shown
    return shown._replace(text=context.fmt.paragraphs(days.greeting(context, presenter.yesterday(context)), shown.text))


def closing(context: RenderContext) -> str:
    if context.view.day:
        return context.heading(days.title(context))
    return lobby.closing(context) if context.view.game is None else presenter_of(context).closing(context)


def board(context: RenderContext) -> Message:
    if context.view.stage == "lobby":
        return lobby.board(context)
    view = context.view
    if view.paused or view.stalled or not (view.awaited or view.day):
        return Message(lines(closing(context), context.fmt.say("⏸ On hold.")))
    shown = presenter_of(context).board(context)
    if view.day:
        top = lines(context.heading(days.title(context), days.last_date(context)), _scores(context))
        shown = shown._replace(text=context.fmt.paragraphs(top, shown.text))
    return shown._replace(text=lines(shown.text, _waiting(context), context.time_left()))


def needs_ok(context: RenderContext, event: NeedsOk) -> Message:
    fmt = context.fmt
    changed = fmt.say(
        "✋ {name}, new cards have come up since you last looked. Your move would now mean:",
        name=context.name(event.seat),
    )
    ask = fmt.say("Send [ok] if you mean it, or send another move.")
    text = fmt.paragraphs(changed, presenter_of(context).meaning(context, event.seat, event.move), ask)
    return Message(text, ((context.move_button(fmt.label("OK"), "ok", style="success"),),))


def _scores(context: RenderContext) -> str:
    view = context.view
    if view.traits.one_score(view.options):
        return context.fmt.say("Together you have {score}.", score=view.players[0].score)
    return ending.standings(context)


def _waiting(context: RenderContext) -> str:
    """Each change is an edit, so in fast play it names only the last few."""
    view = context.view
    is_fast = view.settings.pace == "live" or context.now - view.began < FAST_PLAY_SECONDS
    is_early = is_fast and not view.day and len(view.awaited) > max(1, len(view.players) // 3)
    must_call = context.awaits_the_unreached and not (context.asides and view.settings.pace == "live")
    if not view.awaited or view.step_traits.ceremony or view.options.party or (is_early and not must_call):
        return ""
    players = [view.players[seat] for seat in view.awaited]
    names = context.fmt.listed(
        context.mentioned(one) if one.id in context.unreached else context.named(one) for one in players
    )
    return context.fmt.say("Waiting for {names}.", names=names)
