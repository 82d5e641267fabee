"""What the whole group may know of a table, as JSON."""

from typing import Any

from domain.days import DONE
from domain.table.state import Table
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
    asked = (_asked(record.table, seat) for seat in range(len(view.players)))
    return {
        "game": view.kind,
        "phase": view.phase,
        "round": view.round,
        "day": view.day and view.day.number,
        "wheel": None,
        "victim": None,
        "waiting_for": [view.players[seat].name for seat in view.awaited],
        **own,
        "players": [
            {"name": one.name, "score": one.score, "asked": decision} | more
            for one, decision, more in zip(view.players, asked, extras, strict=True)
        ],
        "winners": [view.players[seat].name for seat in view.winners],
    }


def _asked(table: Table, seat: int) -> str | None:
    """The decision in front of that player, if there is one."""
    phase = table.ask(seat).phase
    if table.by_day and table.is_moving:
        return None if phase == DONE or table.seats[seat].status == "left" else phase
    return phase if seat in table.awaited() and not table.step_traits.ceremony else None
