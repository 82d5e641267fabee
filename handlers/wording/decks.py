"""/deck, /addcard and uploads."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import Card, Deck, rated
from domain.table.settings import ADULT_DECK
from handlers.parsing.button_data import write_data
from handlers.request import Message
from handlers.wording.scene import GAME_ICONS, Scene
from handlers.wording.voice import TELEGRAM, Voice, counted, lines, listed, rating, sentences
from infra.buttons import Button
from infra.decks.limits import MAX_CARDS, MAX_FILE_BYTES, MEGABYTE, DeckError

PREVIEW_CARDS = 5
SHOWN_PROBLEMS = 10
UPLOAD_CANCELLED = "Cancelled. Nothing has changed."
DOWNLOAD_FAILED = "I couldn’t fetch that file from Telegram. Please send it again."


class Listing(NamedTuple):
    name: str
    size: int
    for_trail: bool
    own: bool


def deck_list(scene: Scene, decks: Sequence[Listing]) -> Message:
    voice, settings = scene.voice, scene.view.settings
    chosen = lines(
        f"{voice.icon(GAME_ICONS['trail'])}Pain Trail uses {listed(settings.trail_decks)}.",
        f"{voice.icon(GAME_ICONS['worst'])}Worst Case uses {listed(settings.worst_decks)}.",
        "A change starts with the next game." if scene.view.stage == "playing" else "",
    )
    rows = [f"{voice.bold(deck.name)}: {_about(deck)}" for deck in decks]
    if not voice.rich:
        return Message(lines(chosen, *rows, "To pick or mix: DECK TRAIL or DECK WORST, then the names."))
    text = voice.paragraphs(
        lines(f"🗂 {voice.bold('Decks')}", *rows), chosen, "Tap to pick or mix them. /addcard adds an inside joke."
    )
    upload = (Button("📤 Upload a deck", url=scene.private_link("d")),)
    return Message(text, (*(row for deck in decks for row in _deck_rows(scene, deck)), upload))


def adults_question(scene: Scene, args: str) -> Message:
    text = "🔞 The after-dark deck is bawdy, and for adults only. Host or admin: is everyone here an adult?"
    return Message(text, ((scene.table_button("Yes, we are all adults", "deck", args, style="danger"),),))


def delete_question(scene: Scene, name: str) -> Message:
    ask = f'Delete the deck "{name}" for good? A game in progress keeps its cards.'
    confirm = scene.table_button(f"Delete {name}", "deck", f"delete {name} now", style="danger")
    return Message(sentences(ask, "" if scene.voice.rich else f"Text DECK DELETE {name} NOW."), ((confirm,),))


def card_added(voice: Voice, card: Card, deck: Deck) -> str:
    return sentences(
        (
            f'{voice.icon("🃏")}Added to the deck "{deck.name}", which now has {counted(len(deck.cards), "card")}: '
            f"{voice.card(card)}."
        ),
        "It has no rating, so it serves Worst Case only." if card.rating is None else "",
        f"{voice.command('deck')} mixes the deck into your games.",
    )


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


def preview(table_id: str, title: str, deck: Deck, replaces: bool) -> Message:
    voice, with_ratings = TELEGRAM, len(rated(deck.cards))
    shown = [
        sentences("" if card.rating is None else voice.bold(rating(card.rating)), voice.card(card))
        for card in deck.cards[:PREVIEW_CARDS]
    ]
    more = len(deck.cards) - len(shown)
    text = voice.paragraphs(
        f"🗂 {voice.bold(deck.name)}: {counted(len(deck.cards), 'card')}, {with_ratings:,} with a rating.",
        lines(*shown, f"…and {more:,} more." if more else ""),
        "Cards without a rating serve Worst Case only." if with_ratings < len(deck.cards) else "",
        f"{'Replace the deck of that name in' if replaces else 'Add it to'} {voice.bold(voice.text(title))}?",
    )
    confirm = Button("✅ Confirm", write_data("upload", deck.digest, table_id), style="success")
    return Message(text, ((confirm, Button("Cancel", write_data("upload", "cancel", table_id))),))


def upload_saved(name: str) -> str:
    return f"✅ The deck <b>{name}</b> is saved. Pick it with /deck, in the group."


def upload_announced(name: str) -> str:
    return f"🗂 This group has a new deck: <b>{name}</b>."


def unreadable(error: DeckError) -> str:
    problems = [TELEGRAM.text(str(problem)) for problem in error.problems[:SHOWN_PROBLEMS]]
    return TELEGRAM.paragraphs("I couldn’t use that file, and nothing has changed.", lines(*problems))


def _about(deck: Listing) -> str:
    notes = (
        "yours" if deck.own else "",
        "adults only" if deck.name == ADULT_DECK else "",
        "" if deck.for_trail else "Worst Case only",
    )
    return ", ".join(filter(None, (counted(deck.size, "card"), *notes)))


def _deck_rows(scene: Scene, deck: Listing) -> list[tuple[Button, ...]]:
    settings = scene.view.settings

    def toggle(kind: str, icon: str, chosen: bool) -> Button:
        label = f"{icon} {'✓ ' if chosen else ''}{deck.name}"
        return scene.table_button(
            label, "deck", f"{kind} {'-' if chosen else '+'}{deck.name}", "success" if chosen else ""
        )

    trail = (toggle("trail", GAME_ICONS["trail"], deck.name in settings.trail_decks),) if deck.for_trail else ()
    picks = (*trail, toggle("worst", GAME_ICONS["worst"], deck.name in settings.worst_decks))
    care = tuple(
        scene.table_button(f"{verb.title()} {deck.name}", "deck", f"{verb} {deck.name}")
        for verb in ("export", "delete")
    )
    return [picks, care] if deck.own else [picks]
