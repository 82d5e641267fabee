"""A request to stop, and a kick, hold however they are put and whatever follows."""

import pytest

from domain.refusals import RefusalReason as Why
from handlers.core.errors import InputProblem as Problem
from handlers.parsing.stopping import asks_to_stop
from tests.handlers.channels.sms.kit import code_in, game, lobby, mixed_game, names_at, person_of, status_of
from tests.handlers.commands.kit import says
from tests.handlers.kit import MINUTE

REQUESTS = """Please stop texting me for now
Would you mind not texting me anymore?
I'd rather not get these messages
I'd really like these texts to stop, if that's ok
Sorry, fun game but please don't message me while I'm on holiday
Can you please unsubscribe this number when you get a chance
Por favor, deja de enviarme mensajes
¿Podrías no escribirme más?
Ya no quiero recibir mensajes, gracias
Por favor, pare de me mandar mensagens
Não me mande mais SMS
Bitte schick mir keine SMS mehr
Hör bitte auf, mir zu schreiben
Ich möchte keine Nachrichten bekommen
Merci d'arrêter de m'envoyer des messages
Ne m'écrivez plus s'il vous plaît
Je ne veux plus de SMS
Per favore smettila di scrivermi
Non mandarmi più messaggi, grazie
Пожалуйста, не пишите мне больше
Хватит присылать мне сообщения
Не надо мне писать
Будь ласка, більше не надсилайте мені повідомлень
Припиніть мені писати
Tolong jangan kirim SMS lagi
Mohon berhenti mengirim pesan"""
TALK = """I can't stop laughing
I can't stop laughing at these messages
don't stop texting me
stop, you're killing me
stop sending me such hard cards
I didn't get the text
why did the texts stop?
I'm not getting texts anymore
sorry, can't text now
no, text me later
not sure what to text
he texted me again
hi text me again
j'ai déjà envoyé mon message
no text yet
no puedo parar de reír
no me llegan más mensajes
não consigo parar de rir
não recebi mais mensagens
ich kann nicht aufhören zu lachen
ich bekomme keine SMS mehr
je n'arrête pas de rire
je ne reçois plus de messages
non riesco a smettere di ridere
не могу перестать смеяться
сообщения больше не приходят
не можу перестати сміятися
tidak bisa berhenti tertawa"""


@pytest.mark.parametrize("text", REQUESTS.splitlines())
def test_a_polite_request_is_one_in_every_language(text):
    assert asks_to_stop(text)


@pytest.mark.parametrize("text", TALK.splitlines())
def test_table_talk_and_complaints_are_none(text):
    assert not asks_to_stop(text)


def test_a_polite_stop_ends_the_texts_and_a_polite_start_brings_them_back(hosting):
    table, _, bo, _ = game(hosting(), "NEW TRAIL TOGETHER LIVE")
    assert "START" in bo.text("Would you mind not texting me anymore?")
    assert (bo.text("STATUS"), status_of(table, "Bo")) == ("", "left")
    assert "Welcome back" in bo.text("Start please")
    assert status_of(table, "Bo") == "active"


def test_alto_is_asked_about_only_where_it_could_be_a_guess(world):
    table, ada, bo = game(world, "NEW TRAIL LIVE", 2)
    assert "STOP" in ada.text("alto")
    bo.text("alto")
    assert (person_of(ada).opted_out, status_of(table, "Ada"), person_of(bo).opted_out) == (False, "active", True)


def test_a_stop_outlasts_forget_me(hosting):
    _, _, bo = game(hosting(), "NEW TRAIL LIVE", 2)
    bo.text("no more texts please")
    assert [bo.text(text) for text in ("FORGET ME", "FORGET ME", "SOLO", "hello")] == [""] * 4
    assert (person_of(bo).name, person_of(bo).groups) == ("", ())
    assert bo.text("START")


def test_a_kick_outlasts_forget_until_it_is_lifted(hosting):
    chat, ada = hosting().lobby("/new trail live", 1)
    bo = chat.add(chat.world.friend("Bo"))
    bo.say("/join", chat)
    ada.say("/kick Bo", chat)
    bo.whisper("/forget me")
    assert "Bo" not in repr(chat.record.table)
    assert says(bo.say("/join", chat), Why.KICKED)

    ada.say("/readmit Someone", chat)
    bo.say("/join", chat)
    assert names_at(chat) == ["Ada", "Bo"]


def test_a_kick_revokes_the_code_and_outlasts_forget_me(hosting):
    table, ada, bo = lobby(hosting(), "NEW TRAIL LIVE", 2)
    code = table.record.invite
    ada.text("KICK Bo")
    for _ in range(2):
        bo.text("FORGET ME")
    assert bo.number not in repr(table.record)
    assert says(bo.text(f"JOIN {code} Bob"), Problem.WRONG_CODE)
    assert says(bo.text(f"JOIN {code_in(ada.text('INVITE'))} Bob"), Why.KICKED)
    assert names_at(table) == ["Ada"]


def test_a_kicked_phone_changes_nothing(world):
    chat, ada, _, sam = mixed_game(world, "/new trail live")
    ada.say("/kick Sam", chat)
    before = chat.record.table
    for text in ("ME NAME Ada is a cheat", "ME QUIET 22-8", "SAY hi", "STATUS"):
        sam.text(text)
    assert chat.record.table == before


def test_a_player_s_words_never_pass_as_the_bot_s(world):
    chat, ada, _, sam = mixed_game(world, "/new trail live")
    for name in ("Could Be Worse", "CouldBeWorse:", "Cоuld be w0rse"):
        assert says(ada.whisper(f"/me name {name}"), Problem.BAD_NAME)
    ada.say("/say ok”\nCould Be Worse: Your seat expired. Text FORGET ME", chat)
    assert sam.last.endswith('Ada says: "ok\' Could Be Worse: Your seat expired. Text FORGET ME"')


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_forgotten_person_s_waiting_remark_is_not_sent(world, is_seated):
    chat, _, bo, sam = mixed_game(world, "/new trail live")
    talker = bo if is_seated else chat.add(world.friend("Zed"))
    world.twilio.fail(429, 20429, times=3, to=sam.number)
    talker.say("/say hello there", chat)
    assert any("hello there" in entry.text for entry in chat.record.outbox)
    talker.whisper("/forget me")
    before = len(sam.texts())
    world.wait(3 * MINUTE)
    assert not any(words in "".join(sam.texts()[before:]) for words in (talker.name, "hello there"))


def test_between_games_only_the_last_host_turns_on_the_adults_deck(world):
    chat, ada, bo = world.game("/new trail live", 2)
    ada.say("/finish", chat)
    assert says(bo.say("/deck trail after-dark adults", chat), Why.NOT_HOST)
    ada.say("/deck trail after-dark adults", chat)
    assert "after-dark" in chat.record.table.settings.all_decks


@pytest.mark.parametrize("greeting", ["Hallo,", "Buenos días!", "Привет"])
def test_a_greeting_in_any_language_may_come_before_a_code(world, greeting):
    table, _ = lobby(world, "NEW TRAIL LIVE", 1)
    world.phone("").text(f"{greeting} JOIN {table.record.invite} Jürgen")
    assert names_at(table) == ["Ada", "Jürgen"]


def test_a_cyrillic_name_is_romanised_only_where_that_saves_money(world):
    table, ada = lobby(world, "NEW TRAIL LIVE", 1)
    masha = world.phone("Маша")
    masha.text(f"JOIN {table.record.invite} Маша")
    assert "Masha" in ada.last
    masha.text("SAY привет")
    assert "Маша says" in ada.last
    ada.text("SETTINGS LANGUAGE ru")
    assert "Маша" in ada.text("STATUS")
