"""What someone can do next. Each line is given only to a reader who would not then be refused."""

import re
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from handlers.wording.context import RenderContext
from handlers.wording.formatter import sentences
from infra.languages import translatable

P = ParamSpec("P")

_MARK = "\x1e"  # nothing that people type can hold it
_RESUME = translatable("[resume] goes on.")
_HOST_RESUMES = translatable("The host, {host}, can go on with [resume].")
_FINISH = translatable("[finish] ends it.")
_HOST_FINISHES = translatable("The host, {host}, can end it with [finish].")


def _perishable(advise: Callable[Concatenate[RenderContext, P], str]) -> Callable[Concatenate[RenderContext, P], str]:
    """In news that may be held, the advice's name is stored in its place, and it is worded when sent."""

    def advice(context: RenderContext, /, *args: P.args, **named: P.kwargs) -> str:
        words = advise(context, *args, **named)
        return f"{_MARK}{advise.__name__}{_MARK}" if words and context.is_held else words

    return advice


def host_name(context: RenderContext) -> str:
    return "" if context.view.host is None else context.name(context.view.host)


@_perishable
def to_join(context: RenderContext, player: str = "") -> str:
    fmt, view, player = context.fmt, context.view, player or context.reader
    if player in view.kicked:  # an admin, who still sees the game
        return ""
    if _waits_for_the_next_game(context, player):
        return fmt.say("You already have a seat in the next game.")
    if view.is_for_adults and context.by_phone:
        return fmt.say("This game uses the adults’ deck, which can’t go by SMS.")
    if any(one.id == player for one in view.players):
        return fmt.say("[join] brings you back.")
    if not view.has_room:
        return fmt.say("The table is full.")
    if view.seats_at_once or view.stalled:
        return fmt.say("[join] gets you a seat.")
    return fmt.say("[join] gets you a seat in the next game.")


@_perishable
def to_resume(context: RenderContext, player: str) -> str:
    return _for_the_host(context, player, _RESUME, _HOST_RESUMES)


@_perishable
def to_finish(context: RenderContext, player: str) -> str:
    return _for_the_host(context, player, _FINISH, _HOST_FINISHES)


@_perishable
def to_add_computer(context: RenderContext) -> str:
    is_seated = context.in_group or (
        context.view.viewer is not None and context.view.players[context.view.viewer].status != "left"
    )
    return context.fmt.say("[addbot] seats a computer.") if context.view.has_room_for_computer and is_seated else ""


@_perishable
def to_begin(context: RenderContext) -> str:
    view = context.view
    is_ready = view.stage == "lobby" and len(view.players) >= view.fewest
    return context.fmt.say("Send [begin] when everyone is in.") if is_ready and context.seats(context.reader) else ""


@_perishable
def to_play_as_two(context: RenderContext) -> str:
    return context.fmt.say("Or [begin duo] plays it for two.") if suits_two(context) else ""


def suits_two(context: RenderContext) -> bool:
    view = context.view
    return bool(view.traits.option_for_two) and view.stage == "lobby" and len(view.players) == 2 < view.fewest


@_perishable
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
    is_absent = not context.in_group and _is_absent(context)
    finish = to_finish(context, context.reader)
    return sentences(needs, to_join(context, context.reader) if is_absent else join, to_add_computer(context), finish)


def brought_up_to_date(context: RenderContext, news: str) -> str:
    """Words the advice in held news as it stands now: it may have been followed by then, or be too late."""
    if _MARK not in news:
        return news
    view, reader = context.view, context.reader
    # The keys are stored.
    current = {
        "to_join": to_join(context) if view.is_open and _is_absent(context) else "",
        "to_resume": to_resume(context, reader) if view.paused else "",
        "to_finish": to_finish(context, reader) if view.stalled else "",
        "to_add_computer": to_add_computer(context) if view.stalled or view.stage == "lobby" else "",
        "to_play_as_two": to_play_as_two(context) if context.seats(reader) else "",
        "to_begin": to_begin(context),
        "to_play_again": "" if view.is_open else to_play_again(context),
    }

    def worded(found: re.Match[str]) -> str:
        words = "" if reader in view.kicked else current.get(found[2], "")
        return words and found[1] + words

    return re.sub(rf"([ \n]?){_MARK}(\w+){_MARK}", worded, news)


def _for_the_host(context: RenderContext, player: str, to_them: str, to_others: str) -> str:
    """With no host, anyone may act as one who is still in the group or at the table."""
    fmt, view = context.fmt, context.view
    if view.host is None:
        return fmt.say(to_them) if context.in_group or context.seats(player) else ""
    return fmt.say(to_them if view.players[view.host].id == player else to_others, host=host_name(context))


def _waits_for_the_next_game(context: RenderContext, player: str) -> bool:
    """In a stalled game they could take over a seat instead."""
    return any(one.id == player for one in context.view.queue) and not context.view.stalled


def _is_absent(context: RenderContext) -> bool:
    view = context.view
    return view.viewer is None or view.players[view.viewer].status != "active"
