"""Gets a function ready for a move, and changes nothing."""

from contextlib import suppress
from importlib import import_module

from domain.table.zones import tzinfo_of
from handlers.runtime import App
from infra.decks.builtin import NAMES, builtin_deck
from infra.failures import SendFailed
from infra.records.keys import table_key

_NEEDED_BY_A_MOVE = (
    "handlers.channels.telegram.dispatch",
    "handlers.channels.telegram.sender",
    "handlers.channels.sms.dispatch",
    "concurrent.futures.thread",
    "anyascii",
)


def warm_up(app: App) -> None:
    """The read and the call open the connections, which cost more than the code does."""
    for module in _NEEDED_BY_A_MOVE:
        import_module(module)
    for name in NAMES:
        builtin_deck(name)
    tzinfo_of("UTC")
    app.repository.load(table_key("warm-up"))
    app.decks  # noqa: B018
    if app.config.twilio:
        app.twilio  # noqa: B018
    if app.config.telegram:
        with suppress(SendFailed):
            app.telegram.username()
