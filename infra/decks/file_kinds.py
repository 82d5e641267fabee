"""Names the files that people send by mistake."""

import re

from infra.decks.limits import refusal
from infra.languages import translatable

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_PART = "EncryptedPackage".encode("utf-16-le")
_BINARY_KINDS = (
    (
        _OLD_OFFICE,
        translatable(
            "This is an old Office file (.xls or .doc) or a password-protected one, not a deck file. Save"
            " the cards as .xlsx or as CSV UTF-8, and send that."
        ),
    ),
    (
        rb"%PDF-",
        translatable("This is a PDF, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."),
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp",
        translatable(
            "This is a picture or video, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."
        ),
    ),
    (
        rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf",
        translatable(
            "This is a compressed archive, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."
        ),
    ),
)
_TEXT_KINDS = (
    (
        r"\{\\rtf",
        translatable(
            "This is a rich-text document, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."
        ),
    ),
    (
        r"<(?:\?xml|!doctype|html|table)\b",
        translatable(
            "This is a web page or XML, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."
        ),
    ),
    (
        r'\[\s*\{|\[\s*"[^"]*"\s*,|\{\s*"',
        translatable("This is JSON, not a deck file. Save the cards as .xlsx or as CSV UTF-8, and send that."),
    ),
)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def refuse_other_binary(content: bytes) -> None:
    if content.startswith(_OLD_OFFICE) and _ENCRYPTED_PART in content:
        raise refusal(translatable("The workbook is protected by a password. Save a copy without one, and send that."))
    for signature, sentence in _BINARY_KINDS:
        if re.match(signature, content, re.DOTALL):
            raise refusal(sentence)


def refuse_other_text(text: str) -> None:
    for signature, sentence in _TEXT_KINDS:
        if re.match(signature, text.lstrip(), re.IGNORECASE):
            raise refusal(sentence)
