"""Turns the bytes of a text file into text with LF line endings."""

import codecs
import re

from infra.decks.limits import refusal
from infra.languages import translatable

_SAMPLE = 20_000
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LINE_ENDING = re.compile(r"\r{1,2}\n|[\r\x85\u2028\u2029]")
_ASCII = re.compile(r"[\t\r\n -~]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# What other code pages look like when read as Windows-1252.
_NOT_WESTERN = re.compile(
    r"[\ufffd]"
    r"|[À-ÿ]{4}|(?<![A-Za-zÀ-ÿ])(?!ééé|ÉÉÉ)[À-ÖØ-öø-ÿ]{3}(?![A-Za-zÀ-ÿ])"  # words without a plain letter
    r"|[a-z][ŠŽŸŒÀ-ÖØ-Þ](?![A-Z])(?<!\b[nth].)"  # a capital inside a word, bar the prefixes of Irish
    r"|[A-Za-z][‚ƒ„†‡ˆ‰˜¡¢£¤¥¦§¨¬¯±³¸¹¼½¾¿][a-z]"  # a symbol inside a word
)
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030"]
_LEAST_BYTES_TO_GUESS = 100
_LEAST_COHERENCE = 0.3


def decode(content: bytes) -> str:
    encoding = _marked_encoding(content) or _unmarked_utf16(content[:_SAMPLE]) or _byte_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_ENDING.sub("\n", content[: error.start].decode(encoding, "replace")).split("\n"))
        raise refusal(
            translatable(
                "The file is cut short here, or mixes two encodings. Save the cards as .xlsx or as CSV UTF-8,"
                " and send that."
            ),
            line,
        ) from error
    return _LINE_ENDING.sub("\n", text.lstrip("\ufeff"))


def _marked_encoding(content: bytes) -> str | None:
    return next((encoding for mark, encoding in _BYTE_ORDER_MARKS if content.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In any script, separators and line breaks are ASCII, and only the right byte order shows them."""
    readings = {encoding: sample.decode(encoding, "replace") for encoding in ("utf-16-le", "utf-16-be")}
    encoding = max(readings, key=lambda name: len(_ASCII.findall(readings[name])))
    text = readings[encoding]
    if 3 * len(_ASCII.findall(text)) > len(text) or 2 * text.count("\n") > sample.count(b"\n"):
        return encoding
    return None


def _byte_encoding(content: bytes) -> str:
    sample = content[:_SAMPLE].rstrip(b"\x00").decode("latin-1")
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 20):
        raise refusal(
            translatable("This is neither text nor a workbook. Save the cards as .xlsx or as CSV UTF-8, and send that.")
        )
    as_utf8 = content.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - content.count("\ufffd".encode())
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    if beyond_ascii >= 2 * broken:
        return "utf-8"
    # Detectors misjudge short Western files, so one is asked only when Windows-1252 gives nonsense.
    if not _NOT_WESTERN.search(content.decode("cp1252", "replace")):
        return "cp1252"
    return _detected_encoding(content)


def _detected_encoding(content: bytes) -> str:
    from charset_normalizer import from_bytes

    if sum(byte > 0x7F for byte in content[:_SAMPLE]) >= _LEAST_BYTES_TO_GUESS:
        match = from_bytes(content, cp_isolation=_OTHER_SCRIPTS).best()
        if match is not None and match.coherence >= _LEAST_COHERENCE:
            letters = [character for character in str(match)[:_SAMPLE] if character.isalpha()]
            # Mostly plain letters would mean a Latin alphabet, which none of these code pages is for.
            if 2 * sum(letter.isascii() for letter in letters) < len(letters):
                return match.encoding
    raise refusal(
        translatable(
            "The file is in an old encoding whose letters cannot be told for certain. Save the cards as "
            ".xlsx or as CSV UTF-8, and send that."
        )
    )
