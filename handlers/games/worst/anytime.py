"""What only a day of Worst Case has: its board, its last screen, and its reveals in brief."""

from domain.worst.anytime import ROUNDS_A_DAY
from domain.worst.scoring import LETTERS
from domain.worst.view import DayHand, Revealed
from handlers.core.request import Message
from handlers.games import days
from handlers.games.worst import cards, talk
from handlers.games.worst.cards import game_of
from handlers.wording import widths
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences


def board(context: RenderContext) -> Message:
    fmt, today = context.fmt, game_of(context.view).today
    task = fmt.say("Rank today’s hands whenever suits you: your own honestly, and the others as their Victim would.")
    if late := dict.fromkeys(game_of(context.view).sealed):
        task = lines(
            task,
            fmt.say("🔒 Earlier guesses stay sealed until their Victim ranks: {names}.", names=context.names(late)),
        )
    if not today:
        return Message(task, context.to_my_move())
    victims = [f"{one.place + 1} {context.name(one.victim)}" for one in today]
    hands = (
        lines(fmt.bold(victim), cards.listing(context, one.scenarios))
        for victim, one in zip(victims, today, strict=True)
    )
    watching = fmt.say("👥 No seat? Tap the card that each dreads most: {victims}.", victims=", ".join(victims))
    crowd = (row for one in today for row in talk.crowd_buttons(context, one.round, one.scenarios, str(one.place + 1)))
    return Message(lines(fmt.folded(fmt.paragraphs(*hands)), task, watching), (*context.to_my_move(), *crowd))


def saved(context: RenderContext) -> Message:
    """A visit's last screen."""
    fmt, ranked = context.fmt, [one for one in game_of(context.view).today if one.ranking]
    rows = [_saved(context, one) for one in ranked]
    if fmt.brief:
        how = fmt.say("[change {number}] redoes one.", number=ranked[-1].place + 1) if ranked else ""
        return Message(lines(days.all_done(context), *rows, how))
    labels = {str(one.place + 1): fmt.label("✏️ Change {number}", number=one.place + 1) for one in ranked}
    change = tuple(
        context.move_button(label if widths.fits(label, len(labels)) else f"✏️ {number}", "change", number)
        for number, label in labels.items()
    )
    return Message(fmt.paragraphs(days.all_done(context), lines(*rows)), (*filter(None, [change]), *context.to_group()))


def yesterday(context: RenderContext) -> str:
    """By text, each reveal has said it already."""
    view, first = context.view, game_of(context.view).first
    if context.fmt.brief or view.day is None or view.viewer is None:
        return ""
    recent = (one for one in view.reveals() if isinstance(one, Revealed) and first - ROUNDS_A_DAY <= one.round < first)
    matches, victim = max(((one.matches.get(view.viewer, 0), one.victim) for one in recent), default=(0, 0))
    if matches < 2 or view.options.duo:
        return ""
    return context.fmt.say("You read {name} best, with {matches} of 5.", name=context.name(victim), matches=matches)


def in_brief(context: RenderContext, event: Revealed) -> str:
    """A reveal by text, where a day's come together."""
    fmt, viewer = context.fmt, context.view.viewer
    worst = fmt.short(event.scenario(event.truth[-1]).face, 100)
    if viewer == event.victim and event.shared and event.matches:
        ((seat, matches),) = event.matches.items()
        return fmt.say("{name} matched {matches} of your 5.", name=context.name(seat), matches=matches)
    if viewer == event.victim:
        most = max(event.matches.values(), default=0)
        names = context.names(seat for seat, matches in event.matches.items() if matches == most)
        return (
            fmt.say("{names} read you best: {matches} of 5.", names=names, matches=most)
            if most
            else fmt.say("Nobody matched any of yours.")
        )
    own = fmt.say("You matched {matches} of 5.", matches=event.matches[viewer]) if viewer in event.matches else ""
    return sentences(
        fmt.say("The very worst for {victim}: {card}.", victim=context.name(event.victim), card=worst), own
    )


def _saved(context: RenderContext, hand: DayHand) -> str:
    fmt = context.fmt
    worst = fmt.short(hand.scenarios[LETTERS.index(hand.ranking[-1])].face, 24 if fmt.brief else 40)
    if hand.victim == context.view.viewer:
        return fmt.say("{number}. Your worst: {card}", number=hand.place + 1, card=worst)
    return fmt.say(
        "{number}. Worst for {name}: {card}", number=hand.place + 1, name=context.name(hand.victim), card=worst
    )
