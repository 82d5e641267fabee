"""The deployed store: one DynamoDB table, with a sparse index of timers."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from botocore.exceptions import ClientError
from botocore.parsers import ResponseParserError
from pynamodb.attributes import BinaryAttribute, NumberAttribute, UnicodeAttribute, VersionAttribute
from pynamodb.exceptions import DoesNotExist, PynamoDBException
from pynamodb.indexes import GlobalSecondaryIndex, KeysOnlyProjection
from pynamodb.models import Model

from infra.aws_data import with_shared_data
from infra.stores.base import Conflict, Item, StoreDown

TIMER_INDEX = "timers"
TIMER_LANE = "0"  # the index's only partition so far; more lanes would spread its writes

# A webhook has under 15 s in all, and pynamodb would wait 45 s four times over.
CONNECT_SECONDS = 1.0
READ_SECONDS = 2.0
ATTEMPTS = 2
CONNECTIONS = 16

Result = TypeVar("Result")


class Timers(GlobalSecondaryIndex["Row"]):  # type: ignore[no-untyped-call]
    class Meta:
        index_name = TIMER_INDEX
        projection = KeysOnlyProjection()

    lane = UnicodeAttribute(hash_key=True)
    due = NumberAttribute(range_key=True)


class Row(Model):
    pk = UnicodeAttribute(hash_key=True)
    version = VersionAttribute()
    body = BinaryAttribute(legacy_encoding=False)
    lane = UnicodeAttribute(null=True)
    due = NumberAttribute(null=True)
    expires = NumberAttribute(null=True)
    timers = Timers()

    @classmethod
    def before_saving(cls, item: Item) -> "Row":
        """Saving checks the version that the row holds, and stores the next."""
        lane = None if item.due is None else TIMER_LANE
        row = cls(item.key, body=item.body, lane=lane, due=item.due, expires=item.expires)
        if item.version != 1:
            row.version = item.version - 1
        return row

    def as_item(self) -> Item:
        due, expires = (None if time is None else int(time) for time in (self.due, self.expires))
        return Item(self.pk, self.version, self.body, due, expires)


class DynamoStore:
    def __init__(self, table_name: str, endpoint: str | None = None, region: str | None = None) -> None:
        self._table_name = table_name
        self._rows = _rows_in(table_name, endpoint, region)

    def get(self, key: str) -> Item | None:
        try:
            return self._call("GetItem", lambda: self._rows.get(key, consistent_read=True)).as_item()
        except DoesNotExist:
            return None

    def put(self, item: Item) -> None:
        self._call("PutItem", self._rows.before_saving(item).save)

    def restore(self, item: Item) -> None:
        self._call("PutItem", lambda: self._rows.before_saving(item).save(add_version_condition=False))

    def delete(self, key: str) -> None:
        self._call("DeleteItem", lambda: self._rows(key).delete(add_version_condition=False))

    def due(self, now: float, limit: int) -> list[str]:
        rows = self._rows.timers.query(TIMER_LANE, Row.due <= math.floor(now), limit=limit)
        return self._call("Query", lambda: [row.pk for row in rows])

    def scan(self) -> Iterator[Item]:
        rows = self._rows.scan(consistent_read=True)
        while row := self._call("Scan", lambda: next(rows, None)):
            yield row.as_item()

    def purge(self, now: float) -> None:
        """The table's time to live does this."""

    def _call(self, operation: str, call: Callable[[], Result]) -> Result:
        """Gives only the error's code, and chains nothing to it: AWS's message can quote the item."""
        try:
            return call()
        except DoesNotExist:
            raise
        except PynamoDBException as error:
            code = error.cause_response_code if isinstance(error.cause, ClientError) else type(error.cause).__name__
            reason = code or "an unreadable answer"
        except (ResponseParserError, KeyError):
            reason = "an unreadable answer"
        if reason == "ConditionalCheckFailedException":
            raise Conflict
        raise StoreDown(f"DynamoDB {operation} on {self._table_name} failed: {reason}")


def _rows_in(table: str, endpoint: str | None, aws_region: str | None) -> type[Row]:
    """pynamodb keeps the connection on the class, so each store needs one of its own."""

    class TableRow(Row):
        class Meta:
            table_name = table
            host = endpoint
            region = aws_region
            connect_timeout_seconds = CONNECT_SECONDS
            read_timeout_seconds = READ_SECONDS
            max_retry_attempts = ATTEMPTS - 1
            max_pool_connections = CONNECTIONS

    with_shared_data(TableRow._get_connection().connection.session)
    return TableRow
