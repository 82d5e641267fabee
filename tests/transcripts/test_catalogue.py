"""Plays every script in the pseudo-language, where a plain word has bypassed the catalogue."""

import re

import pytest

from domain.kinds import KINDS
from domain.table.seating import COMPUTER_NAMES, FORGOTTEN_NAME
from handlers.dispatch.registry import COMMANDS
from handlers.pictures import typesetting
from handlers.wording.formatter import NAMELESS, Formatter
from infra.languages import shipped
from infra.languages.extraction import extract
from infra.languages.sources import english
from tests.kit import ENV
from tests.kit.pseudo import PSEUDO, bypassed, pseudo_language
from tests.transcripts.acting import play_out, play_until, press
from tests.transcripts.recorder import Recorder
from tests.transcripts.scripts import SCRIPTS

NAMES = ("Ada Bo Cy Di Ed Sam Kim Lee Zed Yan Countess Friends Work", *COMPUTER_NAMES, ENV["TELEGRAM_BOT_USERNAME"])
CREDIT = "COULD BE WORSE. Twemoji, CC BY"
# These are typed back to the bot, so they are the same in every language.
DECKS = "everyday scenarios after-dark make-it-worse jokes"
ZONES = """UTC CET EST IST Los Angeles Denver Chicago New York Sao Paulo London Paris Berlin Athens Lagos Nairobi Dubai
Kolkata Jakarta Singapore Tokyo Sydney Auckland"""
ECHOED = {
    "trail-by-sms": "good luck",
    "coming-and-going": "hello",
    "commands": "chess guess",
    "decks": "parks the car, many, ours, Mishap number, nothing",
    "phones": "drives",
    "by-invitation": "who picked that",
    "talk-and-crowd": "and the whole street says thanks, I have been there, They still write, Nobody warned me, reds",
}


class Abroad(Recorder):
    def __init__(self):
        super().__init__()
        add_user = self.telegram.add_user
        self.telegram.add_user = lambda name: add_user(name, language=PSEUDO)

    def phone(self, name, number=None):
        phone = super().phone(name, number)
        phone.text(f"ME LANGUAGE {PSEUDO}")
        return phone


@pytest.fixture
def abroad(monkeypatch):
    """What is drawn counts as shown."""
    with pseudo_language():
        world, glyphs = Abroad(), typesetting.glyphs
        monkeypatch.setattr(typesetting, "glyphs", lambda text: world.shown.append(text) or glyphs(text))
        yield world


def plain_words(world, *echoed):
    """By line. A text writes commands in capitals, and Telegram sets them as code."""
    sentences = " ".join(sentence for message in extract() for sentence in english(message))
    commands = " ".join((*re.findall(r"\[([a-z][^\]]*)\]", sentences), *COMMANDS, "menu")).upper()
    codes = [item.key.removeprefix("invite/") for item in world.store.scan() if item.key.startswith("invite/")]
    allowed = (*NAMES, CREDIT, DECKS, ZONES, *KINDS, *shipped(), commands, *codes, *echoed)
    shown = re.sub(r"(?s)```.*?```|`[^`\n]*`|\b[A-E]{2,5}\b", " ", "\n".join(world.shown))
    return {line: words for line in set(shown.splitlines()) if (words := bypassed(line, allowed))}


@pytest.mark.parametrize("name", SCRIPTS)
def test_every_word_comes_from_the_catalogue(abroad, name):
    SCRIPTS[name](abroad)

    assert plain_words(abroad, ECHOED.get(name, "")) == {}


@pytest.mark.parametrize("game", ["worst quick turns", "trail quick turns"])
def test_stand_ins_for_names_are_translated_in_words_and_pictures(abroad, game):
    chat = abroad.group([abroad.friend(name) for name in ("Ada", "Bo", "Cy", NAMELESS)])
    ada, bo, *_ = chat.members
    ada.say(f"/new {game}", chat)
    for guest in chat.members[1:]:
        press(guest, "join", chat)
    press(ada, "begin", chat)
    play_until(chat, lambda state: state["round"] == 3)
    bo.say("/forget", chat)
    press(bo, "forget me.*", chat)
    play_out(chat)
    ada.say("/stats", chat)

    assert FORGOTTEN_NAME in [seat.name for seat in chat.record.table.seats]
    assert plain_words(abroad) == {}


def test_a_sentence_outside_the_catalogue_is_caught(abroad, monkeypatch):
    monkeypatch.setattr(Formatter, "deadline", lambda *_: "Hurry up")
    SCRIPTS["trail-by-sms"](abroad)

    assert ["Hurry", "up"] in plain_words(abroad).values()
