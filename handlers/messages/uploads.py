"""A deck sent as a file."""

from collections.abc import Sequence

from domain.cards import Deck, rated
from handlers.core.button_data import write_data
from handlers.core.request import Message
from handlers.messages.decks import offers
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button
from infra.decks.limits import MAX_CARDS, MAX_FILE_BYTES, MEGABYTE, DeckError, Note
from infra.languages import translatable
from infra.records.items import Asked

PREVIEW_CARDS = 5
DOWNLOAD_FAILED = translatable("I couldn’t fetch that file from Telegram. Please send it again.")
OLD_PREVIEW = translatable("That preview is out of date. Use the newest one, or send the file again.")


def send_me_a_file(fmt: Formatter, title: str) -> str:
    example = f"<pre>text,rating,emoji\n{fmt.say('Sam does the speech')},42.5,🎤</pre>"
    return fmt.paragraphs(
        fmt.say(
            "📤 Send me a CSV, TSV, text or xlsx file. I’ll show you the cards before adding them to <b>{group}</b>.",
            group=fmt.text(title),
        ),
        lines(
            fmt.say("One card a line is enough for Worst Case. Pain Trail needs a rating from 0 to 100 too:"), example
        ),
        fmt.say(
            "The limits are {cards} cards and {size} MB. The deck is named after the file.",
            cards=fmt.language.number(MAX_CARDS),
            size=MAX_FILE_BYTES // MEGABYTE,
        ),
    )


def preview(
    fmt: Formatter, table_id: str, token: str, title: str, deck: Deck, notes: Sequence[Note], replaces: bool
) -> Message:
    with_ratings, group = len(rated(deck.cards)), fmt.text(title)
    rows = [
        sentences("" if card.rating is None else fmt.bold(fmt.rating(card.rating)), fmt.card(card))
        for card in deck.cards
    ]
    text = fmt.paragraphs(
        fmt.count(
            "🗂 <b>{deck}</b>: {n} card, {rated} with a rating.",
            "🗂 <b>{deck}</b>: {n} cards, {rated} with a rating.",
            len(deck.cards),
            deck=deck.name,
            rated=fmt.language.number(with_ratings),
        ),
        fmt.at_most(rows, PREVIEW_CARDS),
        lines(*(fmt.text(note.worded(fmt.language)) for note in notes)),
        fmt.say("Cards without a rating serve Worst Case only.") if with_ratings < len(deck.cards) else "",
        fmt.say("Replace the deck of that name in <b>{group}</b>?", group=group)
        if replaces
        else fmt.say("Add it to <b>{group}</b>?", group=group),
    )
    confirm = Button(fmt.label("✅ Confirm"), write_data("upload", f"save {token}", table_id), style="success")
    cancel = Button(fmt.label("Cancel"), write_data("upload", f"cancel {token}", table_id))
    return Message(text, ((confirm, cancel),), asks=Asked("yes", ("upload", f"save {token}"), table=table_id))


def saved(context: RenderContext, name: str) -> Message:
    return Message(
        context.fmt.say("✅ The deck <b>{deck}</b> is saved. Pick it in the group.", deck=name), context.to_group()
    )


def announced(context: RenderContext, deck: Deck, suits: Sequence[str], replaced: bool) -> Message:
    fmt, size = context.fmt, context.fmt.count("{n} card", "{n} cards", len(deck.cards))
    if replaced:
        news = fmt.say("🗂 This group has a new version of <b>{deck}</b> ({size}).", deck=deck.name, size=size)
    else:
        news = fmt.say("🗂 This group has a new deck: <b>{deck}</b> ({size}).", deck=deck.name, size=size)
    later = fmt.say("A change starts with the next game.") if context.view.stage == "playing" else ""
    return Message(sentences(news, later), offers(context, deck.name, suits))


def unreadable(fmt: Formatter, error: DeckError) -> str:
    problems = lines(*map(fmt.text, error.worded(fmt.language)))
    return fmt.paragraphs(fmt.say("I couldn’t use that file, and nothing has changed."), problems)
