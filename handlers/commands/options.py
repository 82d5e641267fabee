"""The words after /new, /settings and /me."""

import re
from dataclasses import fields
from typing import NamedTuple

from domain.game import BLUR, Options, Strength
from domain.kinds import KINDS
from domain.table.settings import MOVE_SECONDS, Pace
from handlers.core.errors import InputError, InputProblem
from handlers.games.registry import kind_named, offered
from handlers.parsing.hours import Hours, read_hours
from infra.languages import match, shipped

OPTION_WORDS = tuple(option.name for option in fields(Options))
_SUBJECT = re.compile(r"\W*(time\s?zone|quiet\s?hours|\w*)[.,:=]*\s*(.*)", re.IGNORECASE | re.DOTALL)
_SAME_SUBJECT = {"timezone": "zone", "tz": "zone", "quiethours": "quiet", "lang": "language", "unlock": "lock"}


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
    names = (name for game in offered().values() for name in game.typed_as)
    known = {*names, *OPTION_WORDS, *MOVE_SECONDS, *BLUR, "bots", "game", ""}
    kind = kind_named(words) or _kind_with_an_option_in(words)
    for option in OPTION_WORDS:
        if kind and option in words and option not in options_of(kind):
            raise InputError(InputProblem.OPTION_FOR_OTHER_GAME, option=option, options=", ".join(options_of(kind)))
    strength = strength_in(words)
    return NewGame(
        kind,
        Options(**{option: option in words for option in OPTION_WORDS}),
        pace_in(words),
        strength,
        computers="bots" in words or strength is not None,
        rest=" ".join(as_typed for as_typed, word in typed if word not in known),
    )


def _kind_with_an_option_in(words: list[str]) -> str | None:
    """An option that only one game has picks that game."""
    having = ([kind for kind in offered() if word in KINDS[kind].options] for word in words)
    return next((kinds[0] for kinds in having if len(kinds) == 1), None)


def options_of(kind: str | None) -> tuple[str, ...]:
    """With no game named, the games themselves."""
    return (*KINDS[kind].options, "family", *MOVE_SECONDS) if kind else tuple(offered())


def pace_in(words: list[str]) -> Pace | None:
    return next((pace for pace in MOVE_SECONDS if pace in words), None)


def strength_in(words: list[str]) -> Strength | None:
    return next((strength for strength in BLUR if strength in words), None)


def read_setting(args: str) -> tuple[str, str]:
    """Which setting, and what follows it."""
    found = _SUBJECT.fullmatch(args)
    assert found is not None
    subject = "".join(found[1].lower().split())
    return _SAME_SUBJECT.get(subject, subject), "off" if subject == "unlock" else found[2].strip()


def read_switch(text: str) -> bool:
    if (word := text.lower().strip(" .!")) not in ("", "on", "yes", "off", "no"):
        raise InputError(InputProblem.UNKNOWN_SETTING)
    return word not in ("off", "no")


def read_quiet_hours(text: str) -> Hours:
    try:
        return read_hours(text)
    except ValueError:
        raise InputError(InputProblem.BAD_QUIET_HOURS) from None


def read_zone(text: str) -> str:
    from handlers.parsing.zones import find_zone

    if zone := find_zone(text):
        return zone
    raise InputError(InputProblem.UNKNOWN_ZONE)


def read_language(text: str) -> str:
    if code := match(text.strip(" .!")):
        return code
    raise InputError(InputProblem.UNKNOWN_LANGUAGE, names=", ".join(shipped()))
