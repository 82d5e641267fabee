"""/deck, /addcard and uploads."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import Card, Deck, rated
from domain.table.settings import ADULT_DECK
from handlers.channels.telegram.formatter import TelegramFormatter
from handlers.messages.context import GAME_ICONS, GAME_NAMES, RenderContext
from handlers.messages.formatter import Formatter, counted, lines, listed, rating, sentences
from handlers.parsing.button_data import write_data
from handlers.request import Buttons, Message
from infra.buttons import Button
from infra.decks.limits import MAX_CARDS, MAX_FILE_BYTES, MEGABYTE, DeckError

TELEGRAM = TelegramFormatter()
PREVIEW_CARDS = 5
SHOWN_PROBLEMS = 10
UPLOAD_CANCELLED = "Cancelled. Nothing has changed."
DOWNLOAD_FAILED = "I couldn’t fetch that file from Telegram. Please send it again."
OLD_PREVIEW = "That preview is out of date. Use the newest one, or send the file again."
DECK_FULL = f"A deck holds at most {MAX_CARDS:,} cards, and this one is full."


class Listing(NamedTuple):
    name: str
    size: int
    for_trail: bool
    own: bool
    unrated: int = 0


def deck_list(context: RenderContext, decks: Sequence[Listing], news: str = "") -> Message:
    fmt, settings = context.fmt, context.view.settings
    chosen = lines(
        f"{fmt.icon(GAME_ICONS['trail'])}Pain Trail uses {listed(settings.trail_decks)}.",
        f"{fmt.icon(GAME_ICONS['worst'])}Worst Case uses {listed(settings.worst_decks)}.",
        "A change starts with the next game." if context.view.stage == "playing" else "",
    )
    rows = [f"{fmt.bold(deck.name)}: {_about(deck)}" for deck in decks]
    if fmt.brief:
        return Message(lines(news, chosen, *rows, "To pick or mix: DECK TRAIL or DECK WORST, then the names."))
    how = (
        f"Tap a deck to mix it in or take it out: {GAME_ICONS['trail']} for Pain Trail, "
        f"{GAME_ICONS['worst']} for Worst Case. /addcard adds an inside joke."
    )
    text = fmt.paragraphs(news, lines(f"🗂 {fmt.bold('Decks')}{_in_group(context)}", *rows), chosen, how)
    upload = (Button("📤 Upload a deck", url=context.private_link("d")),)
    return Message(text, (*(row for deck in decks for row in _deck_rows(context, deck)), upload))


def adults_question(context: RenderContext, args: str) -> Message:
    text = "🔞 The after-dark deck is bawdy, and for adults only. Host or admin: is everyone here an adult?"
    yes = context.table_button("Yes, we are all adults", "deck", args, style="danger")
    return Message(text, ((yes,), (context.table_button("No, leave it off", "deck"),)))


def delete_question(context: RenderContext, name: str) -> Message:
    ask = f'Delete the deck "{name}" for good? A game in progress keeps its cards.'
    confirm = context.table_button(f"Delete {name}", "deck", f"delete {name} now", style="danger")
    text = sentences(ask, "" if not context.fmt.brief else f"Text DECK DELETE {name} NOW.")
    return Message(text, ((confirm, context.table_button("Keep it", "deck")),))


def deleted(fmt: Formatter, name: str) -> str:
    return f'{fmt.icon("🗑")}There is no deck "{fmt.text(name)}" any more.'


def card_added(context: RenderContext, card: Card, deck: Deck) -> Message:
    fmt = context.fmt
    offers = _offers(context, deck.name, for_trail=card.rating is not None)
    text = lines(
        f'{fmt.icon("🃏")}Added to the deck "{deck.name}"{_in_group(context)}, '
        f"which now has {counted(len(deck.cards), 'card')}:",
        fmt.card(card),
        "It has no rating, so it serves Worst Case only." if card.rating is None else "",
        "It can come up from the next game on." if not offers else "",
        f"{fmt.command('deck')} mixes the deck into your games." if offers and fmt.brief else "",
    )
    return Message(text, offers)


def send_me_a_file(title: str) -> str:
    return TELEGRAM.paragraphs(
        (
            "📤 Send me a CSV, TSV, text or xlsx file, "
            f"and I’ll show you the cards before adding them to <b>{TELEGRAM.text(title)}</b>."
        ),
        "One card a line is enough for Worst Case. Pain Trail needs a rating from 0 to 100 too:\n"
        "<pre>text,rating,emoji\nSam does the speech,42.5,🎤</pre>",
        f"Up to {MAX_CARDS:,} cards and {MAX_FILE_BYTES // MEGABYTE} MB. The deck is named after the file.",
    )


def preview(table_id: str, token: str, title: str, deck: Deck, replaces: bool) -> Message:
    fmt, with_ratings = TELEGRAM, len(rated(deck.cards))
    shown = [
        sentences("" if card.rating is None else fmt.bold(rating(card.rating)), fmt.card(card))
        for card in deck.cards[:PREVIEW_CARDS]
    ]
    more = len(deck.cards) - len(shown)
    text = fmt.paragraphs(
        f"🗂 {fmt.bold(deck.name)}: {counted(len(deck.cards), 'card')}, {with_ratings:,} with a rating.",
        lines(*shown, f"…and {more:,} more." if more else ""),
        "Cards without a rating serve Worst Case only." if with_ratings < len(deck.cards) else "",
        f"{'Replace the deck of that name in' if replaces else 'Add it to'} {fmt.bold(fmt.text(title))}?",
    )
    confirm = Button("✅ Confirm", write_data("upload", f"save {token}", table_id), style="success")
    return Message(text, ((confirm, Button("Cancel", write_data("upload", f"cancel {token}", table_id))),))


def upload_saved(context: RenderContext, name: str) -> Message:
    return Message(f"✅ The deck <b>{name}</b> is saved. Pick it in the group, with /deck.", context.to_group())


def upload_announced(context: RenderContext, deck: Deck, replaced: bool) -> Message:
    about = f"<b>{deck.name}</b>, with {counted(len(deck.cards), 'card')}."
    text = sentences(
        f"🗂 This group has {'a new version of' if replaced else 'a new deck:'} {about}",
        "The game in progress keeps its cards." if context.view.stage == "playing" else "",
    )
    return Message(text, _offers(context, deck.name, for_trail=bool(rated(deck.cards))))


def unreadable(error: DeckError) -> str:
    problems = [TELEGRAM.text(str(problem)) for problem in error.problems[:SHOWN_PROBLEMS]]
    return TELEGRAM.paragraphs("I couldn’t use that file, and nothing has changed.", lines(*problems))


def _in_group(context: RenderContext) -> str:
    return f" in {context.fmt.name(context.title)}" if context.title else ""


def _offers(context: RenderContext, name: str, for_trail: bool) -> Buttons:
    """A button for each game that could use the deck and doesn't yet."""
    games: tuple[str, ...] = ("trail", "worst") if for_trail else ("worst",)
    return tuple(
        (context.table_button(f"{GAME_ICONS[game]} Mix into {GAME_NAMES[game]}", "deck", f"{game} +{name}"),)
        for game in games
        if name not in context.view.settings.decks_for(game)
    )


def _about(deck: Listing) -> str:
    notes = (
        "yours" if deck.own else "",
        "adults only" if deck.name == ADULT_DECK else "",
        "" if deck.for_trail else "Worst Case only",
        f"{deck.unrated:,} for Worst Case only" if deck.for_trail and deck.unrated else "",
    )
    return ", ".join(filter(None, (counted(deck.size, "card"), *notes)))


def _deck_rows(context: RenderContext, deck: Listing) -> list[tuple[Button, ...]]:
    settings = context.view.settings

    def toggle(kind: str, icon: str, chosen: bool) -> Button:
        label = f"{icon} {'✓ ' if chosen else ''}{deck.name}"
        return context.table_button(
            label, "deck", f"{kind} {'-' if chosen else '+'}{deck.name}", "success" if chosen else ""
        )

    trail = (toggle("trail", GAME_ICONS["trail"], deck.name in settings.trail_decks),) if deck.for_trail else ()
    picks = (*trail, toggle("worst", GAME_ICONS["worst"], deck.name in settings.worst_decks))
    care = tuple(
        context.table_button(f"{verb.title()} {deck.name}", "deck", f"{verb} {deck.name}")
        for verb in ("export", "delete")
    )
    return [picks, care] if deck.own else [picks]
