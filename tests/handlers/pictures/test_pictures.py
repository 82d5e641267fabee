"""Pictures as they reach a chat."""

import html
import subprocess
import sys

import pytest

from handlers.outbox import attachments
from handlers.pictures.canvas import Canvas
from handlers.pictures.tokens import tokens_for
from tests.handlers.commands.kit import upload
from tests.handlers.games.kit import cards_on, photos_in, reveals_in, rings, sent_to
from tests.handlers.kit import MINUTE, rank_all
from tests.kit import actions_in, play_out, play_until

NAMES = {
    "long": [f"{letter}olfeschlegelsteinhausenbergerdorff" for letter in "ABCDEFGHIJKL"],
    "right-to-left": [f"{name} {number}" for number in range(6) for name in ("محمد علي", "אברהם")],
    "undrawable": [chr(0x674E + number) * 32 for number in range(12)],
    "astral": [chr(0x1D504 + 26 * 4 + number) * 32 for number in range(12)],
}


def break_pictures(world, monkeypatch, trouble):
    world.strict = False
    if trouble == "drawing":
        monkeypatch.setattr(Canvas, "text", lambda *_, **__: 1 / 0)
    elif trouble == "refused":
        world.telegram.fail("sendPhoto", 400, "Bad Request: not enough rights to send photos to the chat", times=99)
    else:
        world.telegram.fail("sendPhoto", 502, "Bad Gateway", times=99)


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst quick nored"])
def test_each_reveal_is_one_picture_under_a_spoiler_and_the_ending_is_one_without(world, command):
    chat, *_ = world.game(command)
    state = play_out(chat)

    reveals = state["round"] if state["game"] == "worst" else 0
    assert [photo.spoiler for photo in photos_in(chat)] == [True] * reveals + [False]
    assert [call.method for call in sent_to(chat) if rings(call)] == ["sendPhoto"] * (reveals + 1)


@pytest.mark.parametrize(("kind", "players"), [*((kind, 12) for kind in NAMES), ("undrawable", 3), ("astral", 7)])
def test_a_caption_fits_and_explains_each_token(world, kind, players):
    chat = world.group([world.friend(name) for name in NAMES[kind][:players]])
    host = chat.members[0]
    chat.open("/new worst nored")
    upload(chat, host, "long.csv", "\n".join(f"{number} " + "word " * 19 for number in range(10)).encode())
    for command in ("/deck worst long", "/begin"):
        host.say(command, chat)
    rank_all(chat.members)  # everyone reads the Victim perfectly, so that every list of names is at its longest
    host.say("/finish", chat)
    world.wait(2 * MINUTE)

    tokens = tokens_for(player["name"] for player in chat.show()["players"])
    assert tokens or kind != "undrawable"
    assert len(photos_in(chat)) == 2
    for photo in photos_in(chat):
        assert 0 < len(photo.text.splitlines()) <= 8
        assert len(photo.text.encode("utf-16-le")) // 2 <= 1024
        assert actions_in(photo)
        assert all(f"{token} = {name[:3]}" in photo.text.replace("\u2068", "") for name, token in tokens.items())


def test_the_chips_are_one_tap_away_even_rounds_later(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    cards = cards_on(chat)
    for friend, order in ((ada, "CAEBD"), (bo, "CAEDB"), (cy, "ABCDE")):
        friend.whisper(order)
    play_until(chat, lambda state: state["round"] == 3)
    before = len(chat.seen_by(cy).messages())
    cy.press("chips 1", chat)

    chips = chat.seen_by(cy).text(before)
    assert sorted("ABCDE", key=lambda letter: chips.index(cards[letter])) == [*"CAEBD"]
    assert "[C] [A] [E] D B Bo" in chips
    assert "A B C D E Cy" in chips


def test_the_chips_of_an_earlier_game_are_not_mistaken_for_this_one_s(world):
    chat, *friends = world.game("/new worst nored")
    rank_all(friends)
    old = friends[0].press_update("chips 1", chat)
    for command in ("/finish", "/rematch", "/begin"):
        friends[0].say(command, chat)
    rank_all(friends)
    before = len(chat.seen_by(friends[0]).messages())
    world.deliver(old)

    assert len(chat.seen_by(friends[0]).messages()) == before


@pytest.mark.parametrize("trouble", ["drawing", "refused", "failing"])
def test_text_stands_in_for_a_reveal(world, monkeypatch, trouble):
    chat, *friends = world.game("/new worst nored")
    cards = cards_on(chat).values()
    break_pictures(world, monkeypatch, trouble)
    rank_all(friends)
    world.wait(5 * MINUTE)

    (reveal,) = [call.params["text"] for call in sent_to(chat) if rings(call)]
    assert all(html.escape(text, quote=False) in reveal for text in cards)
    assert (reveals_in(chat), chat.record.chat_closed, actions_in(chat.last)) == ([], False, ["move"])


@pytest.mark.parametrize("trouble", ["drawing", "refused", "failing"])
def test_text_stands_in_for_an_ending(world, monkeypatch, trouble):
    chat, *_ = world.game("/new trail quick", 2)
    break_pictures(world, monkeypatch, trouble)
    winner = play_out(chat)["winners"][0]
    world.wait(30 * MINUTE)

    ending, _ = chat.find_action("rematch")
    assert winner in ending.text.splitlines()[0]
    assert (photos_in(chat), chat.record.outbox, chat.record.chat_closed) == ([], (), False)


def test_the_picture_of_the_rules_is_drawn_and_uploaded_once(world, monkeypatch):
    drawn, draw = [], attachments.scale
    monkeypatch.setattr(attachments, "scale", lambda *what: drawn.append(what) or draw(*what))
    world.forgetful = True
    chat, ada, bo = world.lobby("/new trail", 2)
    ada.say("/rules", chat)
    ada.whisper("/rules")
    bo.whisper("/rules trail")

    photos = [call.params["photo"] for screen in (chat, ada, bo) for call in sent_to(screen, "sendPhoto")]
    assert (photos[1:], len(drawn)) == ([photos_in(chat)[0].file_id] * 2, 1)


def test_an_ordinary_move_loads_neither_drawing_nor_the_deck_reader():
    script = (
        "import sys; from tests.kit import World\n"
        "chat, ada, *_ = World().game('/new worst nored'); ada.whisper('CAEBD'); assert chat.record.table.moves\n"
        "print(*{'PIL', 'openpyxl', 'handlers.pictures'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
