"""A new game and a new channel need nothing of shared code but the registrations in these two fixtures."""

from itertools import count

import pytest

from domain.kinds import KINDS
from handlers.core.abilities import ABILITIES, Abilities
from handlers.games.registry import PRESENTERS
from infra.records import pins
from tests.handlers.channels.sms.kit import code_in
from tests.handlers.games.parts import missing_parts
from tests.handlers.kit import MINUTE, scores, waiting
from tests.kit import play_out
from tests.toys import game
from tests.toys.channel import Pigeonholes


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(KINDS, "toy", game.TRAITS)
    monkeypatch.setitem(PRESENTERS, "toy", game.ToyPresenter())
    for kind in (game.OverUnder, game.Bet):
        pins.pin(kind.__name__, kind)
    yield
    for kind in (game.OverUnder, game.Bet):
        del pins.BY_TAG[kind.__name__], pins.BY_KIND[kind]


@pytest.fixture
def pigeon(world, monkeypatch):
    monkeypatch.setitem(ABILITIES, Pigeonholes.name, Abilities(2000))
    channel = Pigeonholes()
    world.more_channels[channel.name] = channel
    world.restart()
    return Pigeon(world, "Pip")


class Pigeon:
    def __init__(self, world, name):
        self.world, self.name, self.channel, self.ids = world, name, world.app.channels[Pigeonholes.name], count()
        self.notes = self.channel.notes[name]

    def whisper(self, text, note_id=None):
        before = len(self.notes)
        self.world.clock.advance(self.world.pause)
        self.channel.receive(self.world.app, note_id or next(self.ids), self.name, text)
        return "\n".join(self.notes[before:])

    def say(self, text, chat):
        return self.whisper(text)

    def join(self, chat):
        self.whisper(f"join {code_in(chat.members[0].say('/invite', chat))}")
        chat.members.append(self)


def test_the_toy_game_is_played_to_its_end_by_taps_texts_notes_and_a_computer(world, toy, pigeon):
    world.forgetful = True
    chat, ada, bo = world.lobby("/new toy", 2)
    sam = chat.invite(world.phone("Sam"))
    pigeon.join(chat)
    ada.say("/addbot", chat)
    ada.say("/begin", chat)
    for _ in range(game.ROUNDS):
        ada.tap("Over")
        assert "You bet under." in bo.whisper("/guess under")
        sam.text("OVER")
        pigeon.whisper("bet under")
    world.wait(2 * MINUTE)

    points = scores(chat)
    assert chat.show()["phase"] == "over"
    assert (points["Ada"] + points["Bo"], points["Sam"], points["Pip"]) == (game.ROUNDS, points["Ada"], points["Bo"])
    for seen in (chat.text(), "".join(sam.texts()), "".join(pigeon.notes)):
        assert seen.count("It was ") == game.ROUNDS
    assert "You bet" not in chat.text()
    assert "Pip" in ada.say("/stats", chat)
    ada.say("/rematch", chat)
    assert (chat.record.table.kind, chat.record.table.number) == ("toy", 2)


def test_the_toy_game_gets_the_menus_secrecy_and_deadlines(world, toy):
    ada, bo = world.friends(2)
    chat = world.group([ada, bo])
    assert "Bet on each card." in ada.say("/rules toy", chat)
    ada.say("/new", chat)
    ada.tap("Over Under", chat)
    bo.say("/join", chat)
    ada.say("/begin", chat)

    ada.say("/bet over", chat)
    assert waiting(chat) == ["Ada", "Bo"]
    ada.whisper("over")
    assert waiting(chat) == ["Bo"]
    world.wait(6 * MINUTE)
    assert (chat.show()["round"], scores(chat)["Bo"]) == (2, 0)
    assert "card 2" in bo.say("/status", chat)


@pytest.mark.parametrize("command", ["/new trail quick", "/new trail together quick", "/new worst quick"])
def test_the_toy_channel_plays_each_game_at_a_group_s_table_and_hears_what_the_group_does(world, pigeon, command):
    chat, ada, _ = world.lobby(command, 2)
    pigeon.join(chat)
    ada.say("/begin", chat)
    for said in ("/pause", "/resume", "/say good luck"):
        heard = len(pigeon.notes)
        ada.say(said, chat)
        assert pigeon.notes[heard:], said

    assert "good luck" in pigeon.notes[-1]
    play_out(chat)
    assert all(name in pigeon.notes[-1] for name in ("Ada", "Bo", "Pip"))
    assert chat.record.outbox == ()


def test_a_note_that_comes_twice_counts_once(toy, pigeon):
    pigeon.whisper("new toy")
    for _ in range(2):
        pigeon.whisper("over", note_id="same")

    assert "card 2" in pigeon.whisper("status")


def test_the_toy_game_has_every_part(toy):
    assert missing_parts("toy") == []


@pytest.mark.parametrize("part", ["board", "receipt", "pitch"])
def test_a_presenter_s_missing_part_is_named(toy, monkeypatch, part):
    monkeypatch.delattr(game.ToyPresenter, part)

    assert missing_parts("toy") == [part]


def test_a_missing_presenter_pin_or_rule_is_named(toy, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delitem(PRESENTERS, "toy")
        patch.delitem(pins.BY_KIND, game.Bet)
        patch.delattr(game.OverUnder, "calls")

        assert missing_parts("toy") == ["a Presenter", "calls", "a pin for Bet"]
