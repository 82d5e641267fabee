"""Comings, goings and other news of the table itself."""

from collections.abc import Sequence

from domain.table.state import Seat
from domain.table.turn import Happened
from handlers.request import Message
from handlers.wording import lobby
from handlers.wording.scene import Scene, in_rows
from handlers.wording.voice import listed, sentences


def happened(scene: Scene, event: Happened) -> str:
    voice, command = scene.voice, scene.voice.command
    mine = any(map(scene.is_reader, event.who))
    who = listed("You" if scene.is_reader(one) else scene.named(one) for one in event.who)
    match event.what:
        case "opened":
            return lobby.in_words(scene)
        case "joined" if mine:
            return sentences(
                "You're in!" if scene.view.stage == "lobby" else f"You're in {scene.game_name}!",
                lobby.in_words(scene) if scene.view.stage == "lobby" else "",
            )
        case "joined":
            return f"{voice.icon('👋')}{who} joined."
        case "queued":
            return f"{voice.icon('👋')}{who} will have a seat in the next game."
        case "took_over":
            newcomer, former = event.who
            return f"{voice.icon('🪑')}{scene.named(newcomer)} took over {scene.named(former)}'s seat."
        case "returned":
            return f"{voice.icon('👋')}{who} came back."
        case "left":
            return sentences(
                f"{voice.icon('🚪')}{who} left.", f"{command('join')} takes your seat back." if mine else ""
            )
        case "kicked":
            undo = (
                ""
                if event.who[0].computer or mine
                else f"The host or an admin can undo that with {command('readmit')}."
            )
            return sentences(f"{voice.icon('🚪')}{who} {'were' if mine else 'was'} removed from the game.", undo)
        case "host":
            return f"{voice.icon('🎩')}{who} {'are' if mine else 'is'} the host now."
        case "oldest":
            return f"{who} will be the first Victim."
        case "began":
            return lobby.began(scene)
        case "missed" if who:
            return f"{voice.icon('⌛')}{who} ran out of time."
        case "skipped" if who:
            return f"{voice.icon('⏭')}{who} got skipped."
        case "away":
            return f"{voice.icon('💤')}{_away(scene, who, mine)}"
    return _of_the_game(scene, event)


def reminder(scene: Scene, event: Happened) -> str:
    """Leads the prompt, or in the group names those who can't be told in private."""
    words = "Time is running out" if event.what == "reminded" else "The table is waiting for you"
    names = listed(scene.mentioned(one) for one in event.who) if scene.in_group else ""
    return f"{scene.voice.icon('⏰')}{words}{f', {names}' if names else ''}."


def nudged(scene: Scene) -> str:
    return f"{scene.voice.icon('👉')}Nudged {scene.names(scene.view.awaited)}."


def whom(scene: Scene, verb: str, seats: Sequence[Seat]) -> Message:
    buttons = [scene.game_button(seat.name, verb, seat.id) for seat in seats]
    return Message("Who should leave the game?" if verb == "kick" else "Who may come back?", in_rows(buttons, 2))


def texter_seated(scene: Scene, name: str) -> str:
    say = scene.voice.command("say your message")
    return f"📱 {scene.voice.name(name)} plays by SMS and can’t see this chat. To include them, use {say}"


def cannot_reach(scene: Scene, seats: list[int]) -> str:
    names = listed(scene.mentioned(scene.view.players[seat]) for seat in seats)
    return f"🔒 {names}: I can’t message you in private. Tap below and press Start, and your cards will be there."


def capped(scene: Scene, seat: int) -> str:
    return sentences(
        (
            f"{scene.voice.icon('📵')}I can't text {scene.name(seat)} again until midnight UTC: "
            "today's SMS limit is used up."
        ),
        "They keep their seat, and missed moves won't make them away.",
    )


def said(scene: Scene, name: str, words: str) -> str:
    return f"{scene.voice.icon('💬')}{scene.voice.bold(scene.voice.name(name))}: {scene.voice.text(words)}"


def _away(scene: Scene, who: str, mine: bool) -> str:
    back = f"Any move or {scene.voice.command('join')} brings {'you' if mine else 'them'} back."
    return f"{who} missed too many moves, so {scene.game_name} no longer waits for {'you' if mine else 'them'}. {back}"


def _of_the_game(scene: Scene, event: Happened) -> str:
    icon, command = scene.voice.icon, scene.voice.command
    match event.what:
        case "stalled":
            return icon("⏸") + too_few(scene)
        case "unstalled":
            return f"{icon('▶️')}There are enough players again."
        case "paused":
            return f"{icon('⏸')}{scene.game_name} is paused. The host or an admin can {command('resume')} it."
        case "resumed":
            return f"{icon('▶️')}{scene.game_name} goes on."
        case "idle_warning" if scene.view.stage == "lobby":
            return (
                f"{icon('🕸')}This {scene.game_name} lobby closes in 12 hours unless someone joins or sends "
                f"{command('begin')}."
            )
        case "idle_warning":
            someone = f"enough players {command('join')}" if scene.view.stalled else "someone plays"
            cure = f"the host sends {command('resume')}" if scene.view.paused else someone
            return f"{icon('🕸')}This game of {scene.game_name} closes in a day unless {cure}."
    return ""


def too_few(scene: Scene) -> str:
    command = scene.voice.command
    return sentences(
        f"{scene.game_name} needs {scene.view.fewest} active players, so it is waiting.",
        f"Anyone can {command('join')}, or {command('addbot')} seats a computer. {command('finish')} ends it.",
    )
