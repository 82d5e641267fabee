"""Stored names, which are fixed whatever the code calls a class or a field."""

from collections.abc import Mapping
from typing import NamedTuple


class Pin(NamedTuple):
    """How one class is stored."""

    tag: str
    kind: type
    stored_as: Mapping[str, str] = {}  # for each field whose stored name is not its own


BY_TAG: dict[str, Pin] = {}
BY_KIND: dict[type, Pin] = {}


def pin(tag: str, kind: type, **stored_as: str) -> None:
    BY_TAG[tag] = BY_KIND[kind] = Pin(tag, kind, stored_as)
