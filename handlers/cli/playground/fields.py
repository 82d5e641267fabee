"""Reads the fields of a request from the page, and names what is wrong with them."""

import json
from base64 import b64decode
from collections.abc import Container
from typing import Any


class Refused(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason


class Fields:
    def __init__(self, body: bytes) -> None:
        try:
            self._values: dict[str, Any] = json.loads(body)
        except (ValueError, RecursionError):
            raise Refused(400, "The body is not valid JSON.") from None
        if not isinstance(self._values, dict):
            raise Refused(400, "The body must be a JSON object.")

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str, longest: int, *, optional: bool = False) -> str:
        value = self._string(name)
        try:
            # Telegram and Twilio both count in UTF-16.
            length = len(value.encode("utf-16-le")) // 2
        except UnicodeEncodeError:
            raise Refused(400, f"The {name} is not valid Unicode.") from None
        if not optional and not value.strip():
            raise Refused(400, f"The {name} is empty.")
        if length > longest:
            raise Refused(400, f"The {name} is too long: {length:,} characters, and the most is {longest:,}.")
        return value

    def number(self, name: str, highest: int) -> int:
        value = self._values.get(name)
        if type(value) is not int or not 1 <= value <= highest:
            raise Refused(400, f'"{name}" must be a whole number from 1 to {highest:,}.')
        return value

    def flag(self, name: str) -> bool:
        value = self._values.get(name)
        if not isinstance(value, bool):
            raise Refused(400, f'"{name}" must be true or false.')
        return value

    def key(self, name: str, known: Container[str]) -> str:
        value = self.text(name, 64)
        if value not in known:
            raise Refused(404, f'There is no {name} "{value}" here.')
        return value

    def file(self, name: str) -> bytes:
        try:
            content = b64decode(self._string(name), validate=True)
        except ValueError:
            raise Refused(400, f'"{name}" must be base64.') from None
        if not content:
            raise Refused(400, "The file is empty.")
        return content

    def _string(self, name: str) -> str:
        value = self._values.get(name, "")
        if not isinstance(value, str):
            raise Refused(400, f'"{name}" must be a string.')
        return value
