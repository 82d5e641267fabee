"""Settings in a file of NAME=value lines. A line that could be misread is refused."""

import logging
import re
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from infra.environment import ConfigError, Environment

SETTINGS_FILE = "SETTINGS_FILE"

# It warns of a malformed line and goes on. Such a line is refused here.
logging.getLogger("dotenv.main").disabled = True


def example() -> str:
    return (files("infra") / "settings.example").read_text(encoding="utf-8")


def with_settings_file(variables: Mapping[str, str]) -> dict[str, str]:
    """Adds what the file that SETTINGS_FILE names has, and `variables` leave blank."""
    env = Environment(variables)
    filed = read_settings(Path(path)) if (path := env.get(SETTINGS_FILE)) else {}
    return {**variables, **{name: value for name, value in filed.items() if not env.get(name)}}


def read_settings(path: Path) -> dict[str, str]:
    """Reads and checks the file. A complaint quotes no line or path, which may be a misplaced secret."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise ConfigError(f"the settings file cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise ConfigError("the settings file must be UTF-8 text") from None
    known = re.findall(r"^#(\w+)=", example(), re.MULTILINE)
    settings: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        where = f"line {number} of the settings file"
        name, value = _setting(line, where)
        if name in settings:
            raise ConfigError(f"{where} sets what an earlier line has set: keep one of the two")
        # A misspelt ALLOWED_CHATS would let everyone in. Other names, such as AWS's own, pass through.
        if name not in known and (meant := get_close_matches(name.upper(), known, 1, 0.88)):
            raise ConfigError(f"{where} names no setting: did you mean {meant[0]}?")
        settings[name] = value
    return settings


def _setting(line: str, where: str) -> tuple[str, str]:
    """Reads one line, so that a complaint can give its number and an open quote cannot swallow the next."""
    name, value = next(iter(dotenv_values(stream=StringIO(line), interpolate=False).items()), ("", None))
    if value is None or "\0" in value or not (name.isascii() and name.isidentifier()):
        raise ConfigError(f"{where} must be NAME=value")
    if "$" in value and f"'{value}'" not in line:  # Docker Compose would expand it
        raise ConfigError(f"{where} has a $, which must be in single quotes")
    if value.count("\\") < line.count("\\"):
        raise ConfigError(f"{where} has a backslash that would be lost: leave the quotes off")
    return name, value
