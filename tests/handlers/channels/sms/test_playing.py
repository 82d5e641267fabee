"""Whole games by text, and what counts as a move."""

import re

import pytest

from domain.refusals import RefusalReason as Why
from handlers.wording.formatter import shortened
from infra.twilio.gsm import to_gsm
from tests.bench.segments import figures
from tests.handlers.channels.sms.kit import NO_TELEGRAM, game, lobby, mixed_game, moves_made, names_at, seat, status_of
from tests.handlers.commands.kit import says, suggests
from tests.handlers.kit import DAY, HOUR, MINUTE, gap_for, waiting
from tests.kit import World, make_a_move, play_out

GAMES = ["trail", "trail together", "worst", "worst nored"]


@pytest.mark.parametrize("words", GAMES)
def test_a_mixed_table_finishes(world, words):
    chat, _, _, sam = mixed_game(world, f"/new {words}")
    winner = play_out(chat)["winners"][0]

    assert f"{winner} wins" in chat.text()
    assert winner in sam.last
    assert suggests(sam.last, "rematch")


@pytest.mark.parametrize("words", GAMES)
def test_an_sms_only_table_finishes_with_no_telegram_configured(words):
    world = World(**NO_TELEGRAM)
    table, *phones = game(world, f"NEW {words}")
    winner = play_out(table)["winners"][0]

    assert all(winner in phone.last and suggests(phone.last, "rematch") for phone in phones)
    assert world.telegram.calls == []
    phones[1].text("rematch")
    assert (table.show()["phase"], len(names_at(table))) == ("lobby", 3)


def test_the_segment_targets_hold_in_a_short_run():
    assert [figure.name for figure in figures(games=2) if figure.missed] == []


@pytest.mark.parametrize("text", ["b", "B.", " b ", "Gap B", "guess b", "/guess B", "B!", "Guess: b"])
def test_a_guess_however_it_is_typed(world, text):
    table, ada, *_ = game(world, "NEW TRAIL")
    right = gap_for(table, ada, right=True)
    assert ada.text(re.sub(r"\bb\b", right.lower(), re.sub(r"\bB\b", right, text)))
    assert table.show()["players"][0]["score"] == 4


@pytest.mark.parametrize("text", ["1 c", "1C", "1-c.", "C1", "1 on C", "worse 1 c"])
def test_a_red_card_however_it_is_typed(world, text):
    table, _, bo, _ = game(world, "NEW WORST")
    assert bo.text(text)
    assert [red[:2] for red in table.record.table.game.reds] == [(2, 1)]


@pytest.mark.parametrize("text", ["caebd", "Caebd.", "Ca ebd", "C, A, E, B, D", "rank c a e b d", "a2 b4 c1 d5 e3"])
def test_a_ranking_however_it_is_typed_is_echoed_by_its_ends(world, text):
    table, ada, *_ = game(world, "NEW WORST NORED")
    cards = dict(re.findall(r"^([A-E]) (.*)", ada.last, re.MULTILINE))

    echo, invitation = ada.text(text).splitlines()
    assert echo == f"Saved. Mildest: {shortened(cards['C'], 24)}.".replace("…", "...")
    assert invitation.startswith(f'Why is "{shortened(cards["D"], 30)}"'.replace("…", "..."))
    assert table.record.table.game.rankings[0] == "CAEBD"


@pytest.mark.parametrize(
    "text",
    ["pass the salt", "leave it to me", "a bit late", "be there soon", ":D", "b or c", "lol", "?", 'Liked "B"', "да"],
)
def test_what_is_not_clearly_a_move_is_never_one(world, text):
    table, ada, *_ = game(world, "NEW TRAIL")
    before = table.record.table
    ada.text(text)
    assert table.record.table == before


def test_one_move_costs_each_phone_one_text_at_most(world):
    table, *phones = game(world, "NEW WORST QUICK", 4)
    while table.awaited():
        before = [len(phone.texts()) for phone in phones]
        make_a_move(table, table.awaited()[0])
        assert all(len(phone.texts()) <= count + 1 for phone, count in zip(phones, before, strict=True))


def test_each_prompt_stands_alone_so_that_texts_may_overtake_each_other(world):
    table, ada, bo, cy = game(world, "NEW WORST")
    for phone in (bo, cy):
        assert re.search(r"Ada.*\n(?:[A-E] .*\n){5}.*\n1 .*\n2 .*\n.*PASS", phone.last)
        phone.text("pass")
    for phone in (ada, bo, cy):
        assert re.search(r"(?:[A-E] .*\n){5}.*(?:Ada|for you).*CAEBD.*\dh", phone.last)

    table, *phones = game(world, "NEW TRAIL")
    table.awaited()[0].text("pass")
    assert re.search(r"A \D*\d.*B \d.*C \d.*D \D*\d.*\n.*PASS", phones[1].last)


def test_every_host_action_has_a_text_form(world):
    table, ada, bo, cy = lobby(world, "NEW WORST NORED")
    bo.text("oldest")
    ada.text("add bot")
    ada.text("settings slow")
    ada.text("begin")
    assert (table.show()["victim"], len(names_at(table)), table.record.table.settings.pace) == ("Bo", 4, "slow")
    assert "Ada" in bo.text("pause")
    assert not table.record.table.paused
    ada.text("pause")
    assert table.record.table.paused
    ada.text("resume")
    ada.text("nudge")
    assert "waiting for you" in cy.last
    ada.text("kick cy")
    assert status_of(table, "Cy") == "left"
    ada.text("readmit Cy")
    assert status_of(table, "Cy") == "active"
    ada.text("skip")
    assert table.show()["round"] == 2
    ada.text("finish")
    assert table.show()["phase"] == "over"


def test_menu_lists_the_commands_and_no_carrier_keyword_but_stop(world):
    _, ada, _, cy = lobby(world, "NEW TRAIL")
    menus = [world.phone("Di").text("menu"), ada.text("menu")]
    ada.text("begin")
    cy.text("leave")
    menus += [ada.text("menu"), cy.text("menu")]
    words = set(re.findall(r"[A-Z]{3,}", " ".join(menus)))
    assert words >= {"NEW", "JOIN", "BEGIN", "STATUS", "SAY", "LEAVE", "SKIP", "KICK", "FINISH", "SOLO"}
    assert not words & {"HELP", "START", "END", "QUIT", "CANCEL", "YES", "INFO"}


def test_table_talk_goes_both_ways_and_the_group_is_told_how(world):
    chat, ada, _, sam = mixed_game(world, "/new trail")
    assert "/say" in chat.text()

    sam.text("Say <b>nice</b> try & all")
    ada.say("/say thanks Sam", chat)

    assert "Sam: <b>nice</b> try & all" in chat.text()
    assert sam.last.endswith('Ada says: "thanks Sam"')


def test_a_player_at_two_tables_is_asked_which_only_when_it_is_unclear(world):
    first, ada, *_ = game(world, "NEW WORST NORED")
    tables = []
    for words in ("NEW TRAIL TOGETHER", "NEW WORST NORED"):
        host, guest = world.phone("Di"), world.phone("Ed")
        tables.append(seat([host, guest, ada], words))
        host.text("BEGIN")

    assert "Which game" not in ada.text("b")
    question = ada.text("caebd")
    assert [moves_made(table) for table in (first, *tables)] == [0, 1, 0]
    ada.text(re.search(r"^(\d) Worst Case with Di", question, re.MULTILINE)[1])
    assert [moves_made(table) for table in (first, *tables)] == [0, 1, 1]
    assert "Which game" not in ada.text("abcde")
    assert moves_made(first) == 1


def test_a_redelivered_text_does_not_land_on_a_second_table(world):
    first, ada, _ = game(world, "NEW TRAIL", 2)
    event = ada.event("pass")
    world.deliver_text(event)
    host = world.phone("Di")
    second = seat([host, ada], "NEW TRAIL TOGETHER")
    host.text("BEGIN")

    world.deliver_text(event)

    assert (moves_made(first), moves_made(second)) == (1, 0)


def test_a_reminder_repeats_the_prompt_and_a_late_move_needs_ok(world):
    table, ada, bo, cy = game(world, "NEW WORST NORED")
    ada.text("abcde")
    bo.text("abcde")
    world.wait(24 * HOUR - 5 * MINUTE)
    assert re.match(r"You still have a move.*CAEBD", cy.last, re.DOTALL)
    world.wait(7 * MINUTE)

    assert suggests(cy.text("abcde"), "ok")
    assert "Cy" in waiting(table)
    cy.text("Okay")
    assert "Cy" not in waiting(table)


def test_another_move_in_place_of_the_ok_counts(world):
    table, ada, bo, cy = game(world, "NEW WORST NORED")
    ada.text("abcde")
    bo.text("abcde")
    world.wait(DAY + MINUTE)
    cy.text("abcde")
    cy.text("edcba")
    assert table.record.table.game.rankings[2] == "EDCBA"


def test_in_quiet_hours_texts_are_held_except_for_whoever_has_just_written(world):
    table, ada, bo = lobby(world, "NEW TRAIL", 2)
    ada.text("settings quiet 22-8")
    ada.text("begin")
    world.wait(11 * HOUR)
    held_from = len(bo.texts())

    assert "You passed" in ada.text("pass")
    world.wait(8 * HOUR + 50 * MINUTE)
    assert bo.texts()[held_from:] == []
    world.wait(15 * MINUTE)
    assert "Steal it?" in bo.last
    assert waiting(table) == ["Bo"]


def test_names_and_cards_with_emoji_or_curly_quotes_keep_every_text_in_gsm_7(world):
    chat = world.group([world.friend("Zoë 🦊 “Z”"), world.friend("Бо")])
    chat.open("/new worst quick")
    for number in range(5):
        chat.members[0].say(f"/addcard 🎂 Sam’s “cake” — number {number}…", chat)
    chat.members[0].say("/deck worst jokes", chat)
    sam = chat.invite(world.phone("Sam"))
    chat.members[0].say("/begin", chat)
    play_out(chat)

    assert 'Sam\'s "cake"' in "".join(sam.texts())
    assert all(to_gsm(text) == text and text.isascii() for text in sam.texts())


def test_table_talk_in_quiet_hours_does_not_push_out_a_reveal(world):
    _, ada, bo, cy = lobby(world, "NEW WORST NORED")
    ada.text("settings quiet 13-20")
    ada.text("begin")
    cy.text("abcde")
    world.wait(2 * HOUR)
    for phone in (ada, bo):
        phone.text("abcde")
    for number in range(14):
        ada.text(f"SAY remark {number}")
    world.wait(7 * HOUR)
    assert re.search("5 of 5.*Round 2.*remark 13", cy.last, re.DOTALL)


def test_a_second_rematch_finds_the_first_and_not_an_older_table(world):
    old, ada, bo = game(world, "NEW TRAIL", 2)
    ada.text("finish")
    di = world.phone("Di")
    seat([di, bo], "NEW TRAIL")
    for text in ("begin", "finish", "rematch"):
        di.text(text)

    assert says(bo.text("rematch"), Why.ALREADY_SEATED)
    assert old.show()["phase"] == "over"


def test_a_question_that_was_left_behind_is_not_answered_by_a_later_number(world):
    first, ada, _ = game(world, "NEW TRAIL", 2)
    di = world.phone("Di")
    second = seat([di, ada], "NEW TRAIL")
    di.text("begin")
    assert "Which game" in ada.text("leave")

    ada.text("pass")
    world.wait(HOUR)
    ada.text("2")

    assert [status_of(table, "Ada") for table in (first, second)] == ["active", "active"]


def test_a_sentence_that_begins_with_a_command_changes_nothing(world):
    table, ada, _ = game(world, "NEW TRAIL", 2)
    for text in ("Settings are slow", "Invite him or stop"):
        ada.text(text)
    assert (table.record.table.settings.pace, len(table.record.invite)) == ("daily", 6)


def test_players_who_are_all_away_are_warned_before_their_game_closes(world):
    table, *phones = game(world, "NEW TRAIL TOGETHER", 2)
    world.wait(13 * DAY + HOUR)
    assert all(says(phone.last, "closes in a day") and suggests(phone.last, "join") for phone in phones)
    assert table.show()["phase"] == "guess"
