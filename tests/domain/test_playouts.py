from dataclasses import replace

import pytest

from domain.stats import Stats
from domain.table import timing
from domain.trail.view import CardSettled
from domain.worst.view import Revealed
from tests.domain.playout import EVERY_TABLE, playout


@pytest.mark.parametrize(("kind", "option", "seats"), EVERY_TABLE)
def test_random_play_keeps_the_rules_and_comes_to_an_end(kind, option, seats):
    for seed in range(3):
        before = copy = None
        for play in playout(kind, option, seats, seed):
            check_table(play)
            checks = {"trail": check_trail, "worst": check_worst, "solo": check_solo}
            by_day = {"trail": check_trail_by_day, "worst": check_worst_by_day}
            (by_day if play.table.by_day else checks)[kind](play)
            if before:
                assert before == copy, "an action changed the table that it was given"
                assert play.table.step >= before.step
                assert all(new >= old for new, old in zip(play.game.scores, before.game.scores, strict=False))
            before, copy = play.table, replace(play.table)
        check_ending(play)


def check_table(play):
    table = play.table
    everyone = table.seats + table.queue
    assert len({seat.id for seat in everyone}) == len({seat.name for seat in everyone}) == len(everyone)
    assert len(play.view().players) == len(play.game.scores) <= table.most
    if not table.is_open:
        return
    humans = [seat.id for seat in table.seats if seat.is_active_human]
    assert table.host in (humans or [""])
    assert table.private or timing.next_timer(table) is not None
    assert table.paused or table.stalled != table.has_enough
    if table.is_moving:
        assert set(play.awaited) <= set(humans)
        assert play.awaited or (table.by_day and len(table.context(play.cards).active) == 1)
        assert all(table.may_move(seat) for seat in table.awaited())
        assert play.game.phase in ("worse", "rest") or play.game.awaited(table.context(play.cards)) == table.awaited()


def check_trail(play):
    game = play.game
    held = [card for row in game.trails for card in row]
    assert game.card not in held
    assert game.together or len(held) == len(set(held))
    assert all(list(row) == sorted(set(row)) for row in game.trails)  # the made-up deck is in rating order
    assert len(game.tries) == len(dict(game.tries))
    for settled in play.told(CardSettled):
        assert game.together or sum(attempt.right for attempt in settled.attempts) <= 1


def check_trail_by_day(play):
    game = play.game
    cards = [*(card for row in game.trails for card in row), *game.undecided()]
    assert len(cards) == len(set(cards))
    assert all(list(row) == sorted(row) for row in game.trails)
    assert 1 <= game.step <= 5
    assert all(0 <= turns <= 3 for turns in game.turns)
    assert not (game.over and any(offer.tries for offer in game.offers))
    for offer in game.offers:
        tried = [seat for seat, _ in offer.tries]
        assert len({*tried, offer.seat}) == len(tried) + 1


def check_worst_by_day(play):
    game = play.game
    reds = [card for hand in game.hands for card in hand]
    assert len(reds) == len(set(reds)) == (0 if game.nored else 2 * len(game.hands))
    numbers = [one.number for one in game.open + game.log]
    assert len(numbers) == len(set(numbers))
    assert game.round <= game.rounds + 3
    for one in game.open + game.log:
        assert len(set(one.scenarios)) == 5
        assert len({at for at, _, _ in one.reds}) == len({by for _, by, _ in one.reds} - {one.victim}) == len(one.reds)
        assert one.number <= game.round or not any(one.rankings)


def check_worst(play):
    game = play.game
    reds = [card for hand in game.hands for card in hand]
    assert len(reds) == len(set(reds)) == (0 if game.nored else 2 * len(game.hands))
    assert len(set(game.scenarios)) in (0, 5)
    assert len({at for at, _, _ in game.reds}) == len({by for _, by, _ in game.reds} - {game.victim}) == len(game.reds)
    for revealed in play.told(Revealed):
        others = [points or 0 for seat, points in enumerate(revealed.points) if seat != revealed.victim]
        assert revealed.points[revealed.victim] == max(others)
    assert len(game.scores) > 2 or game.scores[0] == game.scores[1]


def check_solo(play):
    game = play.game
    assert game.over == (game.lives == 0 or len(game.trail) == 25)
    assert game.card not in game.trail


def check_ending(play):
    table, game = play.table, play.game
    assert (table.ending, len(play.happened("ended", ever=True))) == ("played", 1)
    stayed = {seat: score for seat, score in enumerate(game.scores) if table.seats[seat].status != "left"}
    if table.kind != "solo":
        assert set(game.winners) == {seat for seat, score in stayed.items() if score == max(stayed.values())}
    if table.kind == "worst":
        rounds = play.told(Revealed, ever=True)
        founders = range(len(table.seats) - len(game.late))  # a latecomer starts level with the last place
        assert all(game.scores[seat] == sum(one.points[seat] or 0 for one in rounds) for seat in founders)
    assert Stats().with_game("one", table, play.cards).games == 1
