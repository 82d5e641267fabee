"""Texts as people and their phones write them."""

import pytest

from handlers.parsing import words
from tests.handlers.channels.sms.kit import (
    PhoneTable,
    code_in,
    game,
    lobby,
    moves_made,
    names_at,
    person_of,
    status_of,
)

TRANSLATED = {
    words.PASS: {"paso", "пас"},
    words.JOIN: {"unirme", "играю"},
    words.HELP: {"ayuda"},
    words.STATUS: {"état"},
    words.STOP: {"basta", "стоп", "não quero mais"},
    words.COURTESY: {"por favor"},
    words.REACTIONS: {"le gustó"},
}


@pytest.fixture
def translated(monkeypatch):
    shipped = words.typed_words
    monkeypatch.setattr(words, "typed_words", lambda listed: shipped(listed) | TRANSLATED.get(listed, set()))
    words.spellings.cache_clear()
    yield
    words.spellings.cache_clear()


@pytest.fixture
def invited(world):
    table, _ = lobby(world, "NEW TRAIL", 1)
    return table, table.record.invite


@pytest.mark.usefixtures("translated")
@pytest.mark.parametrize(
    "text",
    ["Stop. Thanks a lot", "remove me", "ARRET", "STOP\n-Sam", "¡Basta, por favor!", "Стоп", "nao quero mais"],
)
def test_a_request_to_stop_is_confirmed_once_and_obeyed(world, text):
    table, _, bo, _ = game(world, "NEW TRAIL")

    assert bo.text(text)
    assert status_of(table, "Bo") == "left"
    assert bo.text("status") == ""


@pytest.mark.parametrize(
    "text", ["SAY stop", "say haha. Stop texting me", "ADDCARD Bus. Stop.", "Liked “You're in. STOP. Bye”"]
)
def test_a_card_a_remark_or_a_quotation_is_no_request_to_stop(world, text):
    _, _, bo = game(world, "NEW TRAIL", 2)
    bo.text(text)
    assert not person_of(bo).opted_out


@pytest.mark.parametrize("kind", ["STOP", "START", "HELP"])
def test_a_keyword_that_twilio_has_answered_is_obeyed_without_a_second_answer(world, monkeypatch, kind):
    _, _, bo = lobby(world, "NEW TRAIL", 2)
    world.twilio.advanced_opt_out = True
    monkeypatch.setattr(world.twilio, "_obey_keyword", lambda number, body: kind)

    assert bo.text("the account's own word") == ""
    assert person_of(bo).opted_out == (kind == "STOP")


@pytest.mark.usefixtures("translated")
@pytest.mark.parametrize(
    "reaction",
    [
        *("Le gustó “B”", "Me encanta “{text}”", "Curtiu “{text}”", "„{text}“ mit „Gefällt mir“ markiert"),
        *("Gefällt „{text}“", "A ajouté un « J’aime » à « {text} ».", "Ha aggiunto un cuoricino a “{text}”"),
        *("Нравится «{text}»", "Подобається «{text}»", "Menyukai “{text}”", "\u200b👍\u200b a “\u200a{text}\u200a”"),
        *("Removed a like from “{text}”", "Reacted 😂 to “B”", 'Loved "He said "stop". STOP. {text}"'),
    ],
)
def test_a_reaction_in_any_language_is_ignored(world, reaction):
    table, ada, _ = game(world, "NEW TRAIL", 2)
    before = table.record.table

    assert ada.text(reaction.format(text=ada.last)) == ""
    assert table.record.table == before


@pytest.mark.usefixtures("translated")
def test_each_language_s_everyday_words_work(world, invited):
    table, code = invited
    ada, luz = table.members[0], world.phone("Luz")
    luz.text(f"Unirme {code} Luz por favor")
    ada.text("let's begin")

    assert names_at(table) == ["Ada", "Luz"]
    assert "LANGUAGE es" in luz.text("¿Ayuda?")
    assert luz.text("etat") == luz.text("status")
    ada.text("Paso, por favor")
    luz.text("пас")
    assert moves_made(table) == 2


@pytest.mark.parametrize(
    "text", ["Hi, join {code} Tom", "JOIN{code} Tom", "hi {code} Tom", "join {code} Tom 🎉 thanks\nSent from my iPhone"]
)
def test_a_request_to_join_is_understood(world, invited, text):
    table, code = invited
    world.phone("Tom").text(text.format(code=code))
    assert names_at(table) == ["Ada", "Tom"]


@pytest.mark.parametrize(
    "text", ["Join {code} please", "join {code} who is this", "New game of pain trail", "new trail for us"]
)
def test_a_doubtful_name_is_asked_for_until_one_comes(world, invited, text):
    lee = world.phone("Lee")
    question = lee.text(text.format(code=invited[1]))

    assert lee.text("I'm driving") == question
    assert not person_of(lee).tables
    lee.text("It's Lee, thanks\n-Mum")
    assert names_at(PhoneTable(lee))[-1] == "Lee"


def test_a_signed_move_counts_and_a_polite_rematch_opens(world):
    table, ada, bo, _ = game(world, "NEW WORST NORED LIVE")
    ada.text("caebd\n-Sam")
    assert table.record.table.game.rankings[0] == "CAEBD"

    ada.text("finish")
    bo.text("Rematch please")
    assert table.show()["phase"] == "lobby"


def test_a_name_with_an_emoji_is_tidy_in_a_text(world):
    chat = world.group([world.friend("José 🎉"), world.friend("Tom")])
    chat.open("/new trail")
    sam = world.phone("Sam")
    sam.text(f"JOIN {code_in(chat.members[0].say('/invite', chat))} Sam")

    assert "José, Tom" in sam.text("status")
