"""A table's settings, and the panels that change them."""

from domain.kinds import KINDS
from domain.table.settings import Pace
from handlers.messages.context import RenderContext, in_rows
from handlers.messages.formatter import lines, listed
from handlers.request import Message
from infra.buttons import Button

PACES: dict[Pace, str] = {"live": "5 minutes", "daily": "24 hours", "slow": "3 days"}
OPTIONS = {"quick": "Shorter game", "together": "All guess at once", "nored": "No red cards"}
QUIET_CHOICES = (None, (22 * 60, 8 * 60), (23 * 60, 7 * 60), (0, 9 * 60))
ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo", "UTC"),
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Lagos", "Africa/Nairobi", "Asia/Dubai"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)


def summary(context: RenderContext) -> str:
    fmt, view, settings = context.fmt, context.view, context.view.settings
    ignored = ", ignored at this pace" if settings.quiet and settings.pace == "live" else ""
    return lines(
        f"{fmt.icon('⏱')}Pace: {settings.pace}, up to {PACES[settings.pace]} a move",
        f"{fmt.icon('🌙')}Quiet hours: {_hours(settings.quiet)} ({_zone(settings.zone)} time{ignored})",
        f"{fmt.icon('🗂')}Cards: {listed(map(fmt.text, view.decks))}",
    )


def main_panel(context: RenderContext) -> Message:
    fmt, view = context.fmt, context.view
    if fmt.brief:
        return _by_text(context)
    paces = tuple(_choice(context, PACES[pace], pace, pace == view.settings.pace) for pace in PACES)
    options = tuple(
        _choice(context, OPTIONS[option], f"{option} {'off' if chosen else 'on'}", chosen)
        for option in (KINDS[view.kind].options if view.stage == "lobby" else ())
        for chosen in [getattr(view.options, option)]
    )
    more = (context.table_button("🌙 Quiet hours", "settings", "hours"), context.table_button("🗂 Decks", "deck"))
    text = fmt.paragraphs(lines(f"⚙️ {fmt.bold('Settings')}", summary(context)), "How long may a move take?")
    return Message(text, tuple(row for row in (paces, options, more) if row))


def hours_panel(context: RenderContext) -> Message:
    fmt, settings = context.fmt, context.view.settings
    if fmt.brief:
        return _by_text(context)
    hours = [
        _choice(context, _hours(quiet), f"quiet {_hours(quiet)}", quiet == settings.quiet) for quiet in QUIET_CHOICES
    ]
    zones = [_choice(context, _zone(zone), f"zone {zone.rpartition('/')[2]}", zone == settings.zone) for zone in ZONES]
    text = fmt.paragraphs(
        lines(f"⚙️ {fmt.bold('Settings')}", summary(context)),
        "In quiet hours the clock stops and nobody’s phone rings. Pick the hours and your time zone.",
        f"For others, type {fmt.command('settings quiet 21:30-7')} or {fmt.command('settings zone Lisbon')}",
    )
    return Message(
        text, (*in_rows(hours, 2), *in_rows(zones, 3), (context.table_button("‹ Back", "settings", "main"),))
    )


def _by_text(context: RenderContext) -> Message:
    return Message(
        lines(summary(context), "To change: SETTINGS LIVE, DAILY or SLOW, SETTINGS QUIET 22-8, SETTINGS ZONE Paris")
    )


def _choice(context: RenderContext, label: str, args: str, chosen: bool) -> Button:
    return context.table_button(f"✓ {label}" if chosen else label, "settings", args, style="success" if chosen else "")


def _hours(quiet: tuple[int, int] | None) -> str:
    return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in quiet) if quiet else "off"


def _zone(zone: str) -> str:
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{'-' if '+' in zone else '+'}{zone[8:]}"
    return zone.rpartition("/")[2].replace("_", " ")
