"""The end of Worst Case, and what goes into its pictures."""

from collections import Counter
from collections.abc import Sequence

from domain.worst.scoring import LETTERS
from domain.worst.surprises import surprise_of
from domain.worst.view import Revealed, Scenario
from handlers.games.worst import cards, headlines
from handlers.games.worst.reveal import revealed_in
from handlers.wording.context import RenderContext
from handlers.wording.formatter import sentences
from infra.decks.builtin import builtin_deck


def headline(context: RenderContext) -> str:
    fmt, view, together = context.fmt, context.view, _shared_score(context)
    if not together:
        return ""
    if not view.best:
        remark = fmt.say("Chance would give 6.")
    elif view.players[0].score > view.best:
        remark = fmt.say("That is your best as a pair!")
    else:
        remark = fmt.say("Your best as a pair is {best}.", best=view.best)
    return sentences(together, remark)


def _shared_score(context: RenderContext) -> str:
    """A duo has no winner to name."""
    view = context.view
    if not view.options.duo or not view.winners:
        return ""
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
    return _ending(context, notes) if round is None else _reveal(context, round)


def draw_a_sample() -> bytes:
    """So that the first real reveal finds Pillow and the fonts loaded."""
    from handlers.games.worst.pictures.reveal import draw_reveal
    from handlers.games.worst.pictures.round import RevealPicture

    scenarios = [
        Scenario(letter, card.face) for letter, card in zip(LETTERS, builtin_deck("scenarios").cards, strict=False)
    ]
    return draw_reveal(RevealPicture(LETTERS[:2], 0, scenarios, (LETTERS, LETTERS), (0, 0), round=1, rounds=1))


def _reveal(context: RenderContext, round: int) -> bytes:
    from handlers.games.worst.pictures.reveal import draw_reveal
    from handlers.games.worst.pictures.round import RevealPicture

    view, event = context.view, revealed_in(context, round)
    assert event is not None
    names = [context.fmt.plain_name(view.holder(seat, round).name) for seat in range(len(event.rankings))]
    rounds, wheel = cards.game_of(view).rounds, cards.wheel_name(context.fmt, event.wheel)
    shown = RevealPicture(
        names, event.victim, event.scenarios, event.rankings, event.points, round, rounds, wheel, event.shared
    )
    return draw_reveal(shown, context.fmt.language)


def _ending(context: RenderContext, notes: Sequence[str]) -> bytes:
    from handlers.games.worst.pictures.race import Moment, ScoreRow, draw_race

    fmt, view, played = context.fmt, context.view, {one.round: one for one in _reveals(context)}
    rounds, rows = [played.get(number) for number in range(1, max(played) + 1)], []
    for seat, player in enumerate(view.players):
        points = [one.points[seat] if one else None for one in rounds]
        # A very long tie outgrows the log. What fell off goes in the first column, so that the totals stay right.
        if unlogged := player.score - sum(filter(None, points)):
            points[0] = unlogged
        as_victim = frozenset(one.round - 1 for one in played.values() if one.victim == seat)
        marks = seat in view.winners and not view.options.duo, bool(player.computer), player.status == "left"
        rows.append(ScoreRow(context.fmt.plain_name(player.name), tuple(points), as_victim, *marks))
    event = _best_moment(context)
    assert event is not None
    scenario = event.scenario(surprise_of(event).letter)
    title = fmt.say("Best moment: round {round}", round=event.round)
    line = headlines.headline(context, event, card=fmt.say("this card"))
    moment = Moment(title, scenario.face, line, scenario.red, scenario.letter)
    notes = [note for note in (_best_read(context), *notes) if note]
    together = _shared_score(context) or None
    return draw_race(rows, fmt.language, moment=moment, notes=notes, headline=together, shared=view.options.duo)


def _reveals(context: RenderContext) -> list[Revealed]:
    return [one for one in context.view.reveals() if isinstance(one, Revealed)]


def _best_moment(context: RenderContext) -> Revealed | None:
    return max(_reveals(context), key=lambda one: surprise_of(one).weight, default=None)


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
    pair = max(tries, key=lambda pair: (hits[pair] / tries[pair], tries[pair]))
    return context.fmt.say(
        "🔮 {reader} read {victim} best: {matches} of {cards}.",
        reader=pair[0],
        victim=pair[1],
        matches=hits[pair],
        cards=tries[pair],
    )
