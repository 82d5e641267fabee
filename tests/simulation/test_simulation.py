from collections import Counter

import pytest

from infra.stores.memory import MemoryStore
from tests.simulation.game import Failure, play

SEEDS = range(8)


class UnconditionalStore(MemoryStore):
    put = MemoryStore.restore


def play_all(store=MemoryStore):
    for seed in SEEDS:
        play(seed, store())


@pytest.mark.parametrize("first", [0, 8])
def test_games_survive_every_kind_of_fault(first):
    counts = sum((play(first + seed) for seed in SEEDS), Counter())

    assert counts["games won"] + counts["games closed as idle"] == len(SEEDS)
    faults = ("duplicates", "races", "kills", "lost replies", "refused calls", "silences", "departures", "returns")
    assert all(counts[name] for name in (*faults, "games with a phone", "picks", "moves tapped"))


def test_a_seed_plays_the_same_game_again():
    assert play(1) == play(1)


def test_it_fails_without_the_duplicate_check(monkeypatch):
    for module in ("tables.transaction", "tables.routing", "channels.sms.seating"):
        monkeypatch.setattr(f"handlers.{module}.has_seen", lambda record, request: False)

    with pytest.raises(Failure, match=r"seed \d+ .* counted 2 times"):
        play_all()


def test_it_fails_without_the_write_condition():
    with pytest.raises(Failure, match=r"seed \d+ .* moves were written, and the table holds"):
        play_all(UnconditionalStore)


def test_it_fails_when_a_failed_send_is_dropped(monkeypatch):
    monkeypatch.setattr(
        "handlers.outbox.results.SendResults._back_off", lambda results, to, failure: results._drop_entries(to)
    )

    with pytest.raises(Failure, match=r"never got|was not asked"):
        play_all()


def test_it_fails_when_a_hand_is_shown_to_the_wrong_player(monkeypatch):
    from domain.worst.game import WorstCase

    view = WorstCase.view
    monkeypatch.setattr(WorstCase, "view", lambda game, viewer, context: view(game, viewer and viewer - 1, context))

    with pytest.raises(Failure, match=r"leaked from another's hand"):
        play_all()
