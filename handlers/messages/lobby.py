"""Choosing a game, and its lobby."""

from collections.abc import Sequence
from dataclasses import fields

from domain.game import Options
from domain.kinds import KINDS
from domain.table.settings import Pace
from domain.table.state import Seat
from domain.trail.game import PainTrail
from domain.worst.scoring import rounds_for
from handlers.games.worst.wording import victim_waits
from handlers.messages.context import GAME_ICONS, GAME_NAMES, RenderContext, in_rows
from handlers.messages.formatter import Formatter, counted, lines, listed, sentences
from handlers.messages.settings import summary
from handlers.request import Buttons, Message
from infra.buttons import Button

PITCHES: dict[str, str] = {
    "trail": "Guess where a misfortune fits among your cards, by its hidden misery rating.",
    "worst": "Predict how your friends rank five disasters.",
}
JOINED = "You’re in."
ALL_SET = "✅ You’re all set. Your cards will arrive here once the game begins."


def game_menu(context: RenderContext, options: Options, pace: Pace | None) -> Message:
    fmt = context.fmt

    def choice(kind: str, label: str, *words: str) -> Button:
        typed = [option for option in KINDS[kind].options if getattr(options, option)]
        args = " ".join(dict.fromkeys((kind, *typed, *words)))
        return context.game_button(f"{GAME_ICONS[kind]} {GAME_NAMES[kind]}, {label}", "new", args)

    def entry(kind: str, players: str, length: str) -> str:
        return lines(f"{GAME_ICONS[kind]} {fmt.bold(GAME_NAMES[kind])} ({players} players)", PITCHES[kind], length)

    days = "slow" if (pace or context.view.settings.pace) == "slow" else "daily"
    text = fmt.paragraphs(
        entry("trail", "2 to 12", "About 15 minutes now, or 10 days with everyone guessing at once."),
        entry("worst", "3 to 12", "About 30 minutes now, or two weeks in its quick form."),
        fmt.bold("Now, or over days?"),
    )
    choices = (
        choice("trail", "now", "live"),
        choice("trail", "over days", "together", days),
        choice("worst", "now", "live"),
        choice("worst", "over days", "quick", days),
    )
    return Message(text, in_rows(choices, 1))


def board(context: RenderContext) -> Message:
    fmt, view = context.fmt, context.view
    shut = [context.mentioned(one) for one in view.players if one.id in context.unreached and context.moves_in_private]
    missing = view.fewest - len(view.players)
    text = fmt.paragraphs(
        lines(context.heading(title(context)), PITCHES[view.kind], _goal(context)),
        lines(fmt.bold(f"Players ({len(view.players)})"), *(_seat(context, seat) for seat in range(len(view.players)))),
        summary(context),
        f"🔒 {listed(shut)}: moves are secret, so open our private chat and press Start." if shut else "",
        f"Needs {counted(missing, 'more player')}. A computer will do." if missing > 0 else "Ready when you are!",
    )
    return Message(text, (*_buttons(context), *(context.to_private("🔒 Open the private chat") if shut else ())))


def closing(context: RenderContext) -> str:
    return context.heading(title(context))


def in_words(context: RenderContext) -> str:
    """The lobby, for a reader outside the group."""
    view, command = context.view, context.fmt.command
    missing = view.fewest - len(view.players)
    return sentences(
        f"{title(context)} lobby: {context.names(range(len(view.players)))}.",
        f"It needs {missing} more, or {command('addbot')} for a computer." if missing > 0 else "",
        f"Send {command('begin')} when everyone is in.",
    )


def began(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if view.kind == "solo":
        return "Three lives, and 25 cards to win. Each card hides a misery rating from 0 to 100. Assume the worst!"
    how = (
        "Each card hides a misery rating from 0 to 100. Assume the worst!"
        if view.kind == "trail"
        else "Predict how each round's Victim ranks five scenarios."
    )
    opening = (
        f"{fmt.icon('🎬')}{fmt.bold(f'{context.game_name} begins')} with {context.names(range(len(view.players)))}."
    )
    waiting = view.kind == "trail" and fmt.brief and view.viewer not in view.awaited
    return sentences(opening, _goal(context), how, "I'll text you on your turn." if waiting else victim_waits(context))


def title(context: RenderContext) -> str:
    labels = {"quick": "quick", "together": "together", "nored": "no red cards"}
    chosen = [labels[option.name] for option in fields(Options) if getattr(context.view.options, option.name)]
    return f"{context.game_name} ({', '.join(chosen)})" if chosen else context.game_name


def invitation(fmt: Formatter, code: str, number: str) -> str:
    if fmt.brief:
        return f"To join, friends text JOIN {code} and their name to {number}."
    return (
        f"📱 To play by SMS, a friend texts <code>JOIN {code}</code> and their name to {number}. "
        f"The code lasts 2 days, and {fmt.command('invite off')} cancels it."
    )


def invitation_revoked(fmt: Formatter) -> str:
    return f"The code no longer works, and everyone keeps their seat. {fmt.command('invite')} makes a new one."


def unseated(for_adults: bool) -> str:
    if for_adults:
        return "Your table has switched to a game with the adults' deck, which can't go by SMS, so you have no seat."
    return "Your table has opened a new lobby without you. To play, ask a friend there for a code."


def texters_left_out(context: RenderContext, seats: Sequence[Seat], for_adults: bool) -> str:
    names, command = listed(map(context.named, seats)), context.fmt.command
    if for_adults:
        return f"No seat for {names}: phone carriers don't allow the adults' deck by SMS. {command('deck')} changes it."
    return f"This lobby has no seat for {names}. {command('invite')} gives a code to join by SMS."


def decks_swapped(picked: Sequence[str], used: Sequence[str]) -> str:
    gone = listed(name for name in picked if name not in used)
    return f"This game uses {listed(used)}, as I no longer have {gone}."


def _goal(context: RenderContext) -> str:
    view = context.view
    if view.kind == "trail":
        return f"First to {PainTrail.target_for(view.options)} cards wins."
    return f"Most points after {rounds_for(max(len(view.players), view.fewest), view.options.quick)} rounds wins."


def _seat(context: RenderContext, seat: int) -> str:
    view, player = context.view, context.view.players[seat]
    notes = (
        "host" if seat == view.host else "",
        "oldest, so first Victim" if seat == view.oldest else "",
        f"{player.computer} computer" if player.computer else "",
        "by SMS" if player.by_phone else "",
    )
    return sentences(f"{seat + 1}. {context.name(seat)}", f"({', '.join(filter(None, notes))})" if any(notes) else "")


def _buttons(context: RenderContext) -> Buttons:
    view, button = context.view, context.game_button
    oldest = (button("👴 I'm the oldest", "oldest"),) if view.kind == "worst" and view.oldest is None else ()
    quiet = () if view.settings.pace == "live" else (context.table_button("🌙 Quiet hours", "settings", "hours"),)
    return (
        (button("Join", "join", style="primary"), button("Leave", "leave"), button("Begin", "begin", style="success")),
        (button("🤖 Add a computer", "addbot"), *oldest),
        (context.table_button("⚙️ Settings", "settings"), *quiet, context.table_button("📖 Rules", "rules", view.kind)),
    )
