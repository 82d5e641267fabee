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
from handlers.parsing.text import folded
from handlers.parsing.tokens import ASIDES, is_alike, transposed
from handlers.parsing.words import (
    ANEW,
    BECAUSE,
    BOTS,
    FILLER,
    LANGUAGE,
    NO,
    NOT,
    PLAY,
    QUICK,
    SUBJECTS,
    TO,
    TRAIL_GAME,
    WORST_GAME,
    YES,
    spellings,
)
from infra.languages import match, shipped

OPTION_WORDS = tuple(option.name for option in fields(Options))
_TRANSLATED = {"trail": TRAIL_GAME, "worst": WORST_GAME, "quick": QUICK, "bots": BOTS}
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
    typed = _in_english(args)
    words = [word for _, word in typed]
    known = _known_words()
    last_known = max((at for at, word in enumerate(words) if word in known - {""}), default=0)
    games = [word for word in words if kind_named([word])]
    for rivals in (MOVE_SECONDS, BLUR):
        _require_one([word for word in words if word in rivals])
    _require_one([kind_named([word]) or "" for word in games])
    kind = kind_named(words) or _kind_with_an_option_in(words)
    for option in OPTION_WORDS:
        if kind and option in words and option not in options_of(kind):
            raise InputError(InputProblem.OPTION_FOR_OTHER_GAME, option=option, options=", ".join(options_of(kind)))
    for other in ("live", "party", "turns", "together"):
        if "anytime" in words and other in words:
            raise InputError(InputProblem.CLASHING_OPTIONS, one="anytime", other=other)
    strength = strength_in(words)
    return NewGame(
        kind,
        Options(**{option: option in words for option in OPTION_WORDS}),
        pace_in(words),
        strength,
        computers="bots" in words or strength is not None,
        rest=" ".join(
            as_typed
            for at, (as_typed, word) in enumerate(typed)
            if word not in known and not (at < last_known and as_typed.islower() and _is_small(word))
        ),
    )


def options_in(wanted: NewGame) -> str:
    """As words for /new."""
    options = (option for option in OPTION_WORDS if getattr(wanted.options, option))
    return " ".join(filter(None, (*options, wanted.pace, wanted.strength or "bots" * wanted.computers)))


def game_picked(text: str, plainly: bool = False) -> str:
    """The words for /new that an answer to "Which game?" amounts to.

    A word that is not known may be an option, so none may stand beside the game's name, or `plainly` anywhere.
    """
    known, picked = _known_words() - {"", "game"}, []
    with_commas = " ".join("," if folded(word) in spellings(BECAUSE) else word for word in text.split())
    for clause in re.split(r"[,.;!?]", with_commas):
        said, is_denied = [word for _, word in _in_english(clause)], False
        for word in said:
            denies = any(folded(word) in spellings(one) for one in (NO, NOT))
            if word in known and not is_denied:
                picked.append(kind_named([word]) or word)
            elif word not in known and not (_is_small(word) or denies) and (plainly or known & set(said)):
                return ""
            is_denied = denies or (is_denied and word not in known)
    picked = list(dict.fromkeys(picked))
    games = [word for word in picked if word in offered()]
    is_implied = not games and not plainly and _kind_with_an_option_in(picked)
    return " ".join(picked) if len(games) == 1 or is_implied else ""


def _in_english(args: str) -> list[tuple[str, str]]:
    """Each word or phrase as it was typed, and as the English word that it stands for."""
    typed, found = re.sub(r"\bno[\s-]reds?(?: cards)?\b", "nored", args, flags=re.IGNORECASE).split(), []
    while typed:
        meanings = ((length, _meaning(" ".join(typed[:length]))) for length in (3, 2, 1) if length <= len(typed))
        length, word = next((one for one in meanings if one[1]), (1, typed[0].lower().strip(".,;:!?")))
        found.append((" ".join(typed[:length]), word))
        typed = typed[length:]
    return found


def _meaning(typed: str) -> str:
    """A slip or another ending is allowed for, but not in what could be a name."""
    key, is_a_word = folded(typed), typed.islower() and " " not in typed
    for word, listed in _TRANSLATED.items():
        known = spellings(listed)
        is_near = is_a_word and (
            known & set(transposed(key)) or (len(key) > 4 and any(is_alike(key, one) for one in known if len(one) > 4))
        )
        if key in known or is_near:
            return word
    return ""


def _known_words() -> set[str]:
    names = (name for game in offered().values() for name in game.typed_as)
    return {*names, *OPTION_WORDS, *MOVE_SECONDS, *BLUR, "bots", "game", ""}


def _is_small(word: str) -> bool:
    key = folded(word)
    return len(key) < 2 or any(key in spellings(listed) for listed in (FILLER, SUBJECTS, PLAY, ANEW, YES, TO, *ASIDES))


def _require_one(rivals: list[str]) -> None:
    if extra := [word for word in rivals if word != rivals[0]]:
        raise InputError(InputProblem.EXTRA_WORDS, words=extra[0])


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
    rest = found[2].strip()
    if rest and subject in ("", "main", "unlock"):
        raise InputError(InputProblem.EXTRA_WORDS, words=rest[:40])
    if rest and subject == "hours":
        return "quiet", rest
    return _SAME_SUBJECT.get(subject, subject), "off" if subject == "unlock" else rest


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
    code = match(text.strip(" .!"))
    others = [
        word for word in text.split() if not (match(word) or _is_small(word) or folded(word) in spellings(LANGUAGE))
    ]
    if code and (not others or text in shipped().values()):
        return code
    raise InputError(InputProblem.UNKNOWN_LANGUAGE, names=", ".join(shipped()))
