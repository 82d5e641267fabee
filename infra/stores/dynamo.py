"""The deployed store: one DynamoDB table, with a sparse index of timers."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from botocore.parsers import ResponseParserError
from pynamodb.connection import Connection

from infra.stores.base import Conflict, Item, StoreDown

TIMER_INDEX = "timers"
TIMER_LANE = "0"  # the index's only partition so far; more lanes would spread its writes

# A webhook has under 15 s in all, and pynamodb would wait 45 s four times over.
CONNECT_SECONDS = 1.0
READ_SECONDS = 2.0
ATTEMPTS = 2
CONNECTIONS = 16

Json = dict[str, Any]


class DynamoStore:
    """Uses pynamodb's connection without its models, which would only wrap one opaque body."""

    def __init__(self, table_name: str, endpoint: str | None = None, region: str | None = None) -> None:
        self._table_name = table_name
        self._connection = Connection(
            region=region,
            host=endpoint,
            connect_timeout_seconds=CONNECT_SECONDS,
            read_timeout_seconds=READ_SECONDS,
            retry_configuration={"mode": "standard", "total_max_attempts": ATTEMPTS},
            max_pool_connections=CONNECTIONS,
        )

    def get(self, key: str) -> Item | None:
        row = self._call("GetItem", Key={"pk": {"S": key}}, ConsistentRead=True).get("Item")
        return _item(row) if row else None

    def put(self, item: Item) -> None:
        if item.version == 1:
            self._call("PutItem", Item=_row(item), ConditionExpression="attribute_not_exists(pk)")
        else:
            self._call(
                "PutItem",
                Item=_row(item),
                ConditionExpression="#version = :before",
                ExpressionAttributeNames={"#version": "version"},
                ExpressionAttributeValues={":before": _number(item.version - 1)},
            )

    def restore(self, item: Item) -> None:
        self._call("PutItem", Item=_row(item))

    def delete(self, key: str) -> None:
        self._call("DeleteItem", Key={"pk": {"S": key}})

    def due(self, now: float, limit: int) -> list[str]:
        rows = self._rows(
            "Query",
            IndexName=TIMER_INDEX,
            KeyConditionExpression="#lane = :lane AND #due <= :now",
            ExpressionAttributeNames={"#lane": "lane", "#due": "due"},
            ExpressionAttributeValues={":lane": {"S": TIMER_LANE}, ":now": _number(math.floor(now))},
            Limit=limit,
        )
        return [row["pk"]["S"] for row in islice(rows, limit)]

    def scan(self) -> Iterator[Item]:
        return map(_item, self._rows("Scan", ConsistentRead=True))

    def purge(self, now: float) -> None:
        """The table's time to live does this."""

    def _rows(self, operation: str, **request: Any) -> Iterator[Json]:
        while True:
            page = self._call(operation, **request)
            if "Items" not in page:
                raise StoreDown(f"DynamoDB {operation} on {self._table_name} failed: an unreadable answer")
            yield from page["Items"]
            if not page.get("LastEvaluatedKey"):
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]

    def _call(self, operation: str, **request: Any) -> Json:
        request |= {"TableName": self._table_name, "ReturnConsumedCapacity": "NONE"}
        try:
            return self._connection.dispatch(operation, request)
        except ClientError as error:
            reason = error.response.get("Error", {}).get("Code") or "an unreadable answer"
        except (BotoCoreError, ResponseParserError) as error:
            reason = type(error).__name__
        if reason == "ConditionalCheckFailedException":
            raise Conflict
        # Only the code: AWS's message can quote the item.
        raise StoreDown(f"DynamoDB {operation} on {self._table_name} failed: {reason}")


def _number(value: int) -> Json:
    return {"N": str(value)}


def _row(item: Item) -> Json:
    row = {"pk": {"S": item.key}, "version": _number(item.version), "body": {"B": item.body}}
    if item.due is not None:
        row |= {"lane": {"S": TIMER_LANE}, "due": _number(item.due)}
    if item.expires is not None:
        row["expires"] = _number(item.expires)
    return row


def _item(row: Json) -> Item:
    due, expires = (int(row[name]["N"]) if name in row else None for name in ("due", "expires"))
    return Item(row["pk"]["S"], int(row["version"]["N"]), row["body"]["B"], due, expires)
