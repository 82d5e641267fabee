"""Pain Trail: what came of a card, and of the game."""

from collections.abc import Sequence

from domain.cards import Card, rating_of
from domain.events import Event, Fact
from domain.trail.view import Attempt, CardSettled, CardWon, DaySettled, Ruled, TryFailed
from handlers.games.standings import SCORE_PAD, standing_of
from handlers.games.trail import objections, placement
from handlers.games.trail.prompts import game_of
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences

MOST_CARDS_OF_A_DAY = 15


def news(context: RenderContext, event: Event) -> str:
    fmt = context.fmt
    if isinstance(event, TryFailed):
        # By text, the others hear of it with the card, if it comes to them.
        if fmt.brief or event.attempt.missed:
            return result(context, event)
        return lines(fmt.card(event.card), _try(context, event.attempt))
    if isinstance(event, DaySettled):
        return "" if fmt.brief else _day_in_cards(context, event)
    if isinstance(event, Ruled):
        return objections.ruling(context, event)
    assert isinstance(event, CardSettled)
    if fmt.brief:
        return result(context, event) or sentences(_rated(context, event), _keepers(context, event))
    wrong = (_try(context, one) for one in event.unanswered if not one.right)
    return lines(f"{fmt.card(event.card)}: {fmt.bold(fmt.rating(event.card.rating))}", *wrong, _keepers(context, event))


def result(context: RenderContext, event: Event) -> str:
    fmt, viewer = context.fmt, context.view.viewer
    if isinstance(event, TryFailed):
        attempt = event.attempt
        if attempt.seat != viewer or attempt.missed:
            return _try(context, attempt) if context.in_group else ""
        return sentences(_try(context, attempt), fmt.say("The others may steal it.") if context.view.is_open else "")
    if not isinstance(event, CardSettled):
        return ""
    own = next((one for one in event.attempts if one.seat == viewer), None)
    if context.in_group:
        return sentences(placement.verdict(fmt, event.card, None, False), _keepers(context, event))
    if own is None:
        return ""
    if context.view.day and own not in event.unanswered:  # they may not have seen the card since yesterday
        return sentences(_rated(context, event), _keepers(context, event), objections.advice(context, event.card))
    verdict = placement.verdict(fmt, event.card, own.gap if own in event.unanswered else None, own.right)
    if own.right:
        return sentences(verdict, fmt.count("You have {n} card.", "You have {n} cards.", event.scores[own.seat]))
    return sentences(verdict, _keepers(context, event), objections.advice(context, event.card))


def recap(context: RenderContext, fact: Fact) -> str:
    assert fact.card is not None
    fmt = context.fmt
    keepers = [f"{context.named(who)} ({cards})" for who, cards in zip(fact.who, fact.numbers, strict=True)]
    kept = fmt.say("✅ Kept by {names}.", names=fmt.listed(keepers)) if keepers else fmt.say("🗑 Nobody got it.")
    return f"{fmt.short(fact.card, 40)}: {fmt.rating(fact.card.rating)}. {kept}"


def highlights(context: RenderContext) -> list[str]:
    fmt, won = context.fmt, _narrowest_guess(context)
    return [f"{fmt.icon('🦝' if won.steal else '🎯')}{_title(context, won)}: {_deed(context, won)}"] if won else []


def details(context: RenderContext, round: int) -> str:
    """Only the ending has a picture, and so only it has details: every trail, with its ratings."""
    fmt, trails = context.fmt, game_of(context.view).trails
    if round != SCORE_PAD or context.view.is_open:
        return ""
    rows = (
        f"{fmt.bold(context.name(seat))}: "
        + fmt.dot.join(fmt.icon(card.emoji) + fmt.rating(card.rating) for card in trails[seat])
        for seat in context.standings()
    )
    return lines(fmt.bold(fmt.say("The score pad")), *rows)


def picture(context: RenderContext, round: int | None, notes: Sequence[str]) -> bytes:
    from handlers.pictures.ending import Highlight, Standing, draw_ending

    fmt, won, trails = context.fmt, _narrowest_guess(context), game_of(context.view).trails
    rows = [Standing(*standing_of(context, seat), trails[seat]) for seat in context.standings()]
    highlight = Highlight(_title(context, won), _deed(context, won), won.card) if won else None
    return draw_ending(context.game_name, rows, fmt.language, bot=fmt.bot, highlight=highlight)


def _day_in_cards(context: RenderContext, event: DaySettled) -> str:
    fmt, worst_first = context.fmt, sorted(event.cards, key=lambda one: -rating_of(one[0]))

    def row(card: Card, keeper: int | None, longest: int) -> str:
        fate = "🗑" if keeper is None else f"✅ {context.name(keeper)}"
        return f"{fmt.bold(fmt.rating(card.rating))} {fmt.short(card, longest)} {fate}"

    rest = fmt.at_most([row(card, keeper, 50) for card, keeper in worst_first[1:]], MOST_CARDS_OF_A_DAY)
    heading = context.heading(fmt.say("The worst of day {number}", number=event.day))
    return lines(heading, row(*worst_first[0], 120), fmt.folded(rest) if rest else "")


def _try(context: RenderContext, attempt: Attempt) -> str:
    fmt, name, mine = context.fmt, context.name(attempt.seat), attempt.seat == context.view.viewer
    if attempt.missed:  # the table has said so already
        return ""
    if attempt.gap is None:
        return fmt.say("You passed.") if mine else fmt.say("{name} passed.", name=name)
    gap = placement.exactly(fmt, attempt.gap)
    return (
        fmt.say("❌ It isn’t {ranges}.", ranges=gap)
        if mine
        else fmt.say("❌ {name} said {range}.", name=name, range=gap)
    )


def _rated(context: RenderContext, event: CardSettled) -> str:
    fmt = context.fmt
    return fmt.say("{card} was {rating}.", card=fmt.quoted(event.card, 36), rating=fmt.rating(event.card.rating))


def _keepers(context: RenderContext, event: CardSettled) -> str:
    fmt, right = context.fmt, [attempt.seat for attempt in event.attempts if attempt.right]
    if not right:
        return fmt.say("🗑 Nobody got it.")
    if len(right) > 1:
        return fmt.say(
            "✅ Kept by {names}.", names=fmt.listed(f"{context.name(one)} ({event.scores[one]})" for one in right)
        )
    name, cards = context.name(right[0]), event.scores[right[0]]
    if right[0] == context.view.viewer:
        return fmt.count("✅ It’s yours: {n} card.", "✅ It’s yours: {n} cards.", cards)
    if len(event.attempts) > 1 and not event.together:
        return fmt.count("🦝 {name} steals it: {n} card.", "🦝 {name} steals it: {n} cards.", cards, name=name)
    return fmt.count("✅ {name} keeps it: {n} card.", "✅ {name} keeps it: {n} cards.", cards, name=name)


def _narrowest_guess(context: RenderContext) -> CardWon | None:
    """An open end is no squeeze."""
    won = (one for one in context.view.reveals() if isinstance(one, CardWon) and one.gap.is_closed)
    return min(won, key=lambda one: one.gap.width, default=None)


def _title(context: RenderContext, won: CardWon) -> str:
    return context.fmt.say("Boldest steal") if won.steal else context.fmt.say("Tightest squeeze")


def _deed(context: RenderContext, won: CardWon) -> str:
    fmt, name = context.fmt, context.named(context.view.holder(won.seat, won.round))
    gap, rating = placement.exactly(fmt, won.gap), fmt.rating(won.card.rating)
    verdict = fmt.say("{name} said {range}, and it was {rating}.", name=name, range=gap, rating=rating)
    return f"{fmt.quoted(won.card)}. {verdict}"
