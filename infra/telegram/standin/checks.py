"""What Telegram demands of a message's text, buttons and files."""

import html
import re
import struct
from typing import Any

from infra.telegram.standin.errors import bad_request
from infra.telegram.standin.markup import Content, parse_html, plain, utf16_length
from infra.telegram.standin.model import Json, Keyboard

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ENTITIES = 100
MAX_CALLBACK_BYTES = 64
MAX_COPY_TEXT = 256
MAX_ROW = 8
MAX_BUTTONS = 100
MAX_PHOTO_BYTES = 10 * 2**20

_BUTTON_ACTIONS = frozenset(
    {"url", "callback_data", "web_app", "login_url", "copy_text", "callback_game", "pay", "disabled"}
    | {"switch_inline_query", "switch_inline_query_current_chat", "switch_inline_query_chosen_chat"}
)
_BUTTON_STYLES = (None, "primary", "success", "danger")
_BUTTON_URL = re.compile(r"tg://\S+|https?://[^\s/]+\.[^\s/]+(/\S*)?")
_PNG = b"\x89PNG\r\n\x1a\n"


def checked_text(params: Json) -> tuple[str, Content]:
    source, content = _parsed(params, "text")
    if not content.text:
        raise bad_request("message text is empty")
    if utf16_length(content.text) > MAX_TEXT:
        raise bad_request("message is too long")
    return source, content


def checked_caption(params: Json) -> tuple[str, Content]:
    source, content = _parsed(params, "caption")
    if utf16_length(content.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return source, content


def _parsed(params: Json, field: str) -> tuple[str, Content]:
    source, mode = str(params.get(field) or ""), params.get("parse_mode")
    if not mode:
        return html.escape(source, quote=False), plain(source)
    if str(mode).lower() != "html":
        raise bad_request("unsupported parse_mode")
    content = parse_html(source)
    if content.entities > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    return source, content


def checked_keyboard(params: Json) -> Keyboard:
    markup = params.get("reply_markup") or {}
    if not isinstance(markup, dict):
        raise bad_request("can't parse reply keyboard markup JSON object")
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_ROW for row in rows):
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button)
    return [row for row in rows if row]


def _check_button(button: Any) -> None:
    if not isinstance(button, dict) or not isinstance(button.get("text"), str) or not button["text"]:
        raise bad_request("can't parse inline keyboard button: Can't find field \"text\"")
    if _BUTTON_ACTIONS.isdisjoint(button):
        raise bad_request("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
    if button.get("style") not in _BUTTON_STYLES:
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if "callback_data" in button:
        data = button["callback_data"]
        if not isinstance(data, str) or not 0 < len(data.encode(errors="replace")) <= MAX_CALLBACK_BYTES:
            raise bad_request("BUTTON_DATA_INVALID")
    if "copy_text" in button:
        copied = button["copy_text"].get("text") if isinstance(button["copy_text"], dict) else None
        if not isinstance(copied, str) or not 0 < utf16_length(copied) <= MAX_COPY_TEXT:
            raise bad_request("BUTTON_COPY_TEXT_INVALID")
    if "url" in button and not _BUTTON_URL.fullmatch(str(button["url"])):
        raise bad_request("BUTTON_URL_INVALID")


def photo_size(content: bytes) -> tuple[int, int]:
    """Only a PNG is measured. Any other picture is said to be 800 by 600."""
    if len(content) > MAX_PHOTO_BYTES:
        raise bad_request(f"file of size {len(content)} bytes is too big for a photo")
    if content.startswith((b"\xff\xd8\xff", b"GIF8", b"RIFF")):
        return 800, 600
    if not content.startswith(_PNG) or len(content) < 24:
        raise bad_request("IMAGE_PROCESS_FAILED")
    width, height = struct.unpack(">II", content[16:24])
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return width, height
