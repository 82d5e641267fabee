"""What each text is read as."""

import pytest

from domain.game import PASS
from domain.trail.gaps import Guess
from domain.worst.moves import Rank, Worsen
from handlers.core.errors import InputError
from handlers.core.request import Command
from handlers.dispatch.reader import read_sms, read_text
from handlers.games.typed_moves import bare_move, move_in
from handlers.parsing import words
from handlers.parsing.names import name_in, visible_name
from handlers.parsing.phones import without_signature
from handlers.parsing.stopping import asks_to_stop

MOVES = {
    Guess(1): "I think B|b please|ok, b|I guess B|let's go with b, thanks|B I think|no wait, B|В|Β|ｂ|b\u3164|/b@Bot"
    "|/guess I think b|b\n\nSent from my iPhone|b\n--\nSam Lee|\u200f/guess b|b\n~Sam\nSent from my Galaxy",
    Worsen(1, 3): "2 to d please|put 2 on D|٢ d|२D|2️⃣ d|/worse 2 d thanks",
    Worsen(0, 2): "۱ c|1 с",
    Rank("CAEBD"): "actually c a e b d|caebd\n-Sam|/rank САЕВD|саевd|D>В>Е>А>С"
    "|- C\n- A\n- E\n- B\n- D|c a e b\n-D|/rank c a e b d please|my ranking is caebd|A۲ B۴ C۱ D۵ E۳",
    PASS: "pass please|I'll pass, thanks|ok I pass|I think I'll pass|раss|pass\n-Sam",
}
CHATTER = (
    "I think|I think so|I think I|I guess so|not B|maybe B|is it B|hi B|sorry D|thanks B|ok x|so u|B or C please"
    "|b\n-Just kidding|b\nno c|I think B is wrong|please|thanks a lot|don't pass|в 2|все|нет|ℹ️|I think :D"
    "|ok say no more|I think skip|let's not begin|can I leave?|finish the game tomorrow|me too|joining later"
    "|spin me a yarn|no red card is worse|℃|2°C|$1 a"
)
COMMANDS = {
    "let's begin": ("begin", ""),
    "Start the game please": ("begin", ""),
    "Rematch please": ("rematch", ""),
    "can we have a rematch?": ("rematch", ""),
    "Join K7M2QX please": ("join", "K7M2QX"),
    "Hi, join K7M2QX Tom": ("join", "K7M2QX Tom"),
    "JOINK7M2QX Al": ("join", "K7M2QX Al"),
    "New game of pain trail": ("new", "pain trail"),
    "let's play worst case": ("new", "worst case"),
    "forget me please": ("forget", "me"),
    "say yes please": ("say", "yes please"),
    "/addcard Lost keys\n- Wet socks": ("addcard", "Lost keys\n- Wet socks"),
    "/deck trail\n-jokes": ("deck", "trail\n-jokes"),
    "/deck delete jokes now": ("deck", "delete jokes now"),
    "/quiet 22-8": ("settings", "quiet 22-8"),
    "/quiet": ("settings", "hours"),
    "/timezone São Paulo": ("settings", "zone São Paulo"),
    "/score": ("status", ""),
    "Spin": ("next", ""),
    "ok, spin the wheel!": ("next", ""),
    "turn it over": ("next", ""),
    "Next round please": ("next", ""),
    "No red card": ("pass", ""),
    "/unpause": ("resume", ""),
    "/end@Bot": ("finish", ""),
}
STOPS = (
    "Stop. Thanks a lot|stop sending me messages|remove me|ARRET|Arrêt|STOP\n-Sam|stop -sam|SТОР|s t o p|opt-out"
    "|Please stop, thanks|STOP STOP STOP|can you please stop texting me?|take me off this list|leave me alone"
    "|No more texts please|I don't want these messages anymore|Don’t ever text me again|wrong number, sorry"
    "|Who is this? Stop.|I'm at work, stop texting me|unsubscribe me from this|cancel please|make it stop"
    "|stop messaging this number or I'll report you|I want to unsubscribe|do not contact me|stop it please"
    "|STOP I never signed up for this|stop, I'm not playing|I don't know you please stop"
)
NOT_STOPS = (
    "Missing your stop|bus stop|I can't stop laughing|stop, you're killing me|don't stop|never stop|stop the game"
    "|Stop sign stolen|don't stop texting me|remove Bo|cancel my guess|the end|B. End.|unstop|invite stop"
    "|I don't want to stop"
)


@pytest.mark.parametrize(("text", "move"), [(text, move) for move, texts in MOVES.items() for text in texts.split("|")])
def test_a_move_is_read_through_what_surrounds_it(text, move):
    assert move_in(read_text(text).command) == move


@pytest.mark.parametrize("text", CHATTER.split("|"))
def test_chatter_is_neither_a_move_nor_a_command(text):
    assert read_sms(text).command is None


@pytest.mark.parametrize("text", ["/guess not b", "/guess b or c", "/rank c a e b d no", "/worse 1 or 2 c"])
def test_a_move_in_doubt_is_refused(text):
    with pytest.raises(InputError):
        move_in(read_text(text).command)


@pytest.mark.parametrize("text", COMMANDS)
def test_a_request_is_read_as_its_command(text):
    assert read_text(text).command == Command(*COMMANDS[text])


@pytest.mark.parametrize(
    ("text", "nearest"),
    [("/staus", "status"), ("/rnak", "rank"), ("/stop", "finish"), ("/weather", ""), ("/pick", "kick")],
)
def test_an_unknown_command_names_the_nearest(text, nearest):
    typed = read_text(text)
    assert (typed.command, typed.nearest) == (None, nearest)


@pytest.mark.parametrize("text", STOPS.split("|"))
def test_a_request_to_stop(text):
    assert asks_to_stop(text)


@pytest.mark.parametrize("text", NOT_STOPS.split("|"))
def test_what_only_mentions_stopping(text):
    assert not asks_to_stop(text)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *(("José 🎉", "José"), ("Hi, I'm Sam", "Sam"), ("sam here", "sam"), ("Tom please", "Tom"), ("Will", "Will")),
        *(("I'm Sterling", "Sterling"), ("my name is Lol", "Lol"), ("Sam to +15555550100", "Sam"), ("李", "李")),
        *((doubtful, "") for doubtful in ("please", "who is this", "I'm driving", "im cooking", "Sam?", "👍", "of")),
        *((doubtful, "") for doubtful in ("\u3164", "stop", "be right with you", "42")),
    ],
)
def test_a_name_by_text(typed, name):
    assert name_in(typed) == name


@pytest.mark.parametrize(
    ("given", "shown"),
    [("\u3164", ""), ("\u200b", ""), ("\u200d\ufe0f", ""), ("\u2800 Bo \u200b Li", "Bo Li"), ("👩‍🚀", "👩‍🚀")],
)
def test_a_name_can_be_seen(given, shown):
    assert visible_name(given) == shown


def test_a_signature_is_never_the_whole_text():
    assert without_signature("-Sam") == "-Sam"


def test_no_language_s_word_is_a_move_a_name_or_two_things():
    lists = [words.spellings(one) for one in (words.PASS, words.JOIN, words.HELP, words.STATUS, words.STOP)]
    everything = [word for one in (*lists, words.spellings(words.COURTESY)) for word in one]

    assert len(everything) == len(set(everything))
    assert [word for word in everything if bare_move(word) not in (None, Command("pass")) or name_in(word)] == []
