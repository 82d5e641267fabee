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
from tests.simulation.game import play
from tests.simulation.trials import must_fail, must_survive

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


@pytest.mark.parametrize(("seeds", "modes"), SEEDS.items())
def test_games_survive_every_kind_of_fault(seeds, modes):
    must_survive((*FAULTS, *HAZARDS, *PLAY, *(f"games with {mode}" for mode in modes)), seeds)


def test_a_seed_plays_the_same_game_again():
    assert play(4) == play(4)


def test_it_fails_without_the_duplicate_check(monkeypatch):
    for module in ("tables.transaction", "dispatch.destinations", "commands.own_tables"):
        monkeypatch.setattr(f"handlers.{module}.has_seen", lambda record, request: False)

    must_fail(r"seed \d+ .* counted 2 times", 0)


def test_it_fails_without_the_write_condition():
    must_fail(r"seed \d+ .* moves were written, and the table holds", 0, store=UnconditionalStore)


def test_it_fails_when_a_failed_send_is_dropped(monkeypatch):
    monkeypatch.setattr("infra.telegram.bot.failure_of", lambda error: GiveUp("rejected"))

    must_fail(r"never got|was not asked", 12)


def test_it_fails_when_a_hand_is_shown_to_the_wrong_player(monkeypatch):
    view = WorstCase.view
    monkeypatch.setattr(WorstCase, "view", lambda game, viewer, context: view(game, viewer and viewer - 1, context))

    must_fail(r"leaked from another's hand", 4)


def test_it_fails_when_a_mover_is_given_a_computer_s_receipt(monkeypatch):
    act = TableRequest.act

    def all_for_the_mover(request, action):
        seat = request.table.index_of(request.player)
        return [replace(one, seat=seat) if isinstance(one, RankingSaved) else one for one in act(request, action)]

    monkeypatch.setattr(TableRequest, "act", all_for_the_mover)

    must_fail(r"another's ranking", 17)


def test_it_fails_when_an_aside_is_sent_already_filled_in(monkeypatch):
    def answer_tap(app, incoming, answer):
        if message := answer.aside:
            user = int(incoming.sender.address.id)
            app.telegram.send_ephemeral(incoming.chat, user, incoming.query, message.text, message.buttons)

    monkeypatch.setattr(asides, "answer_tap", answer_tap)

    must_fail(r"first send is not bare", 4)


@pytest.mark.parametrize("way", ["lambda", "serve"])
def test_it_fails_when_a_poisoned_update_is_tried_for_ever(monkeypatch, way):
    monkeypatch.setattr("handlers.channels.telegram.webhook.patience", lambda app, update: nullcontext())

    must_fail(r"is still failing", 8, way=way)


def test_it_fails_when_an_apology_says_nothing(monkeypatch):
    monkeypatch.setattr("handlers.channels.telegram.patience.SORRY", "…")

    must_fail(r"given up in silence", 8)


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

    must_fail(r"did not heed retry_after", 4)


def test_it_fails_when_the_way_out_drops_the_taps(monkeypatch):
    monkeypatch.setattr(asides, "way_out", lambda incoming: f"t_{incoming.table}")

    must_fail(r"lost its taps", 60)


def test_it_fails_when_a_party_turns_a_card_over_early(monkeypatch):
    view = WorstCase.view

    def ahead(game, viewer, context):
        return view(replace(game, turned=min(game.turned + 1, 4)) if game.phase == "turn" else game, viewer, context)

    monkeypatch.setattr(WorstCase, "view", ahead)

    must_fail(r"an unturned card's chips", 12)


def test_it_fails_when_own_quiet_hours_are_ignored(monkeypatch):
    monkeypatch.setattr(Table, "quiet_until", lambda table, player, now: table.settings.hours.quiet_until(now))

    must_fail(r"was woken", 30)


def test_it_fails_when_the_puzzle_forgets_which_messages_it_has_taken(monkeypatch):
    for module in ("tables.transaction", "dispatch.destinations"):
        monkeypatch.setattr(f"handlers.{module}.has_seen", lambda record, request: False)

    must_fail(r"counted 2 times", 6)
