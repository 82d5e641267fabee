from collections import Counter
from dataclasses import replace

import pytest

from domain.table.state import Table
from domain.worst.game import WorstCase
from handlers.channels.telegram import replies
from handlers.commands import play as moving
from handlers.tables.request import TableRequest
from handlers.today.playing import PuzzleRequest
from infra.stores.memory import MemoryStore
from tests.simulation.game import Failure, play

FAULTS = ("duplicates", "races", "kills", "lost replies", "refused calls", "silences", "departures", "returns")
PLAY = ("picks", "moves tapped", "taps in an aside", "private links followed", "puzzle runs", "games with a phone")
# Small tables, which between them have every mode.
SEEDS = {
    (0, 2, 4, 6, 8, 11, 13, 25): ("together", "duo", "family", "no group, on Telegram", "real pictures"),
    (12, 16, 20, 23, 28, 29, 31, 40): (
        *("party", "wild", "own red cards", "own quiet hours", "mixed languages"),
        *(f"ephemeral moves {so}" for so in ("supported", "unsupported", "off")),
    ),
}


class UnconditionalStore(MemoryStore):
    put = MemoryStore.restore


def play_all(seeds=range(24), store=MemoryStore):
    """Many by default, since a sabotage stops at the first game that it breaks."""
    return sum((play(seed, store()) for seed in seeds), Counter())


@pytest.mark.parametrize(("seeds", "modes"), SEEDS.items())
def test_games_survive_every_kind_of_fault(seeds, modes):
    counts = play_all(seeds)

    assert counts["games won"] + counts["games closed as idle"] + counts["days of the puzzle"] == len(seeds)
    assert [name for name in (*FAULTS, *PLAY, *(f"games with {mode}" for mode in modes)) if not counts[name]] == []


def test_a_seed_plays_the_same_game_again():
    assert play(4) == play(4)


def test_it_fails_without_the_duplicate_check(monkeypatch):
    for module in ("tables.transaction", "dispatch.destinations", "commands.own_tables"):
        monkeypatch.setattr(f"handlers.{module}.has_seen", lambda record, request: False)

    with pytest.raises(Failure, match=r"seed \d+ .* counted 2 times"):
        play_all()


def test_it_fails_without_the_write_condition():
    with pytest.raises(Failure, match=r"seed \d+ .* moves were written, and the table holds"):
        play_all(store=UnconditionalStore)


def test_it_fails_when_a_failed_send_is_dropped(monkeypatch):
    monkeypatch.setattr(
        "handlers.outbox.results.SendResults._back_off", lambda results, to, failure: results._drop_entries(to)
    )

    with pytest.raises(Failure, match=r"never got|was not asked"):
        play_all()


def test_it_fails_when_a_hand_is_shown_to_the_wrong_player(monkeypatch):
    view = WorstCase.view
    monkeypatch.setattr(WorstCase, "view", lambda game, viewer, context: view(game, viewer and viewer - 1, context))

    with pytest.raises(Failure, match=r"leaked from another's hand"):
        play_all(range(2, 60, 7))


def test_it_fails_when_a_mover_is_given_a_computer_s_receipt(monkeypatch):
    tell, act = moving._tell_mover, TableRequest.act
    everyone_s = []

    def acting(request, action):
        events = act(request, action)
        everyone_s[:] = [event for event in events if event.owner is not None]
        return events

    monkeypatch.setattr(TableRequest, "act", acting)
    monkeypatch.setattr(moving, "_tell_mover", lambda request, _, can_change: tell(request, everyone_s, can_change))

    with pytest.raises(Failure, match=r"another's ranking"):
        play_all(range(17, 80, 14))


def test_it_fails_when_an_aside_is_sent_already_filled_in(monkeypatch):
    def open_aside(app, incoming, message, *_):
        user = int(incoming.sender.address.id)
        return app.telegram.send_ephemeral(incoming.chat, user, incoming.query, message.text, message.buttons)

    monkeypatch.setattr(replies, "_open_aside", open_aside)

    with pytest.raises(Failure, match=r"first send is not bare"):
        play_all((4, 8, 25))


def test_it_fails_when_a_party_turns_a_card_over_early(monkeypatch):
    view = WorstCase.view

    def ahead(game, viewer, context):
        return view(replace(game, turned=min(game.turned + 1, 4)) if game.phase == "turn" else game, viewer, context)

    monkeypatch.setattr(WorstCase, "view", ahead)

    with pytest.raises(Failure, match=r"an unturned card's chips"):
        play_all((12, 47))


def test_it_fails_when_own_quiet_hours_are_ignored(monkeypatch):
    monkeypatch.setattr(Table, "quiet_until", lambda table, player, now: table.settings.hours.quiet_until(now))

    with pytest.raises(Failure, match=r"was woken"):
        play_all((0, 18, 28, 16, 30, 46))


def test_it_fails_when_the_puzzle_forgets_which_messages_it_has_taken(monkeypatch):
    guess = PuzzleRequest.guess

    def forgetful(request):
        request.person = replace(request.person, today=replace(request.own, guesses=()))
        return guess(request)

    monkeypatch.setattr(PuzzleRequest, "guess", forgetful)

    with pytest.raises(Failure, match=r"counted 2 times"):
        play_all((20, 6, 55))
