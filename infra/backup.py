"""A whole store as JSON lines: a header, a line for each item, and an end marker with a count and a checksum."""

import hashlib
import json
import os
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from infra.records.inbox import INBOX
from infra.records.keys import CARRIER, HEARTBEAT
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

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        lines = iter(lambda: self._file.readline(MAX_LINE_BYTES), b"")
        _check_header(_fields(next(lines, b"")))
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


def write_backup(store: Store, path: Path) -> int:
    checksum, count = hashlib.sha256(), 0
    with _replacing(path) as file:
        file.write(_line({"backup": KIND, "format": FORMAT}))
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


def restore(items: Iterable[Item], store: Store, *, replace: bool) -> Restored:
    """Goes through `items` twice, so that a refusal writes nothing. Items that only the store has stay."""
    unchanged: set[str] = set()
    differing: dict[str, int] = {}
    for item in items:
        stored = store.get(item.key)
        if stored and stored._replace(version=item.version) == item:
            unchanged.add(item.key)
        elif stored:
            differing[item.key] = stored.version
    if differing and not replace:
        raise WouldOverwrite(len(differing))
    written = 0
    for item in items:
        if item.key not in unchanged:
            # A version only rises, so that a running bot that read the old item can't write over this one.
            store.restore(item._replace(version=max(item.version, differing.get(item.key, 0) + 1)))
            written += 1
    return Restored(written - len(differing), len(differing), len(unchanged))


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
