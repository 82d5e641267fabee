"""Quiet hours, time zones and languages, as a table and a person both choose them."""

from collections.abc import Callable, Sequence
from datetime import datetime

from domain.table.hours import tzinfo_of
from handlers.core.request import Buttons, Message
from handlers.wording.context import in_rows
from handlers.wording.formatter import Formatter
from infra.buttons import Button
from infra.languages import shipped
from infra.records.items import Asked

Span = tuple[int, int]
MakeButton = Callable[[str, str, str], Button]  # from a label, what follows the command, and a style

QUIET_CHOICES = (None, (22 * 60, 8 * 60), (23 * 60, 7 * 60), (0, 9 * 60))
ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo", "UTC"),
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Lagos", "Africa/Nairobi", "Asia/Dubai"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)


def choice(make: MakeButton, label: str, args: str, chosen: bool) -> Button:
    return make(f"✓ {label}" if chosen else label, args, "success" if chosen else "")


def hours_buttons(fmt: Formatter, make: MakeButton, quiet: Span | None, zone: str) -> Buttons:
    hours = [
        choice(make, hours_name(fmt, one), f"quiet {_span(one) if one else 'off'}", one == quiet)
        for one in QUIET_CHOICES
    ]
    zones = [choice(make, zone_name(one), f"zone {one}", one == zone) for one in ZONES]
    return (*in_rows(hours, 2), *in_rows(zones, 3), back(fmt, make))


def language_buttons(fmt: Formatter, make: MakeButton, chosen: str) -> Buttons:
    languages = [choice(make, name, f"language {code}", code == chosen) for code, name in shipped().items()]
    return (*in_rows(languages, 3), back(fmt, make))


def back(fmt: Formatter, make: MakeButton) -> tuple[Button, ...]:
    return (make(fmt.label("↩️ Back"), "main", ""),)


def which_hours(fmt: Formatter, make: MakeButton, verb: str, spans: Sequence[Span], table: str = "") -> Message:
    commands = fmt.language.either(fmt.command(f"{verb} quiet {_span(span)}") for span in spans)
    buttons = tuple(make(_span(span), f"quiet {_span(span)}", "") for span in spans)
    asks = Asked("hours", (verb, "quiet"), tuple(map(_span, spans)), table)
    return Message(fmt.say("Which do you mean: {choices}?", choices=commands), (buttons,), asks=asks)


def hours_name(fmt: Formatter, quiet: Span | None) -> str:
    return _span(quiet) if quiet else fmt.label("off")


def zone_and_time(fmt: Formatter, zone: str, now: float) -> str:
    time = fmt.language.time(datetime.fromtimestamp(now, tzinfo_of(zone)))
    return fmt.say("🌍 Time zone: {zone}, where it is {time}", zone=zone_name(zone), time=time)


def zone_name(zone: str) -> str:
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):  # which count the other way round
        return f"UTC{'-' if '+' in zone else '+'}{zone[8:]}"
    return zone.rpartition("/")[2].replace("_", " ")


def language_line(fmt: Formatter, code: str) -> str:
    return fmt.say("🗣 Language: {name}", name=shipped().get(code, code))


def _span(span: Span) -> str:
    return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in span)
