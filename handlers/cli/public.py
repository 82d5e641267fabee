"""What the whole group may know of a table, as JSON."""

from typing import Any

from domain.table.view import view_of
from handlers.games.registry import PRESENTERS
from handlers.outbox.contexts import cards_of
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from infra.records.keys import chat_table_id


def show(app: App, chat: int, topic: int | None = None) -> dict[str, Any] | None:
    return show_table(app, chat_table_id(chat, topic))


def show_table(app: App, table_id: str) -> dict[str, Any] | None:
    record = load_table(app.repository, table_id).record
    if record is None or record.table.stage == "empty":
        return None
    view = view_of(record.table, None, cards_of(app, record.group, record.table), app.clock.now())
    own = PRESENTERS[view.kind].public(view)
    extras = own.get("players") or [{}] * len(view.players)
    return {
        "game": view.kind,
        "phase": view.phase,
        "round": view.round,
        "wheel": None,
        "victim": None,
        "waiting_for": [view.players[seat].name for seat in view.awaited],
        **own,
        "players": [
            {"name": one.name, "score": one.score} | more for one, more in zip(view.players, extras, strict=True)
        ],
        "winners": [view.players[seat].name for seat in view.winners],
    }
