"""Comings, goings and other news of the table itself."""

from collections.abc import Sequence

from domain.table.draft import Happened
from domain.table.state import Seat
from handlers.messages import lobby
from handlers.messages.context import RenderContext, in_rows
from handlers.messages.formatter import listed, sentences
from handlers.request import Message


def happened(context: RenderContext, event: Happened) -> str:
    fmt, command = context.fmt, context.fmt.command
    mine = any(map(context.is_reader, event.who))
    who = listed("You" if context.is_reader(one) else context.named(one) for one in event.who)
    match event.what:
        case "opened":
            return lobby.in_words(context)
        case "joined" if mine:
            return sentences(
                "You're in!" if context.view.stage == "lobby" else f"You're in {context.game_name}!",
                lobby.in_words(context) if context.view.stage == "lobby" else "",
            )
        case "joined":
            return f"{fmt.icon('👋')}{who} joined."
        case "queued":
            return f"{fmt.icon('👋')}{who} will have a seat in the next game."
        case "took_over":
            newcomer, former = event.who
            return f"{fmt.icon('🪑')}{context.named(newcomer)} took over {context.named(former)}'s seat."
        case "returned":
            return f"{fmt.icon('👋')}{who} came back."
        case "left":
            return sentences(f"{fmt.icon('🚪')}{who} left.", f"{command('join')} takes your seat back." if mine else "")
        case "kicked":
            undo = (
                ""
                if event.who[0].computer or mine
                else f"The host or an admin can undo that with {command('readmit')}."
            )
            return sentences(f"{fmt.icon('🚪')}{who} {'were' if mine else 'was'} removed from the game.", undo)
        case "host":
            return f"{fmt.icon('🎩')}{who} {'are' if mine else 'is'} the host now."
        case "oldest":
            return f"{who} will be the first Victim."
        case "began":
            return lobby.began(context)
        case "missed" if who:
            return f"{fmt.icon('⌛')}{who} ran out of time."
        case "skipped" if who:
            return f"{fmt.icon('⏭')}{who} got skipped."
        case "away":
            return f"{fmt.icon('💤')}{_away(context, who, mine)}"
    return _of_the_game(context, event)


def reminder(context: RenderContext, event: Happened) -> str:
    """Leads the prompt, or in the group names those who can't be told in private."""
    words = "Time is running out" if event.what == "reminded" else "The table is waiting for you"
    names = listed(context.mentioned(one) for one in event.who) if context.in_group else ""
    return f"{context.fmt.icon('⏰')}{words}{f', {names}' if names else ''}."


def nudged(context: RenderContext) -> str:
    return f"{context.fmt.icon('👉')}Nudged {context.names(context.view.awaited)}."


def whom(context: RenderContext, verb: str, seats: Sequence[Seat]) -> Message:
    buttons = [context.game_button(seat.name, verb, seat.id) for seat in seats]
    return Message("Who should leave the game?" if verb == "kick" else "Who may come back?", in_rows(buttons, 2))


def texter_seated(context: RenderContext, name: str) -> str:
    say = context.fmt.command("say your message")
    return f"📱 {context.fmt.name(name)} plays by SMS and can’t see this chat. To include them, use {say}"


def cannot_reach(context: RenderContext, seats: list[int]) -> str:
    names = listed(context.mentioned(context.view.players[seat]) for seat in seats)
    return f"🔒 {names}: I can’t message you in private. Tap below and press Start, and your cards will be there."


def capped(context: RenderContext, seat: int) -> str:
    return sentences(
        (
            f"{context.fmt.icon('📵')}I can't text {context.name(seat)} again until midnight UTC: "
            "today's SMS limit is used up."
        ),
        "They keep their seat, and missed moves won't make them away.",
    )


def said(context: RenderContext, name: str, words: str) -> str:
    return f"{context.fmt.icon('💬')}{context.fmt.bold(context.fmt.name(name))}: {context.fmt.text(words)}"


def _away(context: RenderContext, who: str, mine: bool) -> str:
    back = f"Any move or {context.fmt.command('join')} brings {'you' if mine else 'them'} back."
    return (
        f"{who} missed too many moves, so {context.game_name} no longer waits for {'you' if mine else 'them'}. {back}"
    )


def _of_the_game(context: RenderContext, event: Happened) -> str:
    icon, command = context.fmt.icon, context.fmt.command
    match event.what:
        case "stalled":
            return icon("⏸") + too_few(context)
        case "unstalled":
            return f"{icon('▶️')}There are enough players again."
        case "paused":
            return f"{icon('⏸')}{context.game_name} is paused. The host or an admin can {command('resume')} it."
        case "resumed":
            return f"{icon('▶️')}{context.game_name} goes on."
        case "idle_warning" if context.view.stage == "lobby":
            return (
                f"{icon('🕸')}This {context.game_name} lobby closes in 12 hours unless someone joins or sends "
                f"{command('begin')}."
            )
        case "idle_warning":
            someone = f"enough players {command('join')}" if context.view.stalled else "someone plays"
            cure = f"the host sends {command('resume')}" if context.view.paused else someone
            return f"{icon('🕸')}This game of {context.game_name} closes in a day unless {cure}."
    return ""


def too_few(context: RenderContext) -> str:
    command = context.fmt.command
    return sentences(
        f"{context.game_name} needs {context.view.fewest} active players, so it is waiting.",
        f"Anyone can {command('join')}, or {command('addbot')} seats a computer. {command('finish')} ends it.",
    )
