"""The one line that a reveal leads with, and the question that it puts to the Victim."""

from domain.worst.surprises import Kind, surprise_of
from domain.worst.view import Revealed
from handlers.games.worst import cards
from handlers.wording.context import RenderContext
from infra.languages import translatable

LONGEST_UNDER_THE_PICTURE = 110  # characters: three lines on a phone
SHORTEST_CARD = 30
_HEADLINES: dict[Kind, tuple[str, ...]] = {
    "dread": (
        translatable("Nobody saw it coming. The very worst for {victim}: {card}."),
        translatable("Five disasters to choose from, and {victim} fears this one most: {card}."),
    ),
    "shrug": (
        translatable("Believe it or not, {victim} finds this the mildest: {card}."),
        translatable("{victim} would simply shrug this off: {card}."),
    ),
    "red": (
        translatable("One red card from {names}, and the mildest card became the worst for {victim}: {card}."),
        translatable("A red card from {names} hit a nerve. The very worst for {victim} is now {card}."),
    ),
    "perfect": (
        translatable("Five out of five for {names}! {victim} is an open book, ending in {card}."),
        translatable("A perfect read by {names}, right down to the very worst for {victim}: {card}."),
    ),
    "lead": (
        translatable("{names} takes the lead! The very worst for {victim}: {card}."),
        translatable("A new leader: {names}! Meanwhile {victim} lies awake over {card}."),
    ),
    "wipeout": (
        translatable("Not one match at the whole table. The very worst for {victim}: {card}."),
        translatable("Does anyone here know {victim}? No matches at all, and the very worst was {card}."),
    ),
    "miss": (
        translatable("A clean miss for {names}: not one match. The very worst for {victim}: {card}."),
        translatable("Zero out of five for {names}. Have you even met? {victim} dreads {card}."),
    ),
    "worse": (
        translatable("{victim} minds this more than you thought: {card}."),
        translatable("A sore spot for {victim}, it turns out: {card}."),
    ),
    "milder": (
        translatable("{victim} minds this less than you thought: {card}."),
        translatable("{victim} is oddly relaxed about {card}."),
    ),
    "plain": (translatable("The very worst for {victim}: {card}."),),
}
_INVITATIONS = (
    translatable("{name}, explain yourself."),
    translatable("{name}, is there a story here?"),
    translatable("{name}, the floor is yours."),
    translatable("{name}, anything to say in your defence?"),
    translatable("{name}, talk us through it."),
)


def headline(context: RenderContext, event: Revealed, under_the_picture: bool = False) -> str:
    """Under the picture, which has every word, a long card is cut, and its red card shrinks to its sign."""
    fmt, surprise = context.fmt, surprise_of(event)
    if under_the_picture and event.why and surprise.letter != event.truth[-1]:  # the line below is about the worst
        surprise = surprise._replace(kind="plain", letter=event.truth[-1])
    scenario = event.scenario(surprise.letter)
    card = cards.quoted(fmt, scenario)
    choices, holder = _HEADLINES[surprise.kind], context.view.holder
    sentence = choices[(event.round + context.view.number) % len(choices)]
    room = max(SHORTEST_CARD, LONGEST_UNDER_THE_PICTURE - len(fmt.language.gettext(sentence)))
    if under_the_picture and len(card) > room:
        card = fmt.quoted(scenario.face, room) + " + 🟥" * bool(scenario.red)
    return fmt.say(
        sentence,
        victim=context.named(holder(event.victim, event.round)),
        names=fmt.listed(context.named(holder(seat, event.round)) for seat in surprise.seats),
        card=card,
    )


def invitation(context: RenderContext, event: Revealed) -> str:
    fmt, victim = context.fmt, context.view.players[event.victim]
    if victim.computer:
        return fmt.say("{name} declines to comment.", name=context.named(victim))
    return fmt.say(_INVITATIONS[(event.round - 1) % len(_INVITATIONS)], name=context.mentioned(victim))
