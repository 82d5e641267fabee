"""Steps that read alike on either channel, and checks that outlive a rewording."""

import json
import re

import pytest

from handlers.commands.library import library_of
from handlers.messages.happenings import _OF_OTHERS, _OF_YOU
from handlers.messages.problems import PROBLEMS
from handlers.messages.refusals import _REFUSALS
from handlers.outbox.contexts import cards_of
from tests.kit import Phone
from tests.transcripts.acting import buttons_on, press

on_both_channels = pytest.mark.parametrize("channel", ["telegram", "sms"])


def person(world, channel, name="Sam"):
    return world.phone(name) if channel == "sms" else world.friend(name)


def lobby_with_sam(world, channel, command, count=2, admin=False):
    """A group's lobby: its chat, its members from the host on, and last Sam, who plays on that channel."""
    friends = world.friends(count)
    chat = world.group(friends, admins=friends[-1:] if admin else ())
    chat.open(command)
    if channel == "sms":
        chat.invite(world.phone("Sam"))
    else:
        chat.add(world.friend("Sam")).say("/join", chat)
    return chat, *chat.members


def game_with_sam(world, channel, command, count=2, admin=False):
    chat, host, *others = lobby_with_sam(world, channel, command, count, admin)
    host.say("/begin", chat)
    return chat, host, *others


def tap(friend, pattern, chat=None):
    """Taps the newest button whose `verb args` match, and returns the pop-up."""
    return json.loads(press(friend, pattern, chat)["body"] or "{}").get("text", "")


def offers(screen):
    """What each button of the newest message does, as `verb args`."""
    _, datas = next(buttons_on(screen))
    return [" ".join(filter(None, data.split("|")[::4])) for data in datas if data]


def heard(player):
    return "\n".join(player.texts()) if isinstance(player, Phone) else player.text()


def told(player, action):
    """The new messages that `action` brings to a player, or to a chat."""
    before = len(player.texts() if isinstance(player, Phone) else player.messages())
    action()
    return "\n".join(player.texts()[before:]) if isinstance(player, Phone) else player.text(before)


def says(text, what):
    """Whether `text` holds a sentence, given itself or the problem or reason that it words."""
    sentence = what if isinstance(what, str) else PROBLEMS[what][0] if what in PROBLEMS else _REFUSALS[what]
    pieces = [_letters(piece) for piece in re.split(r"\{\w+\}|\[[^\]]*\]|</?\w>", sentence)]
    assert any(pieces)
    return re.search(".*".join(pieces), _letters(text)) is not None


def of_you(happening):
    return _OF_YOU[happening]


def of_others(happening):
    return _OF_OTHERS[happening]


def suggests(text, verb):
    return re.search(rf"/{verb}\b|\b{verb.upper()}\b", text) is not None


def _letters(text):
    return "".join(filter(str.isalnum, text)).lower()


def csv_of(count, word="Mishap", rated=True):
    rows = [f"{word} number {number}.,{number * 100 / (count + 1):.1f}" for number in range(1, count + 1)]
    return "\n".join(["text,rating", *rows] if rated else [row.partition(",")[0] for row in rows]).encode()


def ask_to_upload(chat, friend):
    """Follows the link under the newest list of decks."""
    links = (button.get("url", "") for message in chat.messages()[::-1] for row in message.buttons for button in row)
    return friend.follow(next(link for link in links if "start=d_" in link))


def preview(chat, host, name, content):
    host.say("/deck", chat)
    ask_to_upload(chat, host)
    return host.upload(name, content)


def upload(chat, host, name, content):
    preview(chat, host, name, content)
    tap(host, "upload save.*")


def own_decks(chat):
    return {deck.name: deck.size for deck in library_of(chat.world.app.repository, chat.record.group).decks}


def own_cards(chat, name="jokes"):
    app, group = chat.world.app, chat.record.group
    deck = library_of(app.repository, group).deck(name)
    return {card.text: card.rating for card in app.decks.deck(group, name, deck.digest).cards} if deck else {}


def cards_in_play(chat):
    return cards_of(chat.world.app, chat.record.group, chat.record.table).main
