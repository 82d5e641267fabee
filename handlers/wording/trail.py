"""Pain Trail."""

from collections.abc import Sequence

from domain.cards import Card, Face
from domain.trail.gaps import Gap, gap_label, gaps_between
from domain.trail.view import Attempt, CardSettled, GuessSaved, Highlight, TrailView, TryFailed
from handlers.request import Buttons, Message
from handlers.wording.scene import Scene, in_rows
from handlers.wording.voice import clipped, counted, lines, listed, rating, sentences

TRAIL_CHARACTERS = 1500  # for all the cards' texts together, so that any trail fits in a message
MOST_GAP_BUTTONS = 96


def prompt(scene: Scene, game: TrailView, seat: int) -> Message:
    assert game.card is not None
    voice, trail = scene.voice, game.trails[seat]
    progress = f"{len(trail)} of {game.target} cards"
    stealing = bool(game.failed)
    if not voice.rich:
        opening = "Pain Trail. Steal it?" if stealing else f"Pain Trail, {progress}. Place:"
        misses = sentences(*(f"{_tried(scene, one)}." for one in game.failed if one.gap))
        return Message(lines(f"{opening} {voice.card(game.card)}", misses, ask_by_text(scene, trail)))
    if scene.in_group:
        opening = f"{scene.mentioned(scene.view.players[seat])}, {'steal it?' if stealing else 'you’re up.'}"
    else:
        opening = scene.heading("Steal it?" if stealing else f"Card {game.round}" if game.together else "Your turn")
    misses = "" if scene.in_group or scene.view.private else _misses(scene, game.failed)
    text = voice.paragraphs(
        lines(opening, voice.bold(voice.card(game.card)), misses),
        lines(f"Where does it go on your trail? ({progress})", trail_with_gaps(scene, trail)),
        lines(f"Saved so far: {_place(game.own.gap)}" if game.own else "", scene.time_left()),
    )
    return Message(text, gap_buttons(scene, trail), alone=game.together)


def board(scene: Scene, game: TrailView) -> Message:
    """For `together`."""
    if game.card is None:  # too few players are left to turn up the next
        return Message(closing(scene, game))
    voice = scene.voice
    text = voice.paragraphs(
        lines(scene.heading(f"Pain Trail{voice.dot}card {game.round}"), voice.bold(voice.card(game.card))),
        "Everyone places it on their own trail, in private." if scene.view.awaited else "",
    )
    return Message(text, scene.to_private())


def closing(scene: Scene, game: TrailView) -> str:
    return scene.heading(f"Pain Trail · card {game.round}")


def trail_with_gaps(scene: Scene, trail: Sequence[Card]) -> str:
    longest = TRAIL_CHARACTERS // len(trail)
    rows = [f"{scene.voice.bold('A')} ▸ milder"]
    for gap, card in enumerate(trail, 1):
        shown = scene.voice.card(Face(clipped(card.text, longest), card.emoji)) if card.text else "(hidden for now)"
        rows.append(f"<code>{rating(card.rating):>6}</code>  {shown}")
        rows.append(f"{scene.voice.bold(gap_label(gap))} ▸{' worse' if gap == len(trail) else ''}")
    return "\n".join(rows)


def ask_by_text(scene: Scene, trail: Sequence[Card]) -> str:
    row = " ".join(f"{gap_label(gap)} {rating(card.rating)}" for gap, card in enumerate(trail))
    last = gap_label(len(trail))
    form = f"A-{last}" if len(last) == 1 else f"GUESS and a gap, A-{last},"
    return lines(f"Your trail: {row} {last}", sentences(f"Reply {form} or PASS.", scene.time_left()))


def gap_buttons(scene: Scene, trail: Sequence[Card]) -> Buttons:
    def label(gap: Gap) -> str:
        if gap.low is None:
            return f"< {rating(gap.high)}"
        return f"> {rating(gap.low)}" if gap.high is None else f"{rating(gap.low)}–{rating(gap.high)}"

    gaps = gaps_between(card.rating or 0 for card in trail)[:MOST_GAP_BUTTONS]
    buttons = [
        scene.move_button(f"{gap_label(at)} · {label(gap)}", "guess", gap_label(at)) for at, gap in enumerate(gaps)
    ]
    return (*in_rows(buttons, 2 if len(buttons) <= 8 else 3), (scene.move_button("Pass", "pass"),))


def saved(scene: Scene, event: GuessSaved, still_open: bool) -> Message:
    voice = scene.voice
    choice = f"Saved: {_place(event.attempt.gap)}" if event.attempt.gap else "You passed"
    if not voice.rich:
        return Message(f"{choice} for {quoted(scene, event.card)}." if still_open else "")
    text = lines(f"✅ {voice.bold(choice)}{scene.where}", voice.card(event.card))
    change = ((scene.move_button("Change my guess", "redo"),),) if still_open else ()
    return Message(text, (*change, *scene.to_group()))


def failed(scene: Scene, event: TryFailed) -> str:
    attempt = event.attempt
    if not scene.voice.rich:
        # The others hear of it with the card, if it comes to them.
        if attempt.seat != scene.view.viewer:
            return ""
        game = scene.view.game
        still_open = isinstance(game, TrailView) and game.card == event.card and bool(game.failed)
        steal = f"Others may steal {quoted(scene, event.card)}." if still_open else ""
        return sentences(_verdict(scene, attempt), steal)
    return _verdict(scene, attempt)


def settled(scene: Scene, event: CardSettled) -> str:
    voice = scene.voice
    right = [attempt.seat for attempt in event.attempts if attempt.right]
    value = voice.bold(rating(event.card.rating))
    if not voice.rich:
        # An earlier try by turns has had its verdict already.
        judged = event.attempts if event.together else event.attempts[-1:]
        own = next((attempt for attempt in judged if attempt.seat == scene.view.viewer), None)
        verdict = "" if own is None or own.gap is None else "Right!" if own.right else "Wrong."
        keepers = listed(scene.subject(seat) for seat in right) or "Nobody"
        count = f" ({event.scores[right[0]]} cards)" if len(right) == 1 else ""
        return sentences(verdict, f"{quoted(scene, event.card)} is {value}. {keepers} got it{count}.")
    reveal = f"{voice.card(event.card)}: {value}"
    if event.together:
        results = (f"{_verdict(scene, one)} {counted(event.scores[one.seat], 'card')}." for one in event.attempts)
        return lines(reveal, *results) if event.attempts else lines(reveal, "Nobody placed it.")
    if not right:
        return lines(*(_verdict(scene, one) for one in event.attempts[-1:]), "🗑 Nobody got it.", reveal)
    verb = "stole it" if len(event.attempts) > 1 else "got it"
    return lines(f"✅ {scene.subject(right[0])} {verb}: {counted(event.scores[right[0]], 'card')}.", reveal)


def highlight(scene: Scene, one: Highlight) -> str:
    title = "Boldest steal" if one.steal else "Tightest squeeze"
    deed = f"{scene.name(one.seat)} put {quoted(scene, one.card)} {_place(one.gap)}"
    return f"{scene.voice.icon('🦝' if one.steal else '🎯')}{title}: {deed}."


def quoted(scene: Scene, card: Card | Face) -> str:
    return f"“{scene.voice.text(card.text)}”" if scene.voice.rich else f'"{scene.voice.text(card.text)}"'


def _place(gap: Gap | None) -> str:
    if gap is None:
        return "a pass"
    if gap.low is None:
        return f"under {rating(gap.high)}"
    return f"over {rating(gap.low)}" if gap.high is None else f"between {rating(gap.low)} and {rating(gap.high)}"


def _tried(scene: Scene, attempt: Attempt) -> str:
    return f"Not {_place(attempt.gap)} ({scene.name(attempt.seat)})"


def _misses(scene: Scene, attempts: Sequence[Attempt]) -> str:
    return lines(*(f"❌ {_tried(scene, one)}" for one in attempts if one.gap))


def _verdict(scene: Scene, attempt: Attempt) -> str:
    icon, who = scene.voice.icon, scene.subject(attempt.seat)
    if attempt.gap is None:
        return f"{icon('➖')}{who} passed."
    mark, word = ("✅", "right") if attempt.right else ("❌", "wrong")
    return f"{icon(mark)}{who} said {_place(attempt.gap)}: {word}."
