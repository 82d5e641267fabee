"""What Worst Case asks of one player: a red card, and then a ranking."""

from domain.cards import Face
from domain.days import DONE
from domain.events import Event
from domain.game import Move
from domain.table.view import TableView
from domain.worst.moves import Phase, Rank, Worsen, Write
from domain.worst.scoring import LETTERS
from domain.worst.view import WRITTEN, RankingSaved, RedPassed, RedPlayed, Scenario, WorstView
from handlers.core.request import Buttons, Command, Message
from handlers.games.worst import anytime, boards, cards, talk
from handlers.games.worst.cards import LONGEST_FOR_A_REMINDER, game_of
from handlers.wording import widths
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import Formatter, lines, sentences, shortened

MOST_LINES_BESIDE_WORDS = 10  # of cards, on a phone. Any more, and their buttons shrink to one row
MOST_LINES_WITH_RED_CARDS = 14
LINES_THAT_CUT_THE_HEADING = 15
# The characters left of each red card, and the most lines that the five may then take. The whole text is folded above.
# A scenario is never cut, as its turn comes at the end.
RED_CUTS = {1000: 13, 44: 13, 30: 17, 14: 20}


def prompt(context: RenderContext, seat: int, picked: str) -> Message:
    """`picked` is a red card's number or the ranking so far, and lives only in the buttons."""
    game = game_of(context.view)
    if game.phase == Phase.WORSE:
        return _red_by_text(context, game) if context.fmt.brief else _red(context, game, picked)
    if game.phase == Phase.RANK:
        return _ranking_by_text(context, game) if context.fmt.brief else _ranking(context, game, _letters(picked))
    return anytime.saved(context) if game.phase == DONE else boards.board(context)


def completed(view: TableView, picked: str) -> Command | None:
    """The fifth card places itself."""
    return (
        Command("rank", _filled(picked))
        if view.phase == Phase.RANK and len(_letters(picked)) >= len(LETTERS) - 1
        else None
    )


def lesson(view: TableView) -> str:
    return "victim" if view.phase == Phase.RANK and game_of(view).victim == view.viewer else view.phase


def how_to_move(fmt: Formatter, phase: str) -> str:
    if phase == Phase.WORSE:
        return fmt.say("Name a red card and a scenario, like [worse 1 C], or [pass].")
    if phase == Phase.RANK:
        return fmt.say("Give all five letters, mildest first, like [rank C A E B D].")
    return fmt.say("[change] goes back to a ranking.") if phase == DONE else fmt.say("[next] moves the game on.")


def meaning(context: RenderContext, seat: int, move: Move) -> str:
    fmt, game = context.fmt, game_of(context.view)
    if isinstance(move, Rank):
        ranked = (game.scenarios[LETTERS.index(letter)] for letter in move.order)
        return lines(f"{cards.victim_is(context)}.", fmt.say("Mildest first:"), cards.in_order(context, ranked))
    if isinstance(move, Worsen | Write):
        red = Face(WRITTEN, move.text) if isinstance(move, Write) else game.hand[move.card]
        return cards.scenario(context, game.scenarios[move.scenario]._replace(red=red, red_by=seat))
    return fmt.say("No red card this round.")


def receipt(context: RenderContext, event: Event, can_change: bool) -> Message:
    fmt = context.fmt
    if isinstance(event, RedPassed) and event.too_late:
        return Message(fmt.say("The red cards are over for this round, but I’ll wait for yours in the next."))
    if (fmt.brief and not can_change) or (context.view.day and isinstance(event, RedPlayed)):  # what comes next says it
        return Message("")
    if isinstance(event, RankingSaved):
        return _ranking_saved(context, event, can_change)
    played = cards.scenario(context, event.scenario, longest=40) if isinstance(event, RedPlayed) else ""
    later = fmt.say("Ranking comes next.") if can_change else ""
    return Message(lines(played or fmt.say("No red card this round."), later), context.to_group() if can_change else ())


def _ranking_saved(context: RenderContext, event: RankingSaved, can_change: bool) -> Message:
    fmt = context.fmt
    if fmt.brief:
        mildest, worst = (fmt.short(event.scenarios[end].face, 32) for end in (0, -1))
        if talk.invitation(context, event):  # which follows, and names the worst
            return Message(fmt.say("Saved. Mildest: {mildest}.", mildest=fmt.short(event.scenarios[0].face, 24)))
        return Message(fmt.say("Saved. Mildest: {mildest}. Worst: {worst}.", mildest=mildest, worst=worst))
    text = lines(fmt.say("🔒 <b>Your ranking</b>, mildest first:"), cards.in_order(context, event.scenarios, 34))
    change = ((context.move_button(fmt.label("Change"), "redo"),),) if can_change else ()
    return Message(text, (*change, *context.to_group()) if can_change else ())


def _red(context: RenderContext, game: WorstView, picked: str) -> Message:
    fmt, button = context.fmt, context.move_button
    hand = {str(number): cards.red_text(fmt, card) for number, card in enumerate(game.hand, 1)}
    if picked in hand:
        ask = fmt.say("🟥 Which one gets <b>{red}</b>?", red=fmt.text(hand[picked]))
        is_crowded = _lines_taken(fmt, game) > MOST_LINES_BESIDE_WORDS
        free = [
            button(
                f"{one.letter} {one.face.emoji}" if is_crowded else _label(fmt, one), "worse", f"{picked} {one.letter}"
            )
            for one in game.scenarios
            if not one.red
        ]
        back = button(fmt.label("↩️ Back"), "pick")
        buttons = ((back,), tuple(free)) if is_crowded else in_rows([*free, back], 2)
    else:
        write = [button(fmt.label("✍️ Write one"), "write")] if game.may_write else []
        # With no room to spell the red cards out, a button holds what it can, and the next screen has the whole.
        is_full = _lines_taken(fmt, game) + sum(map(widths.lines_taken, hand.values())) > MOST_LINES_WITH_RED_CARDS
        on_buttons = is_full or all(widths.fits(text, 1) for text in hand.values())
        columns = 1 if on_buttons and _lines_taken(fmt, game) < MOST_LINES_WITH_RED_CARDS else 2
        spelt = [] if on_buttons else [f"🟥 {number}. {fmt.text(text)}" for number, text in hand.items()]
        ask = lines(sentences(fmt.say("🟥 <b>Play a red card?</b>"), "" if is_full else _why_red(context)), *spelt)
        reds = [
            button(widths.fitted(text, columns) if on_buttons else f"🟥 {number}", "pick", number, "danger")
            for number, text in hand.items()
        ]
        buttons = (*in_rows(reds, columns), (button(fmt.label("No red card"), "pass"), *write))
    has_room = context.view.day or _lines_taken(fmt, game) < LINES_THAT_CUT_THE_HEADING
    position = [cards.position(context)] if has_room else []
    heading = context.heading(*position, cards.victim_is(context), _red_deadline(context, game))
    listing = (_taken(context, one) if one.red else cards.scenario(context, one) for one in game.scenarios)
    return Message(lines(heading, *listing, ask), buttons)


def _lines_taken(fmt: Formatter, game: WorstView) -> int:
    """By the scenarios, in a prompt for a red card."""
    return sum(1 if one.red else widths.lines_taken(f"A {fmt.card(one.face)}") for one in game.scenarios)


def _taken(context: RenderContext, one: Scenario) -> str:
    """It is no longer a choice, and the ranking will show it in full."""
    assert one.red_by is not None
    return f"{context.fmt.bold(one.letter)} {context.fmt.icon(one.face.emoji)}🟥 {context.name(one.red_by)}"


def _red_by_text(context: RenderContext, game: WorstView) -> Message:
    fmt, free = context.fmt, next(one.letter for one in game.scenarios if one.red is None)
    hand = (f"{number} {fmt.text(cards.red_text(fmt, card))}" for number, card in enumerate(game.hand, 1))
    ask = fmt.say("Reply like 1 {letter} to add one, or [pass].", letter=free)
    return Message(
        lines(
            _opening_by_text(context, game),
            cards.listing(context, game.scenarios),
            fmt.say("Your red cards:"),
            *hand,
            sentences(_why_red(context), ask, _red_deadline(context, game)),
            talk.how_to_write(context) if game.may_write and context.is_new("worse") else "",
        )
    )


def _why_red(context: RenderContext) -> str:
    if not context.is_new("worse"):
        return ""
    return context.fmt.say("A scenario made worse is easier to place.")


def _red_deadline(context: RenderContext, game: WorstView) -> str:
    if game.skips_red_step:
        return context.fmt.say("You missed a red card, so I won’t wait.")
    return "" if context.view.day else context.time_left()


def _ranking(context: RenderContext, game: WorstView, picked: str) -> Message:
    fmt, day = context.fmt, context.view.day
    marks = {letter: cards.chip(fmt, number) for number, letter in enumerate(picked, 1)}
    if not picked:
        step = sentences(_task(context, game), fmt.say("<b>Tap the mildest first.</b>"))
    elif len(picked) < len(LETTERS) - 2:
        step = fmt.say("<b>Mildest first: which is next?</b>")
    else:
        step = fmt.say("<b>Mildest first: one more tap saves it.</b>")
    is_crowded = _is_crowded(fmt, game) or day is not None  # whose greeting needs the room
    signed = not (is_crowded and context.has_group)  # whose board names the red cards' players too
    needs_the_wheel = game.victim != context.view.viewer and not (is_crowded and picked)
    longest = next((cut for cut, room in RED_CUTS.items() if _lines_to_rank(fmt, game, cut) <= room), min(RED_CUTS))
    reds = {one.letter: cards.red_text(fmt, one.red) for one in game.scenarios if one.red}
    cut = [f"{fmt.bold(letter)} 🟥 {fmt.text(red)}" for letter, red in reds.items() if len(red) > longest]
    listing = (
        _with_red_cut(context, one, marks.get(one.letter, ""), longest)
        if cut
        else cards.scenario(context, one, marks.get(one.letter, ""), signed=signed)
        for one in game.scenarios
    )
    has_room = not cut and _lines_to_rank(fmt, game, longest) < LINES_THAT_CUT_THE_HEADING
    titled = context if has_room else context._replace(title="")
    text = lines(
        titled.heading(cards.position(context), cards.victim_is(context) if day else context.time_left()),
        cards.wheel_points(fmt, game.wheel) if needs_the_wheel else "",
        *listing,
        step,
        context.time_left() if day and day.is_fresh and not (picked or cut) else "",
        fmt.say("🔒 {order} stays saved until you finish.", order=game.ranking) if game.ranking else "",
    )
    in_full = fmt.folded(lines(*cut)) if cut else ""
    return Message(text, _ranking_buttons(context, game, marks, is_crowded), in_full)


def _with_red_cut(context: RenderContext, one: Scenario, mark: str, longest: int) -> str:
    red = f" 🟥 {context.fmt.text(shortened(cards.red_text(context.fmt, one.red), longest))}" if one.red else ""
    return cards.scenario(context, one._replace(red=None), mark) + red


def _lines_to_rank(fmt: Formatter, game: WorstView, longest: int) -> int:
    reds = (f" 🟥 {shortened(cards.red_text(fmt, one.red), longest)}" if one.red else "" for one in game.scenarios)
    return sum(
        widths.lines_taken(f"A {fmt.card(one.face)}{red}") for one, red in zip(game.scenarios, reds, strict=True)
    )


def _is_crowded(fmt: Formatter, game: WorstView) -> bool:
    texts = (
        f"{one.letter} {one.face.emoji} {fmt.language.card(one.face)}"
        + (f" 🟥 {cards.red_text(fmt, one.red)} (a name)" if one.red else "")
        for one in game.scenarios
    )
    return sum(map(widths.lines_taken, texts)) > MOST_LINES_BESIDE_WORDS


def _ranking_buttons(context: RenderContext, game: WorstView, marks: dict[str, str], in_one_row: bool) -> Buttons:
    """A picked card keeps its place and does nothing, so that a double tap can't land on the next."""
    fmt, picked, buttons, extra = context.fmt, "".join(marks), [], []
    for one in game.scenarios:
        if one.letter in marks:
            label = marks[one.letter] if in_one_row else f"{marks[one.letter]} {one.face.emoji}"
            buttons.append(context.move_button(label.strip(), "pick", picked))
        else:
            verb, args = completed(context.view, picked + one.letter) or ("pick", picked + one.letter)
            label = f"{one.letter} {one.face.emoji}" if in_one_row else _label(fmt, one)
            buttons.append(context.move_button(label.strip(), verb, args))
    if picked:
        extra.append(context.move_button(fmt.label("↩️ Undo"), "pick", picked[:-1]))
    elif game.skips_red_step:  # if nobody is waited for, the red step ends before it can be answered
        extra.append(context.game_button(fmt.label("🟥 Wait for me"), "join"))
    # A chat grows upwards, so a new row goes on top, and the cards stay under the finger.
    return (*in_rows(extra, 1), tuple(buttons)) if in_one_row else in_rows([*buttons, *extra], 2)


def _ranking_by_text(context: RenderContext, game: WorstView) -> Message:
    fmt, view = context.fmt, context.view
    if view.day:
        wheel = cards.wheel_points(fmt, game.wheel) if game.victim != view.viewer else ""
        how = sentences(fmt.say("Reply mildest first, like CAEBD."), context.time_left())
        whose = f"{cards.victim_is(context)}." if game.victim == view.viewer else ""
        opening = sentences(f"{cards.position(context)}.", whose, _task(context, game), wheel)
        return Message(
            lines(
                opening,
                cards.listing(context, game.scenarios),
                how if view.day.is_fresh else fmt.say("Reply mildest first."),
            )
        )
    is_first = context.is_new("rank") and context.is_new("victim")
    how = fmt.say("Reply mildest first, like CAEBD.") if is_first else fmt.say("Reply mildest first.")
    has_seen_them = view.played_last_step and not (game.skips_red_step or view.options.nored) and bool(view.awaited)
    way_back = fmt.say("Red cards no longer wait for you. [join] changes that.") if game.skips_red_step else ""
    return Message(
        lines(
            "" if has_seen_them else _opening_by_text(context, game, names_the_victim=is_first),
            cards.listing(context, game.scenarios, LONGEST_FOR_A_REMINDER if has_seen_them else 1000),
            sentences(_task(context, game), how, context.time_left(), way_back),
        )
    )


def _task(context: RenderContext, game: WorstView) -> str:
    fmt = context.fmt
    if game.victim == context.view.viewer:
        teaching = fmt.say("The others guess your order.")
        return sentences(fmt.say("How bad are they for you?"), teaching if context.is_new("victim") else "")
    teaching = fmt.say("Each right place is a match.") if context.is_new("rank") else ""
    return sentences(fmt.say("How will {name} rank them?", name=context.name(game.victim)), teaching)


def _opening_by_text(context: RenderContext, game: WorstView, names_the_victim: bool = True) -> str:
    wheel = "" if context.view.day else cards.wheel_points(context.fmt, game.wheel)
    victim = f"{cards.victim_is(context)}." if names_the_victim or game.victim == context.view.viewer else ""
    return sentences(f"{cards.position(context)}.", victim, wheel)


def _label(fmt: Formatter, one: Scenario) -> str:
    return widths.fitted(f"{one.face.emoji or one.letter} {fmt.language.card(one.face)}", 2)


def _letters(picked: str) -> str:
    """Button data may be anything."""
    return picked if len(set(picked)) == len(picked) and set(picked) <= set(LETTERS) else ""


def _filled(picked: str) -> str:
    return picked + "".join(letter for letter in LETTERS if letter not in picked)
