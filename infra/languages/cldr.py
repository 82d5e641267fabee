"""Reads from Babel's CLDR data what a language needs at run time, where there is no Babel."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_datetime, tokenize_pattern
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol
from babel.plural import to_gettext

from infra.languages import Conventions
from infra.languages.sources import SourceError

_COUNTS = range(1000)
_VARYING = {"H": "hour", "m": "minute", "d": "day"}
_MONDAY = datetime(2024, 1, 1)


def locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise SourceError(f"{code}.po: CLDR has no language with the code {code!r}") from None


def name_of(code: str, spoken_in: str) -> str:
    name = locale_of(code).get_display_name(locale_of(spoken_in)) or code
    return name[0].upper() + name[1:]


@cache
def plural_counts(code: str) -> dict[str, list[int]]:
    """The counts that take each form, in the catalogue's order. Forms for fractions or millions alone are left out."""
    rule = locale_of(code).plural_form
    forms = {tag: [n for n in _COUNTS if rule(n) == tag] for tag in ("zero", "one", "two", "few", "many", "other")}
    return {tag: counts for tag, counts in forms.items() if counts}


def plural_forms(code: str) -> str:
    """As a catalogue's header has it."""
    rules = locale_of(code).plural_form.rules
    *tested, _ = plural_counts(code)
    return to_gettext({tag: rules[tag] for tag in tested})


def conventions_of(code: str) -> Conventions:
    locale = locale_of(code)
    skeletons = locale.datetime_skeletons
    return Conventions(
        decimal=get_decimal_symbol(locale),
        group=get_group_symbol(locale),
        percent=format_percent(0.07, locale=locale).replace("7", "{0}"),
        all_of=_list_patterns(locale.list_patterns["standard"]),
        one_of=_list_patterns(locale.list_patterns["or"]),
        time=_template(str(skeletons["Hm"]), _MONDAY, locale),
        time_by_weekday=[_template(str(skeletons["EHm"]), _MONDAY.replace(day=day), locale) for day in range(1, 8)],
        date_by_month=[_template(str(skeletons["MMMMd"]), _MONDAY.replace(month=n), locale) for n in range(1, 13)],
    )


def _list_patterns(patterns: Mapping[str, str]) -> list[str]:
    return [patterns[part] for part in ("2", "start", "middle", "end")]


def _template(pattern: str, sample: datetime, locale: Locale) -> str:
    """A CLDR pattern for `str.format`, with the sample's weekday and month written in."""
    parts = []
    for _, token in tokenize_pattern(pattern):
        if isinstance(token, str):
            parts.append(token)
        elif token[0] in _VARYING:
            parts.append(f"{{0.{_VARYING[token[0]]}:0{token[1]}}}")
        else:
            parts.append(format_datetime(sample, token[0] * token[1], locale=locale))
    return "".join(parts)
