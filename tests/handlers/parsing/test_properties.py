"""What holds for any text. FUZZ_EXAMPLES makes the run longer, and unseeded."""

import re
import unicodedata
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.game import Move
from domain.table.draft import Moment
from domain.trail.gaps import Guess
from domain.worst.moves import Rank, Worsen
from handlers.core.button_data import read_data, write_data
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command
from handlers.dispatch.reader import read_sms, read_text
from handlers.dispatch.registry import COMMANDS, spec_for
from handlers.games.typed_moves import move_in
from handlers.parsing.names import name_in, visible_name
from handlers.parsing.phones import beside_a_quotation
from handlers.parsing.stopping import asks_to_stop
from handlers.parsing.text import INVISIBLE, LONGEST_NAME
from tests.properties import FUZZ_EXAMPLES, QUICK

seeded = settings(QUICK, max_examples=FUZZ_EXAMPLES or 150, suppress_health_check=list(HealthCheck))

PIECES = [*COMMANDS, *'abcdeABCDE12345/@<>=-,.!?"“” \n', *"СВЕ۱２ßİŉ½\u200b\u200d\u3164\u0301\ud83d👍"]
PIECES += ["rank ", "worse ", "guess ", "pass", "I think ", " please", "\n-Sam", "stop", "K7M2QX", " to ", "gap "]
texts = st.text(max_size=40) | st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join)
letters = st.sampled_from("ABCDE")
moves = st.one_of(
    st.sampled_from("ABCDEFGH").map(lambda gap: ("guess", gap, Guess(ord(gap) - 65))),
    st.builds(lambda card, on: ("worse", f"{card} {on}", Worsen(card - 1, ord(on) - 65)), st.integers(1, 2), letters),
    st.builds(
        lambda order, joint: ("rank", joint.join(order), Rank("".join(order))),
        st.permutations("ABCDE"),
        st.sampled_from(["", " ", ", ", "\n", " < "]),
    ),
)


def outcome(command):
    try:
        return move_in(command)
    except InputError as error:
        return error.problem


def move_typed(text):
    command = read_sms(text).command
    return outcome(command) if command and spec_for(command.verb).is_move else None


@seeded
@given(st.sampled_from(["guess", "worse", "rank", "pass"]), texts)
def test_any_move_is_read_or_refused_by_name(verb, text):
    result = outcome(Command(verb, text))
    assert isinstance(result, Move | InputProblem)
    assert not isinstance(result, Rank) or sorted(result.order) == list("ABCDE")


@seeded
@given(st.sampled_from(["", "/"]), texts)
def test_any_text_is_a_command_that_can_be_typed_or_none(slash, text):
    typed = read_sms(slash + text)
    for verb in filter(None, (typed.command and typed.command.verb, typed.nearest)):
        assert spec_for(verb).words is not None
    assert isinstance(move_typed(slash + text), Move | InputProblem | None)
    assert not (asks_to_stop(text) and isinstance(move_typed(text), Move))
    assert len(beside_a_quotation(text) or "") <= len(text)


@seeded
@given(
    moves,
    st.sampled_from(["", "/{} ", "{}: ", "I think ", "ok, actually "]),
    st.sampled_from(["", ".", " please", ", thanks!", "\n-Sam", "\n\nSent from my iPhone"]),
    st.sampled_from([str, str.lower, lambda text: text.translate(str.maketrans("ABCE12", "АВСЕ۱۲"))]),
)
def test_a_move_survives_its_trimmings(move, before, after, spelt):
    verb, text, meant = move
    assert move_typed(before.format(verb) + spelt(text) + after) == meant


@seeded
@given(moves, st.sampled_from(["not {}", "{} or not", "was it {}", "{} lol no", "don't {}", "{}\nnope", 'Liked "{}"']))
def test_a_move_in_a_sentence_is_not_made(move, sentence):
    assert not isinstance(move_typed(sentence.format(move[1])), Move)


@seeded
@given(texts)
def test_any_name_is_visible_short_and_settled(text):
    for name in filter(None, (visible_name(text), name_in(text))):
        assert len(name) <= LONGEST_NAME
        assert name.splitlines() == [name.strip()]
        assert not INVISIBLE.search(name)
        assert any(unicodedata.category(char)[0] in "LNPS" for char in name)
        assert visible_name(name) == name


@seeded
@given(
    st.sampled_from([verb for verb in COMMANDS if verb]),
    st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=20),
    st.sampled_from(["", "abcdefg234567"]),
    st.integers(0, 10**9 - 1),
    st.none() | st.integers(0, 10**9 - 1),
)
def test_a_button_s_data_reads_back(verb, args, table, game, step):
    assert read_data(write_data(verb, args, table, game, step)) == (Command(verb, args), table, Moment(game, step))


@seeded
@given(texts | st.lists(st.sampled_from(["", "guess", "1", "۱", "-1", "a" * 13, "B\n"]), max_size=6).map("|".join))
def test_any_data_is_a_button_s_or_none(data):
    tapped = read_data(data)
    assert tapped is None or (data.isascii() and data.startswith(f"{tapped.command.verb}|{tapped.table}|"))


def test_the_examples_that_the_bot_prints_are_moves():
    said = "".join(path.read_text() for path in (Path(__file__).parents[2] / "transcripts").glob("*.txt"))
    said = re.sub(r"/worse [A-E](?= \D)", "", said)  # which the player's own words complete
    examples = set(re.findall(r"(?:(?<=like )|/(?:rank|worse|guess) )(?:[A-E1-5] ?){1,10}\b", said))

    assert examples
    assert [text for text in examples if not isinstance(move_typed(text), Move)] == []


def test_every_command_reads_back():
    typed = [verb for verb, spec in COMMANDS.items() if spec.words is not None]
    for form in ("/{}", "/{}@SomeBot", "{}", "{} please"):
        assert [read_text(form.format(verb)).command.verb for verb in typed] == typed
