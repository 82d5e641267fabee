"""What people type without a command, while a line, a card or a vote is asked of them."""

import pytest

from tests.handlers.channels.sms import kit as sms
from tests.handlers.games.kit import OwnTable, heard_by, record_of
from tests.handlers.talk.kit import LINE, trail, worst
from tests.kit import play_until

CARD = "and your mum is watching"


def texts(table):
    return [one.text for one in table.writings()]


@pytest.mark.parametrize("schedule", ["anytime", "turns"])
@pytest.mark.parametrize("who", ["bo", "sam"])
@pytest.mark.parametrize(
    ("letter", "words"), [("C", CARD), ("a", CARD), ("C", "vor deiner Mutter"), ("E:", "in Lycra, twice")]
)
def test_a_letter_and_words_are_a_written_card_and_it_is_confirmed(schedule, who, letter, words):
    table = worst(schedule)
    author = getattr(table, who)
    table.until_asked(author, "worse")
    assert author.whisper(f"{letter} {words}").count(words) == 1
    assert texts(table) == [words]


@pytest.mark.parametrize("text", ["C or D", "b there soon", "A bit late, sorry", "C please", "C and 1"])
def test_what_only_begins_with_a_letter_is_not(text):
    table = worst("turns")
    table.bo.whisper(text)
    assert texts(table) == []


def test_over_days_a_tapped_red_card_shows_on_the_next_screen():
    table = worst("anytime")
    table.until_asked(table.bo, "worse")
    for action in ("pick 1", "worse 1 C"):
        table.bo.press(action)
    assert "(Bo)" in table.bo.last.text.partition("🟥")[2]


@pytest.mark.parametrize("way", ["private", "aside", "sms"])
def test_after_asking_to_write_one_words_are_for_the_card_and_not_the_line(way):
    table = worst("anytime", phone_first=way == "sms")
    author = table.sam if way == "sms" else table.ada
    table.until_asked(author, "worse")
    say = author.whisper
    if way == "aside":
        seen = table.chat.seen_by(author)
        author.press("move", table.chat)
        author.press("write", seen)
        aside = seen.last

        def say(text):
            author.say(text, table.chat, reply_to=aside)
            return seen.last.text

    else:
        author.text("write") if way == "sms" else author.press("write")
    assert "Which scenario is it for?" in say(CARD)
    assert texts(table) == []
    say("A naked, in the rain")
    assert [(one.text, one.is_line) for one in table.writings()] == [("naked, in the rain", False)]


@pytest.mark.parametrize("options", ["duo live", "duo anytime"])
def test_with_no_group_a_plain_answer_to_the_reveal_is_the_line(world, options):
    ada, bo = world.friends(2)
    ada.whisper(f"/invite worst {options} nored")
    table = OwnTable(ada, "hosted/0", bo)
    bo.whisper(f"/start j_{table.record.invite}")
    ada.whisper("/begin")
    play_until(table, lambda state: state["day"] == 2 if state["day"] else state["round"] == 2)
    ada.whisper(LINE)
    assert f"Ada: {LINE}" in bo.text()
    assert "has your line already" in ada.whisper("/why and more")


@pytest.mark.parametrize("text", ["undo", "oops I did that backwards"])
def test_regret_goes_back_to_the_hand(text):
    table = worst("anytime")
    table.rank_own_hand(table.ada)
    assert "Hand 1 of 3" in table.ada.whisper(text)
    assert texts(table) == []


def test_a_question_is_no_line_and_the_invitation_can_be_declined():
    table = worst("turns")
    table.rank_own_hand(table.ada)
    assert "/help" in table.ada.whisper("what do I do now?")
    assert "didn’t get" not in table.ada.whisper("no thanks")
    assert texts(table) == []


def test_a_stop_in_passing_is_asked_about_while_a_line_is_invited():
    table, line = worst("turns", phone_first=True), "Clowns. Just stop. No more"
    table.rank_own_hand(table.sam)
    assert "For no more texts, text STOP" in table.sam.text(line)
    table.sam.text(f"WHY {line}")
    assert (texts(table), record_of(table.sam).opted_out) == ([line], False)
    table.sam.text(line)
    assert record_of(table.sam).opted_out


@pytest.mark.parametrize(
    "text", ["STOP", "Just stop", "Stop. Clowns", "Clowns. Stop texting me", "Why me? Stop.", "Wrong number. Stop"]
)
def test_a_plain_request_still_stops(text):
    table = worst("turns", phone_first=True)
    table.rank_own_hand(table.sam)
    table.sam.text(text)
    assert record_of(table.sam).opted_out


def test_yes_and_no_are_votes_beside_an_open_guess():
    table = trail("anytime")
    table.miss(table.ada)
    table.ada.whisper("I object!")
    moves = table.state.moves
    assert [table.asked(one) for one in (table.sam, table.cy)] == ["guess"] * 2
    assert "Your vote is in" in table.sam.text("yes")
    assert "Your vote is in" in table.cy.whisper("no")
    assert table.state.moves == moves


def test_which_game_keeps_its_order_and_takes_the_puzzle_by_name(world):
    chat, ada, _ = world.game("/new trail anytime", 2)
    ada.whisper("/today")
    for answer, chosen in (("friends", "Pain Trail"), ("the puzzle", "Card 2 of 6"), ("puzzle", "Card 3 of 6")):
        assert "\n1 Pain Trail" in ada.whisper("B")
        assert chosen in ada.whisper(answer)
    assert chat.record.table.moves == 1


@pytest.mark.parametrize("place", ["Los Angeles", "I am in Los Angeles"])
def test_the_puzzle_s_offers_can_be_taken_in_plain_words(world, place):
    ada = world.friend("Ada")
    for text in ("/today", *"BBBBBB", place):
        ada.whisper(text)
    assert record_of(ada).hours.zone == "America/Los_Angeles"
    assert "I’ll remind you daily at 08:00" in ada.whisper("remind me at 8")


@pytest.mark.parametrize(
    ("command", "count", "text"), [("WORST", 2, "yes"), ("WORST", 2, "let's go"), ("TRAIL", 3, "Let’s go!")]
)
def test_a_ready_lobby_begins_at_a_plain_word_and_again_is_a_rematch(world, command, count, text):
    table, ada, *_ = sms.lobby(world, f"NEW {command}", count)
    ada.text(text)
    assert table.record.table.stage == "playing"
    for said in ("FINISH", "yes", "again"):
        ada.text(said)
    assert table.record.table.number == 2


def test_start_begins_a_ready_lobby_on_telegram_but_the_start_button_does_not(world):
    chat, _, bo = world.lobby("/new trail live", 2)
    for text in ("/start", "yes", "ok"):
        bo.whisper(text)
    assert chat.record.table.stage == "lobby"
    bo.whisper("start")
    assert chat.record.table.stage == "playing"


def test_before_any_game_the_adults_deck_is_for_an_admin_or_whoever_opens_a_lobby(world):
    ada, bo = world.friends(2)
    chat = world.group([ada, bo], admins=[ada])
    assert "Only a group admin" in bo.say("/deck trail after-dark", chat)
    assert "🔞" in ada.say("/deck trail after-dark", chat)
    bo.say("/new trail", chat)
    assert "🔞" in bo.say("/deck trail after-dark", chat)


def test_a_kicked_phone_hears_only_of_that():
    table = worst("anytime")
    for name in ("Cy", "Sam"):
        table.ada.say(f"/kick {name}", table.chat)
    assert "Removed from the table" not in heard_by(table.sam)
    assert "removed" in table.sam.last
