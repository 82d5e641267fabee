"""Comings, goings and other news of the table itself. Whoever it is about hears it as "you"."""

from collections.abc import Sequence

from domain.events import Fact, Who
from domain.table.draft import Happened
from domain.table.state import Seat
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import advice, lobby
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import sentences
from infra.languages import translatable
from infra.records.items import Asked

_OF_YOU = {
    "joined": translatable("You’re in!"),
    "queued": translatable("You have a seat in the next game."),
    "held": translatable("No game is open yet, so I’m holding your seat for the next one."),
    "returned": translatable("👋 You’re back in."),
    "left": translatable("🚪 You have left the game."),
    "kicked": translatable("🚪 You were removed from this table. Only its host or an admin can let you back."),
    "readmitted": translatable("You are welcome at this table again."),
    "host": translatable("🎩 You are the host now."),
    "oldest": translatable("You go first."),
    "missed": translatable("⌛ Your time ran out, so the game went on. Just answer the next one."),
    "skipped": translatable("⏭ The host moved the game on without you. Just answer the next one."),
    "away": translatable("💤 You have missed too many moves, so the game no longer waits for you."),
    "unreachable": translatable("📵 My messages weren’t reaching you, so the game stopped waiting for you."),
    "unseated": translatable("🪑 A new lobby is open, and you have no seat in it: {game}."),
    "invited": translatable("🪑 A new lobby is open, and you have no seat in it: {game}."),
    "took_over": translatable("🪑 Your seat has gone to {newcomer}. Your moves so far stay yours."),
}
_MISSED_A_DAY = translatable("⌛ A day closed before you had finished it.")
_OF_OTHERS = {
    "joined": translatable("👋 {names} joined."),
    "queued": translatable("👋 A seat in the next game goes to {names}."),
    "held": translatable("👋 A seat in the next game goes to {names}."),
    "returned": translatable("👋 {names} is back."),
    "left": translatable("🚪 {names} left."),
    "kicked": translatable("🚪 Removed from the table: {names}."),
    "readmitted": translatable("{names} may join again."),
    "host": translatable("🎩 {names} is the host now."),
    "oldest": translatable("{names} goes first."),
    "missed": translatable("⌛ Out of time: {names}."),
    "skipped": translatable("⏭ Skipped: {names}."),
    "away": translatable("💤 The game no longer waits for {names}."),
    "unreachable": translatable("📵 I can’t reach {names}, so the game no longer waits for them."),
    "unseated": translatable("🪑 No seat in this one yet: {names}."),
    "took_over": translatable("🪑 {newcomer} takes over from {names}."),
}
_WITH_A_WAY_BACK = ("left", "away", "unreachable", "unseated", "invited", "took_over", "readmitted")
_MUST_BE_HEARD = (
    "missed",
    "skipped",
    "away",
    "unreachable",
    "unseated",
    "took_over",
    "kicked",
    "readmitted",
    "returned",
)


def happened(context: RenderContext, event: Happened) -> str:
    fmt, what = context.fmt, event.what
    if what not in _OF_YOU:
        return _of_the_game(context, event)
    who = event.who[-1:] if what == "took_over" else event.who
    if what == "took_over" and event.who[0].id == context.reader:
        return fmt.say("🪑 You take over from {name}, cards and score included.", name=context.named(who[0]))
    # Someone with no private chat can be told only here.
    closed = [one for one in who if context.is_shut_out(one.id)]
    concerned = [one for one in closed if what == "kicked" or one.id not in context.view.kicked]
    called = concerned if context.in_group and what in _MUST_BE_HEARD else []
    own = [_of_you(context, event, one) for one in who if one.id == context.reader]
    calls = [f"{context.mentioned(one)}: {_of_you(context, event, one)}" for one in called[:1] if len(called) == 1]
    others = [one for one in who if one.id != context.reader and not (calls and one in called)]
    names = fmt.listed(context.mentioned(one) if one in called else context.named(one) for one in others)
    rest = fmt.say(_OF_OTHERS.get(what, ""), names=names, newcomer=context.named(event.who[0])) if others else ""
    is_late = what == "joined" and context.in_group and context.view.stage == "playing"
    return sentences(*own) or sentences(*calls, rest, presenter_of(context).latecomers(context) if is_late else "")


def recap_line(context: RenderContext, fact: Fact) -> str:
    if fact.what == "worded":
        return context.fmt.text(fact.words)
    if fact.what not in _OF_OTHERS:
        return presenter_of(context).recap(context, fact)
    names = context.fmt.listed(map(context.named, fact.who[-1:] if fact.what == "took_over" else fact.who))
    return context.fmt.say(_OF_OTHERS[fact.what], names=names, newcomer=context.named(fact.who[0]))


def reminder(context: RenderContext, event: Happened) -> str:
    """Leads the prompt, or in the group names those who can't be told in private."""
    fmt = context.fmt
    if event.what == "extended":
        words = fmt.say("🔌 I was offline for a while, so you have more time.")
    else:
        words = (
            fmt.say("⏰ You still have a move to make.")
            if event.what == "reminded"
            else fmt.say("👉 The table is waiting for you.")
        )
    if context.in_group:
        return sentences(words, fmt.listed(map(context.mentioned, event.who)))
    day = context.view.day  # only a day's first prompt has its deadline
    return sentences(words, context.time_left() if day and not day.is_fresh else "")


def nudged(context: RenderContext) -> str:
    return context.fmt.say("👉 Nudged {names}.", names=context.names(context.view.awaited))


def whom(context: RenderContext, verb: str, seats: Sequence[Seat]) -> Message:
    fmt, asks = context.fmt, Asked("player", (verb, ""), tuple(seat.id for seat in seats), context.table_id)
    if not fmt.buttons:
        names = ", ".join(fmt.name(seat.name) for seat in seats[:12])
        return Message(fmt.say("Who? Add one of these names: {names}.", names=names), asks=asks)
    buttons = [context.game_button(fmt.plain_name(seat.name), verb, seat.id) for seat in seats]
    question = fmt.say("Who should leave?") if verb == "kick" else fmt.say("Who may come back?")
    return Message(question, in_rows(buttons, 2), asks=asks)


def phone_seated(context: RenderContext, who: Who) -> str:
    return context.fmt.say(
        "📱 {name} plays by SMS and can’t see this chat. To include them, use [say your message]",
        name=context.named(who),
    )


def cannot_reach(context: RenderContext, seats: list[int]) -> Message:
    names = context.fmt.listed(context.mentioned(context.view.players[seat]) for seat in seats)
    text = context.fmt.say(
        "🔒 {names}: I can’t message you in private. Tap below and press Start, and your cards will be there.",
        names=names,
    )
    return Message(text, context.to_private())


def capped(context: RenderContext, seat: int) -> str:
    return context.fmt.say(
        "📵 Today’s SMS limit is used up, so {name} gets no texts until midnight UTC. That won’t cost them their seat.",
        name=context.name(seat),
    )


def not_delivered(context: RenderContext, seat: int) -> str:
    return context.fmt.say(
        "📵 A text to {name} didn’t arrive, so they may not know it’s their move. That won’t cost them their seat.",
        name=context.name(seat),
    )


def _of_you(context: RenderContext, event: Happened, who: Who) -> str:
    fmt, view = context.fmt, context.view
    words = fmt.say(_OF_YOU[event.what], game=context.game_name, newcomer=context.named(event.who[0]))
    if event.what == "missed" and view.day:
        return fmt.say(_MISSED_A_DAY)
    if event.what == "joined":
        return sentences(words, _arrival(context))
    return sentences(words, advice.to_join(context, who.id) if event.what in _WITH_A_WAY_BACK and view.is_open else "")


def _arrival(context: RenderContext) -> str:
    if context.view.stage == "playing":
        return sentences(presenter_of(context).goal(context), presenter_of(context).opening(context))
    return lobby.in_words(context) if not context.fmt.buttons else ""


def _of_the_game(context: RenderContext, event: Happened) -> str:
    fmt = context.fmt
    match event.what:
        case "opened":
            return "" if fmt.buttons else lobby.in_words(context)
        case "began":
            return lobby.began(context)
        case "stalled":
            return advice.too_few(context)
        case "unstalled" | "resumed":
            return fmt.say("▶️ The game goes on.")
        case "paused":
            return sentences(fmt.say("⏸ The game is paused."), advice.to_resume(context, context.reader))
        case "idle_warning" if context.view.stage == "lobby":
            return fmt.say("🕸 This lobby closes in a day, unless someone joins or begins.")
        case "idle_warning":
            idle = fmt.say("🕸 Nobody has played for a long time. This game closes in a day, unless it goes on.")
            return sentences(idle, advice.too_few(context) if context.view.stalled else "")
    return ""
