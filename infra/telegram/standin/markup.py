"""Telegram's HTML mode.

Stricter than Telegram in one way: what it would silently garble, such as a bare ampersand or a nested quote, is
refused, because here that is always a bug in the wording.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from infra.telegram.standin.errors import ApiError, bad_request

_CANONICAL_TAGS = {
    **{tag: tag for tag in ("b", "i", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler", "tg-emoji", "tg-time")},
    "strong": "b",
    "em": "i",
    "ins": "u",
    "strike": "s",
    "del": "s",
    "span": "tg-spoiler",
}
_NAMED_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>"'])*)(>?)""")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_ENTITY = re.compile(r"&(?:(lt|gt|amp|quot);|#([0-9]{1,7});|#[xX]([0-9a-fA-F]{1,6});)?")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    children: list["Node"]


Node = str | Element


@dataclass(frozen=True, slots=True)
class Content:
    """Shared between messages through a cache, so never change its nodes."""

    text: str
    nodes: list[Node]
    entities: int = 0


def utf16_length(text: str) -> int:
    if text.isascii():
        return len(text)
    try:
        return len(text.encode("utf-16-le")) // 2
    except UnicodeEncodeError:
        raise bad_request("strings must be encoded in UTF-8") from None


def plain(text: str) -> Content:
    text = text.strip()
    return Content(text, [text] if text else [])


@lru_cache(maxsize=2048)
def parse_html(html: str) -> Content:
    html = html.strip()
    root: list[Node] = []
    siblings = root
    unclosed: list[tuple[str, list[Node]]] = []  # each open tag as written, and where its element sits
    pieces: list[str] = []
    entities = position = 0

    def add_text(end: int) -> None:
        if position < end:
            pieces.append(_unescape(html, position, end))
            siblings.append(pieces[-1])

    for tag in _TAG.finditer(html):
        add_text(tag.start())
        position, name = tag.end(), tag[2].lower()
        if not tag[4]:
            raise _unparsable(f"Unclosed {'end' if tag[1] else 'start'} tag", html, tag.start())
        if not tag[1]:
            if name == "blockquote" and any(outer == name for outer, _ in unclosed):
                raise _unparsable('Unsupported nested tag "blockquote"', html, tag.start())
            element = _element(name, tag)
            siblings.append(element)
            unclosed.append((name, siblings))
            siblings = element.children
            entities += 1
        elif not unclosed:
            raise _unparsable("Unexpected end tag", html, tag.start())
        else:
            expected, siblings = unclosed.pop()
            if name != expected:
                detail = f', expected "</{expected}>", found "</{name}>"'
                raise _unparsable("Unmatched end tag", html, tag.start(), detail)
    add_text(len(html))
    if unclosed:
        raise bad_request(f"can't parse entities: Can't find end tag corresponding to start tag \"{unclosed[-1][0]}\"")
    return Content("".join(pieces).strip(), root, entities)


def _element(name: str, tag: re.Match[str]) -> Element:
    html, start = tag.string, tag.start()
    if name not in _CANONICAL_TAGS:
        raise _unparsable(f'Unsupported start tag "{name}"', html, start)
    attributes = {}
    if tag[3]:
        if _ATTRIBUTE.sub("", tag[3]).strip():
            raise _unparsable(f'Empty attribute name in the tag "{name}"', html, start)
        for key, *spellings in _ATTRIBUTE.findall(tag[3]):
            # A bare ampersand is ordinary in a link.
            attributes[key.lower()] = _ENTITY.sub(lambda entity: _character(entity) or entity[0], "".join(spellings))
    if name == "span" and attributes.pop("class", None) != "tg-spoiler":
        raise _unparsable('Tag "span" must have class "tg-spoiler"', html, start)
    if name == "tg-time" and not attributes.get("unix", "").isdecimal():
        raise _unparsable("Invalid Unix time", html, start)
    if name == "tg-time" and not _TIME_FORMAT.fullmatch(attributes.get("format", "")):
        raise _unparsable("Invalid date format", html, start)
    return Element(_CANONICAL_TAGS[name], attributes, [])


def _unescape(html: str, start: int, end: int) -> str:
    def replace(entity: re.Match[str]) -> str:
        if character := _character(entity):
            return character
        raise _unparsable("Unsupported HTML entity", html, start + entity.start())

    text = html[start:end]
    return _ENTITY.sub(replace, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str | None:
    if entity[1]:
        return _NAMED_ENTITIES[entity[1]]
    code = int(entity[2]) if entity[2] else int(entity[3] or "0", 16)
    return chr(code) if 0 < code <= 0x10FFFF else None


def _unparsable(problem: str, html: str, index: int, detail: str = "") -> ApiError:
    offset = len(html[:index].encode(errors="replace"))
    return bad_request(f"can't parse entities: {problem} at byte offset {offset}{detail}")
