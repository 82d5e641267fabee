"""What is said of an objection to a rating."""

from domain.cards import Card
from domain.events import Event
from domain.trail.view import Objected, Ruled, TrailView
from handlers.core.request import Message
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences
from infra.buttons import Button


def button(context: RenderContext) -> tuple[Button, ...]:
    card = context.view.contestable
    if card is None:
        return ()
    label = context.fmt.label("⚖️ Object to {rating}", rating=context.fmt.rating(card.rating))
    return (context.game_button(label, "object"),)


def advice(context: RenderContext, card: Card) -> str:
    """For a reader with no buttons, at their first miss."""
    is_news = not context.fmt.buttons and context.view.contestable == card and _misses(context) == 1
    return context.fmt.say("Absurd? Once a game, [object] puts a rating to the vote.") if is_news else ""


def motion(context: RenderContext, event: Event) -> Message:
    if not isinstance(event, Objected):
        return Message("")
    fmt, closes = context.fmt, context.fmt.deadline(event.closes, context.now, context.zone)
    if event.seat == context.view.viewer:
        return Message(sentences(fmt.say("⚖️ Your objection goes to the vote."), closes))
    text = fmt.say(
        "⚖️ <b>{name} objects!</b> {card} is rated {rating}. Is that absurd? If most agree, {name} gets the card.",
        name=context.name(event.seat),
        card=fmt.quoted(event.card),
        rating=fmt.rating(event.card.rating),
    )
    yes = context.game_button(fmt.label("👍 Absurd"), "vote", f"yes {event.number}")
    no = context.game_button(fmt.label("👎 It’s fair"), "vote", f"no {event.number}")
    return Message(
        lines(text, "" if fmt.buttons else fmt.say("Vote with [vote yes] or [vote no]."), closes), ((yes, no),)
    )


def ruling(context: RenderContext, event: Ruled) -> str:
    fmt = context.fmt
    fields = {"ayes": event.ayes, "noes": event.noes, "card": fmt.quoted(event.card, 40)}
    if event.upheld:
        return fmt.say("⚖️ Upheld, {ayes} to {noes}: {card} goes to {name}.", name=context.name(event.seat), **fields)
    return fmt.say("⚖️ Overruled, {noes} to {ayes}: the rating of {card} stands.", **fields)


def _misses(context: RenderContext) -> int:
    game = context.view.game
    return game.misses if isinstance(game, TrailView) else 0
