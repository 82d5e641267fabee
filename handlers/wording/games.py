"""Picks the wording that fits a view or an event. A new game adds its cases here."""

from domain.game import PASS, Event, Move
from domain.solo.game import CardWithdrawn, SoloJudged, SoloView
from domain.table.turn import Happened, NeedsOk
from domain.trail.gaps import Guess, gap_label
from domain.trail.view import CardSettled, GuessSaved, TrailView, TryFailed
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import LETTERS
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Revealed, Tied, Voided, WorstView
from handlers.request import Message
from handlers.wording import happenings, lobby, reveal, solo, trail, worst
from handlers.wording.scene import Scene
from handlers.wording.voice import lines, rating

PUBLIC_EVENTS = (Happened, TryFailed, CardSettled, Revealed, Voided, Tied, SoloJudged, CardWithdrawn)
MOVE_SAVED = "Saved."


def news(scene: Scene, event: Event) -> str:
    match event:
        case Happened():
            return happenings.happened(scene, event)
        case TryFailed():
            return trail.failed(scene, event)
        case CardSettled():
            return trail.settled(scene, event)
        case Revealed():
            return reveal.revealed(scene, event)
        case Voided():
            return reveal.voided(scene, event)
        case Tied():
            return reveal.tied(scene, event)
        case SoloJudged():
            return solo.judged(scene, event)
        case CardWithdrawn():
            return solo.WITHDRAWN
    return ""


def recap_line(scene: Scene, event: Event) -> str:
    """For /status, in the plain voice."""
    match event:
        case Happened(what="joined" | "left" | "kicked" | "returned" | "took_over" | "missed" | "skipped" | "host"):
            return news(scene, event).partition(" The host")[0]
        case Happened(what="away"):
            return f"{scene.named(event.who[0])} became away."
        case CardSettled() | Voided():
            return news(scene, event)
        case Revealed():
            return f"Round {event.round}, Victim {scene.name(event.victim)}: {reveal.gains(scene, event)}."
    return ""


def receipt(scene: Scene, event: Event, still_open: bool) -> Message | None:
    """What the reader alone is told of their own move."""
    viewer = scene.view.viewer
    match event:
        case GuessSaved() if event.attempt.seat == viewer:
            return trail.saved(scene, event, still_open)
        case RankingSaved() if event.seat == viewer:
            return worst.ranking_saved(scene, event, still_open)
        case RedPlayed() if event.seat == viewer:
            return worst.red_played(scene, event, still_open)
        case RedPassed() if event.seat == viewer:
            return worst.red_passed(scene, event, still_open)
    return None


def prompt(scene: Scene, seat: int) -> Message:
    game = scene.view.game
    if isinstance(game, TrailView):
        return trail.prompt(scene, game, seat)
    if isinstance(game, WorstView):
        return worst.prompt(scene, game)
    assert isinstance(game, SoloView)
    return solo.prompt(scene, game)


def board(scene: Scene) -> tuple[Message, str]:
    """The group's board, and what is to be left of it afterwards."""
    game, view = scene.view.game, scene.view
    if isinstance(game, TrailView):
        shown, closing = trail.board(scene, game), trail.closing(scene, game)
    elif isinstance(game, WorstView):
        shown, closing = worst.board(scene, game), worst.closing(scene, game)
    else:
        return lobby.board(scene), lobby.closing(scene)
    waiting = lines(f"Waiting for {scene.awaited()}.", scene.time_left()) if view.awaited else "⏸ On hold."
    return shown._replace(text=scene.voice.paragraphs(shown.text, waiting)), closing


def needs_ok(scene: Scene, event: NeedsOk) -> Message:
    voice = scene.voice
    ask = f"Tap OK or send {voice.command('ok')}" if voice.rich else "Reply OK"
    text = voice.paragraphs(
        (
            f"{voice.icon('✋')}{scene.name(event.seat)}, the cards have changed since your last deadline. "
            "That would now mean:"
        ),
        _against_current_cards(scene, event.seat, event.move),
        f"{ask} if you mean it, or send another move.",
    )
    return Message(text, ((scene.move_button("OK", "ok", style="success"),),))


def _against_current_cards(scene: Scene, seat: int, move: Move) -> str:
    game, voice = scene.view.game, scene.voice
    if isinstance(game, TrailView) and game.card:
        ratings = " ".join(f"{gap_label(at)} {rating(card.rating)}" for at, card in enumerate(game.trails[seat]))
        choice = f"Gap {gap_label(move.gap)}" if isinstance(move, Guess) else "Pass"
        return lines(
            f"{choice} for {trail.quoted(scene, game.card)}",
            f"Your trail: {ratings} {gap_label(len(game.trails[seat]))}",
        )
    assert isinstance(game, WorstView)
    if isinstance(move, Rank):
        ranked = (worst.scenario(scene, game.scenarios[LETTERS.index(letter)]) for letter in move.order)
        return lines(f"For Victim {scene.name(game.victim)}, mildest first:", *ranked)
    if isinstance(move, Worsen):
        return f"{voice.card(game.scenarios[move.scenario].face)} + {voice.text(game.hand[move.card].text)}"
    assert move == PASS
    return f"No red card in round {game.round}."
