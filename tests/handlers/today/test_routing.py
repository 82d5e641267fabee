import pytest

from domain.table.settings import DAY
from tests.handlers.today.kit import letter, play, run_of
from tests.kit import Phone


def choose(player, game):
    question = player.last if isinstance(player, Phone) else player.last.text
    number = next(line[0] for line in question.splitlines() if game in line and line[0].isdigit())
    if isinstance(player, Phone):
        return player.text(number)
    before = len(player.messages())
    player.world.clock.advance(8)
    data = player.last.buttons[int(number) - 1][0]["callback_data"]
    player.world.deliver(player.world.telegram.tap(player.user, player.last, data))
    return player.text(before)


def moves(player):
    """At the puzzle, and at all other tables."""
    world = player.world
    tables = [world.app.repository.load(item.key).record.table for item in world.store.scan() if "table/" in item.key]
    return len(run_of(player).tries), sum(table.moves for table in tables if not table.traits.daily)


@pytest.mark.parametrize("order", [("/solo", "/today"), ("/today", "/solo")])
@pytest.mark.parametrize(("game", "expected"), [("puzzle", (1, 0)), ("Solo", (0, 1))])
def test_a_guess_that_two_games_could_take_is_asked_about_and_the_reply_names_its_game(player, order, game, expected):
    for text in (*order, "B"):
        player.whisper(text)
    assert moves(player) == (0, 0)
    assert game in choose(player, game).partition("Right")[0].partition("No, ")[0]
    assert "Which game" in player.whisper("B")
    assert moves(player) == expected


def test_the_puzzles_answer_is_not_played_at_a_table_after_another_table_was_chosen(world, player):
    player.whisper("/today")
    player.whisper("/solo")
    if isinstance(player, Phone):
        chat, ada, _ = world.lobby("/new trail together live", 2)
        chat.invite(player)
        ada.say("/begin", chat)
    else:
        player.whisper("/new trail")
    player.whisper("B")
    choose(player, "Solo")
    assert "Which game" in player.whisper(letter(player))
    assert moves(player) == (0, 1)
    choose(player, "puzzle")
    assert moves(player) == (1, 1)


def test_a_guess_that_could_change_an_answer_at_a_table_is_asked_about(world):
    _, ada, *_ = world.game("/new trail together live")
    for text in ("A", "/today"):
        ada.whisper(text)
    assert "Which game" in ada.whisper("B")


def test_a_guess_that_only_the_puzzle_could_take_goes_there_and_says_so(world):
    chat, *players = world.game("/new trail live")
    idle = next(one for one in players if one not in chat.awaited())
    idle.whisper("/today")
    assert "Today’s puzzle:" in idle.whisper("B")
    assert moves(idle) == (1, 0)


def test_a_pass_is_not_played_at_a_table_unasked(player):
    for text in ("/solo", "/today", "pass"):
        player.whisper(text)
    assert moves(player) == (0, 0)
    choose(player, "Solo")
    assert moves(player) == (0, 1)


def test_a_finished_or_long_abandoned_puzzle_leaves_guesses_to_the_tables(world, player):
    play(player)
    for text in ("/solo", "B"):
        player.whisper(text)
    assert moves(player) == (6, 1)
    world.clock.advance(DAY)
    player.whisper("/today")
    world.clock.advance(3 * DAY)
    player.whisper("B")
    assert moves(player) == (0, 2)


def test_a_last_guess_sent_twice_does_not_land_on_another_game(world, player):
    play(player, "OOOOO")
    for text in ("/solo", "B"):
        player.whisper(text)
    choose(player, "puzzle")
    world.pause = 0.5
    assert "just as a game ended" in player.whisper("B")
    assert moves(player) == (6, 0)


def test_a_redelivery_never_lands_on_the_other_game(world):
    ada = world.friend("Ada")
    ada.whisper("/solo")
    world.deliver(for_the_table := ada.update("B"))
    ada.whisper("/today")
    world.deliver(for_the_puzzle := ada.update("B"))
    choose(ada, "puzzle")
    for update in (for_the_table, for_the_puzzle):
        world.deliver(update)
    assert moves(ada) == (1, 1)
