"""Worst Case in one room, by taps in the group alone."""

import pytest

from handlers.outbox.schedule import board_moment
from tests.handlers.games.kit import busiest_minute, reveals_in, sent_to
from tests.handlers.kit import MINUTE
from tests.transcripts import acting


def is_up_to_date(chat):
    record = chat.record
    is_behind = record.table.step_traits.ceremony and any(entry.kind == "board" for entry in record.outbox)
    return record.board.moment == board_moment(record.table) and not is_behind


@pytest.mark.parametrize(("pause", "rounds", "may_wait"), [(0.1, 3, True), (0.75, 8, False)])
def test_eight_people_at_full_speed_stay_inside_the_group_s_allowance(world, pause, rounds, may_wait):
    """`pause` is between any two taps at the table, of which a round has some sixty."""
    chat, *friends = world.lobby("/new worst party", 8)
    world.wait(2 * MINUTE)
    friends[0].say("/begin", chat)
    world.pause = pause
    while len(chat.record.table.game.log) < rounds:
        if is_up_to_date(chat):
            acting.move(chat, chat.awaited()[0])
        else:
            assert may_wait
            world.wait(10)
    world.wait(MINUTE + 1)

    to_the_group = sent_to(chat, "sendMessage", "sendPhoto", "editMessageText")
    assert busiest_minute([call for call in to_the_group if "ephemeral" not in " ".join(call.params)]) < 20
    assert not [call for call in world.telegram.calls if call.status == 429 or call.held]
    assert len(reveals_in(chat)) == rounds
    assert not any("pick|" in str(call.params) for friend in friends for call in sent_to(friend))
