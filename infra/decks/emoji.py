"""Recognises emoji by their Unicode blocks, so that ones newer than Python's tables pass too."""

import re

MAX_EMOJI = 3

_PICTURE = (
    r"(?:[\U0001f000-\U0001faff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\u2194-\u21aa"
    r"\u00a9\u00ae\u203c\u2049\u2122\u2139\u24c2\u2934\u2935\u3030\u303d\u3297\u3299]"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,8}+)"
)
_FLAG = r"[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = r"[#*0-9]\ufe0f?\u20e3"
_EMOJI_RUN = re.compile(rf"(?>{_FLAG}|{_KEYCAP}|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}}){{1,{MAX_EMOJI}}}")
# What an encoding without emoji leaves of one. A keycap or a copyright sign keeps its first character.
_LOST_EMOJI = re.compile(r"[#*0-9©®™]?[?\ufffd]+")


def leading_emoji(text: str) -> str:
    found = _EMOJI_RUN.match(text)
    return found[0] if found else ""


def is_emoji(text: str) -> bool:
    return _EMOJI_RUN.fullmatch(text) is not None


def is_lost_emoji(text: str) -> bool:
    return _LOST_EMOJI.fullmatch(text) is not None
