"""Keeping a game moving, and its settings."""

from collections.abc import Sequence
from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from domain.table import hosting, lobby, seating
from domain.table.draft import TableDraft
from domain.table.rights import Right
from domain.table.settings import Settings
from domain.table.state import Seat
from handlers.messages import happenings
from handlers.messages import settings as panels
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.options import OPTION_WORDS, pace_in, read_quiet_hours, read_zone
from handlers.parsing.text import words_of
from handlers.tables.request import TableRequest
from infra.records.items import Group
from infra.records.keys import group_key


def finish(request: TableRequest) -> None:
    request.act(hosting.finish)


def skip(request: TableRequest) -> None:
    request.act(lambda draft: hosting.skip(draft, request.incoming.typed_at))


def pause(request: TableRequest) -> None:
    request.act(hosting.pause)


def resume(request: TableRequest) -> None:
    request.act(hosting.resume)


def nudge(request: TableRequest) -> None:
    request.act(hosting.nudge)
    request.reply(happenings.nudged(request.context()))


def kick(request: TableRequest) -> None:
    request.act(TableDraft.require_open)
    if seat := _named(request, [seat for seat in request.table.attending if seat.id != request.player]):
        request.act(lambda draft: seating.kick(draft, seat.id))


def readmit(request: TableRequest) -> None:
    request.act(TableDraft.require_open)
    if not request.table.kicked:
        raise Refusal(RefusalReason.NOT_KICKED)
    if seat := _named(request, request.table.kicked):
        request.act(lambda draft: seating.readmit(draft, seat.id))


def settings(request: TableRequest) -> None:
    words, old = words_of(request.args), request.table.settings
    first, rest = [*request.args.split(None, 1), "", ""][:2]
    subject = first.lower().strip(".,:")
    if subject == "quiet":
        configure(request, replace(old, quiet=read_quiet_hours(rest)))
    elif subject in ("zone", "timezone", "tz"):
        configure(request, replace(old, zone=read_zone(rest)))
    elif (pace := pace_in(words)) and set(words) <= {pace, "pace"}:
        configure(request, replace(old, pace=pace))
    elif subject in OPTION_WORDS:
        request.require(Right.CONFIGURE)
        options = replace(request.table.options, **{subject: "off" not in words})
        request.act(lambda draft: lobby.set_options(draft, options))
    elif subject not in ("", "main", "hours"):
        raise InputError(InputProblem.UNKNOWN_SETTING)
    about_hours = subject == "hours" or (request.incoming.is_tap and subject in ("quiet", "zone"))
    request.reply_in_place((panels.hours_panel if about_hours else panels.main_panel)(request.context()))


def configure(request: TableRequest, chosen: Settings) -> None:
    request.require(Right.CONFIGURE)
    request.act(lambda draft: hosting.configure(draft, chosen))
    if request.record.chat:
        request.app.repository.update(
            group_key(request.record.group), Group(), lambda group: replace(group, settings=chosen)
        )


def _named(request: TableRequest, seats: Sequence[Seat]) -> Seat | None:
    """With no clear name, it asks."""
    wanted = request.args.strip(" @.!").casefold()
    spellings = [
        (seat, (seat.id.casefold(), seat.name.casefold(), request.context().fmt.name(seat.name).casefold()))
        for seat in seats
    ]
    exact = [seat for seat, names in spellings if wanted in names]
    partial = [seat for seat, names in spellings if wanted and any(name.startswith(wanted) for name in names[1:])]
    if len(exact or partial) == 1:
        return (exact or partial)[0]
    if not seats or request.incoming.is_tap:
        raise Refusal(RefusalReason.NO_SUCH_PLAYER)
    if request.by_phone:
        raise InputError(InputProblem.WHICH_PLAYER, names=", ".join(seat.name for seat in seats))
    request.reply(happenings.whom(request.context(), request.incoming.command.verb, seats))
    return None
