"""A whole store as JSON lines: a header, a line for each item, and an end marker with a count and a checksum."""

import hashlib
import json
import os
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from domain.table.outages import Outage
from infra.records.codec import Unreadable, decode
from infra.records.inbox import INBOX
from infra.records.keys import CARRIER, HEARTBEAT
from infra.records.uptime import SHORTEST_OUTAGE, Heartbeat
from infra.stores.base import PROBE, Item, Store

KIND = "could-be-worse"
FORMAT = 1
MAX_LINE_BYTES = 16 * 2**20  # far past any item, and it keeps a wrong file out of memory
# These belong to one installation, and would clash with another's. The inbox also holds what people have just typed.
_NOT_EXPORTED = (CARRIER, HEARTBEAT, INBOX, PROBE)


class BadBackup(Exception):
    """Names the fault and its line, and never quotes the file."""


class WouldOverwrite(Exception):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


class Restored(NamedTuple):
    added: int
    replaced: int
    unchanged: int


class Backup:
    """Reads the file anew for each pass, so that its size doesn't matter."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.seek(0)
        header = _fields(file.readline(MAX_LINE_BYTES))
        _check_header(header)
        self.taken, self.outages = _times_in(header)

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        lines = iter(lambda: self._file.readline(MAX_LINE_BYTES), b"")
        next(lines)
        checksum = hashlib.sha256()
        for count, line in enumerate(lines):
            fields, number = _fields(line), count + 2
            if "end" in fields:
                if fields != _end(count, checksum.hexdigest()):
                    raise BadBackup("its items don't match its checksum, so it was changed or damaged")
                if any(rest.strip() for rest in lines):
                    raise BadBackup(f"there is more after the end marker on line {number}")
                return
            if not line.endswith(b"\n"):
                break
            yield _item(fields, number)
            checksum.update(line.strip())
        raise BadBackup("it has no end marker, so it was cut short")


def write_backup(store: Store, path: Path, now: float) -> int:
    """Writes the store to `path`, dated `now`, and returns how many items it held."""
    checksum, count = hashlib.sha256(), 0
    with _replacing(path) as file:
        file.write(_line({"backup": KIND, "format": FORMAT, "taken": int(now), "outages": _outages(store, int(now))}))
        for item in (item for item in store.scan() if item.key.partition("/")[0] not in _NOT_EXPORTED):
            line = _line(item._asdict() | {"body": b64encode(item.body).decode()})
            file.write(line)
            checksum.update(line.strip())
            count += 1
        file.write(_line(_end(count, checksum.hexdigest())))
    return count


@contextmanager
def checked_backup(path: Path) -> Iterator[Backup]:
    """Reads it to its end first. Raises BadBackup or OSError."""
    with path.open("rb") as file:
        if not file.seekable():
            raise BadBackup("it is a pipe, and a backup must be a file")
        backup = Backup(file)
        for _ in backup:
            pass
        yield backup


def restore(
    items: Iterable[Item],
    store: Store,
    *,
    replace: bool,
    amend: Callable[[Item, Item | None], Item] = lambda item, stored: item,
    before_writing: Callable[[], None] = lambda: None,
) -> Restored:
    """Writes each item as `amend` makes it, given the stored one. Items that only the store has stay.

    It goes through `items` twice, so that a refusal writes nothing.
    """
    unchanged: set[str] = set()
    differing, written = 0, 0
    for item in items:
        if stored := store.get(item.key):
            same = stored._replace(version=item.version)
            if same == amend(item, stored) or (same == item and not replace):
                unchanged.add(item.key)
            else:
                differing += 1
    if differing and not replace:
        raise WouldOverwrite(differing)
    for item in (item for item in items if item.key not in unchanged):
        if not written:
            before_writing()
        stored = store.get(item.key) if differing else None
        # A version only rises, so that a running bot that read the old item can't write over this one.
        store.restore(amend(item, stored)._replace(version=max(item.version, stored.version + 1 if stored else 1)))
        written += 1
    return Restored(written - differing, differing, len(unchanged))


def record_in(item: Item | None) -> object:
    """What an item holds, or None if that can't be read. Such an item is still copied."""
    with suppress(Unreadable):
        return item and decode(item.body)
    return None


def _outages(store: Store, now: int) -> list[tuple[int, int]]:
    """The outages that the store's games may still be owed, with any that is going on."""
    beat = record_in(store.get(HEARTBEAT))
    if not isinstance(beat, Heartbeat):
        return []
    going_on = [(beat.heard_until, now)] if now - beat.heard_until >= SHORTEST_OUTAGE else []
    return [*((one.began, one.ended) for one in beat.outages), *going_on]


def _times_in(header: dict[str, Any]) -> tuple[int | None, tuple[Outage, ...]]:
    """When the backup was taken, which the first releases didn't note, and the outages until then."""
    with suppress(TypeError, ValueError, OverflowError):
        outages = tuple(Outage(int(began), int(ended)) for began, ended in header.get("outages", ()))
        return int(header["taken"]) if "taken" in header else None, outages
    raise BadBackup("line 1 is damaged")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yields a file of mode 0600, which takes the place of `path` only once it is whole."""
    target = path.resolve()
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".couldbeworse-", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _end(count: int, checksum: str) -> dict[str, Any]:
    return {"end": True, "items": count, "sha256": checksum}


def _fields(line: bytes) -> dict[str, Any]:
    """Empty unless it is a JSON object."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _check_header(fields: dict[str, Any]) -> None:
    if fields.get("backup") != KIND or type(fields.get("format")) is not int:
        raise BadBackup("it is not a backup made by `couldbeworse export`")
    if fields["format"] != FORMAT:
        raise BadBackup(f"it is in format {fields['format']}, and this release reads format {FORMAT}")


def _item(fields: dict[str, Any], number: int) -> Item:
    match fields:
        case {"key": str(), "version": int(), "body": str(body), "due": int() | None, "expires": int() | None}:
            with suppress(TypeError, ValueError):
                return Item(**fields)._replace(body=b64decode(body, validate=True))
    raise BadBackup(f"line {number} is damaged")
