"""Worst Case, up to the reveal."""

from collections.abc import Sequence

from domain.worst.scoring import LETTERS
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Scenario, WorstView
from handlers.messages.context import RenderContext
from handlers.messages.formatter import lines, sentences
from handlers.request import Buttons, Message

CHIPS = ("bad", "very bad", "awful", "horrible", "the worst")
WHEELS = {
    "four_is_more": ("The 4 Is More!", "1 point a match, +4 if chip 4 matches"),
    "all_bonus": ("All = Bonus!", "1 point a match, +5 if all five match"),
    "bad_is_good": ("Bad Is Good!", "1 point a match, +1 if chip 1 matches"),
    "score_your_chips": ("Score Your Chips!", "each match scores its chip's number"),
    "triple_up": ("Triple Up!", "3 points a match"),
    "double_up": ("Double Up!", "2 points a match"),
}


def wheel(context: RenderContext, wheel_id: str) -> str:
    name, points = WHEELS[wheel_id]
    return (
        f"🎡 {context.fmt.bold(name)} {points[0].upper()}{points[1:]}."
        if not context.fmt.brief
        else f"Wheel: {points}."
    )


def scenario(context: RenderContext, one: Scenario) -> str:
    fmt = context.fmt
    shown = f"{fmt.bold(one.letter)} {fmt.card(one.face)}"
    if one.red is None or one.red_by is None:
        return shown
    red = f"{fmt.text(one.red.text)} ({context.name(one.red_by)})"
    return f"{shown}\n      🟥 … {red}" if not fmt.brief else f"{shown} + {red}"


def board(context: RenderContext, game: WorstView) -> Message:
    victim = context.name(game.victim)
    if game.phase == "worse":
        task = f"Make it worse! Everyone but {victim} may add a red card, in private."
    else:
        task = f"Rank them in private, mildest first. {victim} is honest, and everyone else predicts {victim}."
    text = context.fmt.paragraphs(
        _opening(context, game), _scenarios(context, game.scenarios), task if context.view.awaited else ""
    )
    return Message(text, context.to_private())


def closing(context: RenderContext, game: WorstView) -> str:
    return context.heading(f"Worst Case · {_round(game)}")


def prompt(context: RenderContext, game: WorstView) -> Message:
    return _red_prompt(context, game) if game.phase == "worse" else ranking_prompt(context, game, "")


def ranking_prompt(context: RenderContext, game: WorstView, picked: str) -> Message:
    """`picked` is the ranking so far, which lives only in the buttons."""
    fmt, victim = context.fmt, context.name(game.victim)
    is_victim = game.victim == context.view.viewer
    task = "Rank them as you honestly feel" if is_victim else f"Predict how {victim} ranks them"
    if fmt.brief:
        has_had_the_wheel = not (is_victim or game.skips_red_step or context.view.options.nored)  # with their red cards
        opening = f"Round {game.round}." if has_had_the_wheel else _opening(context, game)
        ask = sentences(f"{task}, mildest first. Reply like CAEBD.", context.time_left())
        way_back = "Red cards no longer wait for you. JOIN changes that." if game.skips_red_step else ""
        return Message(lines(opening, _scenarios(context, game.scenarios), ask, way_back))
    if len(picked) == len(LETTERS) - 1:
        picked += next(letter for letter in LETTERS if letter not in picked)
    left = [one for one in game.scenarios if one.letter not in picked]
    so_far = [game.scenarios[LETTERS.index(letter)] for letter in picked]
    if not left:
        step = "Happy with that order?"
    else:
        chip = f"chip {len(picked) + 1}, {CHIPS[len(picked)]}"
        step = f"Tap the mildest one that is left, for {chip}." if picked else "Tap the mildest one."
    text = fmt.paragraphs(
        _opening(context, game),
        _in_order(context, so_far),
        _scenarios(context, left),
        lines(
            f"{task}, mildest first. {fmt.bold(step)}",
            "" if picked else f"Or type it, like {fmt.command('rank C A E B D')}",
            f"Saved so far: {' '.join(game.ranking)}" if game.ranking else "",
            context.time_left(),
        ),
    )
    # If nobody is waited for, the red step ends before it can be answered, so this is the way back to it.
    wake = (
        ((context.game_button("🟥 Wait for my red cards again", "join"),),)
        if game.skips_red_step and not picked
        else ()
    )
    return Message(text, (*_ranking_buttons(context, picked, left), *wake), alone=True)


def ranking_saved(context: RenderContext, event: RankingSaved, still_open: bool) -> Message:
    fmt, mildest, worst = context.fmt, event.scenarios[0], event.scenarios[-1]
    if fmt.brief:
        echo = f"Saved. Mildest: {fmt.card(mildest.face)}. Worst: {fmt.card(worst.face)}."
        # The reveal follows in the same text, and shows the order.
        return Message(echo if still_open else f"Saved: {''.join(one.letter for one in event.scenarios)}.")
    if still_open:
        after = "You can change it until the last one is in."
    else:
        after = "Everyone is in, and the reveal is in the group." if context.title else ""
    text = fmt.paragraphs(
        lines(f"✅ {fmt.bold('Ranking saved')}{context.where}", "Mildest first:"),
        _in_order(context, event.scenarios),
        after,
    )
    change = ((context.move_button("Change my ranking", "redo"),),) if still_open else ()
    return Message(text, (*change, *context.to_group()))


def red_played(context: RenderContext, event: RedPlayed, still_open: bool) -> Message:
    if context.fmt.brief:
        return Message(f"Your red card is on {event.scenario.letter}. Ranking comes next." if still_open else "")
    return Message(lines("✅ Red card played:", scenario(context, event.scenario)), context.to_group())


def red_passed(context: RenderContext, event: RedPassed, still_open: bool) -> Message:
    if event.too_late:
        return Message("The red cards are over for this round, but I'll wait for yours in the next.")
    if context.fmt.brief and not still_open:
        return Message("")
    return Message(f"{context.fmt.icon('✅')}No red card this round. Ranking comes next.", context.to_group())


def victim_waits(context: RenderContext) -> str:
    """For a reader with no board, who would otherwise hear nothing until the red cards are down."""
    game = context.view.game
    waits = isinstance(game, WorstView) and game.phase == "worse" and game.victim == context.view.viewer
    return "You're the Victim now: cards soon." if waits and context.view.awaited and context.fmt.brief else ""


def _round(game: WorstView) -> str:
    return f"round {game.round} of {game.rounds}" if game.round <= game.rounds else "tie-break"


def _opening(context: RenderContext, game: WorstView) -> str:
    victim = "You are" if game.victim == context.view.viewer else f"{context.fmt.bold(context.name(game.victim))} is"
    if context.fmt.brief:
        return f"{_round(game).capitalize()}. {victim} the Victim. {wheel(context, game.wheel.id)}"
    return lines(
        context.heading(f"Worst Case · {_round(game)}"), f"{victim} the Victim.", wheel(context, game.wheel.id)
    )


def _scenarios(context: RenderContext, scenarios: Sequence[Scenario]) -> str:
    return lines(*(scenario(context, one) for one in scenarios))


def _in_order(context: RenderContext, scenarios: Sequence[Scenario]) -> str:
    return lines(*(f"{chip}\ufe0f\u20e3 {scenario(context, one)}" for chip, one in enumerate(scenarios, 1)))


def _red_prompt(context: RenderContext, game: WorstView) -> Message:
    fmt = context.fmt
    free = [one.letter for one in game.scenarios if one.red is None]
    hand = [
        f"{fmt.bold(str(number))} {'… ' if not fmt.brief else ''}{fmt.text(card.text)}"
        for number, card in enumerate(game.hand, 1)
    ]
    if fmt.brief:
        ask = sentences(f"Reply like 1 {free[0]} to add one, or PASS.", context.time_left())
        return Message(lines(_opening(context, game), _scenarios(context, game.scenarios), "Red cards:", *hand, ask))
    text = fmt.paragraphs(
        _opening(context, game),
        _scenarios(context, game.scenarios),
        lines(f"🟥 {fmt.bold('Make it worse!')} Your red cards:", *hand),
        lines(f"Put one on a scenario, or pass. “1→{free[0]}” puts card 1 on {free[0]}.", context.time_left()),
    )
    rows = tuple(
        tuple(context.move_button(f"{number}→{letter}", "worse", f"{number} {letter}") for letter in free)
        for number in range(1, len(hand) + 1)
    )
    return Message(text, (*rows, (context.move_button("Pass", "pass"),)), alone=True)


def _ranking_buttons(context: RenderContext, picked: str, left: Sequence[Scenario]) -> Buttons:
    if not left:
        undo = context.move_button("↩️ Undo", "pick", picked[:-2])
        return ((undo, context.move_button("✅ Confirm", "rank", picked, style="success")),)
    picks = tuple(
        context.move_button(f"{one.letter} {one.face.emoji}".strip(), "pick", picked + one.letter) for one in left
    )
    return (picks, (context.move_button("↩️ Undo", "pick", picked[:-1]),)) if picked else (picks,)
