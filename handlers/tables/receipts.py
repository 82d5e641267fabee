"""A receipt for each message that changes something, so that a redelivery is harmless however late it comes."""

from collections.abc import Callable

from handlers.core.request import Answer, IncomingMessage
from infra.records.items import Receipt
from infra.records.keys import receipt_key
from infra.records.repository import Repository


def once(repository: Repository, incoming: IncomingMessage, work: Callable[[], Answer]) -> Answer:
    """Until the receipt is written, the table's own list of recent ids stands in for it."""
    if is_done(repository, incoming):
        return Answer()
    answer = work()
    if not answer.pending:
        mark_done(repository, incoming)
    return answer


def mark_done(repository: Repository, incoming: IncomingMessage) -> None:
    repository.overwrite(_key(incoming), Receipt(done=True))


def is_done(repository: Repository, incoming: IncomingMessage) -> bool:
    return (repository.find(_key(incoming), Receipt) or Receipt()).done


def reserve_table(repository: Repository, incoming: IncomingMessage, table_id: str) -> str:
    """So that a redelivery can't land on a second table. The first choice stands, and is returned."""
    return repository.update(_key(incoming), Receipt(), lambda old: old if old.table else Receipt(table_id)).table


def reserved_table(repository: Repository, incoming: IncomingMessage) -> str:
    return (repository.find(_key(incoming), Receipt) or Receipt()).table


def _key(incoming: IncomingMessage) -> str:
    return receipt_key(incoming.sender.person, incoming.id)
