"""Twelve processes rank at once, round after round: `make race`."""

import os
from contextlib import ExitStack

import pytest

from handlers.outbox.contexts import cards_of
from infra.config import load_config
from infra.languages import language
from infra.standins.server import LoopbackServer
from infra.store_choice import open_store
from infra.telegram.standin.endpoint import webhook_event
from tests.dynalite import dynalite
from tests.dynamo import REGION, TABLE_NAME, create_table
from tests.kit import ENV, World
from tests.race.racers import racers
from tests.simulation.reading import buttons_of, opening, verbs_of

pytestmark = pytest.mark.race

PLAYERS = 12
ROUNDS = int(os.environ.get("RACE_ROUNDS", "100"))


@pytest.fixture(params=["dynalite", "sqlite"])
def store_settings(request, tmp_path):
    if request.param == "sqlite":
        yield {"SQLITE_PATH": str(tmp_path / "race.sqlite3")}
        return
    with dynalite() as endpoint:
        create_table(TABLE_NAME, endpoint)
        yield {"TABLE_NAME": TABLE_NAME, "AWS_ENDPOINT_URL_DYNAMODB": endpoint, "AWS_REGION": REGION}


def test_no_ranking_is_lost_and_each_round_is_revealed_once(store_settings):
    world = World(open_store(load_config(store_settings)))
    chat, *players = world.game("/new worst nored", PLAYERS)
    with ExitStack() as stack:
        telegram = {"TELEGRAM_API_URL": stack.enter_context(LoopbackServer(world.telegram)).url}
        race = stack.enter_context(racers(ENV | store_settings | telegram, PLAYERS))
        for _ in range(ROUNDS):
            if chat.show()["phase"] == "over":
                players[0].say("/rematch", chat)
                players[0].say("/begin", chat)
            before, seen = chat.record.table, max(screen.last.position for screen in (chat, *players))
            orders = tuple("".join(world.choices.sample("ABCDE", 5)) for _ in players)
            updates = [player.update(f"/rank {order}") for player, order in zip(players, orders, strict=True)]

            statuses = race(world.clock.now(), [webhook_event(one, ENV["TELEGRAM_WEBHOOK_SECRET"]) for one in updates])
            world.wait(120)

            after = chat.record.table
            assert statuses == [200] * PLAYERS
            assert after.moves == before.moves + PLAYERS
            assert [(row.number, row.rankings) for row in after.game.log[len(before.game.log) :]] == [
                (before.game.round, orders)
            ]
            reveals = [one for one in chat.messages() if one.position > seen and "chips" in verbs_of(one.buttons)]
            assert [tap.command.args for one in reveals for tap in buttons_of(one.buttons).values()] == [
                str(before.game.round)
            ]
            hand = cards_of(world.app, chat.record.group, before).main
            for player, order in zip(players, orders, strict=True):
                mildest = hand[before.game.scenarios["ABCDE".index(order[0])]]
                receipt = f"1\ufe0f\u20e3 {mildest.emoji} {opening(language(), player, mildest)}"
                received = [one for one in player.messages() if one.position > seen]
                # The round's result lists the Victim's order in the same way, but folded.
                assert sum(one.html.partition("<blockquote")[0].count(receipt) for one in received) == 1
