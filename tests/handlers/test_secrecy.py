"""Changes a secret between two otherwise equal games, and requires the same messages for everyone but its owner."""

import logging
from dataclasses import replace

import pytest

from domain.chance import Pile
from domain.game import with_item
from handlers.tables.storage import load_table
from infra.decks.repository import DeckRepository
from infra.logs import LOGGER
from infra.records.keys import chat_table_id, table_key
from tests.handlers.kit import HOUR, rank_all
from tests.kit import ENV, Phone, World, play_out


def begun(command):
    """Ada, Bo and Cy on Telegram, Sam by SMS, and a computer."""
    chat, ada, *_ = World().lobby(command)
    chat.invite(chat.world.phone("Sam"))
    ada.say("/addbot", chat)
    ada.say("/begin", chat)
    return chat


def tamper(chat, **changes):
    stored = load_table(chat.world.app, chat_table_id(chat.id))
    record = replace(
        stored.record, table=replace(stored.record.table, game=replace(stored.record.table.game, **changes))
    )
    chat.world.app.repository.save(table_key(stored.id), record, stored.version, stored.due)


def looks(chat):
    """All that each can get out of the bot from now on, short of ending the step."""
    screens = {"group": chat} | {member.name: member for member in chat.members}

    def shown(screen):
        return screen.texts() if isinstance(screen, Phone) else [(one.html, one.buttons) for one in screen.messages()]

    for member in chat.members:
        for command in ("/status", "/games", "/stats", "/nudge", "/rules worst", "/deck", "nonsense"):
            member.whisper(command)
        if not isinstance(member, Phone):
            member.say("/status", chat)
    chat.world.wait(5 * HOUR if chat.show()["phase"] == "worse" else 19 * HOUR)
    return {name: shown(screen) for name, screen in screens.items()} | {"show": chat.show()}


def who_can_tell(command, before, one_way, another):
    def run(change):
        chat = begun(command)
        before(chat)
        change(chat)
        return looks(chat)

    first, second = run(one_way), run(another)
    return [name for name in first if first[name] != second[name]]


def nothing(chat):
    pass


@pytest.mark.parametrize("owner", ["Ada", "Bo", "Sam"])
@pytest.mark.parametrize(
    ("command", "moves"), [("/new worst nored", ("ABCDE", "EDCBA")), ("/new trail together", ("A", "PASS"))]
)
def test_only_its_owner_can_tell_a_secret_move(owner, command, moves):
    ways = [lambda chat, move=move: chat.named(owner).whisper(move) for move in moves]

    assert who_can_tell(command, nothing, *ways) == [owner]


def test_nobody_can_tell_a_computer_s_ranking():
    def reverse(chat):
        rankings = chat.record.table.game.rankings
        assert rankings[4]
        tamper(chat, rankings=with_item(rankings, 4, rankings[4][::-1]))

    assert who_can_tell("/new worst nored", nothing, nothing, reverse) == []


@pytest.mark.parametrize(("seat", "owners"), [(1, ["Bo"]), (3, ["Sam"]), (4, [])])
def test_only_its_owner_can_tell_a_red_hand(seat, owners):
    def swap(chat):
        hands = chat.record.table.game.hands
        spare = tuple(card for card in range(20) if all(card not in hand for hand in hands))
        tamper(chat, hands=with_item(hands, seat, spare[:2]))

    assert who_can_tell("/new worst", nothing, nothing, swap) == owners


@pytest.mark.parametrize("command", ["/new trail", "/new trail together", "/new worst"])
def test_nobody_can_tell_the_pile_s_order(command):
    assert who_can_tell(command, nothing, nothing, lambda chat: tamper(chat, pile=Pile("another seed"))) == []


@pytest.mark.parametrize("command", ["/new trail", "/new trail together", "/new worst nored"])
def test_nobody_can_tell_a_hidden_rating(command, monkeypatch):
    real = DeckRepository.deck

    def rerate(chat):
        game = chat.record.table.game
        hidden = getattr(game, "scenarios", None) or (game.card,)

        def deck(self, *which):
            found = real(self, *which)
            cards = (replace(one, rating=50.05) if at in hidden else one for at, one in enumerate(found.cards))
            return replace(found, cards=tuple(cards))

        monkeypatch.setattr(DeckRepository, "deck", deck)

    assert who_can_tell(command, nothing, nothing, rerate) == []


def test_a_computer_s_prediction_does_not_depend_on_the_victim_s_ranking():
    def prediction(order):
        chat = begun("/new worst nored")
        rank_all(chat.members, order)
        return chat.record.table.game.log[0].rankings[4]

    assert prediction("ABCDE") == prediction("EDCBA")


def test_no_token_name_number_or_move_reaches_a_log(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger(LOGGER), "propagate", True)
    caplog.set_level(logging.DEBUG)
    chat = begun("/new worst quick nored")
    chat.world.telegram.fail("sendMessage", 502, "Bad Gateway", times=3)
    rank_all(chat.members, "CAEBD")
    play_out(chat)

    assert "send_put_off" in caplog.text
    secrets = [ENV[name] for name in ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET", "TWILIO_AUTH_TOKEN")]
    for secret in (*secrets, "CAEBD", "Ada", "Sam", chat.named("Sam").number[2:], chat.record.table.seed):
        assert secret not in caplog.text
