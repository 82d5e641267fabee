"""A solo run, as the rest of the bot sees it."""

from domain.events import Event
from domain.solo.game import SoloJudged, SoloView
from domain.table.view import TableView
from domain.trail.gaps import DEALT_CARDS
from handlers.core.request import Message
from handlers.games.presenter import Presenter
from handlers.games.trail import placement
from handlers.games.trail.presenter import how_to_move, rules
from handlers.games.trail.prompts import guess_buttons, held
from handlers.games.trail.reading import read_guess
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences
from infra.languages import translatable


def game_of(view: TableView) -> SoloView:
    assert isinstance(view.game, SoloView)
    return view.game


def goal(context: RenderContext) -> str:
    return context.fmt.count(
        "Reach {n} card to win. A wrong guess or a pass costs one of your three lives.",
        "Reach {n} cards to win. A wrong guess or a pass costs one of your three lives.",
        game_of(context.view).target,
    )


def opening(context: RenderContext) -> str:
    return placement.first_cards(context.fmt, game_of(context.view).trail)


def progress(context: RenderContext) -> str:
    game = game_of(context.view)
    return held(context, len(game.trail), game.target)


def in_play(context: RenderContext) -> str:
    return _best(context) if context.view.best else ""


def card_text(context: RenderContext) -> str:
    card = game_of(context.view).card
    return context.fmt.card(card) if card else ""


def prompt(context: RenderContext, seat: int, picked: str) -> Message:
    fmt, game = context.fmt, game_of(context.view)
    teaching = placement.lesson(fmt) if context.is_new("place") else ""
    if fmt.brief:
        lives = fmt.count("{n} life", "{n} lives", game.lives)
        ask = sentences(
            f"{progress(context)}, {lives}.", fmt.say("Your card: {card}.", card=card_text(context)), teaching
        )
        return Message(lines(ask, placement.lettered_gaps(fmt, game.trail), placement.how_to_guess(fmt, game.trail)))
    text = lines(
        context.heading(progress(context), "❤️" * game.lives),
        fmt.bold(card_text(context)),
        sentences(fmt.say("How bad is that?"), teaching),
    )
    return Message(
        text, guess_buttons(context, game.trail, fmt.label("Pass: −❤️")), placement.own_trail(fmt, game.trail)
    )


def news(context: RenderContext, event: Event) -> str:
    fmt = context.fmt
    if not isinstance(event, SoloJudged):
        return fmt.say("That card has just come up at one of your tables, so here is another. It cost you nothing.")
    if fmt.brief:
        return result(context, event)
    return f"{'✅' if event.attempt.right else '💔'} {fmt.card(event.card)}: {fmt.bold(fmt.rating(event.card.rating))}"


def result(context: RenderContext, event: Event) -> str:
    if not isinstance(event, SoloJudged):
        return ""
    fmt, attempt = context.fmt, event.attempt
    cost = "" if attempt.right else fmt.say("That costs a life.")
    return sentences(placement.verdict(fmt, event.card, attempt.gap, attempt.right), cost)


def headline(context: RenderContext) -> str:
    fmt, game = context.fmt, game_of(context.view)
    cards, best = len(game.trail), context.view.best
    if cards >= game.target:
        return fmt.count("🏆 <b>{n} card. You win!</b>", "🏆 <b>{n} cards. You win!</b>", cards)
    if cards > max(best, DEALT_CARDS):
        remark = fmt.say("That is your best yet!")
    else:
        remark = _best(context) if best > DEALT_CARDS else fmt.say("It can only get better.")
    return sentences(fmt.count("🏁 <b>Run over: {n} card.</b>", "🏁 <b>Run over: {n} cards.</b>", cards), remark)


def _best(context: RenderContext) -> str:
    return context.fmt.say("Your best is {best}.", best=context.view.best)


class SoloPresenter(Presenter):
    name = translatable("Solo run")
    icon = "🧗"
    typed_as = ("solo",)
    has_scale = True

    rules = staticmethod(rules)
    read_move = staticmethod(placement.read_move)
    read_answer = staticmethod(lambda context, text: read_guess(context.fmt, game_of(context.view).trail, text))
    bare_verb = staticmethod(placement.bare_verb)
    how_to_move = staticmethod(how_to_move)
    goal = staticmethod(goal)
    opening = staticmethod(opening)
    progress = staticmethod(progress)
    in_play = staticmethod(in_play)
    lesson = staticmethod(lambda view: "place")
    prompt = staticmethod(prompt)
    closing = staticmethod(card_text)
    news = staticmethod(news)
    result = staticmethod(result)
    headline = staticmethod(headline)
    public = staticmethod(lambda view: {"players": [{"trail": [card.rating for card in game_of(view).trail]}]})
