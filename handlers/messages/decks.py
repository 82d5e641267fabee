"""/deck, /addcard and /removecard."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import Card, Deck
from domain.kinds import KINDS
from domain.table.settings import ADULT_DECK, RED_SLOT
from handlers.core.request import Buttons, Message
from handlers.games.registry import offered
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines, sentences, shortened
from infra.buttons import Button
from infra.languages import translatable
from infra.records.items import Asked


class Slot(NamedTuple):
    """One of a table's choices of decks."""

    icon: str
    name: str  # translatable
    needs_ratings: bool


class Listing(NamedTuple):
    name: str
    size: int
    slots: tuple[str, ...]  # that it suits
    own: bool


def slots() -> dict[str, Slot]:
    games = {
        KINDS[kind].deck_slot: Slot(one.icon, one.name, KINDS[kind].needs_ratings)
        for kind, one in reversed(offered().items())
    }
    return {**dict(reversed(games.items())), RED_SLOT: Slot("🟥", translatable("Red cards"), False)}


def deck_list(context: RenderContext, decks: Sequence[Listing], may_pick: bool, may_keep: bool) -> Message:
    fmt, settings = context.fmt, context.view.settings
    chosen = lines(
        *(
            f"{fmt.icon(one.icon)}{fmt.say(one.name)}: {fmt.listed(settings.decks_for(slot))}"
            for slot, one in slots().items()
        ),
        fmt.say("A change starts with the next game.") if context.view.stage == "playing" else "",
    )
    title = (
        fmt.say("🗂 <b>Decks</b> in {group}", group=fmt.name(context.title))
        if context.title
        else fmt.say("🗂 <b>Decks</b>")
    )
    listing = lines(title, *(f"{fmt.bold(deck.name)}: {_about(fmt, deck)}" for deck in decks))
    if not fmt.buttons:
        how = fmt.say("To pick or mix, text [deck trail] or [deck worst], and then the names.") if may_pick else ""
        return Message(lines(listing, chosen, how))
    how = fmt.say("Tap a deck to mix it in or take it out.") if may_pick else ""
    upload = (
        ((Button(fmt.label("📤 Upload a deck"), url=context.private_link("d")),),)
        if may_keep and context.has_group
        else ()
    )
    rows = (row for deck in decks for row in _deck_rows(context, deck, may_pick, may_keep) if row)
    return Message(fmt.paragraphs(listing, chosen, how), (*rows, *upload))


def deleted(context: RenderContext, deck: str, name: str) -> Message:
    fmt = context.fmt
    text = fmt.say(
        "🗑 The deck “{deck}” was deleted by {name}. For two days, [deck restore {deck}] brings it back.",
        deck=deck,
        name=fmt.name(name),
    )
    return Message(text, ((context.table_button(fmt.label("↩️ Bring it back"), "deck", f"restore {deck}"),),))


def restored(context: RenderContext, deck: str, suits: Sequence[str]) -> Message:
    return Message(context.fmt.say("🗂 The deck “{deck}” is back.", deck=deck), offers(context, deck, suits))


def which_card(context: RenderContext, cards: Sequence[Card]) -> Message:
    fmt = context.fmt
    if not cards:
        return Message(fmt.say("You have added no cards here."))
    asks = Asked("card", ("removecard", ""), tuple(card.text for card in cards), context.table_id)
    if not fmt.buttons:
        how = fmt.say("Text [removecard] and some of a card’s words. The latest are:")
        return Message(lines(how, *map(fmt.card, cards)), asks=asks)
    buttons = tuple((context.table_button(shortened(card.text, 36), "removecard", card.id),) for card in cards)
    question = fmt.say("Which card should go? For an older one, type [removecard] and some of its words.")
    return Message(question, buttons, asks=asks)


def cards_added(
    context: RenderContext, cards: Sequence[Card], deck: Deck, suits: Sequence[str], may_pick: bool
) -> Message:
    fmt = context.fmt
    unused = [slot for slot in suits if deck.name not in context.view.settings.decks_for(slot)]
    text = lines(
        fmt.count(
            "🃏 Added to “{deck}”, which now has {n} card:",
            "🃏 Added to “{deck}”, which now has {n} cards:",
            len(deck.cards),
            deck=deck.name,
        ),
        fmt.at_most([fmt.card(card) for card in cards], 5),
        fmt.say("The host can mix this deck in.") if unused and not may_pick else "",
        fmt.say("[deck mix {deck}] mixes it in.", deck=deck.name) if unused and may_pick and not fmt.buttons else "",
        "" if unused else fmt.say("A change starts with the next game."),
    )
    return Message(text, offers(context, deck.name, unused) if may_pick else ())


def offers(context: RenderContext, name: str, suits: Sequence[str]) -> Buttons:
    fmt, every = context.fmt, slots()
    return tuple(
        (
            context.table_button(
                f"{every[slot].icon} {fmt.label('Mix into: {game}', game=fmt.say(every[slot].name))}",
                "deck",
                f"{slot} +{name}",
            ),
        )
        for slot in suits
        if name not in context.view.settings.decks_for(slot)
    )


def _about(fmt: Formatter, deck: Listing) -> str:
    notes = (fmt.say("your own") if deck.own else "", fmt.say("adults only") if deck.name == ADULT_DECK else "")
    return ", ".join(filter(None, (fmt.count("{n} card", "{n} cards", deck.size), *notes)))


def _deck_rows(context: RenderContext, deck: Listing, may_pick: bool, may_keep: bool) -> list[tuple[Button, ...]]:
    fmt, button = context.fmt, context.table_button

    def toggle(slot: str) -> Button:
        mix = context.view.settings.decks_for(slot)
        chosen = deck.name in mix
        label = sentences(slots()[slot].icon, "✓" if chosen else "", deck.name)
        # A game's only deck can't be taken out, so its button just shows the choice.
        args = "list" if mix == (deck.name,) else f"{slot} {'-' if chosen else '+'}{deck.name}"
        return button(label, "deck", args, "success" if chosen else "")

    care = (
        (button(fmt.label("Export {deck}", deck=deck.name), "deck", f"export {deck.name}"),)
        if context.view.stage != "playing"
        else (),
        (button(fmt.label("Delete {deck}", deck=deck.name), "deck", f"delete {deck.name}"),) if may_keep else (),
    )
    return [tuple(map(toggle, deck.slots)) if may_pick else (), sum(care, ()) if deck.own else ()]
