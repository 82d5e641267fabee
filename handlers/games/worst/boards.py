"""What the whole table sees of a Worst Case round, before its reveal."""

from domain.worst.moves import CEREMONIES, Phase
from domain.worst.scoring import rounds_for
from domain.worst.view import WorstView
from handlers.core.request import Message
from handlers.games.worst import anytime, cards, talk
from handlers.games.worst.cards import game_of
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences
from infra.languages import translatable

_PLACES = (
    translatable("the mildest"),
    translatable("second mildest"),
    translatable("in the middle"),
    translatable("second worst"),
    translatable("the worst"),
)


def goal(context: RenderContext) -> str:
    fmt, view = context.fmt, context.view
    if view.options.duo:
        pace = fmt.say("You play two a day, whenever suits you.") if view.by_day else ""
        return sentences(
            fmt.say("Six rounds and one shared score: how many of each other’s 30 cards can you place?"), pace
        )
    rounds = game_of(view).rounds if view.game else rounds_for(max(len(view.players), view.fewest), view.options.quick)
    pace = fmt.say("You play three a day, whenever suits you.") if view.by_day else ""
    return sentences(fmt.count("Most points after {n} round wins.", "Most points after {n} rounds wins.", rounds), pace)


def opening(context: RenderContext) -> str:
    fmt = context.fmt
    how = fmt.say("Each round, one of you is the Victim and ranks five disasters. The others guess that order.")
    later = fmt.say("You play from the next day.") if context.view.day else fmt.say("You play from the next round.")
    return sentences(how, later if game_of(context.view).is_early else victim_waits(context))


def latecomers(context: RenderContext) -> str:
    if context.view.day:
        return context.fmt.say("A newcomer plays from the next day.")
    return context.fmt.say("A newcomer plays from the next round.")


def victim_waits(context: RenderContext) -> str:
    """For a reader with no board, who would otherwise hear nothing until the red cards are down."""
    view, game = context.view, game_of(context.view)
    waits = view.phase == Phase.WORSE and game.victim == view.viewer and view.awaited
    return context.fmt.say("You’re the Victim now. Your cards come after the red ones.") if waits else ""


def gist(context: RenderContext) -> str:
    return cards.victim_is(context)


def closing(context: RenderContext) -> str:
    return context.heading(cards.progress(context), cards.victim_is(context))


def in_play(context: RenderContext) -> str:
    game = game_of(context.view)
    if context.view.may_move or context.view.day or not game.scenarios:
        return ""
    wheel = cards.wheel_points(context.fmt, game.wheel)
    return lines(sentences(f"{cards.victim_is(context)}.", wheel), cards.listing(context, game.scenarios))


def board(context: RenderContext) -> Message:
    fmt, game = context.fmt, game_of(context.view)
    if context.view.day:
        return anytime.board(context)
    if game.phase in CEREMONIES:
        text, label = _ceremony(context, game)
        typed = fmt.say("[next] moves the game on.") if fmt.brief else ""
        return Message(lines(text, typed), ((context.move_button(label, "next", style="primary"),),))
    victim, scenarios = context.name(game.victim), game.scenarios
    if game.phase == Phase.WORSE:
        # They are announced all together, by the next board.
        scenarios = tuple(one._replace(red=None) for one in scenarios)
        task = fmt.say("🟥 Everyone but {name} may make one worse with a red card.", name=victim)
    else:
        task = fmt.say("{name} ranks them honestly, mildest first. Everyone else guesses that order.", name=victim)
    players = sorted(one.red_by for one in scenarios if one.red and one.red_by is not None)
    reds = fmt.say("🟥 <b>Made worse by {names}!</b>", names=context.names(players)) if players else ""
    top = lines(closing(context), cards.wheel_points(fmt, game.wheel, named=True))
    options, crowd = context.view.options, talk.crowd_buttons(context, game.round, game.scenarios)
    follows_a_reveal = game.round > 1 and not options.party and (game.phase == Phase.WORSE or options.nored)
    if follows_a_reveal and context.view.settings.pace == "live":  # any more would push the picture off the screen
        return Message(closing(context), (*context.to_my_move(), *(crowd if options.nored else ())))
    listing = cards.listing(context, scenarios)
    watching = fmt.say("👥 No seat? Tap the card that {name} dreads most.", name=victim)
    return Message(fmt.paragraphs(top, lines(reds, listing), lines(task, watching)), (*context.to_my_move(), *crowd))


def _ceremony(context: RenderContext, game: WorstView) -> tuple[str, str]:
    """The text, and its one button's label."""
    fmt, victim = context.fmt, context.name(game.victim)
    if game.phase == Phase.REST:
        return fmt.say("Talk it over."), fmt.label("▶️ Next round")
    if game.phase == Phase.SPIN:
        ask = fmt.say("{name}, spin the wheel! It decides what this round’s matches are worth.", name=victim)
        return lines(closing(context), ask), fmt.label("🎡 Spin")
    turned = [_turned(context, game, at) for at in range(len(game.turned))]
    coming = game.scenarios[len(turned)]
    ask = fmt.say("{name}, turn over the next card: {card}", name=victim, card=cards.scenario(context, coming))
    earlier = fmt.folded(fmt.paragraphs(*turned[:-1])) if turned[:-1] else ""
    text = lines(earlier, closing(context), fmt.paragraphs(*turned[-1:], ask))
    return text, fmt.label("🃏 Turn over {letter}", letter=coming.letter)


def _turned(context: RenderContext, game: WorstView, at: int) -> str:
    fmt, chips = context.fmt, game.turned[at]
    truth = chips[game.victim]
    right = context.names(seat for seat, chip in enumerate(chips) if chip == truth and seat != game.victim)
    place = f"{context.name(game.victim)}: {cards.chip(fmt, truth)} {fmt.bold(fmt.say(_PLACES[truth - 1]))}."
    matched = fmt.say("✅ Matched by {names}.", names=right) if right else fmt.say("❌ Nobody matched.")
    return lines(cards.scenario(context, game.scenarios[at]), sentences(place, matched))
