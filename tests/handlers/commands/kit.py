"""Deck files, and the steps of an upload."""

from handlers.commands.library import library_of
from handlers.tables.contexts import cards_of


def csv_of(count, word="Mishap", rated=True):
    rows = [f"{word} number {number}.,{number * 100 / (count + 1):.1f}" for number in range(1, count + 1)]
    return "\n".join(["text,rating", *rows] if rated else [row.partition(",")[0] for row in rows]).encode()


def preview(chat, host, name, content):
    host.say("/deck", chat)
    host.tap("Upload", chat)
    return host.upload(name, content)


def upload(chat, host, name, content):
    preview(chat, host, name, content)
    host.tap("Confirm")


def own_decks(chat):
    return {deck.name: deck.size for deck in library_of(chat.world.app, chat.record.group).decks}


def cards_in_play(chat):
    return cards_of(chat.world.app, chat.record.group, chat.record.table).main
