"""How a round of Worst Case ends."""

from itertools import takewhile

from domain.events import Event, Fact
from domain.worst.scoring import LETTERS, matched_chips
from domain.worst.view import Revealed, Tied, Voided
from handlers.core.request import Message
from handlers.games.standings import SCORE_PAD, folded_if_many
from handlers.games.worst import anytime, cards, headlines, talk
from handlers.games.worst.boards import victim_waits
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences
from handlers.wording.quotes import remark

MOST_SCORES_WITH_GAINS = 3  # more would take a second line of the caption, and the picture has the gains too


def news(context: RenderContext, event: Event) -> str:
    fmt = context.fmt
    if isinstance(event, Tied) and context.view.day:
        return fmt.say("⚖️ A tie between {names}, so there is one more day.", names=context.names(event.seats))
    if isinstance(event, Tied):
        return fmt.say("⚖️ A tie between {names}, so everyone plays another round.", names=context.names(event.seats))
    if isinstance(event, Voided):
        return _voided(context, event.round, context.name(event.victim), event.skipped)
    if not isinstance(event, Revealed):
        return ""
    crowd, why = talk.crowds_choice(context, event), talk.second_chance(context, event)
    if context.view.day:
        return sentences(anytime.in_brief(context, event), crowd, why)
    scores = _scores(context, event, labelled=True) if context.view.is_open else ""  # or else the ending has them
    return lines(sentences(result(context, event), why), sentences(crowd, scores, victim_waits(context)))


def caption(context: RenderContext, event: Event) -> Message:
    """A Victim's own line leaves nothing to ask them."""
    if not isinstance(event, Revealed):
        return Message("")
    fmt, victim = context.fmt, context.view.holder(event.victim, event.round)
    text = lines(
        headlines.headline(context, event, under_the_picture=True),
        remark(fmt, victim.name, event.why) if event.why else fmt.bold(headlines.invitation(context, event)),
        talk.crowds_choice(context, event),
        folded_if_many(context, _scores(context, event, labelled=False)),
    )
    return Message(text, talk.reveal_buttons(context, event))


def key(context: RenderContext, round: int) -> str:
    from handlers.pictures.glyphs import can_draw

    event, words = revealed_in(context, round), context.fmt.language.card
    ranked = map(event.scenario, event.truth) if event else ()
    lost = (one for one in ranked if not all(can_draw(words(card)) for card in (one.face, one.red) if card))
    return lines(*(cards.scenario(context, one, signed=False) for one in lost))


def result(context: RenderContext, event: Event) -> str:
    fmt, viewer = context.fmt, context.view.viewer
    if not isinstance(event, Revealed) or viewer is None:
        return ""
    points = _points(event, viewer)
    if points is None:
        return ""
    if viewer == event.victim:
        gain = fmt.count("🎭 As the Victim, you get {n} point.", "🎭 As the Victim, you get {n} points.", points)
        is_in_the_picture = fmt.pictures and not event.shared
        return sentences("" if event.shared else gain, "" if is_in_the_picture else _best_read(context, event))
    if viewer in event.matches:
        own = fmt.say("🎭 You matched <b>{matches} of 5</b> (+{points}).", matches=event.matches[viewer], points=points)
    else:
        own = fmt.say("🎭 No ranking from you, so no points.")
    ranked = [event.scenario(letter) for letter in event.truth]
    whose = fmt.say("{name}, mildest first:", name=context.name(event.victim))
    if not fmt.brief:  # the order is for reference, so it is the first to leave a full screen
        return lines(whose, fmt.folded(cards.in_order(context, ranked, 34)), own)
    # The letters are in the text before, and the cards' words would cost a segment.
    return f"{own} {whose} {event.truth}."


def details(context: RenderContext, round: int) -> str:
    if round == SCORE_PAD:
        return _score_pad(context)
    fmt, event = context.fmt, revealed_in(context, round)
    if event is None:
        return ""
    names = {seat: context.named(context.view.holder(seat, round)) for seat in range(len(event.rankings))}
    title = fmt.say("<b>Round {round}: {name}, mildest first</b>", round=round, name=names[event.victim])
    order = (
        cards.scenario(context, event.scenario(one), f"{cards.chip(fmt, at)} {one}")
        for at, one in enumerate(event.truth, 1)
    )
    guesses = (f"{_marked(context, event, seat)} {names[seat]} +{event.points[seat]}" for seat in event.matches)
    legend = fmt.say("The guesses, with matches in brackets:")
    return fmt.paragraphs(
        lines(title, *order), lines(legend, *guesses, cards.wheel_points(fmt, event.wheel, named=True))
    )


def reveals(context: RenderContext) -> list[Revealed]:
    """As they were revealed, which need not be by their numbers."""
    return [one for one in context.view.reveals() if isinstance(one, Revealed)]


def revealed_in(context: RenderContext, round: int) -> Revealed | None:
    return next((one for one in reveals(context) if one.round == round), None)


def recap(context: RenderContext, fact: Fact) -> str:
    victim, *others = map(context.named, fact.who)
    if fact.what != "revealed":
        return _voided(context, fact.numbers[0], victim, fact.what == "round skipped")
    gains = ", ".join(f"{name} +{points}" for name, points in zip(others, fact.numbers[1:], strict=True))
    return context.fmt.say("Round {round}, Victim {name}: {gains}.", round=fact.numbers[0], name=victim, gains=gains)


def _points(event: Revealed, seat: int) -> int | None:
    """None for a seat that was not in the round, or was added after it."""
    return event.points[seat] if seat < len(event.points) else None


def _score_pad(context: RenderContext) -> str:
    fmt, played, rows = context.fmt, sorted(reveals(context), key=lambda one: one.round), []
    if context.view.is_open or not played:
        return ""
    is_duo = context.view.options.duo
    for seat in context.standings()[: 1 if is_duo else None]:
        score, gains = context.view.players[seat].score, [_points(one, seat) for one in played]
        marks = (
            "–" if gain is None else fmt.bold(f"[{gain}]") if one.victim == seat and not is_duo else str(gain)
            for one, gain in zip(played, gains, strict=True)
        )
        # A latecomer's start, or the first rounds of a tie that has outgrown the log.
        carried = score - sum(filter(None, gains))
        name = context.names((0, 1)) if is_duo else context.name(seat)
        rows.append(
            f"{fmt.bold(name)}: {sentences(f'({carried})' if carried else '', *marks)} = {fmt.bold(str(score))}"
        )
    legend = "" if is_duo else fmt.say("Round by round, with the Victim’s points in square brackets.")
    return lines(fmt.bold(fmt.say("The score pad")), legend, *rows)


def _marked(context: RenderContext, event: Revealed, seat: int) -> str:
    order = event.rankings[seat]
    matched = matched_chips(order, event.truth)
    return " ".join(context.fmt.bold(f"[{one}]") if at in matched else one for at, one in enumerate(order, 1))


def _best_read(context: RenderContext, event: Revealed) -> str:
    most = max(event.matches.values(), default=0)
    names = context.names(seat for seat, matches in event.matches.items() if matches == most)
    return context.fmt.say("🔮 Best read: {names}, {matches} of 5.", names=names, matches=most) if most else ""


def _scores(context: RenderContext, event: Revealed, labelled: bool) -> str:
    fmt = context.fmt
    if event.shared:
        played = [*takewhile(lambda one: one.round != event.round, reveals(context)), event]
        return fmt.say("💞 Together: {score} of {most}.", score=event.scores[0], most=len(played) * len(LETTERS))
    seats = sorted(
        (at for at, points in enumerate(event.points) if points is not None), key=lambda at: -event.scores[at]
    )
    gains = not labelled and len(seats) <= MOST_SCORES_WITH_GAINS
    pad = (
        f"{context.name(seat)} {event.scores[seat]}"
        + (f" (+{event.points[seat]})" if gains and event.points[seat] else "")
        for seat in seats
    )
    return fmt.say("Scores: {scores}.", scores=fmt.dot.join(pad)) if labelled else fmt.dot.join(pad)


def _voided(context: RenderContext, round: int, victim: str, skipped: bool) -> str:
    if skipped:
        return context.fmt.say(
            "🚫 Round {round} is skipped: its Victim, {name}, isn’t playing.", round=round, name=victim
        )
    if context.view.day:
        return context.fmt.say(
            "🚫 Round {round} is void: no ranking from its Victim, {name}.", round=round, name=victim
        )
    return context.fmt.say(
        "🚫 Round {round} is void: no ranking from its Victim, {name}. Nobody scores, and red cards go back.",
        round=round,
        name=victim,
    )
