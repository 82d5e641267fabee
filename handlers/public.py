"""What the whole group may know of a table, as JSON."""

from typing import Any

from domain.solo.game import SoloView
from domain.table.view import view_of
from domain.trail.view import TrailView
from domain.worst.view import WorstView
from handlers.runtime import App
from handlers.tables.contexts import cards_of
from handlers.tables.storage import load_table
from infra.records.keys import chat_table_id


def show(app: App, chat: int, topic: int | None = None) -> dict[str, Any] | None:
    return show_table(app, chat_table_id(chat, topic))


def show_table(app: App, table_id: str) -> dict[str, Any] | None:
    record = load_table(app, table_id).record
    if record is None or record.table.stage == "empty":
        return None
    view = view_of(record.table, None, cards_of(app, record.group, record.table), app.clock.now())
    game, names = view.game, [player.name for player in view.players]
    players: list[dict[str, Any]] = [{"name": player.name, "score": player.score} for player in view.players]
    if view.kind != "worst":
        trails = game.trails if isinstance(game, TrailView) else (game.trail,) if isinstance(game, SoloView) else ()
        for seat, player in enumerate(players):
            player["trail"] = [card.rating for card in trails[seat]] if trails else []
    in_round = game if isinstance(game, WorstView) else None
    return {
        "game": view.kind,
        "phase": view.phase,
        "round": view.round,
        "wheel": in_round.wheel.id if in_round else None,
        "victim": names[in_round.victim] if in_round else None,
        "waiting_for": [names[seat] for seat in view.awaited],
        "players": players,
        "winners": [names[seat] for seat in view.winners],
    }
