"""/why, /unsay, and keeping a written red card."""

from collections.abc import Sequence
from contextlib import suppress

from domain.refusals import Refusal, RefusalReason
from domain.table import talk
from domain.table.rights import Right
from domain.worst.log import Round
from domain.worst.traits import WorstGame
from domain.worst.view import Writing
from handlers.commands import cards
from handlers.commands.decks import REDS_DECK
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Message
from handlers.games.worst.reveal import caption, revealed_in
from handlers.games.worst.talk import how_to_write
from handlers.outbox.queue import DISPOSABLE, REMARK, post, post_message
from handlers.parsing.text import one_line
from handlers.tables.request import TableRequest
from handlers.wording.formatter import lines
from infra.records.crowd import laugh_subject
from infra.records.table import GROUP

MOST_OFFERED = 6


def why(request: TableRequest) -> None:
    _explain(request, talk.round_to_explain(request.table, request.player), request.args)


def reply_to_a_reveal(request: TableRequest) -> None:
    """The Victim's is their line. Anyone else's, or a second, is the group's own talk."""
    game, number, text = request.args.split(" ", 2) if not request.incoming.is_tap else ("", "", "")
    with suppress(Refusal):
        if game == str(request.table.number) and request.access.allows(Right.TALK) and not request.sender.masked:
            _explain(request, talk.round_to_explain(request.table, request.player, int(number)), text)


def unsay(request: TableRequest) -> None:
    """Removes a line or a written card: one's own or, for the host or an admin, any that is in sight."""
    table, may_moderate = request.table, request.access.allows(Right.KICK)

    def may_remove(one: Writing) -> bool:
        author, is_sealed = talk.author_of(table, one), not one.is_revealed and one.is_line
        return (author is not None and author.id == request.player) or (may_moderate and not is_sealed)

    removable = [one for one in talk.writings(table) if may_remove(one)]
    if len(removable) > 1 and not request.args:
        request.reply(_which(request, removable[-MOST_OFFERED:]))
        return
    writing = writing_named(removable, request.args) if request.args else next(iter(removable), None)
    if writing is None:
        raise InputError(InputProblem.NOTHING_WRITTEN)
    request.act(lambda draft: talk.unsay(draft.table, writing))
    _take_down(request, writing)
    request.reply_in_place(request.fmt.say("🗑 Those words are removed."))


def show_how_to_write(request: TableRequest) -> None:
    if request.access.group.locked:
        raise Refusal(RefusalReason.LOCKED)
    if not isinstance(request.table.game, WorstGame):
        raise Refusal(RefusalReason.OLD_BUTTON)
    request.answer.popup, request.answer.alert = how_to_write(request.context(request.player, request.popup_fmt)), True


def keep(request: TableRequest) -> None:
    written = [one for one in talk.writings(request.table) if one.is_revealed and not one.is_line]
    if (writing := writing_named(written, request.args)) is None:
        raise InputError(InputProblem.NOTHING_WRITTEN)
    cards.keep_red(request, writing.text)
    request.answer.popup = request.popup_fmt.say("Kept in the deck “{deck}”. [deck] mixes it in.", deck=REDS_DECK)


def writing_named(writings: Sequence[Writing], name: str) -> Writing | None:
    return next((one for one in writings if laugh_subject(one.round, one.seat) == name.strip()), None)


def _explain(request: TableRequest, round: Round, typed: str) -> None:
    line, fmt = one_line(typed), request.fmt
    if request.in_group and not round.points:
        raise InputError(InputProblem.SECRET_IN_GROUP)
    if not line:
        raise InputError(InputProblem.NO_LINE)
    if len(line) > talk.LONGEST_WRITING:
        raise InputError(InputProblem.SAID_TOO_MUCH, most=talk.LONGEST_WRITING)
    request.act(lambda draft: talk.explain(draft, round, line))
    if not round.points:
        request.reply(fmt.say("🔒 Your line is sealed until the reveal. [unsay] takes it back."))
    elif not request.in_group and (request.by_phone or request.record.chat):
        request.reply(fmt.say("Sent."))


def _which(request: TableRequest, writings: Sequence[Writing]) -> Message:
    """It names them without their words, which may be sealed."""
    fmt, context, rows = request.fmt, request.context(), {}
    for one in writings:
        name = fmt.plain_name(context.view.holder(one.seat, one.round).name)
        rows[laugh_subject(one.round, one.seat)] = (
            fmt.label("The line from {name}, round {round}", name=name, round=one.round)
            if one.is_line
            else fmt.label("The red card from {name}, round {round}", name=name, round=one.round)
        )
    typed = () if fmt.buttons else (f"{fmt.command(f'unsay {key}')}: {fmt.text(label)}" for key, label in rows.items())
    buttons = tuple((context.game_button(label, "unsay", key),) for key, label in rows.items())
    return Message(lines(fmt.say("Which should go?"), *typed), buttons)


def _take_down(request: TableRequest, writing: Writing) -> None:
    """From the group and from what is still unsent. A reveal that showed it is posted again without it."""
    record, author = request.record, talk.author_of(request.table, writing)
    reveal = f"{request.table.number} {writing.round}"
    places = (reveal, f"{reveal} line") if writing.is_line else (reveal,)
    unsent = [
        one
        for one in record.outbox
        if (one.quotes and one.about in places) or (one.about == REMARK and author and author.id in one.people)
    ]
    record.outbox = tuple(one for one in record.outbox if one not in unsent)
    posted = {about: message for about, message in record.quoting.items() if about in places}
    record.quoting = {about: message for about, message in record.quoting.items() if about not in posted}
    for message in posted.values():
        post(record, request.now, GROUP, "shrink", message=message, text="🗑", about=DISPOSABLE)
    for reader in dict.fromkeys([GROUP] * (reveal in posted) + [one.to for one in unsent if one.about == reveal]):
        context = request.context(reader)
        if event := revealed_in(context, writing.round):
            shown = caption(context, event)
            post_message(record, request.now, reader, "picture", shown, about=reveal, quotes=len(shown.buttons) > 1)
    if record.board.message and not writing.is_line:
        post(record, request.now, GROUP, "board")
