"""A table's settings, and the panels that change them."""

from domain.kinds import RULES
from domain.table.settings import Pace
from handlers.request import Message
from handlers.wording.scene import Scene, in_rows
from handlers.wording.voice import lines, listed
from infra.buttons import Button

PACES: dict[Pace, str] = {"live": "5 minutes", "daily": "24 hours", "slow": "3 days"}
OPTIONS = {"quick": "Shorter game", "together": "All guess at once", "nored": "No red cards"}
QUIET_CHOICES = (None, (22 * 60, 8 * 60), (23 * 60, 7 * 60), (0, 9 * 60))
ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo", "UTC"),
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Lagos", "Africa/Nairobi", "Asia/Dubai"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)


def summary(scene: Scene) -> str:
    voice, view, settings = scene.voice, scene.view, scene.view.settings
    ignored = ", ignored at this pace" if settings.quiet and settings.pace == "live" else ""
    return lines(
        f"{voice.icon('⏱')}Pace: {settings.pace}, up to {PACES[settings.pace]} a move",
        f"{voice.icon('🌙')}Quiet hours: {_hours(settings.quiet)} ({_zone(settings.zone)} time{ignored})",
        f"{voice.icon('🗂')}Cards: {listed(map(voice.text, view.decks))}",
    )


def main_panel(scene: Scene) -> Message:
    voice, view = scene.voice, scene.view
    if not voice.rich:
        return _by_text(scene)
    paces = tuple(_choice(scene, PACES[pace], pace, pace == view.settings.pace) for pace in PACES)
    options = tuple(
        _choice(scene, OPTIONS[option], f"{option} {'off' if chosen else 'on'}", chosen)
        for option in (RULES[view.kind].options if view.stage == "lobby" else ())
        for chosen in [getattr(view.options, option)]
    )
    more = (scene.table_button("🌙 Quiet hours", "settings", "hours"), scene.table_button("🗂 Decks", "deck"))
    text = voice.paragraphs(lines(f"⚙️ {voice.bold('Settings')}", summary(scene)), "How long may a move take?")
    return Message(text, tuple(row for row in (paces, options, more) if row))


def hours_panel(scene: Scene) -> Message:
    voice, settings = scene.voice, scene.view.settings
    if not voice.rich:
        return _by_text(scene)
    hours = [
        _choice(scene, _hours(quiet), f"quiet {_hours(quiet)}", quiet == settings.quiet) for quiet in QUIET_CHOICES
    ]
    zones = [_choice(scene, _zone(zone), f"zone {zone.rpartition('/')[2]}", zone == settings.zone) for zone in ZONES]
    text = voice.paragraphs(
        lines(f"⚙️ {voice.bold('Settings')}", summary(scene)),
        "In quiet hours the clock stops and nobody’s phone rings. Pick the hours and your time zone.",
        f"For others, type {voice.command('settings quiet 21:30-7')} or {voice.command('settings zone Lisbon')}",
    )
    return Message(text, (*in_rows(hours, 2), *in_rows(zones, 3), (scene.table_button("‹ Back", "settings", "main"),)))


def _by_text(scene: Scene) -> Message:
    return Message(
        lines(summary(scene), "To change: SETTINGS LIVE, DAILY or SLOW, SETTINGS QUIET 22-8, SETTINGS ZONE Paris")
    )


def _choice(scene: Scene, label: str, args: str, chosen: bool) -> Button:
    return scene.table_button(f"✓ {label}" if chosen else label, "settings", args, style="success" if chosen else "")


def _hours(quiet: tuple[int, int] | None) -> str:
    return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in quiet) if quiet else "off"


def _zone(zone: str) -> str:
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{'-' if '+' in zone else '+'}{zone[8:]}"
    return zone.rpartition("/")[2].replace("_", " ")
