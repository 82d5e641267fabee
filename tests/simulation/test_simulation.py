from collections import Counter
from contextlib import nullcontext
from dataclasses import replace

import pytest

from domain.table.state import Table
from domain.worst.game import WorstCase
from domain.worst.view import RankingSaved
from handlers.channels.telegram import asides
from handlers.tables.request import TableRequest
from infra.failures import GiveUp, TryLater
from infra.stores.memory import MemoryStore
from infra.telegram.api import TelegramApi
from tests.simulation.game import Failure, play

FAULTS = ("duplicates", "races", "kills", "lost replies", "refused calls", "silences", "departures", "returns")
HAZARDS = ("poisoned updates", "updates given up", "ephemeral calls limited", "ways out taken")
PLAY = (
    "picks",
    "moves tapped",
    "taps in an aside",
    "moves typed in an aside",
    "private links followed",
    "puzzle runs",
    "games with a phone",
)
# Small tables, which between them have every mode.
SEEDS = {
    (0, 2, 4, 6, 8, 11, 13, 17, 25): ("together", "duo", "family", "no group, on Telegram", "real pictures"),
    (12, 16, 20, 23, 28, 29, 31, 40): (
        *("party", "wild", "own red cards", "own quiet hours", "mixed languages"),
        *(f"ephemeral moves {so}" for so in ("supported", "unsupported", "off")),
    ),
}


class UnconditionalStore(MemoryStore):
    put = MemoryStore.restore


def play_all(seeds=range(24), store=MemoryStore, way="lambda"):
    """Many by default, since a sabotage stops at the first game that it breaks."""
    return sum((play(seed, store(), way) for seed in seeds), Counter())


@pytest.mark.parametrize(("seeds", "modes"), SEEDS.items())
def test_games_survive_every_kind_of_fault(seeds, modes):
    counts = play_all(seeds)

    assert counts["games won"] + counts["games closed as idle"] + counts["days of the puzzle"] == len(seeds)
    assert [
        name for name in (*FAULTS, *HAZARDS, *PLAY, *(f"games with {mode}" for mode in modes)) if not counts[name]
    ] == []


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
    monkeypatch.setattr("infra.telegram.bot.failure_of", lambda error: GiveUp("rejected"))

    with pytest.raises(Failure, match=r"never got|was not asked"):
        play_all()


def test_it_fails_when_a_hand_is_shown_to_the_wrong_player(monkeypatch):
    view = WorstCase.view
    monkeypatch.setattr(WorstCase, "view", lambda game, viewer, context: view(game, viewer and viewer - 1, context))

    with pytest.raises(Failure, match=r"leaked from another's hand"):
        play_all(range(2, 60, 7))


def test_it_fails_when_a_mover_is_given_a_computer_s_receipt(monkeypatch):
    act = TableRequest.act

    def all_for_the_mover(request, action):
        seat = request.table.index_of(request.player)
        return [replace(one, seat=seat) if isinstance(one, RankingSaved) else one for one in act(request, action)]

    monkeypatch.setattr(TableRequest, "act", all_for_the_mover)

    with pytest.raises(Failure, match=r"another's ranking"):
        play_all(range(17, 80, 14))


def test_it_fails_when_an_aside_is_sent_already_filled_in(monkeypatch):
    def answer_tap(app, incoming, answer):
        if message := answer.aside:
            user = int(incoming.sender.address.id)
            app.telegram.send_ephemeral(incoming.chat, user, incoming.query, message.text, message.buttons)

    monkeypatch.setattr(asides, "answer_tap", answer_tap)

    with pytest.raises(Failure, match=r"first send is not bare"):
        play_all((4, 8, 25))


@pytest.mark.parametrize("way", ["lambda", "serve"])
def test_it_fails_when_a_poisoned_update_is_tried_for_ever(monkeypatch, way):
    monkeypatch.setattr("handlers.channels.telegram.webhook.patience", lambda app, update: nullcontext())

    with pytest.raises(Failure, match=r"is still failing"):
        play_all(way=way)


def test_it_fails_when_an_apology_says_nothing(monkeypatch):
    monkeypatch.setattr("handlers.channels.telegram.patience.SORRY", "…")

    with pytest.raises(Failure, match=r"given up in silence"):
        play_all()


def test_it_fails_when_retry_after_is_not_heeded_in_an_aside(monkeypatch):
    def deaf(call):
        def calling(*arguments, **options):
            try:
                return call(*arguments, **options)
            except TryLater as failure:
                failure.after = None
                raise

        return calling

    for name in ("send_ephemeral", "edit_ephemeral"):
        monkeypatch.setattr(TelegramApi, name, deaf(getattr(TelegramApi, name)))

    with pytest.raises(Failure, match=r"did not heed retry_after"):
        play_all()


def test_it_fails_when_the_way_out_drops_the_taps(monkeypatch):
    monkeypatch.setattr(asides, "way_out", lambda incoming: f"t_{incoming.table}")

    with pytest.raises(Failure, match=r"lost its taps"):
        play_all(range(60))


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
    for module in ("tables.transaction", "dispatch.destinations"):
        monkeypatch.setattr(f"handlers.{module}.has_seen", lambda record, request: False)

    with pytest.raises(Failure, match=r"counted 2 times"):
        play_all((20, 6, 55))
