"""A solo run."""

from domain.solo.game import SoloJudged, SoloView
from domain.trail.gaps import DEALT_CARDS
from handlers.request import Message
from handlers.wording.scene import Scene
from handlers.wording.trail import ask_by_text, gap_buttons, quoted, trail_with_gaps
from handlers.wording.voice import counted, lines, rating, sentences

WITHDRAWN = "That card has just come up at one of your tables, so here is another. It cost you nothing."


def prompt(scene: Scene, game: SoloView) -> Message:
    assert game.card is not None
    voice, progress = scene.voice, f"{len(game.trail)} of {game.target} cards"
    if not voice.rich:
        opening = f"Solo, {progress}, {counted(game.lives, 'life', 'lives')}. Place: {voice.card(game.card)}"
        return Message(lines(opening, ask_by_text(scene, game.trail)))
    text = voice.paragraphs(
        lines(f"{scene.heading('Solo run')} {'❤️' * game.lives}", voice.bold(voice.card(game.card))),
        lines(f"Where does it go on your trail? ({progress})", trail_with_gaps(scene, game.trail)),
    )
    return Message(text, gap_buttons(scene, game.trail))


def judged(scene: Scene, event: SoloJudged) -> str:
    voice, attempt = scene.voice, event.attempt
    verdict = "Right!" if attempt.right else "Wrong: that costs a life." if attempt.gap else "A pass costs a life."
    reveal = f"{quoted(scene, event.card)} is {voice.bold(rating(event.card.rating))}."
    return sentences(voice.icon("✅" if attempt.right else "💔") + verdict, reveal)


def ending(scene: Scene, game: SoloView) -> str:
    voice, cards = scene.voice, len(game.trail)
    if cards >= game.target:
        return voice.icon("🏆") + voice.bold(f"{cards} cards. You win!")
    best = f"Your personal best is {scene.view.best}."
    if cards >= scene.view.best:
        best = "That is your personal best!" if cards > DEALT_CARDS else "It can only get better."
    return sentences(voice.icon("🏁") + voice.bold(f"Run over: {counted(cards, 'card')}."), best)
