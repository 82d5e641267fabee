"""Keeping a game moving, and its settings."""

from collections.abc import Sequence
from dataclasses import replace

from domain.refusals import Refusal, Why
from domain.table import hosting, lobby, seating
from domain.table.settings import Settings
from domain.table.state import Seat
from domain.table.turn import Turn
from handlers.actions.visit import Visit
from handlers.parsing.commands import words_of
from handlers.parsing.options import OPTION_WORDS, pace_in, read_quiet_hours, read_zone
from handlers.parsing.unclear import Trouble, Unclear
from handlers.wording import happenings
from handlers.wording import settings as panels
from handlers.wording.voice import SMS
from infra.records.keys import group_key
from infra.records.shapes import Group


def finish(visit: Visit) -> None:
    visit.act_as_host(hosting.finish)


def skip(visit: Visit) -> None:
    visit.act_as_host(lambda turn, actor: hosting.skip(turn, actor, visit.request.typed_at))


def pause(visit: Visit) -> None:
    visit.act_as_host(hosting.pause)


def resume(visit: Visit) -> None:
    visit.act_as_host(hosting.resume)


def nudge(visit: Visit) -> None:
    visit.act_as_host(hosting.nudge)
    visit.reply(happenings.nudged(visit.scene()))


def kick(visit: Visit) -> None:
    visit.act(Turn.require_open)
    visit.require_host()
    if seat := _named(visit, [seat for seat in visit.table.attending if seat.id != visit.player]):
        visit.act_as_host(lambda turn, actor: seating.kick(turn, actor, seat.id))


def readmit(visit: Visit) -> None:
    visit.act(Turn.require_open)
    visit.require_host()
    if not visit.table.kicked:
        raise Refusal(Why.NOT_KICKED)
    if seat := _named(visit, visit.table.kicked):
        visit.act_as_host(lambda turn, actor: seating.readmit(turn, actor, seat.id))


def settings(visit: Visit) -> None:
    words, old = words_of(visit.args), visit.table.settings
    first, rest = [*visit.args.split(None, 1), "", ""][:2]
    subject = first.lower().strip(".,:")
    if subject == "quiet":
        configure(visit, replace(old, quiet=read_quiet_hours(rest)))
    elif subject in ("zone", "timezone", "tz"):
        configure(visit, replace(old, zone=read_zone(rest)))
    elif (pace := pace_in(words)) and set(words) <= {pace, "pace"}:
        configure(visit, replace(old, pace=pace))
    elif subject in OPTION_WORDS:
        options = replace(visit.table.options, **{subject: "off" not in words})
        visit.act_as_host(lambda turn, actor: lobby.set_options(turn, actor, options))
    elif subject not in ("", "main", "hours"):
        raise Unclear(Trouble.UNKNOWN_SETTING)
    about_hours = subject == "hours" or (visit.request.is_tap and subject in ("quiet", "zone"))
    visit.reply_in_place((panels.hours_panel if about_hours else panels.main_panel)(visit.scene()))


def configure(visit: Visit, chosen: Settings) -> None:
    visit.act_as_host(lambda turn, actor: hosting.configure(turn, actor, chosen))
    if visit.room.chat:
        visit.app.archive.update(group_key(visit.room.group), Group(), lambda group: replace(group, settings=chosen))


def _named(visit: Visit, seats: Sequence[Seat]) -> Seat | None:
    """With no clear name, it asks."""
    wanted = visit.args.strip(" @.!").casefold()
    spellings = [(seat, (seat.id.casefold(), seat.name.casefold(), SMS.name(seat.name).casefold())) for seat in seats]
    exact = [seat for seat, names in spellings if wanted in names]
    partial = [seat for seat, names in spellings if wanted and any(name.startswith(wanted) for name in names[1:])]
    if len(exact or partial) == 1:
        return (exact or partial)[0]
    if not seats or visit.request.is_tap:
        raise Refusal(Why.NO_SUCH_PLAYER)
    if visit.request.sender.number:
        raise Unclear(Trouble.WHICH_PLAYER, names=", ".join(seat.name for seat in seats))
    visit.reply(happenings.whom(visit.scene(), visit.request.command.verb, seats))
    return None
