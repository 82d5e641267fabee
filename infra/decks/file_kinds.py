"""Names the files that people send by mistake."""

import re

from infra.decks.limits import refusal

SAVE_AS = "Save the cards as .xlsx or as CSV UTF-8, and send that."

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_PART = "EncryptedPackage".encode("utf-16-le")
_BINARY_KINDS = (
    (_OLD_OFFICE, "an old Office file (.xls or .doc) or a password-protected one"),
    (rb"%PDF-", "a PDF"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp", "a picture or video"),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf", "a compressed archive"),
)
_TEXT_KINDS = (
    (r"\{\\rtf", "a rich-text document"),
    (r"<(?:\?xml|!doctype|html|table)\b", "a web page or XML"),
    (r'\[\s*\{|\[\s*"[^"]*"\s*,|\{\s*"', "JSON"),
)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def refuse_other_binary(content: bytes) -> None:
    if content.startswith(_OLD_OFFICE) and _ENCRYPTED_PART in content:
        raise refusal("the workbook is protected by a password. Save a copy without one, and send that.")
    for signature, kind in _BINARY_KINDS:
        if re.match(signature, content, re.DOTALL):
            raise refusal(f"this is {kind}, not a deck file. {SAVE_AS}")


def refuse_other_text(text: str) -> None:
    for signature, kind in _TEXT_KINDS:
        if re.match(signature, text.lstrip(), re.IGNORECASE):
            raise refusal(f"this is {kind}, not a deck file. {SAVE_AS}")
