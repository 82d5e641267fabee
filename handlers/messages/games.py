"""Picks the wording that fits a view or an event. A new game adds its cases here."""

from domain.events import Event, Fact
from domain.game import PASS, Move
from domain.solo.game import CardWithdrawn, SoloJudged, SoloView
from domain.table.draft import Happened, NeedsOk
from domain.trail.gaps import Guess, gap_label
from domain.trail.view import CardSettled, GuessSaved, TrailView, TryFailed
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import LETTERS
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Revealed, Tied, Voided, WorstView
from handlers.games.solo import wording as solo
from handlers.games.trail import wording as trail
from handlers.games.worst import reveal
from handlers.games.worst import wording as worst
from handlers.messages import happenings, lobby
from handlers.messages.context import RenderContext
from handlers.messages.formatter import PLAIN, lines, listed, rating
from handlers.request import Message

MOVE_SAVED = "Saved."


def news(context: RenderContext, event: Event) -> str:
    match event:
        case Happened():
            return happenings.happened(context, event)
        case TryFailed():
            return trail.failed(context, event)
        case CardSettled():
            return trail.settled(context, event)
        case Revealed():
            return reveal.revealed(context, event)
        case Voided():
            return reveal.voided(context, event)
        case Tied():
            return reveal.tied(context, event)
        case SoloJudged():
            return solo.judged(context, event)
        case CardWithdrawn():
            return solo.WITHDRAWN
    return ""


def recap_line(context: RenderContext, fact: Fact) -> str:
    plain = context._replace(fmt=PLAIN, view=context.view._replace(viewer=None))
    names = [plain.named(one) for one in fact.who]
    match fact.what:
        case "worded":
            return fact.words
        case "away":
            return f"{names[0]} became away."
        case "settled":
            assert fact.card
            count = f" ({fact.numbers[0]} cards)" if len(names) == 1 else ""
            return f'"{fact.card.text}" is {rating(fact.card.rating)}. {listed(names) or "Nobody"} got it{count}.'
        case "revealed":
            gains = ", ".join(f"{name} +{points}" for name, points in zip(names[1:], fact.numbers[1:], strict=True))
            return f"Round {fact.numbers[0]}, Victim {names[0]}: {gains}."
        case "round skipped" | "round void":
            then = plain._replace(view=plain.view._replace(players=fact.who))  # type: ignore[arg-type]
            return reveal.voided(then, Voided(fact.numbers[0], 0, fact.what == "round skipped"))
    return news(plain, Happened(fact.what, fact.who)).partition(" The host")[0]  # type: ignore[arg-type]


def receipt(context: RenderContext, event: Event, still_open: bool) -> Message | None:
    """What the reader alone is told of their own move."""
    viewer = context.view.viewer
    match event:
        case GuessSaved() if event.seat == viewer:
            return trail.saved(context, event, still_open)
        case RankingSaved() if event.seat == viewer:
            return worst.ranking_saved(context, event, still_open)
        case RedPlayed() if event.seat == viewer:
            return worst.red_played(context, event, still_open)
        case RedPassed() if event.seat == viewer:
            return worst.red_passed(context, event, still_open)
    return None


def prompt(context: RenderContext, seat: int) -> Message:
    game = context.view.game
    if isinstance(game, TrailView):
        return trail.prompt(context, game, seat)
    if isinstance(game, WorstView):
        return worst.prompt(context, game)
    assert isinstance(game, SoloView)
    return solo.prompt(context, game)


def board(context: RenderContext) -> tuple[Message, str]:
    """The group's board, and what is to be left of it afterwards."""
    game, view = context.view.game, context.view
    if isinstance(game, TrailView):
        shown, closing = trail.board(context, game), trail.closing(context, game)
    elif isinstance(game, WorstView):
        shown, closing = worst.board(context, game), worst.closing(context, game)
    else:
        return lobby.board(context), lobby.closing(context)
    waiting = lines(f"Waiting for {context.awaited()}.", context.time_left()) if view.awaited else "⏸ On hold."
    return shown._replace(text=context.fmt.paragraphs(shown.text, waiting)), closing


def needs_ok(context: RenderContext, event: NeedsOk) -> Message:
    fmt = context.fmt
    ask = f"Tap OK or send {fmt.command('ok')}" if not fmt.brief else "Reply OK"
    text = fmt.paragraphs(
        (
            f"{fmt.icon('✋')}{context.name(event.seat)}, the cards have changed since your last deadline. "
            "That would now mean:"
        ),
        _against_current_cards(context, event.seat, event.move),
        f"{ask} if you mean it, or send another move.",
    )
    return Message(text, ((context.move_button("OK", "ok", style="success"),),))


def _against_current_cards(context: RenderContext, seat: int, move: Move) -> str:
    game, fmt = context.view.game, context.fmt
    if isinstance(game, TrailView) and game.card:
        ratings = " ".join(f"{gap_label(at)} {rating(card.rating)}" for at, card in enumerate(game.trails[seat]))
        choice = f"Gap {gap_label(move.gap)}" if isinstance(move, Guess) else "Pass"
        return lines(
            f"{choice} for {trail.quoted(context, game.card)}",
            f"Your trail: {ratings} {gap_label(len(game.trails[seat]))}",
        )
    assert isinstance(game, WorstView)
    if isinstance(move, Rank):
        ranked = (worst.scenario(context, game.scenarios[LETTERS.index(letter)]) for letter in move.order)
        return lines(f"For Victim {context.name(game.victim)}, mildest first:", *ranked)
    if isinstance(move, Worsen):
        return f"{fmt.card(game.scenarios[move.scenario].face)} + {fmt.text(game.hand[move.card].text)}"
    assert move == PASS
    return f"No red card in round {game.round}."
