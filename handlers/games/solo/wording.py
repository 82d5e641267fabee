"""A solo run."""

from domain.solo.game import SoloJudged, SoloView
from domain.trail.gaps import DEALT_CARDS
from handlers.games.trail.wording import ask_by_text, gap_buttons, quoted, trail_with_gaps
from handlers.messages.context import RenderContext
from handlers.messages.formatter import counted, lines, rating, sentences
from handlers.request import Message

WITHDRAWN = "That card has just come up at one of your tables, so here is another. It cost you nothing."


def prompt(context: RenderContext, game: SoloView) -> Message:
    assert game.card is not None
    fmt, progress = context.fmt, f"{len(game.trail)} of {game.target} cards"
    if fmt.brief:
        opening = f"Solo, {progress}, {counted(game.lives, 'life', 'lives')}. Place: {fmt.card(game.card)}"
        return Message(lines(opening, ask_by_text(context, game.trail)))
    text = fmt.paragraphs(
        lines(f"{context.heading('Solo run')} {'❤️' * game.lives}", fmt.bold(fmt.card(game.card))),
        lines(f"Where does it go on your trail? ({progress})", trail_with_gaps(context, game.trail)),
    )
    return Message(text, gap_buttons(context, game.trail))


def judged(context: RenderContext, event: SoloJudged) -> str:
    fmt, attempt = context.fmt, event.attempt
    verdict = "Right!" if attempt.right else "Wrong: that costs a life." if attempt.gap else "A pass costs a life."
    reveal = f"{quoted(context, event.card)} is {fmt.bold(rating(event.card.rating))}."
    return sentences(fmt.icon("✅" if attempt.right else "💔") + verdict, reveal)


def ending(context: RenderContext, game: SoloView) -> str:
    fmt, cards = context.fmt, len(game.trail)
    if cards >= game.target:
        return fmt.icon("🏆") + fmt.bold(f"{cards} cards. You win!")
    best = f"Your personal best is {context.view.best}."
    if cards >= context.view.best:
        best = "That is your personal best!" if cards > DEALT_CARDS else "It can only get better."
    return sentences(fmt.icon("🏁") + fmt.bold(f"Run over: {counted(cards, 'card')}."), best)
