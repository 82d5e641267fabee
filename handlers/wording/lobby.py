"""Choosing a game, and its lobby."""

from collections.abc import Sequence
from dataclasses import fields

from domain.game import Options
from domain.kinds import RULES, Kind
from domain.table.settings import Pace
from domain.table.state import Seat
from domain.trail.game import PainTrail
from domain.worst.scoring import rounds_for
from handlers.request import Buttons, Message
from handlers.wording.scene import GAME_ICONS, GAME_NAMES, Scene, in_rows
from handlers.wording.settings import summary
from handlers.wording.voice import Voice, counted, lines, listed, sentences
from handlers.wording.worst import victim_waits
from infra.buttons import Button

PITCHES: dict[Kind, str] = {
    "trail": "Guess where a misfortune fits among your cards, by its hidden misery rating.",
    "worst": "Predict how your friends rank five disasters.",
}
JOINED = "You’re in."
ALL_SET = "✅ You’re all set. Your cards will arrive here once the game begins."


def game_menu(scene: Scene, options: Options, pace: Pace | None) -> Message:
    voice = scene.voice

    def choice(kind: Kind, label: str, *words: str) -> Button:
        typed = [option for option in RULES[kind].options if getattr(options, option)]
        args = " ".join(dict.fromkeys((kind, *typed, *words)))
        return scene.game_button(f"{GAME_ICONS[kind]} {GAME_NAMES[kind]}, {label}", "new", args)

    def entry(kind: Kind, players: str, length: str) -> str:
        return lines(f"{GAME_ICONS[kind]} {voice.bold(GAME_NAMES[kind])} ({players} players)", PITCHES[kind], length)

    days = "slow" if (pace or scene.view.settings.pace) == "slow" else "daily"
    text = voice.paragraphs(
        entry("trail", "2 to 12", "About 15 minutes now, or 10 days with everyone guessing at once."),
        entry("worst", "3 to 12", "About 30 minutes now, or two weeks in its quick form."),
        voice.bold("Now, or over days?"),
    )
    choices = (
        choice("trail", "now", "live"),
        choice("trail", "over days", "together", days),
        choice("worst", "now", "live"),
        choice("worst", "over days", "quick", days),
    )
    return Message(text, in_rows(choices, 1))


def board(scene: Scene) -> Message:
    voice, view = scene.voice, scene.view
    shut = [scene.mentioned(one) for one in view.players if one.id in scene.unreached and scene.moves_in_private]
    missing = view.fewest - len(view.players)
    text = voice.paragraphs(
        lines(scene.heading(title(scene)), PITCHES[view.kind], _goal(scene)),
        lines(voice.bold(f"Players ({len(view.players)})"), *(_seat(scene, seat) for seat in range(len(view.players)))),
        summary(scene),
        f"🔒 {listed(shut)}: moves are secret, so open our private chat and press Start." if shut else "",
        f"Needs {counted(missing, 'more player')}. A computer will do." if missing > 0 else "Ready when you are!",
    )
    return Message(text, (*_buttons(scene), *(scene.to_private("🔒 Open the private chat") if shut else ())))


def closing(scene: Scene) -> str:
    return scene.heading(title(scene))


def in_words(scene: Scene) -> str:
    """The lobby, for a reader outside the group."""
    view, command = scene.view, scene.voice.command
    missing = view.fewest - len(view.players)
    return sentences(
        f"{title(scene)} lobby: {scene.names(range(len(view.players)))}.",
        f"It needs {missing} more, or {command('addbot')} for a computer." if missing > 0 else "",
        f"Send {command('begin')} when everyone is in.",
    )


def began(scene: Scene) -> str:
    voice, view = scene.voice, scene.view
    if view.kind == "solo":
        return "Three lives, and 25 cards to win. Each card hides a misery rating from 0 to 100. Assume the worst!"
    how = (
        "Each card hides a misery rating from 0 to 100. Assume the worst!"
        if view.kind == "trail"
        else "Predict how each round's Victim ranks five scenarios."
    )
    opening = (
        f"{voice.icon('🎬')}{voice.bold(f'{scene.game_name} begins')} with {scene.names(range(len(view.players)))}."
    )
    waiting = view.kind == "trail" and not voice.rich and view.viewer not in view.awaited
    return sentences(opening, _goal(scene), how, "I'll text you on your turn." if waiting else victim_waits(scene))


def title(scene: Scene) -> str:
    labels = {"quick": "quick", "together": "together", "nored": "no red cards"}
    chosen = [labels[option.name] for option in fields(Options) if getattr(scene.view.options, option.name)]
    return f"{scene.game_name} ({', '.join(chosen)})" if chosen else scene.game_name


def invitation(voice: Voice, code: str, number: str) -> str:
    if not voice.rich:
        return f"To join, friends text JOIN {code} and their name to {number}."
    return (
        f"📱 To play by SMS, a friend texts <code>JOIN {code}</code> and their name to {number}. "
        f"The code lasts 2 days, and {voice.command('invite off')} cancels it."
    )


def invitation_revoked(voice: Voice) -> str:
    return f"The code no longer works, and everyone keeps their seat. {voice.command('invite')} makes a new one."


def unseated(for_adults: bool) -> str:
    if for_adults:
        return "Your table has switched to a game with the adults' deck, which can't go by SMS, so you have no seat."
    return "Your table has opened a new lobby without you. To play, ask a friend there for a code."


def texters_left_out(scene: Scene, seats: Sequence[Seat], for_adults: bool) -> str:
    names, command = listed(map(scene.named, seats)), scene.voice.command
    if for_adults:
        return f"No seat for {names}: phone carriers don't allow the adults' deck by SMS. {command('deck')} changes it."
    return f"This lobby has no seat for {names}. {command('invite')} gives a code to join by SMS."


def decks_swapped(picked: Sequence[str], used: Sequence[str]) -> str:
    gone = listed(name for name in picked if name not in used)
    return f"This game uses {listed(used)}, as I no longer have {gone}."


def _goal(scene: Scene) -> str:
    view = scene.view
    if view.kind == "trail":
        return f"First to {PainTrail.target_for(view.options)} cards wins."
    return f"Most points after {rounds_for(max(len(view.players), view.fewest), view.options.quick)} rounds wins."


def _seat(scene: Scene, seat: int) -> str:
    view, player = scene.view, scene.view.players[seat]
    notes = (
        "host" if seat == view.host else "",
        "oldest, so first Victim" if seat == view.oldest else "",
        f"{player.computer} computer" if player.computer else "",
        "by SMS" if player.texting else "",
    )
    return sentences(f"{seat + 1}. {scene.name(seat)}", f"({', '.join(filter(None, notes))})" if any(notes) else "")


def _buttons(scene: Scene) -> Buttons:
    view, button = scene.view, scene.game_button
    oldest = (button("👴 I'm the oldest", "oldest"),) if view.kind == "worst" and view.oldest is None else ()
    quiet = () if view.settings.pace == "live" else (scene.table_button("🌙 Quiet hours", "settings", "hours"),)
    return (
        (button("Join", "join", style="primary"), button("Leave", "leave"), button("Begin", "begin", style="success")),
        (button("🤖 Add a computer", "addbot"), *oldest),
        (scene.table_button("⚙️ Settings", "settings"), *quiet, scene.table_button("📖 Rules", "rules", view.kind)),
    )
