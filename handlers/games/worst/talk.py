"""What is said of the Victim's line, written red cards, laughs and the crowd."""

from collections import Counter
from collections.abc import Iterable

from domain.events import Event
from domain.worst.view import WRITTEN, Explained, RankingSaved, RedPlayed, Revealed, Scenario, Writing
from handlers.core.request import Buttons, Message
from handlers.games.worst.cards import game_of, scenario
from handlers.wording import widths
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines, sentences
from handlers.wording.quotes import remark
from infra.buttons import Button
from infra.decks.limits import MAX_TEXT
from infra.records.crowd import dread_subject, laugh_subject

MOST_READERS = 3


def invitation(context: RenderContext, event: Event) -> str:
    worst = game_of(context.view).unexplained
    if not isinstance(event, RankingSaved) or worst != event.scenarios[-1] or context.view.private:
        return ""
    return context.fmt.say(
        "💬 Why is {card} your worst? If you like, reply in a line, and the reveal will quote it.",
        card=context.fmt.quoted(event.scenarios[-1].face, 30 if context.fmt.brief else 100),
    )


def follow_up(context: RenderContext, event: Event) -> str:
    """Over days a move's message turns into the next screen, which would otherwise show nothing of a red card."""
    if isinstance(event, RedPlayed) and context.view.day:
        return scenario(context, event.scenario, longest=40)
    return invitation(context, event)


def how_to_write(context: RenderContext) -> str:
    free = next((one.letter for one in game_of(context.view).scenarios if one.red is None), "A")
    return context.fmt.say(
        "Once a game you can write your own red card: send [worse {letter}] and then your words.", letter=free
    )


def late_line(context: RenderContext, event: Event) -> Message:
    """A phone gets it as talk."""
    if not isinstance(event, Explained) or context.by_phone:
        return Message("")
    fmt, victim = context.fmt, context.view.players[event.victim]
    text = lines(fmt.card(event.worst.face), remark(fmt, victim.name, event.why))
    return Message(text, tuple(filter(None, [_laugh(context, event.round, event.victim, "😂")])))


def second_chance(context: RenderContext, event: Revealed) -> str:
    """For a Victim who gets no picture, whose caption would have asked them."""
    is_asked = event.victim == context.view.viewer and not (event.why or context.view.private)
    return context.fmt.say("To explain, send [why] and then your words.") if is_asked else ""


def reveal_buttons(context: RenderContext, event: Revealed) -> Buttons:
    """A reply is known to be to a reveal by its first button."""
    rankings = context.game_button(context.fmt.label("Everyone’s rankings"), "chips", str(event.round))
    line = _laugh(context, event.round, event.victim, "😂") if event.why else ()
    written = [one for one in event.scenarios if one.red and one.red.id == WRITTEN]
    return ((rankings, *line), *filter(None, (_red_card_buttons(context, event.round, one) for one in written)))


def author(context: RenderContext, writing: Writing) -> str:
    return context.view.holder(writing.seat, writing.round).name


def best_line(context: RenderContext) -> tuple[Writing, int] | None:
    """The most laughed-at, with its laughs."""
    writings = game_of(context.view).writings
    laughs = Counter(subject for voter in context.voters().values() for subject in voter.choices) if writings else {}
    counted = [(one, laughs.get(laugh_subject(one.round, one.seat), 0)) for one in writings]
    return max((one for one in counted if one[1]), key=lambda one: one[1], default=None)


def postscript(context: RenderContext) -> str:
    fmt, best = context.fmt, best_line(context)
    if best is None:
        return _best_readers(context)
    title = fmt.count("😂 The best line, with {n} laugh:", "😂 The best line, with {n} laughs:", best[1])
    return lines(title, remark(fmt, author(context, best[0]), best[0].text), _best_readers(context))


def crowd_buttons(context: RenderContext, round: int, scenarios: Iterable[Scenario], mark: str = "") -> Buttons:
    row = (
        context.game_button(
            f"{mark}{one.letter}{'' if mark else ' '}{one.face.emoji}".strip(), "crowd", f"{round} {one.letter}"
        )
        for one in scenarios
    )
    return (tuple(row),) if context.in_group else ()


def crowds_choice(context: RenderContext, event: Revealed) -> str:
    subject, fmt = dread_subject(event.round), context.fmt
    picks = Counter(voter.choices[subject] for voter in context.voters().values() if subject in voter.choices)
    if not picks:
        return ""
    (letter, most), *others = picks.most_common(2)
    if others and others[0][1] == most:
        return fmt.say("👥 The crowd of {size} was split.", size=picks.total())
    if letter == event.truth[-1]:
        return fmt.say("👥 The crowd of {size} saw the worst coming.", size=picks.total())
    card = fmt.quoted(event.scenario(letter).face, 40)
    return fmt.say("👥 The crowd of {size} thought that the worst would be {card}.", size=picks.total(), card=card)


def _best_readers(context: RenderContext) -> str:
    voters = context.voters().values()
    if not voters:
        return ""
    fmt, reveals = context.fmt, (one for one in context.view.reveals() if isinstance(one, Revealed))
    truths = {(dread_subject(one.round), one.truth[-1]) for one in reveals}
    hits = sorted(((len(truths & one.choices.items()), one.name) for one in voters), key=lambda one: -one[0])
    names = fmt.dot.join(f"{fmt.name(name)} {right}" for right, name in hits[:MOST_READERS] if right)
    way_in = fmt.say("Play again gets anyone a seat.") if context.in_group else ""
    return names and sentences(fmt.say("👥 Most right in the crowd: {names}.", names=names), way_in)


def _laugh(context: RenderContext, round: int, seat: int, label: str) -> tuple[Button, ...]:
    """Its author's own chat has none."""
    return () if seat == context.view.viewer else (context.game_button(label, "laugh", laugh_subject(round, seat)),)


def _red_card_buttons(context: RenderContext, round: int, one: Scenario) -> tuple[Button, ...]:
    assert one.red is not None
    assert one.red_by is not None
    keep = context.game_button(context.fmt.label("📌 Keep this card"), "keep", laugh_subject(round, one.red_by))
    laugh = _laugh(context, round, one.red_by, widths.fitted(f"😂 🟥 {one.red.text}", 2))
    return (*laugh, keep) if len(one.red.text) <= MAX_TEXT else laugh  # a deck's cards are shorter
