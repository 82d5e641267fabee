"""The things on a Worst Case table: the round, the wheel, the scenarios and the red cards."""

from collections.abc import Iterable

from domain.cards import Face
from domain.table.view import TableView
from domain.worst.scoring import Wheel
from domain.worst.view import WRITTEN, Scenario, WorstView
from handlers.games import days
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines
from handlers.wording.quotes import without_double_quotes
from infra.languages import translatable

WHEELS = {
    "four_is_more": (translatable("The 4 Is More!"), translatable("1 point a match, +4 for the second worst")),
    "all_bonus": (translatable("All = Bonus!"), translatable("1 point a match, +5 for all five")),
    "bad_is_good": (translatable("Bad Is Good!"), translatable("1 point a match, +1 for the mildest")),
    "score_your_chips": (translatable("Score Your Chips!"), translatable("Matches score 1 (mildest) to 5 (worst)")),
    "triple_up": (translatable("Triple Up!"), translatable("3 points a match")),
    "double_up": (translatable("Double Up!"), translatable("2 points a match")),
}
LONGEST_FOR_A_REMINDER = 24  # of a card that the reader has just seen in full


def game_of(view: TableView) -> WorstView:
    assert isinstance(view.game, WorstView)
    return view.game


def progress(context: RenderContext) -> str:
    game = game_of(context.view)
    if context.view.day:
        return days.title(context)
    if game.round > game.rounds:
        return context.fmt.say("Tie-break")
    return context.fmt.say("Round {round} of {rounds}", round=game.round, rounds=game.rounds)


def position(context: RenderContext) -> str:
    """Where a prompt stands: in the game or, over days, in the reader's visit."""
    fmt, day = context.fmt, context.view.day
    if day is None:
        return progress(context)
    if day.made >= day.decisions:
        return fmt.say("For the next day")
    if day.made < 0:
        return fmt.say("From an earlier day")
    return fmt.say("Hand {number} of {all}", number=day.made + 1, all=day.decisions)


def victim_is(context: RenderContext) -> str:
    fmt, victim = context.fmt, game_of(context.view).victim
    if victim == context.view.viewer:
        return fmt.say("You are the Victim")
    return fmt.say("{name} is the Victim", name=context.name(victim))


def wheel_name(fmt: Formatter, wheel: Wheel) -> str:
    return fmt.say(WHEELS[wheel.id][0]) if wheel.id in WHEELS else ""


def wheel_points(fmt: Formatter, wheel: Wheel, named: bool = False) -> str:
    if wheel.id not in WHEELS:
        return ""
    name = f"{fmt.bold(wheel_name(fmt, wheel))} " if named and not fmt.brief else ""
    return f"{fmt.icon('🎡')}{name}{fmt.say(WHEELS[wheel.id][1])}."


def red_text(fmt: Formatter, card: Face) -> str:
    """Not yet escaped. A group's own may come with its dots."""
    words = fmt.language.card(card).lstrip(".… ")
    return fmt.label("“{card}”", card=without_double_quotes(words)) if card.id == WRITTEN else words


def scenario(context: RenderContext, one: Scenario, mark: str = "", longest: int = 1000, signed: bool = True) -> str:
    fmt = context.fmt
    shown = f"{mark or fmt.bold(one.letter)} {fmt.short(one.face, longest)}"
    if one.red is None or one.red_by is None:
        return shown
    worse = f"{shown} {'🟥' if fmt.emoji else '+'} {fmt.text(red_text(fmt, one.red))}"
    return f"{worse} ({context.name(one.red_by)})" if signed else worse


def listing(context: RenderContext, scenarios: Iterable[Scenario], longest: int = 1000) -> str:
    return lines(*(scenario(context, one, longest=longest) for one in scenarios))


def in_order(context: RenderContext, mildest_first: Iterable[Scenario], longest: int = 1000) -> str:
    fmt = context.fmt
    return lines(*(f"{chip(fmt, at)} {fmt.short(one.face, longest)}" for at, one in enumerate(mildest_first, 1)))


def chip(fmt: Formatter, number: int) -> str:
    return f"{number}\ufe0f\u20e3" if fmt.emoji else str(number)


def quoted(fmt: Formatter, one: Scenario) -> str:
    tail = f" … {red_text(fmt, one.red)}" if one.red else ""
    return fmt.say("“{card}”", card=fmt.text(fmt.language.card(one.face) + tail))
