"""The words after /new and /settings."""

import re
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from domain.game import BLUR, Options, Strength
from domain.kinds import KINDS
from domain.table.settings import MOVE_SECONDS, Pace
from handlers.parsing.errors import InputError, InputProblem

OPTION_WORDS = ("quick", "together", "nored")
DEFAULT_QUIET_HOURS = (22 * 60, 8 * 60)
_KINDS: dict[str, str] = {"trail": "trail", "trial": "trail", "pain": "trail", "worst": "worst", "worse": "worst"}
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?\s*(am|pm)?"


class NewGame(NamedTuple):
    kind: str | None
    options: Options
    pace: Pace | None
    strength: Strength | None
    computers: bool
    rest: str  # by SMS, the name


def read_new_game(args: str) -> NewGame:
    joined = re.sub(r"\bno[\s-]reds?\b", "nored", args, flags=re.IGNORECASE)
    joined = re.sub(r"\b(worst)\s+case\b", r"\1", joined, flags=re.IGNORECASE)
    typed = [(word, word.lower().strip(".,;:!?")) for word in joined.split()]
    words = [word for _, word in typed]
    known = {*_KINDS, *OPTION_WORDS, *MOVE_SECONDS, *BLUR, "bots", "game", ""}
    kind = next((_KINDS[word] for word in words if word in _KINDS), None)
    for option in OPTION_WORDS:
        if kind and option in words and option not in KINDS[kind].options:
            raise InputError(InputProblem.OPTION_FOR_OTHER_GAME, option=option)
    strength = strength_in(words)
    return NewGame(
        kind,
        Options(**{option: option in words for option in OPTION_WORDS}),
        pace_in(words),
        strength,
        computers="bots" in words or strength is not None,
        rest=" ".join(as_typed for as_typed, word in typed if word not in known),
    )


def pace_in(words: list[str]) -> Pace | None:
    return next((pace for pace in MOVE_SECONDS if pace in words), None)


def strength_in(words: list[str]) -> Strength | None:
    return next((strength for strength in BLUR if strength in words), None)


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    text = text.lower().removeprefix("hours").strip(" .")
    if text in ("off", "none", "no"):
        return None
    if text in ("on", ""):
        return DEFAULT_QUIET_HOURS
    span = re.fullmatch(rf"{_TIME}\s*(?:[-–—\s]|to|until)\s*{_TIME}", text)
    if not span:
        raise InputError(InputProblem.BAD_QUIET_HOURS)
    begins, ends = _minutes(span[1], span[2], span[3]), _minutes(span[4], span[5], span[6])
    # A clock that hardly ever runs would be a stall.
    if not 0 < (ends - begins) % (24 * 60) <= 16 * 60:
        raise InputError(InputProblem.BAD_QUIET_HOURS)
    return begins, ends


def read_zone(text: str) -> str:
    """A zone's name, its city, or a whole offset such as UTC+2."""
    wanted = "_".join(text.lower().strip(" .").split())
    if offset := re.fullmatch(r"(?:utc|gmt)?_?([+-])_?0?([0-9]{1,2})(?::00)?", wanted):
        # The Etc zones count the other way round.
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if wanted not in _zones():
        raise InputError(InputProblem.UNKNOWN_ZONE)
    return _zones()[wanted]


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        raise InputError(InputProblem.BAD_QUIET_HOURS)
    return (hours % 12 + 12 * (half == "pm") if half else hours % 24) * 60 + minutes


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return {name.rpartition("/")[2].lower(): name for name in names} | {name.lower(): name for name in names}
