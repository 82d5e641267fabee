"""Whatever the bot asks, it takes a plain answer, and whatever answer it advises."""

import pytest

from infra.languages.extraction import extract
from infra.languages.sources import english
from tests.kit import Phone
from tests.kit.trials import TrialWorld
from tests.machine.advice import advice_in
from tests.machine.questions import ASKED_BY, SCENES
from tests.machine.screens import Shown

# These go on to name the command or button to use, which the machine follows, or want no answer at all.
NOT_WAITING = (
    "Which deck?",
    "Which group is this for?",
    "Could Be Worse: party games by text",
    "Six rounds and one",
    "Which should go?",
    "Not saved. Which scenario",
    "Absurd? Once",
    "👥 No seat?",
)
each_question = pytest.mark.parametrize(("ask", "channel"), SCENES, ids=lambda each: getattr(each, "__name__", each))


def test_every_question_in_the_catalogue_has_a_scene():
    known = (*NOT_WAITING, *(start for starts in ASKED_BY.values() for start in starts))
    asking = [
        english(message)[0]
        for message in extract()
        if message.id and "?" in english(message)[0] and not all("headlines" in file for file, _ in message.locations)
    ]
    assert asking
    assert [sentence for sentence in asking if not sentence.startswith(known)] == []


@each_question
def test_a_plain_answer_is_taken(world, ask, channel):
    player, answer, is_taken = ask(world, channel)
    assert not is_taken()
    reply = player.whisper(answer)
    assert is_taken(), reply


@each_question
def test_every_answer_that_a_question_advises_is_taken(ask, channel):
    with TrialWorld().watched() as world:
        player, answer, _ = ask(world, channel)
        tries = [world.twilio.text(player.number, answer) if channel == "sms" else player.update(answer)]
        for advice in advice_in(_last_shown(player), cast=None, asker=None):
            tap = advice.data and world.telegram.tap(player.user, advice.shown.message, advice.data)
            tries.append(tap or world.typed(player, advice.text))
        assert [sent for sent in tries if world.try_out(sent).refused] == []


def _last_shown(player):
    if isinstance(player, Phone):
        return Shown(player, player.last)
    return Shown(player, player.last.text, message=player.last)
