"""Unpacks a workbook within bounds, before any XML is parsed."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from infra.decks.limits import MAX_SHEETS, MAX_UNPACKED_BYTES, DeckError, not_a_deck, refusal
from infra.languages import translatable

_MAX_PARTS = 500
# Parsing takes time by the tag rather than by the byte. A full deck of three columns has about 60,000.
_MAX_TAGS = 400_000
_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")


def too_large() -> DeckError:
    return refusal(
        translatable(
            "The workbook has too many sheets, pictures or cells, counting empty ones with formatting. Copy just the "
            "cards into a new workbook, or save them as CSV UTF-8."
        )
    )


def unpack(content: bytes) -> bytes:
    """Makes an uncompressed copy, so that a part which lies about its size cannot grow when it is read again."""
    copy = BytesIO()
    with ZipFile(BytesIO(content)) as packed, ZipFile(copy, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}.values()
        is_xlsx = any(re.fullmatch(r"xl/workbook\d*\.xml", part.filename) for part in parts)
        if not is_xlsx or any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise not_a_deck()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large()
        tags = 0
        for part in parts:
            with packed.open(part) as stream:
                data = stream.read(part.file_size)
            tags += data.count(b"<")
            if tags > _MAX_TAGS or len(_SHEET_TAG.findall(data)) > MAX_SHEETS:
                raise too_large()
            unpacked.writestr(part.filename, data)
    return copy.getvalue()
