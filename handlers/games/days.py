"""What every game says of the `anytime` schedule."""

from domain.game import leaders
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences


def title(context: RenderContext) -> str:
    fmt, day = context.fmt, context.view.day
    assert day is not None
    if day.number > day.days:
        return fmt.say("Tie-break")
    return fmt.say("Day {number} of {days}", number=day.number, days=day.days)


def option(context: RenderContext) -> dict[str, str]:
    """The way out of `anytime`, at a pace that has it."""
    return {} if context.view.settings.pace == "live" else {"turns": context.fmt.label("one step at a time")}


def last_date(context: RenderContext) -> str:
    ends_by = context.view.ends_by
    return "" if ends_by is None else context.fmt.last_date(ends_by, context.now, context.zone)


def greeting(context: RenderContext, story: str) -> str:
    """Opens a visit: the day, the last date, and how the reader stands. `story` is the game's, of the day before."""
    fmt = context.fmt
    heading = fmt.dot.join(filter(None, (fmt.icon("📅") + fmt.bold(title(context)), last_date(context))))
    return lines(f"{heading}." if fmt.brief else heading, _standing(context, story))


def all_done(context: RenderContext) -> str:
    fmt, day = context.fmt, context.view.day
    assert day is not None
    if fmt.brief:
        return fmt.say("That’s all for today.")
    later = (
        fmt.say("The next day opens once everyone has played.")
        if day.number < day.days
        else fmt.say("The result comes once everyone has played.")
    )
    return lines(context.heading(title(context)), sentences(fmt.bold(fmt.say("That’s all for today.")), later))


def _standing(context: RenderContext, story: str) -> str:
    fmt, view = context.fmt, context.view
    if view.day is None or view.viewer is None or view.viewer >= len(view.day.gains):
        return ""
    scores = tuple(player.score for player in view.players)
    ahead = leaders(scores, tuple(at for at, player in enumerate(view.players) if player.status != "left"))
    gain = fmt.say("Day {number}: +{gain}.", number=view.day.number - 1, gain=view.day.gains[view.viewer])
    if view.traits.one_score(view.options):
        place = fmt.say("Together you have {score}.", score=scores[0])
    elif view.viewer in ahead and len(ahead) > 1:
        place = fmt.say("You share the lead, with {score}.", score=scores[view.viewer])
    elif view.viewer in ahead:
        place = fmt.say("You’re in the lead, with {score}.", score=scores[view.viewer])
    else:
        name, own = context.name(ahead[0]), scores[view.viewer]
        place = fmt.say("{name} leads with {score}, and you have {own}.", name=name, score=scores[ahead[0]], own=own)
    return sentences(gain, story, place)
