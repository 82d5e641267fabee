"""What someone can do next. Each line is given only to a reader who would not then be refused."""

import re

from handlers.messages.context import RenderContext
from handlers.messages.formatter import sentences
from infra.languages import translatable

_BACK = translatable("[join] brings you back.")
_SEAT = translatable("[join] gets you a seat.")
_NEXT_SEAT = translatable("[join] gets you a seat in the next game.")
_RESUME = translatable("[resume] goes on.")
_HOST_RESUMES = translatable("The host, {host}, can go on with [resume].")
_FINISH = translatable("[finish] ends it.")
_HOST_FINISHES = translatable("The host, {host}, can end it with [finish].")
_COMPUTER = translatable("[addbot] seats a computer.")
_AS_TWO = translatable("Or [begin duo] plays it for two.")
_REMATCH = translatable("[rematch] plays again.")
_BEGIN = translatable("Send [begin] when everyone is in.")


def host_name(context: RenderContext) -> str:
    return "" if context.view.host is None else context.name(context.view.host)


def to_join(context: RenderContext, player: str = "") -> str:
    fmt, view, player = context.fmt, context.view, player or context.reader
    if player in view.kicked:  # an admin, who still sees the game
        return ""
    if _waits_for_the_next_game(context, player):
        return fmt.say("You already have a seat in the next game.")
    if view.is_for_adults and context.by_phone:
        return fmt.say("This game uses the adults’ deck, which can’t go by SMS.")
    if any(one.id == player for one in view.players):
        return fmt.say(_BACK)
    if not view.has_room:
        return fmt.say("The table is full.")
    if view.game is None or view.traits.joins_late or view.stalled:
        return fmt.say(_SEAT)
    return fmt.say(_NEXT_SEAT)


def to_resume(context: RenderContext, player: str) -> str:
    return _for_the_host(context, player, _RESUME, _HOST_RESUMES)


def to_finish(context: RenderContext, player: str) -> str:
    return _for_the_host(context, player, _FINISH, _HOST_FINISHES)


def to_add_computer(context: RenderContext) -> str:
    is_seated = context.in_group or (
        context.view.viewer is not None and context.view.players[context.view.viewer].status != "left"
    )
    return context.fmt.say(_COMPUTER) if context.view.has_room_for_computer and is_seated else ""


def to_begin(context: RenderContext) -> str:
    view = context.view
    is_ready = view.stage == "lobby" and len(view.players) >= view.fewest
    return context.fmt.say(_BEGIN) if is_ready and context.seats(context.reader) else ""


def to_play_as_two(context: RenderContext) -> str:
    return context.fmt.say(_AS_TWO) if suits_two(context) else ""


def suits_two(context: RenderContext) -> bool:
    view = context.view
    return bool(view.traits.option_for_two) and view.stage == "lobby" and len(view.players) == 2 < view.fewest


def to_play_again(context: RenderContext) -> str:
    if context.in_group:
        return context.fmt.say("[new] starts a game.")
    return context.fmt.say(_REMATCH) if context.view.game else ""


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
    """News for one person can wait all night, and what it advised may be done by then, or too late."""
    view, reader = context.view, context.reader
    could_join = view.is_open and _is_absent(context) and not _waits_for_the_next_game(context, reader)
    holds_now = {
        (_BACK, _SEAT, _NEXT_SEAT): to_join(context) if could_join else "",
        (_RESUME, _HOST_RESUMES): to_resume(context, reader) if view.paused else "",
        (_FINISH, _HOST_FINISHES): to_finish(context, reader) if view.stalled else "",
        (_COMPUTER,): to_add_computer(context),
        (_AS_TWO,): to_play_as_two(context) if context.seats(reader) else "",
        (_BEGIN,): to_begin(context),
        (_REMATCH,): "" if view.is_open else to_play_again(context),
    }
    hosts = [context.name(seat) for seat in range(len(view.players))] or [""]
    for alike, current in holds_now.items():
        valid = "" if reader in view.kicked else current
        for stale in {context.fmt.say(sentence, host=host) for sentence in alike for host in hosts} - {valid}:
            news = news.replace(stale, valid) if valid else re.sub(rf"\s?{re.escape(stale)}", "", news)
    return news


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
