"""The page's own files, and those that were sent in a chat."""

import re
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

from handlers.cli.playground.world import GROUP, World
from handlers.pictures.fonts import Weight, typeface_file

_PAGE_FILE = re.compile(r"/([a-z-]{1,40}\.(html|css|js|svg))")
_CHAT_FILE = re.compile(r"/files/([a-z0-9-]+)/([0-9]{1,10})")
_PAGE_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
# The page brings its own typeface, so that a message takes the same room on every machine.
_FONTS = {"/regular.ttf": Weight.REGULAR, "/bold.ttf": Weight.BOLD}
_PHOTO_TYPES = {b"\x89P": "image/png", b"\xff\xd8": "image/jpeg", b"GI": "image/gif", b"RI": "image/webp"}


class File(NamedTuple):
    content: bytes
    headers: dict[str, str]


def page_file(path: str) -> File | None:
    if path in _FONTS:
        return File(typeface_file(_FONTS[path]).read_bytes(), {"Content-Type": "font/ttf"})
    wanted = _PAGE_FILE.fullmatch("/index.html" if path == "/" else path)
    if not wanted or not (file := files("handlers.cli.playground") / "static" / wanted[1]).is_file():
        return None
    return File(file.read_bytes(), {"Content-Type": f"{_PAGE_TYPES[wanted[2]]}; charset=utf-8"})


def chat_file(world: World, path: str) -> File | None:
    wanted = _CHAT_FILE.fullmatch(path)
    if not wanted or not (wanted[1] == GROUP or wanted[1] in world.players):
        return None
    message = world.message(wanted[1], int(wanted[2]))
    if message is None or message.file is None:
        return None
    if message.kind == "photo":
        return File(message.file, {"Content-Type": _PHOTO_TYPES[message.file[:2]]})
    # Always a download: an uploaded page must never run as this origin.
    disposition = f"attachment; filename*=UTF-8''{quote(message.file_name or 'file', safe='')}"
    return File(message.file, {"Content-Type": "application/octet-stream", "Content-Disposition": disposition})
