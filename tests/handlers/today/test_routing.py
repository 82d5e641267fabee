import pytest

from tests.handlers.today.kit import stored
from tests.kit import Phone


def choose(player, number):
    if isinstance(player, Phone):
        return player.text(str(number))
    player.world.clock.advance(8)
    data = player.last.buttons[number - 1][0]["callback_data"]
    return player.world.deliver(player.world.telegram.tap(player.user, player.last, data))


def moves(player):
    """At the puzzle, and in the solo run."""
    world = player.world
    tables = [world.app.repository.load(item.key).record for item in world.store.scan() if "table/" in item.key]
    return len(stored(player).run.tries), sum(record.table.moves for record in tables)


def test_a_guess_goes_to_the_puzzle_when_that_asked_last(player):
    for text in ("/solo", "/today", "B", "/guess A"):
        player.whisper(text)
    assert moves(player) == (2, 0)


@pytest.mark.parametrize("asks_again", [(), ("/today", "/status")])
@pytest.mark.parametrize(("choice", "expected"), [(1, (2, 0)), (2, (0, 2))])
def test_a_table_that_asked_since_makes_it_unclear_and_the_answer_holds(player, asks_again, choice, expected):
    for text in ("/today", "/solo", *asks_again, "B"):
        player.whisper(text)
    assert moves(player) == (0, 0)
    choose(player, choice)
    player.whisper("B")
    assert moves(player) == expected


def test_a_pass_is_not_played_at_a_table_unasked(player):
    for text in ("/solo", "/today", "pass"):
        player.whisper(text)
    assert moves(player) == (0, 0)
    choose(player, 2)
    assert moves(player) == (0, 1)


def test_a_finished_puzzle_leaves_guesses_to_the_tables(player):
    for text in ("/solo", "/today", *"AAAAAA", "B"):
        player.whisper(text)
    assert moves(player) == (6, 1)


def test_a_redelivery_never_lands_on_the_other_game(world):
    ada = world.friend("Ada")
    ada.whisper("/solo")
    world.deliver(for_the_table := ada.update("B"))
    ada.whisper("/today")
    world.deliver(for_the_puzzle := ada.update("B"))
    world.deliver(for_the_table)
    ada.whisper("/status")
    world.deliver(unclear := ada.update("B"))
    choose(ada, 2)
    for update in (for_the_table, for_the_puzzle, unclear):
        world.deliver(update)
    assert moves(ada) == (1, 2)
