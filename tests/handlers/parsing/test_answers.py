"""A private text is read against what its sender was last asked."""

import pytest

from domain.cards import Card
from domain.table.settings import HOUR
from handlers.core.errors import InputError
from handlers.core.errors import InputProblem as Problem
from handlers.games.trail.placement import shown_edges
from handlers.games.trail.reading import read_guess
from handlers.messages import general
from handlers.wording.formatter import Formatter
from infra.languages import language
from tests.handlers.channels.sms.kit import lobby, moves_made, names_at
from tests.handlers.commands.kit import cards_in_play, game_with_sam, lobby_with_sam, on_both_channels, person, says
from tests.handlers.games.kit import record_of
from tests.machine import questions

TRAIL = [Card(str(rating), "Rain", rating=rating) for rating in (14.2, 31.4, 94.0)]


def gap_in(text):
    try:
        command = read_guess(Formatter(), TRAIL, text)
    except InputError as error:
        return error.facts.get("choices", "?")
    return command and (command.args or command.verb)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *(("over 94", "D"), ("60", "C"), ("A lol", "A"), ("no idea, pass", "pass"), ("B, 14 to 31", "B")),
        *(("about a 20", "B"), ("over 31 but under 94", "C"), ("95+", "D"), ("60/100", "C"), ("not B, C", "C")),
        *(("de 14 a 31", "B"), ("mais de 94", "D"), ("unter 14", "A"), ("entre 31 et 94", "C"), ("sotto 10", "A")),
        *(
            ("от 31 до 94", "C"),
            ("менше 14", "A"),
            ("di atas 94", "D"),
            ("Б", "B"),
            ("20,5", "B"),
            ("B, just a guess", "B"),
        ),
        *(("31", "B or C"), ("over 14", "B, C or D"), ("b or c", "B or C"), ("B, 60", "B or C"), ("2", "A or B")),
        *(("B, though C is tempting", "B or C"), ("B, pass", "B or /pass"), ("pas B", "B or /pass")),
        *((text, None) for text in ("not B", "a good one", "just a guess", "be there in 10", "round 2", "one second")),
        *(
            (text, None)
            for text in ("hi B", "B, no", "150", "is B the mild one?", "В 2", "pass the salt", "no idea", ":D")
        ),
    ],
)
def test_a_gap_is_taken_only_when_it_is_plain(text, meant):
    assert gap_in(text) == meant


def edges_of(chat, seat=2):
    cards = cards_in_play(chat)
    return shown_edges([cards[card] for card in chat.record.table.game.trails[seat]])


@on_both_channels
@pytest.mark.parametrize("form", ["over {2}", "{2}+", "D, over {2}", "/guess over {2}", "D lol", "más de {2}"])
def test_a_range_is_read_on_the_players_own_trail(world, channel, form):
    chat, *_, sam = game_with_sam(world, channel, "/new trail together live")
    reply = sam.whisper(form.format(*edges_of(chat)))
    assert moves_made(chat) == 1
    assert reply == sam.whisper("D")


@on_both_channels
def test_a_doubt_is_asked_about_and_costs_nothing(world, channel):
    chat, *_, sam = game_with_sam(world, channel, "/new trail together live")
    assert "Which do you mean: B or C?" in sam.whisper(str(edges_of(chat)[1]))
    assert moves_made(chat) == 0


@on_both_channels
def test_a_number_that_two_tables_could_take_is_read_at_the_one_that_is_picked(world, channel):
    sam, _, is_taken = questions.table(world, channel)
    moves = questions.own_table(sam).moves
    assert "Which game" in sam.whisper("I think 99.9")
    sam.whisper("book club")
    assert is_taken()
    assert questions.own_table(sam).moves == moves


@on_both_channels
@pytest.mark.parametrize(
    "text", ["yes", "Yes please", "yep", "sí", "да", "👍", "sim", "ja", "oui", "sì", "так", "iya", "y"]
)
def test_yes_in_any_language(world, channel, text):
    ada, _, is_taken = questions.confirm(world, channel)
    ada.whisper(text)
    assert is_taken()


@on_both_channels
@pytest.mark.parametrize("ask", [questions.confirm, questions.forget, questions.anew, questions.who, questions.table])
@pytest.mark.parametrize("text", ["nope", "нет, не надо"])
def test_a_no_closes_the_question(world, channel, ask, text):
    player, _, is_taken = ask(world, channel)
    assert says(player.whisper(text), general.UNCHANGED)
    player.whisper("yes")
    assert not is_taken()


@pytest.mark.parametrize(
    "text",
    ["don't delete it", "yes but not now", "ok?", "ok so what happens to my stats", "not sure", "yes, no", "forget it"],
)
def test_nothing_is_erased_without_a_plain_yes(world, text):
    ada, _, is_taken = questions.forget(world, "telegram")
    ada.whisper(text)
    assert not is_taken()


@on_both_channels
@pytest.mark.parametrize("since", ["another command", "a prompt", "an hour"])
def test_an_ok_erases_nobody_once_something_else_has_happened(world, channel, since):
    chat, ada, _, sam = lobby_with_sam(world, channel, "/new trail together live")
    sam.whisper("/forget")
    {"another command": lambda: sam.whisper("/status"), "a prompt": lambda: ada.say("/begin", chat)}.get(
        since, lambda: world.clock.advance(HOUR)
    )()
    sam.whisper("ok")
    assert "Sam" in names_at(chat)


@pytest.mark.parametrize("ask", [questions.confirm, questions.who, questions.gap, questions.table, questions.hours])
def test_an_answer_that_is_delivered_twice_is_answered_once(world, ask):
    player, answer, is_taken = ask(world, "telegram")
    world.deliver(update := player.update(answer))
    seen = player.text()
    world.deliver(update)
    assert is_taken()
    assert player.text() == seen


@on_both_channels
@pytest.mark.parametrize(
    ("text", "order"),
    [
        *((text, "BDAEC") for text in ("B, then D, A, E and C is the worst", "de peor a mejor: C E A D B", "БДАЕЦ")),
        *(
            (text, "BDAEC")
            for text in ("BDAEC, C is the worst by far", "b d a e c lol", "1. B 2. D 3. A 4. E 5. C lol")
        ),
        *(
            (text, "")
            for text in ("BDAEC, B is the worst", "nastiest first: BDAEC", "BDAEC reversed", "BDAEC or BDACE")
        ),
    ],
)
def test_a_ranking_is_taken_only_if_its_direction_is_plain(world, channel, text, order):
    chat, *_, sam = game_with_sam(world, channel, "/new worst nored live")
    sam.whisper(text)
    assert (chat.record.table.game.rankings[2] or "") == order


@on_both_channels
def test_a_game_is_begun_by_its_name_with_the_options_that_came_first(world, channel):
    sam = person(world, channel)
    sam.whisper("/new bots")
    sam.whisper("quick pain trail please")
    table = questions.own_table(sam)
    assert (table.kind, table.stage, table.options.quick) == ("trail", "playing", True)


@on_both_channels
@pytest.mark.parametrize("text", ["gg", "jajaja", "спасибо"])
def test_chatter_after_a_game_gets_no_reply(world, channel, text):
    chat, ada, _, sam = game_with_sam(world, channel, "/new trail live")
    ada.say("/finish", chat)
    assert sam.whisper(text) == ""


@pytest.mark.parametrize("text", ["blah", "/stauts", "no", "yes", "/choice", "/file", "/unclear"])
def test_by_sms_whatever_is_not_understood_names_stop(world, text):
    *_, sam = game_with_sam(world, "sms", "/new trail live")
    reply = sam.text(text)
    assert "I didn't get that" in reply
    assert "STOP" in reply


@pytest.mark.parametrize(
    "text", ["stop", "/stop", "stop reminding me", "/remind off", "no more reminders", "не напоминай"]
)
def test_the_reminder_is_turned_off_in_plain_words(world, text):
    sam = questions.reminder(world, "telegram").player
    assert "No more reminders" in sam.whisper(text)


@on_both_channels
@pytest.mark.parametrize(
    "text",
    [
        *("/leave tomorrow", "/pause 2 hours", "/finish at 5", "/skip Bo", "/nudge Bo", "/rematch worst", "/solo hard"),
        *("/begin at noon", "/pass B", "/forget Bo", "/new trail worst", "/new trail live slow", "/settings main x"),
        *("/deck list jokes", "/deck delete jokes reds", "/deck restore jokes reds", "/deck export jokes reds"),
    ],
)
def test_no_command_drops_words(world, channel, text):
    table, ada = questions.hosted(world, channel)
    before = table.record.table
    assert says(ada.whisper(text), Problem.EXTRA_WORDS)
    assert table.record.table == before


def test_words_are_not_dropped_in_a_group_either(world):
    chat, ada, bo = world.lobby("/new trail live", 2)
    assert says(bo.say("/leave in an hour", chat), Problem.EXTRA_WORDS)
    assert says(ada.say("/addbot easy hard", chat), Problem.UNKNOWN_STRENGTH)
    assert says(ada.say("/settings language de for Bo", chat), Problem.UNKNOWN_LANGUAGE)
    assert says(ada.say("/invite Sam", chat), Problem.EXTRA_WORDS)
    bo.say("/leave the game now please", chat)
    assert names_at(chat) == ["Ada"]


@on_both_channels
@pytest.mark.parametrize("has_a_game", [False, True])
def test_ones_own_settings_work_in_private(world, channel, has_a_game):
    chat, *_, sam = game_with_sam(world, channel, "/new trail live") if has_a_game else (None, person(world, channel))
    for text in ("/timezone Berlin", "/me hours 23-8am", "/language deutsch"):
        sam.whisper(text)
    own = record_of(sam)
    assert (own.hours.zone, own.hours.quiet, own.language) == ("Europe/Berlin", (23 * 60, 8 * 60), "de")
    assert chat is None or chat.record.table.settings.zone == "UTC"


@on_both_channels
@pytest.mark.parametrize(
    "text", ["no one would ever find me, thanks", "me and lions go way back", "/why I think so, thanks"]
)
def test_what_a_victim_writes_after_ranking_is_their_line(world, channel, text):
    table, ada, *_ = (lobby if channel == "sms" else type(world).lobby)(world, "/new worst nored live")
    for said in ("/oldest", "/begin", "ABCDE", "gg", text):
        ada.whisper(said)
    assert [one.why for one in table.record.table.game.open_rounds()] == [text.removeprefix("/why ")]


@on_both_channels
def test_a_doubt_about_a_red_card_is_not_taken_for_a_written_one(world, channel):
    chat, *_, sam = game_with_sam(world, channel, "/new worst live")
    assert says(sam.whisper("C or D"), Problem.NO_RED_CARD)
    assert moves_made(chat) == 0
    assert "yes I think, thanks" in sam.whisper("/worse C yes I think, thanks")


@on_both_channels
@pytest.mark.parametrize("text", ["sí", "/vote да", "nope"])
def test_an_objection_is_voted_on_in_plain_words(world, channel, text):
    sam, _, is_taken = questions.objection(world, channel)
    sam.whisper(text)
    assert is_taken()


@pytest.mark.parametrize(
    "texts",
    [
        ["Deutsch"],
        ["language deutsch"],
        ["Sprache Deutsch"],
        ["auf Deutsch bitte"],
        ["Hilfe", "ja"],
        ["Hilfe", "LANGUAGE DE"],
    ],
)
def test_a_phone_at_a_russian_table_gets_german(world, texts):
    chat, ada = world.lobby("/new trail live", 1)
    ada.say("/settings language ru", chat)
    sam = chat.invite(world.phone("Sam"))
    assert "LANGUAGE" in sam.last

    replies = [sam.text(text) for text in texts]
    assert all("Deutsch" in reply for reply in replies)
    assert (record_of(sam).language, chat.record.table.settings.language) == ("de", "ru")
    assert language("de").say("Pain Trail") in sam.text("status")
