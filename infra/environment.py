"""Reads and checks single variables. A complaint never quotes the value, which may be a misplaced secret."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

_SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),  # YAML turns a bare `off` into `false`
}


class ConfigError(Exception):
    """One line that names the setting and never shows a secret."""


class Environment:
    """A blank variable counts as unset, and space around a value is dropped."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables

    def get(self, name: str) -> str:
        return self._variables.get(name, "").strip()

    def text(self, name: str, pattern: str, expected: str) -> str:
        value = self.get(name)
        if value and not re.fullmatch(pattern, value, re.ASCII):
            raise ConfigError(f"{name} must be {expected}")
        return value

    def items(self, name: str, pattern: str, expected: str) -> list[str]:
        items = self.get(name).replace(",", " ").split()
        # Commas alone are refused: an empty allow-list would let everyone in.
        if self.get(name) and not (items and all(re.fullmatch(pattern, item, re.ASCII) for item in items)):
            raise ConfigError(f"{name} must be {expected}")
        return items

    def count(self, name: str, default: int) -> int:
        return int(self.text(name, r"\d{1,9}", f"a whole number, such as {default}") or default)

    def switch(self, name: str, default: bool) -> bool:
        value = self.get(name).lower()
        if value and value not in _SWITCH:
            raise ConfigError(f"{name} must be on or off")
        return _SWITCH.get(value, default)

    def url(self, name: str) -> str:
        value = self.get(name)
        if value and not _is_web_address(value):
            raise ConfigError(f"{name} must be a URL that starts with http:// or https:// and names a host")
        return value

    def origin(self, name: str) -> str:
        value = self.url(name)
        if "?" in value or "#" in value:
            raise ConfigError(f"{name} must be a server's address with no query, such as http://127.0.0.1:8081")
        return value.rstrip("/")


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return bool(re.fullmatch(r"https?://[!-~]+", text) and parts.hostname and parts.port != 0)
    except ValueError:
        return False
