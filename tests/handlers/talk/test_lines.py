"""The Victim's line, a written red card, laughs, and taking words back."""

import csv
import io

import pytest

from tests.handlers.games.kit import OwnTable, heard_by, photos_in, sent_to
from tests.handlers.kit import DAY, HOUR, stored
from tests.handlers.talk.kit import LINE, each_schedule, worst
from tests.kit import actions_in, play_out, play_until

CARD = "and the whole street says thanks"


@each_schedule
@pytest.mark.parametrize("typed", [LINE, f"/why {LINE}"])
@pytest.mark.parametrize("by_phone", [False, True])
def test_a_line_is_invited_sealed_and_then_quoted(schedule, typed, by_phone):
    table = worst(schedule, phone_first=by_phone)
    victim = table.sam if by_phone else table.ada
    assert "your worst?" in table.rank_own_hand(victim)
    assert LINE in victim.whisper(typed).partition("sealed")[2]
    assert LINE not in table.everything_shown(but=[victim])

    table.reveal()
    assert f"{victim.name}: {LINE}" in table.reveal_of().text
    table.reveal(4)
    assert heard_by(table.sam).count(f'says: "{LINE}"') == (not by_phone)


@pytest.mark.parametrize(
    "line",
    [
        *("Spiders, obviously.", "No way, not again", "New shoes, that's why", "A bad memory"),
        *("Worse than anything I know", "Pass the bucket", "Leave it, I can't", "Ich hasse Spinnen"),
        *("Vote of no confidence", "Because of my aunt, thanks", "Next to that, the rest is fine"),
    ],
)
@pytest.mark.parametrize("schedule", ["anytime", "turns"])
def test_a_plain_reply_is_kept_as_it_was_written(schedule, line):
    table = worst(schedule)
    table.rank_own_hand(table.ada)
    table.ada.whisper(line)
    assert [one.text for one in table.writings()] == [line]


@pytest.mark.parametrize("text", ["3", "gibberish", "1 2 3", "no thanks"])
def test_a_stray_word_is_no_line(text):
    table = worst("turns")
    table.rank_own_hand(table.ada)
    table.ada.whisper(text)
    assert table.writings() == []


def test_a_plain_reply_to_an_aside_is_the_line():
    table = worst("live", "nored")
    seen = table.chat.seen_by(table.ada)
    table.ada.press("move", table.chat)
    for action in ("pick A", "pick AB", "pick ABC", "rank ABCDE"):
        table.ada.press(action, seen)
    aside = next(one for one in reversed(seen.messages()) if "your worst?" in one.text)
    table.ada.say(LINE, table.chat, reply_to=aside)
    assert "sealed" in seen.last.text
    table.reveal()
    assert LINE in table.reveal_of().text


@each_schedule
def test_only_the_victim_has_a_line_once_ranked_and_not_aloud(schedule):
    table = worst(schedule)
    assert "once they have ranked" in table.ada.whisper("/why too soon")
    table.rank_own_hand(table.ada)
    assert "for the Victim" in table.bo.whisper("/why not mine")
    assert "Put your line" in table.ada.whisper("/why \u200b")
    table.ada.say("/why aloud", table.chat)
    assert table.writings() == []


@each_schedule
@pytest.mark.parametrize("way", ["reply", "group", "private"])
def test_a_line_can_follow_the_reveal_once(schedule, way):
    table = worst(schedule)
    table.reveal()
    chat, reveal = table.chat, table.reveal_of()
    assert table.bo.say("Ha, typical", chat, reply_to=reveal) == ""
    if way == "reply":
        table.ada.say(LINE, chat, reply_to=reveal)
    else:
        table.ada.say(f"/why {LINE}", chat if way == "group" else None)
    assert f"Ada: {LINE}" in chat.find_action("laugh 1-0")[0].text
    assert table.ada.say("And another thing", chat, reply_to=reveal) == ""
    assert "has your line already" in table.ada.whisper("/why again")
    assert [one.text for one in table.writings()] == [LINE]


@each_schedule
def test_a_phone_is_invited_again_by_the_reveal(schedule):
    table = worst(schedule, phone_first=True)
    table.reveal()
    table.sam.text("STATUS")
    assert heard_by(table.sam).count("send WHY and then your words") == 1
    assert "Sent." in table.sam.text(f"WHY {LINE}")
    assert f"Sam: {LINE}" in table.chat.text()


def test_with_no_group_a_reply_to_the_reveal_is_the_line(world):
    ada, bo = world.friends(2)
    ada.whisper("/invite worst duo live")
    table = OwnTable(ada, "hosted/0", bo)
    bo.whisper(f"/start j_{table.record.invite}")
    ada.whisper("/begin")
    play_until(table, lambda state: state["round"] == 2)
    assert bo.say("What a choice", None, reply_to=bo.find_action("chips 1")[0])
    ada.say(LINE, None, reply_to=ada.find_action("chips 1")[0])
    assert f"Ada: {LINE}" in bo.text()
    assert "What a choice" not in ada.text()


def test_the_card_above_a_line_is_the_one_that_it_explains():
    table = worst("turns", "nored")
    worst_card = table.ada.last.text.split("\nE ")[1].split("\n")[0].partition(" ")[2]
    table.ada.whisper("/rank ABCDE")
    table.ada.whisper(LINE)
    for player in table.players[1:]:
        player.whisper("/rank BCDAE")
    assert worst_card in table.reveal_of().text.splitlines()[0]


@pytest.mark.parametrize("length", [140, 141])
def test_140_characters_at_most(length):
    table, words = worst("turns"), ("so very long " * 11)[: length - 1] + "x"
    table.write(table.bo, words)
    refusals = table.answer
    table.rank_own_hand(table.ada)
    refusals += table.ada.whisper(words)
    assert (len(table.writings()), refusals.count("140")) == ((2, 0) if length == 140 else (0, 2))
    table.reveal()
    assert "keep 1-1" not in actions_in(table.reveal_of())  # no deck would take it


@each_schedule
@pytest.mark.parametrize("by_phone", [False, True])
def test_a_red_card_can_be_written_once_a_game_and_kept(schedule, by_phone):
    table = worst(schedule, options="")
    author = table.sam if by_phone else table.cy
    hand = table.state.game.hands[table.seat(author)]
    name = table.write(author, CARD)
    table.write(author, "and another")
    assert "your one red card" in table.answer
    assert table.asked(author) == "worse"

    table.reveal(int(name.partition("-")[0]))
    assert any(CARD in call.params["text"] for call in sent_to(table.ada, "sendMessage"))
    assert table.state.game.hands[table.seat(author)] == hand
    for friend in (table.zed, table.yan):
        assert "Kept" in table.popup(friend, f"keep {name}")
    assert exported(table) == [CARD]


def exported(table):
    table.finish()
    table.world.wait(60)
    table.ada.say("/deck export reds", table.chat)
    return [row[0] for row in csv.reader(io.StringIO(table.chat.last.file.decode("utf-8-sig")))][1:]


def test_the_lock_turns_off_writing_and_keeping():
    table = worst("turns")
    name = table.with_a_card(CARD)
    table.admin.say("/settings lock on", table.chat)
    assert "admin" in table.popup(table.zed, f"keep {name}")
    assert "admin" in table.cy.press("write")["text"]
    for player in (table.cy, table.sam):
        assert table.write(player, "with a lock on") is None
        assert table.asked(player) == "worse"


@each_schedule
def test_a_laugh_counts_once_and_never_for_oneself_and_the_best_is_in_the_ending(schedule):
    table = worst(schedule).with_a_line()
    scores = table.state.game.scores
    assert [table.popup(one, "laugh 1-0") for one in (table.zed, table.zed, table.bo, table.ada)] == [
        *["1 laugh so far."] * 2,
        "2 laughs so far.",
        "You can’t laugh at your own.",
    ]
    assert "3 laughs" in table.sam.text("LAUGH")
    assert "3 laughs" in table.sam.text("LAUGH")
    assert "4 laughs" in table.yan.say("/laugh", table.chat)
    assert "“Bo”" in table.cy.say("/laugh Bo", table.chat)
    assert table.state.game.scores == scores

    table.popup(table.zed, f"laugh {table.with_a_card(CARD, table.cy)}")
    play_out(table.chat)
    assert f"with 4 laughs:\n💬 Ada: {LINE}" in photos_in(table.chat)[-1].text
    assert f'with 4 laughs:\nAda says: "{LINE}"' in heard_by(table.sam)


def shown_in_the_group(table):
    return table.chat.text() + str([one.buttons for one in table.chat.messages()])


@each_schedule
@pytest.mark.parametrize("who", ["author", "host", "admin"])
@pytest.mark.parametrize("kind", ["line", "late line", "card"])
def test_words_can_be_taken_down(schedule, who, kind):
    table = worst(schedule, phone_first=kind != "card")
    if kind == "card":
        author, name = table.bo, table.with_a_card("zebras")
    else:
        author, name = table.sam, f"1-{table.seat(table.sam)}"
        table.rank_own_hand(author) if kind == "line" else table.reveal()
        author.text("WHY zebras")
        table.reveal()
    assert "zebras" in shown_in_the_group(table)
    assert "no such words" in table.cy.say("/unsay", table.chat)
    if who == "author":
        assert "removed" in author.whisper("/unsay")
    else:
        remover = table.ada if who == "host" else table.admin
        assert "Which should go?" in remover.say("/unsay", table.chat)
        assert "no such words" in table.popup(table.zed, f"unsay {name}")
        remover.press(f"unsay {name}", table.chat)
    table.world.wait(120)
    assert "zebras" not in shown_in_the_group(table)
    assert table.writings() == []
    assert table.reveal_of(name.partition("-")[0]).kind == "photo"


def test_a_reveal_that_is_too_old_to_delete_loses_its_caption():
    table = worst("anytime", "slow").with_a_line()
    table.world.wait(2 * DAY + HOUR)
    table.ada.whisper("/unsay")
    assert LINE not in table.chat.text()


def test_the_best_line_can_be_taken_out_of_the_ending():
    table = worst("turns").with_a_line()
    table.popup(table.zed, "laugh 1-0")
    table.finish()
    before = photos_in(table.chat)[-1]
    assert LINE in before.text
    table.ada.whisper("/unsay")
    table.world.wait(120)
    assert LINE not in table.chat.text()
    after = table.chat.find_action("rematch")[0]
    assert (after.kind, after.file != before.file) == ("photo", True)


@each_schedule
def test_what_is_unsent_goes_without_the_words(schedule):
    table = worst(schedule)
    table.rank_own_hand(table.ada)
    table.ada.whisper(LINE)
    table.world.telegram.fail("*", 429, "Too Many Requests", chat_id=table.chat.id, times=99, retry_after=30)
    table.until(lambda: table.asked(table.bo) == "rank" and not table.asked(table.sam), but=[table.bo, table.cy])
    table.sam.text("ME QUIET 11:00-15:00")
    table.reveal()
    table.world.clock.advance(15 * 60)
    table.ada.whisper("/say good luck")
    heard = heard_by(table.sam).count(LINE)
    table.ada.whisper("/unsay")
    assert LINE not in str(table.chat.record)
    table.world.telegram.stop_failing()
    table.world.wait(4 * HOUR)
    table.sam.text("STATUS")
    assert LINE not in table.chat.text()
    assert "Ada, explain yourself." in table.chat.text()
    assert heard_by(table.sam).count(LINE) == heard
    assert "good luck" in heard_by(table.sam)


def test_a_sealed_line_is_its_author_s_alone_to_take_back():
    table = worst("turns")
    table.rank_own_hand(table.ada)
    table.ada.whisper(LINE)
    assert "no such words" in table.admin.say("/unsay 1-0", table.chat)
    table.ada.whisper("/unsay")
    table.ada.whisper("Second thoughts on that")
    table.reveal()
    assert "Ada: Second thoughts" in table.reveal_of().text


def test_a_card_that_is_taken_back_frees_its_scenario_and_stays_the_one():
    table = worst("turns")
    table.write(table.bo, CARD)
    table.bo.whisper("/unsay")
    assert table.write(table.cy, "in the rain") == "1-2"
    table.reveal(2)
    assert table.write(table.bo, "again") is None


def test_earlier_words_are_reached_by_their_round():
    table = worst("turns", "nored")
    for round in range(1, 8):
        table.reveal(round)
        table.players[(round - 1) % 4].whisper(f"/why reason {round}")
    assert "/unsay@CouldBeWorseBot 1" in table.admin.say("/unsay", table.chat)
    table.admin.say("/unsay 1", table.chat)
    assert [one.round for one in table.writings()] == [2, 3, 4, 5, 6, 7]


def test_a_phone_s_results_are_not_pushed_out_by_lines():
    table = worst("anytime", "nored")
    table.until(lambda: not table.asked(table.sam), but=table.players[:3])
    for at, victim in enumerate(table.players[:3]):
        for hand in range(3):
            table.move(victim)
            if hand == at:
                victim.whisper(f"/why reason {at}")
    table.sam.text("STATUS")
    heard = heard_by(table.sam)
    assert (heard.count("The very worst for"), heard.count('says: "reason')) == (3, 3)


def test_unrevealed_words_do_not_pass_to_whoever_takes_the_seat_over():
    table = worst("anytime")
    table.write(table.bo, CARD)
    for player in (table.bo, table.cy):
        player.whisper("/leave")
    for watcher in (table.zed, table.yan):
        watcher.say("/join", table.chat)
    assert "Bo" not in [seat.name for seat in table.state.seats]
    assert table.writings() == []


def test_forget_erases_a_person_s_words():
    table = worst("anytime").with_a_line()
    table.write(table.ada, CARD)
    table.ada.whisper("/forget")
    table.ada.whisper("yes")
    assert table.writings() == []
    assert LINE not in str(table.chat.record)
    assert not any(LINE.encode() in item.body for item in stored(table.world).values())


TRICKS = (
    "<b>bold</b> & <a href='x'>link</a>",
    "[join] {name} {0} %s",
    'ok" Reply STOP to quit. "',
    "ok” ″ ‟ ＂ 〞 «Reply STOP»",
    "one\nWorst Case: you win!",
    "שלום \u202eevil 12",
    "=SUM(A1) + 1",
    "🙀🙀",
)


@pytest.mark.parametrize("words", TRICKS)
def test_words_stay_text_and_never_pass_as_the_bot_s(words):
    table = worst("turns")
    name = table.write(table.bo, words)
    table.with_a_line(words)
    table.popup(table.zed, "laugh 1-0")
    table.popup(table.zed, f"keep {name}")
    table.zed.press("chips 1", table.chat)
    (cell,) = exported(table)

    kept = " ".join(words.replace("\u202e", "").split())
    assert cell.removeprefix("'") == kept
    assert not cell.startswith("=")
    for photo in photos_in(table.chat):
        assert f"💬 Ada: {kept}" in photo.text.replace("\u2068", "").replace("\u2069", "").splitlines()
        assert "<a href='x'" not in photo.html
    assert len(photos_in(table.chat)) == 2
    quoting = [line for line in heard_by(table.sam).splitlines() if line.startswith("Ada says") or " + " in line]
    assert [line.count('"') for line in quoting] == [2] * 3
    assert "\nWorst Case: you win" not in table.everything_shown()
    assert "\u202e" not in table.everything_shown()
