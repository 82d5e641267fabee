"""What someone can do next. Each line is given only to a reader who would not then be refused."""

from handlers.messages.context import RenderContext
from handlers.messages.formatter import sentences


def runs_the_game(context: RenderContext, player: str) -> bool:
    view = context.view
    return view.host is None or view.players[view.host].id == player


def host_name(context: RenderContext) -> str:
    return "" if context.view.host is None else context.name(context.view.host)


def to_join(context: RenderContext, player: str = "") -> str:
    fmt, view, player = context.fmt, context.view, player or context.reader
    if any(one.id == player for one in view.queue) and not view.stalled:
        return fmt.say("You already have a seat in the next game.")
    if view.is_for_adults and context.by_phone:
        return fmt.say("This game uses the adults’ deck, which can’t go by SMS.")
    if any(one.id == player for one in view.players):
        return fmt.say("[join] brings you back.")
    if not view.has_room:
        return fmt.say("The table is full.")
    if view.game is None or view.traits.joins_late or view.stalled:
        return fmt.say("[join] gets you a seat.")
    return fmt.say("[join] gets you a seat in the next game.")


def to_resume(context: RenderContext, player: str) -> str:
    if runs_the_game(context, player):
        return context.fmt.say("[resume] goes on.")
    return context.fmt.say("The host, {host}, can go on with [resume].", host=host_name(context))


def to_finish(context: RenderContext, player: str) -> str:
    if runs_the_game(context, player):
        return context.fmt.say("[finish] ends it.")
    return context.fmt.say("The host, {host}, can end it with [finish].", host=host_name(context))


def to_add_computer(context: RenderContext) -> str:
    is_seated = context.in_group or (
        context.view.viewer is not None and context.view.players[context.view.viewer].status != "left"
    )
    return context.fmt.say("[addbot] seats a computer.") if context.view.has_room_for_computer and is_seated else ""


def to_play_as_two(context: RenderContext) -> str:
    return context.fmt.say("Or [begin duo] plays it for two.") if suits_two(context) else ""


def suits_two(context: RenderContext) -> bool:
    view = context.view
    return bool(view.traits.option_for_two) and view.stage == "lobby" and len(view.players) == 2 < view.fewest


def to_play_again(context: RenderContext) -> str:
    if context.in_group:
        return context.fmt.say("[new] starts a game.")
    return context.fmt.say("[rematch] plays again.") if context.view.game else ""


def too_few(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    needs = fmt.count(
        "⏸ The game needs {n} player, so it is waiting.", "⏸ The game needs {n} players, so it is waiting.", view.fewest
    )
    join = fmt.say("Anyone can [join].") if context.in_group else ""
    is_absent = not context.in_group and (view.viewer is None or view.players[view.viewer].status != "active")
    finish = to_finish(context, context.reader)
    return sentences(needs, to_join(context, context.reader) if is_absent else join, to_add_computer(context), finish)
