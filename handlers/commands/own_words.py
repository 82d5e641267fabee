"""/why, /unsay, and keeping a written red card."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from domain.cards import Face
from domain.refusals import Refusal, RefusalReason
from domain.table import talk
from domain.table.rights import Right
from domain.worst.log import Round
from domain.worst.moves import Phase
from domain.worst.view import WRITTEN, Writing
from handlers.commands import cards
from handlers.commands.decks import REDS_DECK
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command, Message
from handlers.games.registry import presenter_of
from handlers.games.worst.cards import red_text
from handlers.games.worst.reading import written_card
from handlers.games.worst.reveal import caption, revealed_in
from handlers.games.worst.talk import how_to_write
from handlers.messages.ending import ending
from handlers.outbox.queue import DISPOSABLE, REMARK, post, post_message
from handlers.parsing.answers import could_be_a_line
from handlers.parsing.text import INVISIBLE, is_a_phrase, one_line
from handlers.tables.people import load_person, note_question
from handlers.tables.request import TableRequest
from handlers.wording.formatter import lines
from handlers.wording.quotes import inside_quotes, remark
from infra.records.crowd import laugh_subject
from infra.records.items import Asked
from infra.records.table import GROUP, OutboxEntry

MOST_OFFERED = 6
WRITING_A_CARD = "own card"  # a kind of question


def why(request: TableRequest) -> None:
    _explain(request, talk.round_to_explain(request.table, request.player), request.args)


def reply_to_a_reveal(request: TableRequest) -> Command | None:
    """The Victim's is their line. Anyone else's, or a second, is the group's own talk, and in private gets the hint."""
    game, number, text = request.args.split(" ", 2) if not request.incoming.is_tap else ("", "", "")
    with suppress(Refusal):
        if game == str(request.table.number) and request.access.allows(Right.TALK) and not request.sender.masked:
            _explain(request, talk.round_to_explain(request.table, request.player, int(number)), text)
            return None
    return None if request.in_group else Command("")


def unsay(request: TableRequest) -> None:
    """Removes a line or a written card: one's own or, for the host or an admin, any that is in sight."""
    table, may_moderate = request.table, request.access.allows(Right.KICK)

    def is_own(one: Writing) -> bool:
        return (author := talk.author_of(table, one)) is not None and author.id == request.player

    def may_remove(one: Writing) -> bool:
        return is_own(one) or (may_moderate and (one.is_revealed or not one.is_line))

    def is_meant(one: Writing) -> bool:
        return request.args in ("", str(one.round), laugh_subject(one.round, one.seat))

    removable = [one for one in talk.writings(table) if may_remove(one) and is_meant(one)]
    if not removable:
        raise InputError(InputProblem.NOTHING_WRITTEN)
    writing, *others = removable
    # Someone else's words go only when they have been named.
    if others or not (request.args or is_own(writing)):
        request.reply(_which(request, removable))
        return
    request.act(lambda draft: talk.unsay(draft.table, writing))
    _take_down(request, writing)
    request.reply_in_place(request.fmt.say("🗑 Those words are removed."))


def show_how_to_write(request: TableRequest) -> None:
    if request.access.group.locked:
        raise Refusal(RefusalReason.LOCKED)
    if not _is_offered_a_red_card(request):
        raise Refusal(RefusalReason.OLD_BUTTON if request.incoming.is_tap else RefusalReason.NOT_YOUR_TURN)
    asked = Asked(WRITING_A_CARD, table=request.table_id)
    if request.incoming.is_tap:
        how = how_to_write(request.context(request.player, request.popup_fmt))
        request.answer.popup, request.answer.alert = how, True
        note_question(request.app.repository, request.sender, asked)
    elif request.args:
        which = request.fmt.say("Not saved. Which scenario is it for? Send its letter and then your words.")
        request.reply(Message(which, asks=asked))
    else:
        request.reply(Message(how_to_write(request.context(request.player, request.fmt)), asks=asked))


def words_for_a_card(text: str) -> Command | None:
    """What a text is, from someone who has asked to write one. With no scenario's letter, they are asked for it."""
    try:
        is_whole = written_card(text) is not None
    except InputError:  # which the table will explain
        is_whole = True
    return Command("worse" if is_whole else "write", text) if is_whole or is_a_phrase(text) else None


def typed_in_an_aside(request: TableRequest) -> Command | None:
    """A plain reply to it may be a move in their own words, a card that they asked to write, or the Victim's line."""
    text, context = request.incoming.text, request.context(request.player)
    if context.view.may_move and (move := presenter_of(context).read_answer(context, text)):
        return move
    if _is_offered_a_red_card(request):
        asked = load_person(request.app.repository, request.sender).asked
        if asked and (asked.kind, asked.table) == (WRITING_A_CARD, request.table_id):
            return words_for_a_card(text)
    is_invited = talk.is_invited_to_explain(request.table, request.player)
    return Command("why", text) if is_invited and could_be_a_line(text) else None


def _is_offered_a_red_card(request: TableRequest) -> bool:
    table, seat = request.table, request.table.index_of(request.player)
    return seat is not None and table.may_move(seat) and table.ask(seat).phase == Phase.WORSE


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
    if not INVISIBLE.sub("", line).strip():
        raise InputError(InputProblem.NO_LINE)
    if len(line) > talk.LONGEST_WRITING:
        raise InputError(InputProblem.SAID_TOO_MUCH, most=talk.LONGEST_WRITING)
    request.act(lambda draft: talk.explain(draft, round, line))
    if not round.points:
        said = inside_quotes(fmt, line)
        request.reply(fmt.say("🔒 Your line is sealed until the reveal: “{line}”. [unsay] takes it back.", line=said))
    elif not request.in_group and (request.by_phone or request.record.chat):
        request.reply(fmt.say("Sent."))


def _which(request: TableRequest, writings: Sequence[Writing]) -> Message:
    """It names them without their words, which may be sealed."""
    fmt, context, rows = request.fmt, request.context(), {}
    for one in writings[-MOST_OFFERED:]:
        name = fmt.plain_name(context.view.holder(one.seat, one.round).name)
        rows[laugh_subject(one.round, one.seat)] = (
            fmt.label("The line from {name}, round {round}", name=name, round=one.round)
            if one.is_line
            else fmt.label("The red card from {name}, round {round}", name=name, round=one.round)
        )
    typed = () if fmt.buttons else (f"{fmt.command(f'unsay {key}')}: {fmt.text(label)}" for key, label in rows.items())
    buttons = tuple((context.game_button(label, "unsay", key),) for key, label in rows.items())
    first = writings[0].round
    earlier = fmt.say("For an earlier round, add its number, like [unsay {round}].", round=first)
    return Message(lines(fmt.say("Which should go?"), *typed, earlier if writings[MOST_OFFERED:] else ""), buttons)


def _take_down(request: TableRequest, writing: Writing) -> None:
    """From the group and from what is still unsent. A reveal or an ending that showed it comes again without it."""
    record, table = request.record, request.table
    reveal, end = f"{table.number} {writing.round}", f"{table.number} end"
    places = (reveal, end, f"{reveal} line") if writing.is_line else (reveal, end)
    unsent = [one for one in record.outbox if one.quotes and one.about in places]
    others = (_without_the_words(request, one, writing) for one in record.outbox if one not in unsent)
    record.outbox = tuple(filter(None, others))
    posted = {about: message for about, message in record.quoting.items() if about in places}
    record.quoting = {about: message for about, message in record.quoting.items() if about not in posted}
    for message in posted.values():
        post(record, request.now, GROUP, "shrink", message=message, text="🗑", about=DISPOSABLE)
    for reader, about in dict.fromkeys([(GROUP, about) for about in posted] + [(one.to, one.about) for one in unsent]):
        context = request.context(reader)
        if about == reveal and (event := revealed_in(context, writing.round)):
            shown = caption(context, event)
            post_message(record, request.now, reader, "picture", shown, about=about, quotes=event.holds_writing)
        elif about == end:
            post_message(record, request.now, reader, "picture", ending(context), table=table, about=about, quotes=True)
    if record.board.message and not writing.is_line:
        post(record, request.now, GROUP, "board")


def _without_the_words(request: TableRequest, entry: OutboxEntry, writing: Writing) -> OutboxEntry | None:
    """A message that is already worded, such as one held for a phone's morning. None if they were all that it said."""
    author = talk.author_of(request.table, writing)
    if not entry.text or author is None:
        return entry
    fmt = request.context(entry.to).fmt
    if entry.about == REMARK and author.id in entry.people and inside_quotes(fmt, writing.text) in entry.text:
        return None
    text = entry.text.replace(remark(fmt, author.name, writing.text), remark(fmt, author.name, "…"))
    return replace(entry, text=text.replace(fmt.text(red_text(fmt, Face(WRITTEN, writing.text))), fmt.text("…")))
