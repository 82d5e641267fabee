"""Worst Case, up to the reveal."""

from collections.abc import Sequence

from domain.worst.scoring import LETTERS
from domain.worst.view import RankingSaved, RedPassed, RedPlayed, Scenario, WorstView
from handlers.request import Buttons, Message
from handlers.wording.scene import Scene
from handlers.wording.voice import lines, sentences

CHIPS = ("bad", "very bad", "awful", "horrible", "the worst")
WHEELS = {
    "four_is_more": ("The 4 Is More!", "1 point a match, +4 if chip 4 matches"),
    "all_bonus": ("All = Bonus!", "1 point a match, +5 if all five match"),
    "bad_is_good": ("Bad Is Good!", "1 point a match, +1 if chip 1 matches"),
    "score_your_chips": ("Score Your Chips!", "each match scores its chip's number"),
    "triple_up": ("Triple Up!", "3 points a match"),
    "double_up": ("Double Up!", "2 points a match"),
}


def wheel(scene: Scene, wheel_id: str) -> str:
    name, points = WHEELS[wheel_id]
    return f"🎡 {scene.voice.bold(name)} {points[0].upper()}{points[1:]}." if scene.voice.rich else f"Wheel: {points}."


def scenario(scene: Scene, one: Scenario) -> str:
    voice = scene.voice
    shown = f"{voice.bold(one.letter)} {voice.card(one.face)}"
    if one.red is None or one.red_by is None:
        return shown
    red = f"{voice.text(one.red.text)} ({scene.name(one.red_by)})"
    return f"{shown}\n      🟥 … {red}" if voice.rich else f"{shown} + {red}"


def board(scene: Scene, game: WorstView) -> Message:
    victim = scene.name(game.victim)
    if game.phase == "worse":
        task = f"Make it worse! Everyone but {victim} may add a red card, in private."
    else:
        task = f"Rank them in private, mildest first. {victim} is honest, and everyone else predicts {victim}."
    text = scene.voice.paragraphs(
        _opening(scene, game), _scenarios(scene, game.scenarios), task if scene.view.awaited else ""
    )
    return Message(text, scene.to_private())


def closing(scene: Scene, game: WorstView) -> str:
    return scene.heading(f"Worst Case · {_round(game)}")


def prompt(scene: Scene, game: WorstView) -> Message:
    return _red_prompt(scene, game) if game.phase == "worse" else ranking_prompt(scene, game, "")


def ranking_prompt(scene: Scene, game: WorstView, picked: str) -> Message:
    """`picked` is the ranking so far, which lives only in the buttons."""
    voice, victim = scene.voice, scene.name(game.victim)
    is_victim = game.victim == scene.view.viewer
    task = "Rank them as you honestly feel" if is_victim else f"Predict how {victim} ranks them"
    if not voice.rich:
        has_had_the_wheel = not (is_victim or game.dozing or scene.view.options.nored)  # with their red cards
        opening = f"Round {game.round}." if has_had_the_wheel else _opening(scene, game)
        ask = sentences(f"{task}, mildest first. Reply like CAEBD.", scene.time_left())
        way_back = "Red cards no longer wait for you. JOIN changes that." if game.dozing else ""
        return Message(lines(opening, _scenarios(scene, game.scenarios), ask, way_back))
    if len(picked) == len(LETTERS) - 1:
        picked += next(letter for letter in LETTERS if letter not in picked)
    left = [one for one in game.scenarios if one.letter not in picked]
    so_far = [game.scenarios[LETTERS.index(letter)] for letter in picked]
    if not left:
        step = "Happy with that order?"
    else:
        chip = f"chip {len(picked) + 1}, {CHIPS[len(picked)]}"
        step = f"Tap the mildest one that is left, for {chip}." if picked else "Tap the mildest one."
    text = voice.paragraphs(
        _opening(scene, game),
        _in_order(scene, so_far),
        _scenarios(scene, left),
        lines(
            f"{task}, mildest first. {voice.bold(step)}",
            "" if picked else f"Or type it, like {voice.command('rank C A E B D')}",
            f"Saved so far: {' '.join(game.ranking)}" if game.ranking else "",
            scene.time_left(),
        ),
    )
    # If nobody is waited for, the red step ends before it can be answered, so this is the way back to it.
    wake = ((scene.game_button("🟥 Wait for my red cards again", "join"),),) if game.dozing and not picked else ()
    return Message(text, (*_ranking_buttons(scene, picked, left), *wake), alone=True)


def ranking_saved(scene: Scene, event: RankingSaved, still_open: bool) -> Message:
    voice, mildest, worst = scene.voice, event.scenarios[0], event.scenarios[-1]
    if not voice.rich:
        echo = f"Saved. Mildest: {voice.card(mildest.face)}. Worst: {voice.card(worst.face)}."
        # The reveal follows in the same text, and shows the order.
        return Message(echo if still_open else f"Saved: {''.join(one.letter for one in event.scenarios)}.")
    if still_open:
        after = "You can change it until the last one is in."
    else:
        after = "Everyone is in, and the reveal is in the group." if scene.title else ""
    text = voice.paragraphs(
        lines(f"✅ {voice.bold('Ranking saved')}{scene.where}", "Mildest first:"),
        _in_order(scene, event.scenarios),
        after,
    )
    change = ((scene.move_button("Change my ranking", "redo"),),) if still_open else ()
    return Message(text, (*change, *scene.to_group()))


def red_played(scene: Scene, event: RedPlayed, still_open: bool) -> Message:
    if not scene.voice.rich:
        return Message(f"Your red card is on {event.scenario.letter}. Ranking comes next." if still_open else "")
    return Message(lines("✅ Red card played:", scenario(scene, event.scenario)), scene.to_group())


def red_passed(scene: Scene, event: RedPassed, still_open: bool) -> Message:
    if event.too_late:
        return Message("The red cards are over for this round, but I'll wait for yours in the next.")
    if not scene.voice.rich and not still_open:
        return Message("")
    return Message(f"{scene.voice.icon('✅')}No red card this round. Ranking comes next.", scene.to_group())


def victim_waits(scene: Scene) -> str:
    """For a reader with no board, who would otherwise hear nothing until the red cards are down."""
    game = scene.view.game
    waits = isinstance(game, WorstView) and game.phase == "worse" and game.victim == scene.view.viewer
    return "You're the Victim now: cards soon." if waits and scene.view.awaited and not scene.voice.rich else ""


def _round(game: WorstView) -> str:
    return f"round {game.round} of {game.rounds}" if game.round <= game.rounds else "tie-break"


def _opening(scene: Scene, game: WorstView) -> str:
    victim = "You are" if game.victim == scene.view.viewer else f"{scene.voice.bold(scene.name(game.victim))} is"
    if not scene.voice.rich:
        return f"{_round(game).capitalize()}. {victim} the Victim. {wheel(scene, game.wheel.id)}"
    return lines(scene.heading(f"Worst Case · {_round(game)}"), f"{victim} the Victim.", wheel(scene, game.wheel.id))


def _scenarios(scene: Scene, scenarios: Sequence[Scenario]) -> str:
    return lines(*(scenario(scene, one) for one in scenarios))


def _in_order(scene: Scene, scenarios: Sequence[Scenario]) -> str:
    return lines(*(f"{chip}\ufe0f\u20e3 {scenario(scene, one)}" for chip, one in enumerate(scenarios, 1)))


def _red_prompt(scene: Scene, game: WorstView) -> Message:
    voice = scene.voice
    free = [one.letter for one in game.scenarios if one.red is None]
    hand = [
        f"{voice.bold(str(number))} {'… ' if voice.rich else ''}{voice.text(card.text)}"
        for number, card in enumerate(game.hand, 1)
    ]
    if not voice.rich:
        ask = sentences(f"Reply like 1 {free[0]} to add one, or PASS.", scene.time_left())
        return Message(lines(_opening(scene, game), _scenarios(scene, game.scenarios), "Red cards:", *hand, ask))
    text = voice.paragraphs(
        _opening(scene, game),
        _scenarios(scene, game.scenarios),
        lines(f"🟥 {voice.bold('Make it worse!')} Your red cards:", *hand),
        lines(f"Put one on a scenario, or pass. “1→{free[0]}” puts card 1 on {free[0]}.", scene.time_left()),
    )
    rows = tuple(
        tuple(scene.move_button(f"{number}→{letter}", "worse", f"{number} {letter}") for letter in free)
        for number in range(1, len(hand) + 1)
    )
    return Message(text, (*rows, (scene.move_button("Pass", "pass"),)), alone=True)


def _ranking_buttons(scene: Scene, picked: str, left: Sequence[Scenario]) -> Buttons:
    if not left:
        undo = scene.move_button("↩️ Undo", "pick", picked[:-2])
        return ((undo, scene.move_button("✅ Confirm", "rank", picked, style="success")),)
    picks = tuple(
        scene.move_button(f"{one.letter} {one.face.emoji}".strip(), "pick", picked + one.letter) for one in left
    )
    return (picks, (scene.move_button("↩️ Undo", "pick", picked[:-1]),)) if picked else (picks,)
