"""The stored format: a format number, then deflated JSON in which each dataclass carries its name.

A field that holds its default is left out. So a field can be added freely, but renaming a class or a field, or changing
a default, needs a new format number and a migration here.
"""

import json
import zlib
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from domain.cards import Card
from domain.chance import Pile
from domain.game import Move, Options
from domain.solo.game import SoloRun
from domain.stats import History, Stats, Tally
from domain.table.settings import Settings
from domain.table.state import DeckRef, Seat, StepClock, Table
from domain.trail.game import PainTrail
from domain.trail.gaps import Guess
from domain.worst.game import Round, WorstCase
from domain.worst.moves import Rank, Worsen
from infra.records.room import Alias, Backoff, Board, Contact, Lease, Letter, Room
from infra.records.shapes import Group, Heartbeat, Invitation, Meter, OwnDeck, Person, Question, StoredDeck, Upload

FORMAT = 1
_TAG = "$"
_STORED: tuple[type, ...] = (
    *(Card, Pile, Move, Guess, Rank, Worsen, Options, PainTrail, WorstCase, Round, SoloRun),
    *(Table, Seat, Settings, DeckRef, StepClock, Stats, Tally, History),
    *(Room, Alias, Backoff, Board, Contact, Lease, Letter),
    *(Person, Question, Upload, Group, OwnDeck, StoredDeck, Invitation, Meter, Heartbeat),
)
_CLASSES = {kind.__name__: kind for kind in _STORED}


class Unreadable(Exception):
    """The item is damaged, or a later release wrote it. It is left as it is."""


def encode(record: object) -> bytes:
    text = json.dumps(record, default=_as_json, separators=(",", ":"), ensure_ascii=False, check_circular=False)
    return bytes([FORMAT]) + zlib.compress(text.encode())


def decode(body: bytes) -> object:
    if body[:1] != bytes([FORMAT]):
        raise Unreadable(f"stored in format {int.from_bytes(body[:1])}, and this release reads up to {FORMAT}")
    try:
        return json.loads(zlib.decompress(body[1:]), object_hook=_from_json)
    except (zlib.error, ValueError, TypeError, KeyError) as error:
        raise Unreadable(f"damaged ({type(error).__name__})") from None


@cache
def _defaults(name: str) -> tuple[tuple[str, object], ...]:
    return tuple(
        (field.name, field.default if field.default_factory is MISSING else field.default_factory())
        for field in fields(_CLASSES[name])
    )


def _as_json(record: object) -> dict[str, object]:
    name, values = type(record).__name__, vars(record)
    return {_TAG: name} | {field: values[field] for field, default in _defaults(name) if values[field] != default}


def _from_json(values: dict[str, Any]) -> object:
    frozen: dict[str, Any] = {name: _frozen(value) if type(value) is list else value for name, value in values.items()}
    return _CLASSES[frozen.pop(_TAG)](**frozen) if _TAG in frozen else frozen


def _frozen(values: list[Any]) -> tuple[Any, ...]:
    if list not in map(type, values):
        return tuple(values)
    return tuple([_frozen(value) if type(value) is list else value for value in values])
