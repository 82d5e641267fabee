"""Settings in a file of NAME=value lines. Only what Docker Compose would read the same way is accepted."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path

from infra.environment import ConfigError, Environment

SETTINGS_FILE = "SETTINGS_FILE"

_LINE = re.compile(r"""(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(?:"([^"\\$\0]*)"|'([^'\0]*)'|([^"'#$\0]*))""", re.ASCII)


def example() -> str:
    return (files("infra") / "settings.example").read_text(encoding="utf-8")


def with_settings_file(variables: Mapping[str, str]) -> dict[str, str]:
    """Adds what the file that SETTINGS_FILE names has, and `variables` leave blank."""
    env = Environment(variables)
    filed = read_settings(Path(path)) if (path := env.get(SETTINGS_FILE)) else {}
    return {**variables, **{name: value for name, value in filed.items() if not env.get(name)}}


def read_settings(path: Path) -> dict[str, str]:
    """A complaint quotes neither a line nor the path, since either may be a misplaced secret."""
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
        if not (found := _LINE.fullmatch(line)):
            raise ConfigError(f"{where} must be NAME=value with no comment after it. Put # or $ in single quotes")
        name = found[1]
        if name in settings:
            raise ConfigError(f"{where} sets what an earlier line has set: keep one of the two")
        # A misspelt ALLOWED_CHATS would let everyone in. Other names, such as AWS's own, pass through.
        if name not in known and (meant := get_close_matches(name.upper(), known, 1, 0.88)):
            raise ConfigError(f"{where} names no setting: did you mean {meant[0]}?")
        settings[name] = found[2] or found[3] or found[4] or ""
    return settings
