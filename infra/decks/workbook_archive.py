"""Unpacks a workbook within bounds, before any XML is parsed."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from infra.decks.limits import MAX_SHEETS, MAX_UNPACKED_BYTES, MEGABYTE, DeckError, refusal
from infra.languages import translatable

_MAX_PARTS = 500
# Parsing takes time by the tag rather than by the byte. A full deck of three columns has about 60,000.
_MAX_TAGS = 400_000
_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")
_ENCRYPTED_FLAG = 0x1


def too_large() -> DeckError:
    return refusal(
        translatable(
            "The workbook has too many cells, counting empty ones with formatting. Copy just the cards "
            "into a new workbook, or save them as CSV UTF-8."
        )
    )


def unpack(content: bytes) -> bytes:
    """An uncompressed copy, so that a part which lies about its size cannot grow when it is read again."""
    copy = BytesIO()
    with ZipFile(BytesIO(content)) as packed, ZipFile(copy, "w") as unpacked:
        _check_listing(packed)
        tags = 0
        for name in dict.fromkeys(packed.namelist()):
            with packed.open(name) as part:
                data = part.read(packed.getinfo(name).file_size)
            tags += data.count(b"<")
            if tags > _MAX_TAGS:
                raise too_large()
            if len(_SHEET_TAG.findall(data)) > MAX_SHEETS:
                raise refusal(
                    translatable(
                        "The workbook has more than {most} sheets. Copy just the cards into a new workbook, or save "
                        "them as CSV UTF-8."
                    ),
                    most=MAX_SHEETS,
                )
            unpacked.writestr(name, data)
    return copy.getvalue()


def _check_listing(packed: ZipFile) -> None:
    parts = packed.infolist()
    if any(part.flag_bits & _ENCRYPTED_FLAG for part in parts):
        raise refusal(translatable("The file is protected by a password. Save a copy without one, and send that."))
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise refusal(
            translatable(
                "The file unpacks to more than {most} MB. Copy just the cards into a new workbook, or save "
                "them as CSV UTF-8."
            ),
            most=MAX_UNPACKED_BYTES // MEGABYTE,
        )
    if len(parts) > _MAX_PARTS:
        raise refusal(
            translatable(
                "The file holds too many pictures or other parts. Copy just the cards into a new workbook, or"
                " save them as CSV UTF-8."
            )
        )
    is_xlsx = any(re.fullmatch(r"xl/workbook\d*\.xml", part.filename) for part in parts)
    if not is_xlsx or any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise refusal(
            translatable(
                "This is a zip archive or a document (such as .ods or .docx), not an .xlsx workbook. Save the"
                " cards as .xlsx or as CSV UTF-8, and send that."
            )
        )
