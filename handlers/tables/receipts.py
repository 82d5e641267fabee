"""A receipt for each message that changes something, so that a redelivery is harmless however late it comes."""

from collections.abc import Callable

from handlers.request import Answer, IncomingMessage
from handlers.runtime import App
from infra.records.items import Receipt
from infra.records.keys import receipt_key


def once(app: App, incoming: IncomingMessage, work: Callable[[], Answer]) -> Answer:
    """Until the receipt is written, the table's own list of recent ids stands in for it."""
    if is_done(app, incoming):
        return Answer()
    answer = work()
    if not answer.pending:
        app.repository.overwrite(_key(incoming), Receipt(done=True))
    return answer


def is_done(app: App, incoming: IncomingMessage) -> bool:
    return (app.repository.find(_key(incoming), Receipt) or Receipt()).done


def pin(app: App, incoming: IncomingMessage, table_id: str) -> str:
    """So that a redelivery can't land on a second table. The first choice stands, and is returned."""
    return app.repository.update(_key(incoming), Receipt(), lambda old: old if old.table else Receipt(table_id)).table


def pinned_table(app: App, incoming: IncomingMessage) -> str:
    return (app.repository.find(_key(incoming), Receipt) or Receipt()).table


def _key(incoming: IncomingMessage) -> str:
    return receipt_key(incoming.sender.person, incoming.id)
