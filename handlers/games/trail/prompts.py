"""Pain Trail, while a card is on the table."""

from collections.abc import Sequence

from domain.cards import Card
from domain.events import Event
from domain.game import Move
from domain.table.view import TableView
from domain.trail.game import PainTrail
from domain.trail.gaps import Guess, gaps_between
from domain.trail.view import GuessSaved, TrailView
from handlers.core.request import Buttons, Message
from handlers.games import days
from handlers.games.trail import objections, placement
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import lines, sentences

MISSES_SHOWN = 4


def game_of(view: TableView) -> TrailView:
    assert isinstance(view.game, TrailView)
    return view.game


def goal(context: RenderContext) -> str:
    target = PainTrail.target_for(context.view.options)
    if context.view.by_day:
        return context.fmt.count(
            "Three turns a day, whenever suits you. The day on which someone reaches {n} card is the last.",
            "Three turns a day, whenever suits you. The day on which someone reaches {n} cards is the last.",
            target,
        )
    return context.fmt.count("First to {n} card wins.", "First to {n} cards wins.", target)


def progress(context: RenderContext) -> str:
    if context.view.day:
        return days.title(context)
    return context.fmt.count("first to {n} card", "first to {n} cards", game_of(context.view).target)


def opening(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if view.viewer is None or not fmt.brief:
        return ""
    later = "" if view.viewer in view.awaited else fmt.say("I’ll text you on your turn.")
    return lines(placement.first_cards(fmt, game_of(view).trails[view.viewer]), later)


def in_play(context: RenderContext) -> str:
    fmt, view, game = context.fmt, context.view, game_of(context.view)
    if view.may_move and view.viewer is not None:  # a prompt follows, which by text has only the ratings
        return fmt.at_most(placement.trail_rows(fmt, game.trails[view.viewer], 40), 12) if fmt.brief else ""
    return fmt.say("On the table: {card}", card=fmt.card(game.card)) if game.card else ""


def gist(context: RenderContext) -> str:
    card = game_of(context.view).card
    return context.fmt.quoted(card, 30) if card else ""


def closing(context: RenderContext) -> str:
    card = game_of(context.view).card
    return context.fmt.card(card) if card else context.heading(context.game_name)


def lesson(view: TableView) -> str:
    return "steal" if game_of(view).failed else "place"


def prompt(context: RenderContext, seat: int, picked: str) -> Message:
    fmt, game = context.fmt, game_of(context.view)
    day = context.view.day
    if game.card is None:
        return Message(days.all_done(context), (*in_rows(objections.button(context), 1), *context.to_group()))
    turn = fmt.say("Card {number} of {all}", number=day.made + 1, all=day.decisions) if day else ""
    trail, name = game.trails[seat], context.mentioned(context.view.players[seat])
    teaching = sentences(
        placement.lesson(fmt) if context.is_new("place") else "",
        fmt.say("Get it right on your own trail, and it’s yours.") if game.failed and context.is_new("steal") else "",
    )
    if fmt.brief:
        ask = fmt.say("Steal it? {card}.", card=fmt.card(game.card)) if game.failed else ""
        ask = ask or (
            f"{turn}: {fmt.card(game.card)}." if day else fmt.say("Your card: {card}.", card=fmt.card(game.card))
        )
        reply = sentences(placement.how_to_guess(fmt, trail), context.time_left()) if not day or day.is_fresh else ""
        return Message(
            lines(sentences(ask, _misses(context, game), teaching), placement.lettered_gaps(fmt, trail), reply)
        )
    if context.in_group:
        call = fmt.say("{name}, steal it?", name=name) if game.failed else fmt.say("{name}, you’re up", name=name)
        above = placement.folded_trail(fmt, fmt.say("The trail, mildest first:"), trail)
    else:
        call, above = (
            fmt.say("Steal it?") if game.failed else turn or fmt.say("Your turn"),
            placement.own_trail(fmt, trail),
        )
        if day and game.failed:
            call = fmt.say("{name} missed this one. Steal it?", name=context.name(game.failed[-1].seat))
    saved = game.own and game.own.gap
    text = lines(
        context.heading(call, held(context, len(trail), game.target)),
        fmt.bold(fmt.card(game.card)),
        sentences(fmt.say("How bad is that?"), teaching),
        _misses(context, game),
        fmt.say("🔒 Saved: {range}.", range=placement.exactly(fmt, saved)) if saved else "",
        context.time_left() if not day or day.is_fresh else "",
    )
    return Message(text, guess_buttons(context, trail, fmt.label("Pass")), above)


def held(context: RenderContext, cards: int, target: int) -> str:
    if context.view.day and cards >= target:
        return context.fmt.count("{n} card", "{n} cards", cards)
    if cards >= target:
        return context.fmt.count("{n} card, in a tie-break", "{n} cards, in a tie-break", cards)
    return context.fmt.count("{cards} of {n} card", "{cards} of {n} cards", target, cards=cards)


def guess_buttons(context: RenderContext, trail: Sequence[Card], passing: str) -> Buttons:
    button = context.move_button
    return placement.gap_buttons(
        context.fmt,
        trail,
        lambda label, gap: button(label, "guess", gap),
        button(passing, "pass"),
        *objections.button(context),
    )


def board(context: RenderContext) -> Message:
    fmt, card = context.fmt, game_of(context.view).card
    if context.view.day:
        return Message(fmt.say("Everyone has three cards to place today."), context.to_my_move())
    if card is None:  # too few players are left to turn up the next
        return Message(closing(context))
    heading = context.heading(context.game_name, fmt.say("card {number}", number=context.view.round))
    task = fmt.say("How bad is that? Everyone places it on their own trail, in secret.")
    return Message(lines(heading, fmt.bold(fmt.card(card)), task), context.to_my_move())


def receipt(context: RenderContext, event: Event, can_change: bool) -> Message:
    """Once the last guess is in, the result says it all."""
    assert isinstance(event, GuessSaved)
    fmt = context.fmt
    if not can_change:
        return Message("")
    saved = (
        fmt.say("🔒 Saved: {range}.", range=placement.exactly(fmt, event.gap))
        if event.gap
        else fmt.say("🔒 You passed.")
    )
    change = (context.move_button(fmt.label("Change"), "redo"),)
    return Message(lines(fmt.short(event.card, 30 if fmt.brief else 100), saved), (change, *context.to_group()))


def meaning(context: RenderContext, seat: int, move: Move) -> str:
    fmt, game = context.fmt, game_of(context.view)
    assert game.card is not None
    gaps = gaps_between(card.rating or 0 for card in game.trails[seat])
    choice = placement.exactly(fmt, gaps[move.gap]) if isinstance(move, Guess) else fmt.label("Pass")
    return f"{fmt.card(game.card)}: {fmt.bold(choice)}"


def _misses(context: RenderContext, game: TrailView) -> str:
    if context.view.day:  # beside the reader's own last result, each must say whose it is
        fmt, tries = context.fmt, ((context.name(one.seat), one.gap) for one in game.failed[-2:])
        return sentences(
            *(
                fmt.say("{name} wrongly said {range}.", name=name, range=placement.exactly(fmt, gap))
                for name, gap in tries
                if gap
            )
        )
    ranges = list(dict.fromkeys(placement.exactly(context.fmt, one.gap) for one in game.failed if one.gap))
    either = context.fmt.language.either(ranges[-MISSES_SHOWN:])
    is_just_above = context.in_group and len(game.failed) == 1
    return context.fmt.say("❌ It isn’t {ranges}.", ranges=either) if ranges and not is_just_above else ""
