"""The end of Worst Case, and what goes into its pictures."""

from collections import Counter
from collections.abc import Sequence

from domain.worst.scoring import LETTERS
from domain.worst.surprises import surprise_of
from domain.worst.view import Revealed, Scenario
from handlers.games.standings import standing_of
from handlers.games.worst import cards, headlines, talk
from handlers.games.worst.reveal import revealed_in, reveals
from handlers.wording.context import RenderContext
from handlers.wording.formatter import sentences
from infra.decks.builtin import builtin_deck


def headline(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if not view.options.duo or not view.winners:
        return ""
    if not view.best:
        remark = fmt.say("Chance would give 6.")
    elif view.players[0].score > view.best:
        remark = fmt.say("That is your best as a pair!")
    else:
        remark = fmt.say("Your best as a pair is {best}.", best=view.best)
    return sentences(_together(context), remark)


def _together(context: RenderContext) -> str:
    """A duo has no winner to name."""
    view = context.view
    score, most = view.players[0].score, cards.game_of(view).rounds * len(LETTERS)
    return context.fmt.say(
        "💞 <b>{names}: {score} of {most} together!</b>", names=context.names((0, 1)), score=score, most=most
    )


def highlights(context: RenderContext) -> list[str]:
    fmt, moment = context.fmt, _best_moment(context)
    if moment is None or fmt.brief:
        return [_best_read(context)]
    return [
        _best_read(context),
        fmt.say("✨ Round {round}: {what}", round=moment.round, what=headlines.headline(context, moment)),
    ]


def picture(context: RenderContext, round: int | None, notes: Sequence[str]) -> bytes:
    return _ending(context, "".join(notes[:1])) if round is None else _reveal(context, round)


def draw_a_sample() -> bytes:
    """So that the first real reveal finds Pillow and the fonts loaded."""
    from handlers.games.worst.pictures.reveal import RevealPicture, draw_reveal

    scenarios = [
        Scenario(letter, card.face) for letter, card in zip(LETTERS, builtin_deck("scenarios").cards, strict=False)
    ]
    return draw_reveal(RevealPicture(LETTERS[:2], 0, scenarios, (LETTERS, LETTERS), (0, 0), round=1, rounds=1))


def _reveal(context: RenderContext, round: int) -> bytes:
    from handlers.games.worst.pictures.reveal import RevealPicture, draw_reveal

    view, event = context.view, revealed_in(context, round)
    assert event is not None
    names = [context.fmt.plain_name(view.holder(seat, round).name) for seat in range(len(event.rankings))]
    rounds, wheel = cards.game_of(view).rounds, cards.wheel_name(context.fmt, event.wheel)
    shown = RevealPicture(
        names, event.victim, event.scenarios, event.rankings, event.points, round, rounds, wheel, event.shared
    )
    return draw_reveal(shown, context.fmt.language)


def _ending(context: RenderContext, note: str) -> bytes:
    from handlers.pictures.ending import Highlight, Quote, Standing, draw_ending

    fmt, event, highlight = context.fmt, _best_moment(context), None
    if event:
        title, card = fmt.say("Best moment: round {round}", round=event.round), surprise_of(event).letter
        highlight = Highlight(title, headlines.headline(context, event), event.scenario(card).face)
    rows = [Standing(*standing_of(context, seat)) for seat in context.standings()]
    best = talk.best_line(context)
    quote = Quote(fmt.plain_name(talk.author(context, best[0])), best[0].text) if best else None
    together = _together(context) if context.view.options.duo else ""
    return draw_ending(
        context.game_name,
        rows,
        fmt.language,
        bot=fmt.bot,
        together=together,
        highlight=highlight,
        quote=quote,
        note=note,
    )


def _best_moment(context: RenderContext) -> Revealed | None:
    return max(reveals(context), key=lambda one: surprise_of(one).weight, default=None)


def _best_read(context: RenderContext) -> str:
    hits: Counter[tuple[str, str]] = Counter()
    tries: Counter[tuple[str, str]] = Counter()
    for call in context.view.calls:
        if call.about is not None:
            reader, victim = (context.named(context.view.holder(seat, call.round)) for seat in (call.seat, call.about))
            hits[reader, victim] += call.hits
            tries[reader, victim] += call.tries
    if not hits.total():
        return ""
    rates = {pair: (hits[pair] / tries[pair], tries[pair]) for pair in tries}
    pair, *equals = (pair for pair, rate in rates.items() if rate == max(rates.values()))
    fields = {"reader": pair[0], "victim": pair[1], "matches": hits[pair], "cards": tries[pair]}
    if equals:
        return context.fmt.say("🔮 Nobody beat how {reader} read {victim}: {matches} of {cards}.", **fields)
    return context.fmt.say("🔮 {reader} read {victim} best: {matches} of {cards}.", **fields)
