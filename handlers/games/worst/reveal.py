"""How a round of Worst Case ends."""

from collections import Counter

from domain.worst.scoring import chips_of, matched_chips
from domain.worst.view import Revealed, Tied, Voided
from handlers.games.worst.wording import CHIPS, scenario, victim_waits, wheel
from handlers.messages.context import RenderContext
from handlers.messages.formatter import counted, lines, sentences


def revealed(context: RenderContext, event: Revealed) -> str:
    fmt = context.fmt
    if fmt.brief:
        return _by_text(context, event)
    scored = [seat for seat, points in enumerate(event.points) if points is not None and seat != event.victim]
    pad = sorted([*scored, event.victim], key=lambda seat: -event.scores[seat])
    return fmt.paragraphs(
        lines(
            f"🎭 {fmt.bold(f'Round {event.round}: how {context.name(event.victim)} ranked them')}",
            "Tap each card’s chips to turn them over.",
        ),
        *(
            lines(scenario(context, one), fmt.spoiler(_chips(context, event, at)))
            for at, one in enumerate(event.scenarios)
        ),
        lines(
            wheel(context, event.wheel.id),
            fmt.spoiler(lines(*(_working(context, event, seat) for seat in (*scored, event.victim)))),
        ),
        lines(
            f"📝 {fmt.bold('Score pad')}",
            fmt.spoiler(fmt.dot.join(f"{context.name(seat)} {event.scores[seat]}" for seat in pad)),
        ),
    )


def gains(context: RenderContext, event: Revealed) -> str:
    return ", ".join(
        f"{context.name(seat)} +{points}" for seat, points in enumerate(event.points) if points is not None
    )


def voided(context: RenderContext, event: Voided) -> str:
    victim, icon = context.name(event.victim), context.fmt.icon("🚫")
    if event.skipped:
        return f"{icon}Round {event.round} is skipped: its Victim, {victim}, isn't playing."
    return f"{icon}Round {event.round} is void without {victim}, its Victim. Nobody scores, and red cards go back."


def tied(context: RenderContext, event: Tied) -> str:
    return f"{context.fmt.icon('⚖️')}{context.names(event.seats)} are tied for first, so everyone plays another round."


def best_read(context: RenderContext) -> str:
    hits: Counter[tuple[int, int]] = Counter()
    tries: Counter[tuple[int, int]] = Counter()
    for call in context.view.calls:
        if call.about is not None:
            hits[call.seat, call.about] += call.hits
            tries[call.seat, call.about] += call.tries
    if not hits.total():
        return ""
    pair = max(tries, key=lambda pair: (hits[pair] / tries[pair], tries[pair]))
    reader, victim = map(context.name, pair)
    return f"{context.fmt.icon('🔮')}Best read: {reader} matched {hits[pair]} of {victim}'s {tries[pair]} chips."


def _chips(context: RenderContext, event: Revealed, card: int) -> str:
    truth = chips_of(event.rankings[event.victim])[card]
    others = [
        (seat, chips_of(order)[card]) for seat, order in enumerate(event.rankings) if order and seat != event.victim
    ]
    marks = " · ".join(f"{context.name(seat)} {chip} {'✅' if chip == truth else '❌'}" for seat, chip in others)
    return lines(context.fmt.bold(f"{context.name(event.victim)}: {truth}, {CHIPS[truth - 1]}"), marks)


def _working(context: RenderContext, event: Revealed, seat: int) -> str:
    total = f"{context.name(seat)} +{event.points[seat]}"
    if seat == event.victim:
        return f"{total}: the Victim gets the best score"
    if not event.rankings[seat]:
        return f"{total}: no ranking"
    matched = matched_chips(event.rankings[seat], event.rankings[event.victim])
    how = counted(len(matched), "match", "matches")
    if matched and event.wheel.per_match is None:
        how += f", on chip{'s' * (len(matched) > 1)} {' + '.join(map(str, matched))}"
    elif matched and event.wheel.per_match != 1:
        how += f" × {event.wheel.per_match}"
    bonus = event.wheel.earned_bonus(matched)
    return f"{total}: {how}{f' + {bonus} bonus' if bonus else ''}"


def _by_text(context: RenderContext, event: Revealed) -> str:
    viewer, truth = context.view.viewer, event.rankings[event.victim]
    own = "" if viewer is None or viewer == event.victim else event.rankings[viewer]
    pad = ", ".join(
        f"{context.name(seat)} {event.scores[seat]} (+{points})"
        for seat, points in enumerate(event.points)
        if points is not None
    )
    return sentences(
        f"Round {event.round}: {context.subject(event.victim)} ranked {truth}.",
        f"You matched {len(matched_chips(own, truth))}." if own else "",
        f"{pad}.",
        victim_waits(context),
    )
