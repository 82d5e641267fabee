"""Pain Trail."""

from collections.abc import Sequence

from domain.cards import Card, Face
from domain.trail.gaps import Gap, gap_label, gaps_between
from domain.trail.view import Attempt, CardSettled, GuessSaved, Highlight, TrailView, TryFailed
from handlers.messages.context import RenderContext, in_rows
from handlers.messages.formatter import clipped, counted, lines, listed, rating, sentences
from handlers.request import Buttons, Message

TRAIL_CHARACTERS = 1500  # for all the cards' texts together, so that any trail fits in a message
MOST_GAP_BUTTONS = 96


def prompt(context: RenderContext, game: TrailView, seat: int) -> Message:
    assert game.card is not None
    fmt, trail = context.fmt, game.trails[seat]
    progress = f"{len(trail)} of {game.target} cards"
    stealing = bool(game.failed)
    if fmt.brief:
        opening = "Pain Trail. Steal it?" if stealing else f"Pain Trail, {progress}. Place:"
        misses = sentences(*(f"{_tried(context, one)}." for one in game.failed if one.gap))
        return Message(lines(f"{opening} {fmt.card(game.card)}", misses, ask_by_text(context, trail)))
    if context.in_group:
        opening = f"{context.mentioned(context.view.players[seat])}, {'steal it?' if stealing else 'you’re up.'}"
    else:
        opening = context.heading("Steal it?" if stealing else f"Card {game.round}" if game.together else "Your turn")
    misses = "" if context.in_group or context.view.private else _misses(context, game.failed)
    text = fmt.paragraphs(
        lines(opening, fmt.bold(fmt.card(game.card)), misses),
        lines(f"Where does it go on your trail? ({progress})", trail_with_gaps(context, trail)),
        lines(f"Saved so far: {_place(game.own.gap)}" if game.own else "", context.time_left()),
    )
    return Message(text, gap_buttons(context, trail), alone=game.together)


def board(context: RenderContext, game: TrailView) -> Message:
    """For `together`."""
    if game.card is None:  # too few players are left to turn up the next
        return Message(closing(context, game))
    fmt = context.fmt
    text = fmt.paragraphs(
        lines(context.heading(f"Pain Trail{fmt.dot}card {game.round}"), fmt.bold(fmt.card(game.card))),
        "Everyone places it on their own trail, in private." if context.view.awaited else "",
    )
    return Message(text, context.to_private())


def closing(context: RenderContext, game: TrailView) -> str:
    return context.heading(f"Pain Trail · card {game.round}")


def trail_with_gaps(context: RenderContext, trail: Sequence[Card]) -> str:
    longest = TRAIL_CHARACTERS // len(trail)
    rows = [f"{context.fmt.bold('A')} ▸ milder"]
    for gap, card in enumerate(trail, 1):
        shown = (
            context.fmt.card(Face(card.id, clipped(card.text, longest), card.emoji))
            if card.text
            else "(hidden for now)"
        )
        rows.append(f"<code>{rating(card.rating):>6}</code>  {shown}")
        rows.append(f"{context.fmt.bold(gap_label(gap))} ▸{' worse' if gap == len(trail) else ''}")
    return "\n".join(rows)


def ask_by_text(context: RenderContext, trail: Sequence[Card]) -> str:
    row = " ".join(f"{gap_label(gap)} {rating(card.rating)}" for gap, card in enumerate(trail))
    last = gap_label(len(trail))
    form = f"A-{last}" if len(last) == 1 else f"GUESS and a gap, A-{last},"
    return lines(f"Your trail: {row} {last}", sentences(f"Reply {form} or PASS.", context.time_left()))


def gap_buttons(context: RenderContext, trail: Sequence[Card]) -> Buttons:
    def label(gap: Gap) -> str:
        if gap.low is None:
            return f"< {rating(gap.high)}"
        return f"> {rating(gap.low)}" if gap.high is None else f"{rating(gap.low)}–{rating(gap.high)}"

    gaps = gaps_between(card.rating or 0 for card in trail)[:MOST_GAP_BUTTONS]
    buttons = [
        context.move_button(f"{gap_label(at)} · {label(gap)}", "guess", gap_label(at)) for at, gap in enumerate(gaps)
    ]
    return (*in_rows(buttons, 2 if len(buttons) <= 8 else 3), (context.move_button("Pass", "pass"),))


def saved(context: RenderContext, event: GuessSaved, still_open: bool) -> Message:
    fmt = context.fmt
    choice = f"Saved: {_place(event.gap)}" if event.gap else "You passed"
    if fmt.brief:
        return Message(f"{choice} for {quoted(context, event.card)}." if still_open else "")
    text = lines(f"✅ {fmt.bold(choice)}{context.where}", fmt.card(event.card))
    change = ((context.move_button("Change my guess", "redo"),),) if still_open else ()
    return Message(text, (*change, *context.to_group()))


def failed(context: RenderContext, event: TryFailed) -> str:
    attempt = event.attempt
    if context.fmt.brief:
        # The others hear of it with the card, if it comes to them.
        if attempt.seat != context.view.viewer:
            return ""
        game = context.view.game
        still_open = isinstance(game, TrailView) and game.card == event.card and bool(game.failed)
        steal = f"Others may steal {quoted(context, event.card)}." if still_open else ""
        return sentences(_verdict(context, attempt), steal)
    return _verdict(context, attempt)


def settled(context: RenderContext, event: CardSettled) -> str:
    fmt = context.fmt
    right = [attempt.seat for attempt in event.attempts if attempt.right]
    value = fmt.bold(rating(event.card.rating))
    if fmt.brief:
        # An earlier try by turns has had its verdict already.
        judged = event.attempts if event.together else event.attempts[-1:]
        own = next((attempt for attempt in judged if attempt.seat == context.view.viewer), None)
        verdict = "" if own is None or own.gap is None else "Right!" if own.right else "Wrong."
        keepers = listed(context.subject(seat) for seat in right) or "Nobody"
        count = f" ({event.scores[right[0]]} cards)" if len(right) == 1 else ""
        return sentences(verdict, f"{quoted(context, event.card)} is {value}. {keepers} got it{count}.")
    reveal = f"{fmt.card(event.card)}: {value}"
    if event.together:
        results = (f"{_verdict(context, one)} {counted(event.scores[one.seat], 'card')}." for one in event.attempts)
        return lines(reveal, *results) if event.attempts else lines(reveal, "Nobody placed it.")
    if not right:
        return lines(*(_verdict(context, one) for one in event.attempts[-1:]), "🗑 Nobody got it.", reveal)
    verb = "stole it" if len(event.attempts) > 1 else "got it"
    return lines(f"✅ {context.subject(right[0])} {verb}: {counted(event.scores[right[0]], 'card')}.", reveal)


def highlight(context: RenderContext, one: Highlight) -> str:
    title = "Boldest steal" if one.steal else "Tightest squeeze"
    deed = f"{context.name(one.seat)} put {quoted(context, one.card)} {_place(one.gap)}"
    return f"{context.fmt.icon('🦝' if one.steal else '🎯')}{title}: {deed}."


def quoted(context: RenderContext, card: Card | Face) -> str:
    return f"“{context.fmt.text(card.text)}”" if not context.fmt.brief else f'"{context.fmt.text(card.text)}"'


def _place(gap: Gap | None) -> str:
    if gap is None:
        return "a pass"
    if gap.low is None:
        return f"under {rating(gap.high)}"
    return f"over {rating(gap.low)}" if gap.high is None else f"between {rating(gap.low)} and {rating(gap.high)}"


def _tried(context: RenderContext, attempt: Attempt) -> str:
    return f"Not {_place(attempt.gap)} ({context.name(attempt.seat)})"


def _misses(context: RenderContext, attempts: Sequence[Attempt]) -> str:
    return lines(*(f"❌ {_tried(context, one)}" for one in attempts if one.gap))


def _verdict(context: RenderContext, attempt: Attempt) -> str:
    icon, who = context.fmt.icon, context.subject(attempt.seat)
    if attempt.gap is None:
        return f"{icon('➖')}{who} passed."
    mark, word = ("✅", "right") if attempt.right else ("❌", "wrong")
    return f"{icon(mark)}{who} said {_place(attempt.gap)}: {word}."
