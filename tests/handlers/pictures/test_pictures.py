"""Pictures as they reach a chat."""

import html
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from domain.trail.view import CardWon
from handlers.games.worst import ending, reveal
from handlers.outbox import attachments
from handlers.outbox.contexts import context_for
from handlers.outbox.statistics import stats_of
from handlers.pictures.canvas import Canvas
from handlers.pictures.tokens import tokens_for
from infra.records.table import GROUP
from tests.handlers.commands.kit import upload
from tests.handlers.games.kit import cards_on, photos_in, reveals_in, rings, sent_to
from tests.handlers.kit import MINUTE, rank_all
from tests.handlers.pictures.kit import texts
from tests.kit import actions_in, play_out, play_until

NAMES = {
    "long": [f"{letter}olfeschlegelsteinhausenbergerdorff" for letter in "ABCDEFGHIJKL"],
    "right-to-left": [f"{name} {number}" for number in range(6) for name in ("محمد علي", "אברהם")],
    "undrawable": [chr(0x674E + number) * 32 for number in range(12)],
    "astral": [chr(0x1D504 + 26 * 4 + number) * 32 for number in range(12)],
}


def group_context(chat):
    return context_for(chat.world.app, "t", chat.record, GROUP, chat.world.app.clock.now())


def break_pictures(world, monkeypatch, trouble):
    world.strict = False
    if trouble == "drawing":
        monkeypatch.setattr(Canvas, "text", lambda *_, **__: 1 / 0)
    elif trouble == "refused":
        world.telegram.fail("sendPhoto", 400, "Bad Request: not enough rights to send photos to the chat", times=99)
    else:
        world.telegram.fail("sendPhoto", 502, "Bad Gateway", times=99)


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst quick nored"])
def test_each_reveal_is_one_picture_and_so_is_the_ending_and_none_is_under_a_spoiler(world, command):
    chat, *_ = world.game(command)
    state = play_out(chat)

    reveals = state["round"] if state["game"] == "worst" else 0
    assert [photo.spoiler for photo in photos_in(chat)] == [False] * (reveals + 1)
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


def test_the_caption_is_the_key_to_cards_that_cannot_be_drawn(world):
    chat, ada, *_ = world.lobby("/new worst live nored")
    upload(chat, ada, "own.csv", "\n".join(f"{number} 被熊追 & مطر" for number in range(10)).encode())
    for command in ("/deck worst own", "/begin"):
        ada.say(command, chat)
    cards = cards_on(chat)
    rank_all(chat.members, "CAEBD")

    key = reveals_in(chat)[0].text.replace("\u2068", "").replace("\u2069", "").splitlines()[-5:]
    assert key == [f"{letter} {cards[letter]}" for letter in "CAEBD"]


def test_the_ending_names_the_bot_and_has_the_score_pad_a_tap_away(world, written):
    chat, ada, *_ = world.game("/new worst live quick nored")
    state = play_out(chat)
    assert f"@{world.app.bot_name}" in texts(written)
    ada.press("chips 0", chat)

    for player in state["players"]:
        *points, total = re.findall(r"\d+", re.search(rf"(?m)^{player['name']}: .*", chat.last.text)[0])
        assert (len(points), sum(map(int, points)), int(total)) == (state["round"], player["score"], player["score"])


def test_a_trail_s_ending_has_one_superlative_and_its_ratings_a_tap_away(world):
    chat, ada, *_ = world.game("/new trail live quick")
    state = play_out(chat)
    ending, _ = chat.find_action("rematch")
    won = [one for one in group_context(chat).view.reveals() if isinstance(one, CardWon) and one.gap.is_closed]
    narrowest = min(won, key=lambda one: one.gap.width)

    assert (len(re.findall("Boldest|Tightest", ending.text)), narrowest.card.text in ending.text) == (1, True)
    ada.press("chips 0", chat)
    assert len(re.findall(r"\d+\.\d", chat.last.text)) == sum(player["score"] for player in state["players"])


def test_a_duo_has_one_score_and_no_win(world):
    chat, ada, bo = world.game("/new worst live duo nored", 2)
    rank_all([ada, bo])
    assert "Ada and Bo: 5" in ada.say("/status", chat)
    play_out(chat)

    tallies = stats_of(world.app.repository, chat.record).tallies.values()
    assert [(one.games, one.wins, one.streak, one.duo_best > 0) for one in tallies] == [(0, 0, 0, True)] * 2
    assert "won" not in ada.say("/stats", chat) + ada.whisper("/stats")


def test_rounds_may_come_out_of_order_and_from_before_a_seat_was_added(world):
    chat, *friends = world.game("/new worst live nored")
    for _ in range(2):
        rank_all(friends)
    friends[0].say("/finish", chat)
    context = group_context(chat)
    view = context.view
    events = tuple(replace(one, scores=(*one.scores, 4)) for one in reversed(view.reveals()))
    players = (*view.players, view.players[0]._replace(id="late", name="Di", score=4))
    context = context._replace(view=view._replace(players=players, viewer=3, reveals=lambda: events))

    assert [reveal.result(context, one) for one in events] == ["", ""]
    assert all("Di 4" not in reveal.caption(context, one).text for one in events)
    assert all(ending.picture(context, round, ()) for round in (1, 2, None))
    pad = reveal.details(context, 0)
    assert "<b>Di</b>: (4) – – = <b>4</b>" in pad
    assert "<b>Ada</b>: <b>[" in pad


def test_three_rounds_that_are_revealed_together_ring_once(world):
    chat, *friends = world.game("/new worst anytime nored", 4)
    for friend in friends[:-1] * 3:
        friend.whisper("/rank ABCDE")
    for _ in range(48):
        world.wait(0 if photos_in(chat) else 60 * MINUTE)  # until the day closes

    assert sorted(action for photo in reveals_in(chat) for action in actions_in(photo)) == [f"chips {n}" for n in "123"]
    assert sum(map(rings, sent_to(chat, "sendPhoto"))) == 1


def test_what_answers_one_person_is_in_their_language(world):
    chat, ada, bo, cy = world.game("/new worst live nored")
    ada.say("/settings language ru", chat)
    for friend, code in ((ada, "ru"), (bo, "es"), (cy, "ru")):
        friend.whisper(f"/language {code}")
    rank_all([ada, bo, cy])
    bo.press("chips 1", chat)
    answers = [chat.last.text, bo.say("/status", chat), bo.say("/help", chat), reveals_in(bo)[0].text]

    assert [bool(answer) and not re.search("[а-я]", answer) for answer in answers] == [True] * 4
    assert re.search("[а-я]", reveals_in(chat)[0].text)
    assert re.search("[а-я]", cy.say("/help", chat))
    ada.say("/finish", chat)
    assert [len(photos_in(one)) for one in (ada, bo, cy)] == [0, 2, 0]


def test_a_party_s_next_card_has_its_red_card(world):
    chat, ada, bo, cy = world.game("/new worst party")
    ada.say("/next", chat)
    bo.whisper("/worse 1 A")
    cy.whisper("/pass")
    rank_all([ada, bo, cy])
    assert re.search(r"next card: .*🟥 .* \(Bo\)", chat.find_action("next")[0].text)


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
    assert (reveals_in(chat), chat.record.chat_closed, actions_in(chat.last)[0]) == ([], False, "move")
    assert chat.find_action("chips 1")[0].html == reveal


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
