"""Keeping a game moving."""

from collections.abc import Sequence

from domain.refusals import Refusal, RefusalReason
from domain.table import host_powers, seating
from domain.table.draft import TableDraft
from domain.table.state import Seat
from handlers.commands import invites
from handlers.core.errors import InputError, InputProblem
from handlers.messages import happenings
from handlers.parsing.text import folded
from handlers.tables.people import remember_table
from handlers.tables.request import TableRequest
from handlers.today import boards


def finish(request: TableRequest) -> None:
    request.act(host_powers.finish)


def skip(request: TableRequest) -> None:
    request.act(lambda draft: host_powers.skip(draft, request.incoming.typed_at))


def pause(request: TableRequest) -> None:
    request.act(host_powers.pause)


def resume(request: TableRequest) -> None:
    request.act(host_powers.resume)


def nudge(request: TableRequest) -> None:
    request.act(host_powers.nudge)
    request.reply(happenings.nudged(request.context()))


def kick(request: TableRequest) -> None:
    others = [seat for seat in request.table.attending if seat.id != request.player]
    others += boards.listed(request)
    if not others:
        request.act(TableDraft.require_open)
    if seat := _named(request, others):
        request.act(lambda draft: _kick(draft, seat))
        boards.take_off(request, seat.id)
        if not seat.computer and request.record.invite_expires > request.now:
            request.announce()
            invites.revoke(request)  # or they could come back under another number


def _kick(draft: TableDraft, seat: Seat) -> None:
    """Also for someone who is only on the puzzle's board."""
    table = draft.table
    if not any(one.id == seat.id for one in table.seats + table.queue):
        table.queue += (seat,)
        table.invited = tuple(one for one in table.invited if one.id != seat.id)
    seating.kick(draft, seat.id)


def readmit(request: TableRequest) -> None:
    if not request.table.kicked:
        raise Refusal(RefusalReason.NOT_KICKED)
    if seat := _named(request, request.table.kicked):
        contact = request.record.contacts.get(seat.id)
        if contact and seat.name != seating.FORGOTTEN_NAME:
            remember_table(request.app.repository, seat.id, contact.address, request.table_id, request.record.group)
            request.act(lambda draft: seating.readmit(draft, seat.id))
        else:
            request.act(lambda draft: _lift_kick(draft, seat))


def _lift_kick(draft: TableDraft, seat: Seat) -> None:
    """Readmits without seating, for someone who has since been forgotten or has stopped their texts."""
    draft.table.kicked = tuple(one for one in draft.table.kicked if one.id != seat.id)
    draft.tell("readmitted", seat)


def _named(request: TableRequest, seats: Sequence[Seat]) -> Seat | None:
    """When in doubt, it asks."""
    wanted, contacts = request.args.strip(" .!"), request.record.contacts
    seats = list({seat.id: seat for seat in seats}.values())  # between games, one can have an old seat and a held one
    usernames = {seat: contacts[seat.id].username.casefold() for seat in seats if seat.id in contacts}
    by_username = [
        seat for seat, username in usernames.items() if username and username == wanted.lstrip("@").casefold()
    ]
    spellings = {seat: (folded(seat.name), folded(request.fmt.name(seat.name))) for seat in seats}
    exact = [seat for seat in seats if wanted.casefold() in (seat.id.casefold(), seat.name.casefold())]
    exact = exact or [seat for seat, names in spellings.items() if folded(wanted) and folded(wanted) in names]
    partial = [
        seat
        for seat, names in spellings.items()
        if folded(wanted) and any(one.startswith(folded(wanted)) for one in names)
    ]
    is_username = wanted.startswith("@")
    found = by_username if is_username and by_username else list(dict.fromkeys(exact + by_username)) or partial
    # A name that only looks like the username is a guess, unless that player has none that we know of.
    if len(found) == 1 and not (is_username and not by_username and usernames.get(found[0])):
        return found[0]
    if not seats or request.incoming.is_tap:
        raise Refusal(RefusalReason.NO_SUCH_PLAYER)
    if wanted and not found:
        names = ", ".join(seat.name for seat in seats[:12])
        raise InputError(InputProblem.UNKNOWN_PLAYER, name=wanted[:40], names=names)
    request.reply(happenings.whom(request.context(), request.incoming.command.verb, found or seats))
    return None
