"""Bringing SMS players in, and talking to them."""

from domain.refusals import Refusal, Why
from domain.table.settings import ADULT_DECK
from handlers.actions.decks import drop_unavailable
from handlers.actions.visit import Visit
from handlers.outbox.audience import follows_the_table
from handlers.outbox.letters import REMARK, post
from handlers.parsing.commands import one_line, words_of
from handlers.parsing.unclear import Trouble, Unclear
from handlers.runtime import App
from handlers.wording import happenings, lobby
from handlers.wording.general import SAID
from infra.records.keys import invite_key
from infra.records.retention import INVITE_SECONDS
from infra.records.room import GROUP
from infra.records.shapes import Invitation

# No vowels, so no words for autocorrect to mend, and nothing that looks like 0, 1 or 5.
CODE_ALPHABET = "BCDFGHJKMNPQRTVWXZ2346789"
CODE_LENGTH = 6
LONGEST_REMARK = 240


def invite(visit: Visit) -> None:
    app, room = visit.app, visit.room
    if app.config.twilio is None:
        raise Unclear(Trouble.SMS_OFF)
    _require_voice_at_table(visit)
    if visit.request.command.verb == "invite" and " ".join(words_of(visit.args)) in ("off", "revoke", "cancel", "stop"):
        room.invite, room.invite_expires = "", 0
        visit.reply(lobby.invitation_revoked(visit.scene().voice))
        return
    drop_unavailable(visit)
    if ADULT_DECK in visit.table.deck_names:
        raise Refusal(Why.ADULT_DECK_NO_SMS)
    if room.invite_expires <= visit.now:
        room.invite = _unused_code(app)
    room.invite_expires = int(visit.now) + INVITE_SECONDS
    app.archive.overwrite(invite_key(room.invite), Invitation(visit.table_id))
    visit.reply(lobby.invitation(visit.scene().voice, room.invite, app.config.twilio.number))


def say(visit: Visit) -> None:
    room, table, words = visit.room, visit.table, one_line(visit.args)
    if not words:
        raise Unclear(Trouble.NOTHING_TO_SAY)
    if len(words) > LONGEST_REMARK:
        raise Unclear(Trouble.SAID_TOO_MUCH, most=LONGEST_REMARK)
    _require_voice_at_table(visit)
    present = {seat.id: seat for seat in table.attending if not seat.computer}
    if visit.in_group:
        readers = [player for player, seat in present.items() if seat.texting]
    else:
        readers = [player for player in present if player != visit.player and follows_the_table(room, player)]
        readers += [GROUP] if room.chat else []
    if not readers:
        raise Unclear(Trouble.NOBODY_TEXTING if visit.in_group else Trouble.NEEDS_OTHER_PEOPLE)
    name = present[visit.player].name if visit.player in present else visit.request.sender.name
    for reader in readers:
        post(room, visit.now, reader, "news", about=REMARK, text=happenings.said(visit.scene(reader), name, words))
    if visit.request.place == "private":
        visit.reply(SAID)


def _require_voice_at_table(visit: Visit) -> None:
    """Anyone in the group has one. From outside it, it takes a seat."""
    table = visit.table
    if visit.in_group or table.is_attending(visit.player):
        return
    raise Refusal(Why.KICKED if any(seat.id == visit.player for seat in table.kicked) else Why.HAS_LEFT)


def _unused_code(app: App) -> str:
    while True:
        code = "".join(app.entropy.choices(CODE_ALPHABET, k=CODE_LENGTH))
        if app.archive.find(invite_key(code), Invitation) is None:
            return code
