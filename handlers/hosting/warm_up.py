"""Gets a function ready for a move, and changes nothing."""

from functools import lru_cache
from importlib import import_module

from domain.table.hours import tzinfo_of
from handlers.games.registry import PRESENTERS
from handlers.ports.app import App
from infra.decks.builtin import NAMES, builtin_deck
from infra.records.keys import table_key

_NEEDED_BY_A_MOVE = (
    "handlers.channels.telegram.webhook",
    "handlers.channels.telegram.sender",
    "handlers.channels.sms.texts",
    "concurrent.futures.thread",
    "anyascii",
)


def warm_up(app: App) -> None:
    _load(app)
    app.repository.load(table_key("warm-up"))  # which makes the store's client, and connects it


@lru_cache(1)
def _load(app: App) -> tuple[object, ...]:
    """Returns what it has made the app keep."""
    for module in _NEEDED_BY_A_MOVE:
        import_module(module)
    for name in NAMES:
        builtin_deck(name)
    for presenter in PRESENTERS.values():
        presenter.warm_up()
    return tzinfo_of("UTC"), app.decks, app.config.telegram and app.telegram, app.config.twilio and app.twilio
