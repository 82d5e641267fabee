"""Bringing friends in from outside a group, and talking to them."""

from domain.refusals import Refusal, RefusalReason
from handlers.commands.decks import drop_unavailable
from handlers.core.abilities import GROUP_CHANNEL, can_see_groups
from handlers.core.errors import InputError, InputProblem
from handlers.messages import happenings, invitations
from handlers.outbox.audience import follows_the_table
from handlers.outbox.queue import REMARK, post
from handlers.parsing.text import one_line, words_of
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from infra.records.items import Invitation
from infra.records.keys import invite_key
from infra.records.retention import INVITE_SECONDS
from infra.records.table import GROUP

# No vowels, so no words for autocorrect to mend, and nothing that looks like 0, 1 or 5.
CODE_ALPHABET = "BCDFGHJKMNPQRTVWXZ2346789"
CODE_LENGTH = 6
LONGEST_REMARK = 240


def invite(request: TableRequest) -> None:
    if is_revoking(request.args):
        request.record.invite, request.record.invite_expires = "", 0
        request.reply(invitations.revoked(request.fmt))
    else:
        give_invitation(request)


def is_revoking(args: str) -> bool:
    return " ".join(words_of(args)) in ("off", "revoke", "cancel", "stop")


def give_invitation(request: TableRequest, with_link: bool = True) -> None:
    """A link is for a table with no group. A code for phones is for any, unless its cards are for adults."""
    app, record, fmt = request.app, request.record, request.fmt
    drop_unavailable(request)
    by_link, twilio = bool(app.bot_name) and not record.chat and with_link, app.config.twilio
    if not by_link and twilio is None:
        raise InputError(InputProblem.SMS_OFF)
    if not by_link and request.table.is_for_adults:
        raise Refusal(RefusalReason.ADULT_DECK_NO_SMS)
    if record.invite_expires <= request.now:
        record.invite = _unused_code(app)
    record.invite_expires = int(request.now) + INVITE_SECONDS
    app.repository.overwrite(invite_key(record.invite), Invitation(request.table_id))
    link = app.channels[GROUP_CHANNEL].formatter(fmt.language).link(f"start=j_{record.invite}") if by_link else ""
    number, countries = (twilio.number, twilio.countries) if twilio and not request.table.is_for_adults else ("", ())
    request.reply(
        invitations.invitation(
            fmt, record.invite, link, number, countries, offers_own_table=bool(record.chat) and not request.in_group
        )
    )


def say(request: TableRequest) -> None:
    record, table, words = request.record, request.table, one_line(request.args)
    if not words:
        raise InputError(InputProblem.NOTHING_TO_SAY)
    if len(words) > LONGEST_REMARK:
        raise InputError(InputProblem.SAID_TOO_MUCH, most=LONGEST_REMARK)
    present = [seat.id for seat in table.attending if not seat.computer]
    if request.in_group:
        readers = [player for player in present if not can_see_groups(record, player)]
    else:
        readers = [player for player in present if player != request.player and follows_the_table(record, player)]
        readers += [GROUP] if record.chat else []
    if not readers:
        raise InputError(InputProblem.NOBODY_TEXTING if request.in_group else InputProblem.NEEDS_OTHER_PEOPLE)
    for reader in readers:
        post(
            record,
            request.now,
            reader,
            "news",
            about=REMARK,
            text=happenings.said(request.context(reader), request.name, words),
        )
    if request.incoming.place == "private" and not request.by_phone:
        request.reply(request.fmt.say("Sent."))


def _unused_code(app: App) -> str:
    while True:
        code = "".join(app.entropy.choices(CODE_ALPHABET, k=CODE_LENGTH))
        if app.repository.find(invite_key(code), Invitation) is None:
            return code
