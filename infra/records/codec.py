"""The stored format: a format number, then deflated JSON in which each dataclass carries its tag.

A field that holds its default is left out, so one can be added freely. A class or a field is renamed by keeping its
stored name in its pin. Only changing a default or a meaning needs a new format number and a migration.
"""

import json
import zlib
from dataclasses import MISSING, fields, replace
from functools import cache, lru_cache, partial
from typing import Any

import orjson

from domain.table.state import Table
from infra.records.migrations import MIGRATIONS
from infra.records.pins import BY_KIND, BY_TAG
from infra.records.table import TableRecord

FORMAT = len(MIGRATIONS) + 1
_TAG = "$"
_SAME_TABLE = {_TAG: "SameTable"}  # as the one before it: each picture and record that waits holds the finished game
_ZLIB_LEVEL = 5  # a fifth faster than the default, for 1% more bytes


class Unreadable(Exception):
    """The item is damaged, or a later release wrote it. It is left as it is."""


def encode(record: object) -> bytes:
    text = orjson.dumps(record, partial(_as_json, []), orjson.OPT_PASSTHROUGH_DATACLASS)
    return bytes([FORMAT]) + zlib.compress(text, _ZLIB_LEVEL)


def decode(body: bytes) -> object:
    record = _decoded(body)
    return replace(record) if isinstance(record, TableRecord) else record  # the only kind that is ever changed


@lru_cache(8)  # most taps find their table as the last one did
def _decoded(body: bytes) -> object:
    written_in = int.from_bytes(body[:1])
    if not 1 <= written_in <= FORMAT:
        raise Unreadable(f"stored in format {written_in}, and this release reads up to {FORMAT}")
    try:
        return json.loads(zlib.decompress(body[1:]), object_hook=partial(_from_json, written_in, []))
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise Unreadable(f"damaged ({type(error).__name__})") from None


def stored_fields() -> dict[str, dict[str, object]]:
    """Each tag's stored field names, with their defaults."""
    return {tag: {stored: default for _, stored, default in _fields(one.kind)} for tag, one in BY_TAG.items()}


@cache
def _fields(kind: type) -> tuple[tuple[str, str, object], ...]:
    """Each field's name, stored name and default."""
    return tuple(
        (
            field.name,
            BY_KIND[kind].stored_as.get(field.name, field.name),
            field.default if field.default_factory is MISSING else field.default_factory(),
        )
        for field in fields(kind)
    )


def _as_json(tables: list[Table], record: object) -> object:
    if isinstance(record, tuple):  # a named one
        return tuple(record)
    if isinstance(record, Table):
        if record in tables[-1:]:
            return _SAME_TABLE
        tables.append(record)
    kind: type = type(record)
    values = vars(record)
    changed = {stored: values[name] for name, stored, default in _fields(kind) if values[name] != default}
    return {_TAG: BY_KIND[kind].tag, **changed}


def _from_json(written_in: int, tables: list[Table], values: dict[str, Any]) -> object:
    for name, value in values.items():
        if type(value) is list:
            values[name] = _frozen(value)
    if _TAG not in values:
        return values
    if values == _SAME_TABLE:
        return tables[-1]
    tag, kind, stored_as = BY_TAG[values.pop(_TAG)]
    for migrate in MIGRATIONS[written_in - 1 :]:
        migrate(tag, values)
    for name, stored in stored_as.items():
        if stored in values:
            values[name] = values.pop(stored)
    record = kind(**values)
    if isinstance(record, Table):
        tables.append(record)
    return record


def _frozen(values: list[Any]) -> tuple[Any, ...]:
    if list not in map(type, values):
        return tuple(values)
    return tuple([_frozen(value) if type(value) is list else value for value in values])
