"""Bringing friends in from outside a group, and talking to them."""

from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from handlers.commands.decks import drop_unavailable
from handlers.core.abilities import GROUP_CHANNEL, can_see_groups
from handlers.core.errors import InputError, InputProblem
from handlers.messages import invitations
from handlers.messages.refusals import refusal
from handlers.outbox.audience import follows_the_table
from handlers.outbox.queue import REMARK, post
from handlers.outbox.talk_ration import out_of_texts_for_talk
from handlers.parsing.text import one_line, words_of
from handlers.ports.app import App
from handlers.tables.allow_list import is_sms_host
from handlers.tables.people import REMEMBERED_TABLES, load_person, update_person
from handlers.tables.request import TableRequest
from handlers.wording.quotes import remark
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
        revoke(request)
    elif words_of(request.args) and not request.incoming.is_tap:  # it can neither pick a game nor write to a friend
        raise InputError(InputProblem.EXTRA_WORDS, words=request.args[:40])
    else:
        give_invitation(request)


def revoke(request: TableRequest) -> None:
    request.record.invite, request.record.invite_expires = "", 0
    request.reply(invitations.revoked(request.fmt))


def is_revoking(args: str) -> bool:
    return " ".join(words_of(args)) in ("off", "revoke", "cancel", "stop")


def give_invitation(request: TableRequest, with_link: bool = True) -> None:
    """Replies with a link, at a table with no group, and with a code for phones, if the asker may invite one."""
    app, record, fmt = request.app, request.record, request.fmt
    drop_unavailable(request)
    by_link, twilio = bool(app.bot_name) and not record.chat and with_link, app.config.twilio
    is_host = is_sms_host(app, request.sender, load_person(app.repository, request.sender), record)
    not_a_host = InputError(InputProblem.NOT_AN_SMS_HOST, id=record.chat or request.sender.address.id)
    if not by_link:
        if twilio is None:
            raise InputError(InputProblem.SMS_OFF)
        if request.table.is_for_adults:
            raise Refusal(RefusalReason.ADULT_DECK_NO_SMS)
        if not is_host and not with_link:
            return  # it was not asked for, and the lobby is open to those who have played here
        if not is_host:
            raise not_a_host
    _renew_code(request, for_phones=is_host)
    link = app.channels[GROUP_CHANNEL].formatter(fmt.language).link(f"start=j_{record.invite}") if by_link else ""
    by_text = ""
    if twilio and not request.table.is_for_adults:
        by_text = (
            invitations.for_phones(fmt, record.invite, twilio.number, twilio.countries)
            if is_host
            else refusal(fmt, not_a_host)
        )
    request.reply(invitations.invitation(fmt, link, by_text, bool(record.chat) and not request.in_group))


def _renew_code(request: TableRequest, for_phones: bool) -> None:
    """Makes the table's code last another two days. Only an SMS host can make or prolong one that seats a phone."""
    app, record = request.app, request.record
    if record.invite_expires <= request.now:
        record.invite = _unused_code(app)
    stored = app.repository.find(invite_key(record.invite), Invitation)
    if for_phones or stored is None or stored.link_only:
        record.invite_expires = int(request.now) + INVITE_SECONDS
        app.repository.overwrite(invite_key(record.invite), Invitation(request.table_id, link_only=not for_phones))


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
    texts = {reader: remark(request.context(reader).fmt, request.name, words) for reader in readers}
    spared, news = out_of_texts_for_talk(request.app, record, texts), ""
    if spared:
        names = request.fmt.listed([request.fmt.plain_name(seat.name) for seat in table.attending if seat.id in spared])
        unsent = InputError(InputProblem.NO_TEXTS_FOR_TALK, names=names)
        if len(spared) == len(readers):
            raise unsent
        news = refusal(request.fmt, unsent)
    if not table.knows(request.player):
        _note_for_erasure(request)
    for reader in (one for one in readers if one not in spared):
        author = {request.player: request.sender.person}
        post(record, request.now, reader, "news", about=REMARK, text=texts[reader], people=author)
    if request.by_phone and news:
        post(record, request.now, request.player, "news", about=REMARK, text=news, lazy=True)
    elif not request.by_phone and (news or request.incoming.place == "private"):
        request.reply(news or request.fmt.say("Sent."))


def _note_for_erasure(request: TableRequest) -> None:
    """Lets /forget find a remark by someone who has no seat."""

    def noted(tables: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*tables, request.table_id)))[-REMEMBERED_TABLES:]

    update_person(
        request.app.repository, request.sender, lambda one: replace(one, former_tables=noted(one.former_tables))
    )


def _unused_code(app: App) -> str:
    while True:
        code = "".join(app.entropy.choices(CODE_ALPHABET, k=CODE_LENGTH))
        if app.repository.find(invite_key(code), Invitation) is None:
            return code
