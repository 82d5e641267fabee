"""Moves, and the taps that only build one."""

from collections.abc import Sequence
from functools import partial

from domain.events import Event
from domain.game import PASS
from domain.kinds import is_always_secret
from domain.refusals import Refusal, RefusalReason
from domain.table import playing, seating
from domain.table.draft import Declined, NeedsOk, TableDraft
from domain.table.rights import Right
from domain.table.state import Table
from domain.worst.moves import Write
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.games.typed_moves import move_in
from handlers.messages import general, moves
from handlers.messages.refusals import refusal
from handlers.outbox import keyboards
from handlers.outbox.queue import can_answer, post, post_prompt
from handlers.tables.request import TableRequest
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines
from infra.buttons import Button
from infra.records.table import Keyboard
from infra.twilio.meter import UNTIL_HEARD


def move(request: TableRequest) -> None:
    incoming, table = request.incoming, request.table
    is_ceremony = any(step.ceremony and incoming.command.verb in step.verbs for step in table.traits.steps.values())
    # Over days a guess is no secret, though it is asked for in private.
    is_secret = is_always_secret(incoming.command.verb) or (table.is_open and table.traits.secret_moves(table.options))
    if request.in_group and is_secret and not is_ceremony:
        raise InputError(InputProblem.SECRET_IN_GROUP)
    if incoming.sender.masked:
        raise InputError(InputProblem.MASKED)
    # An edit keeps its first date, which may be the very second in which it ended its step.
    if incoming.edited and table.is_open and (incoming.typed_at or 0) <= table.asked_at(table.index_of(request.player)):
        raise InputError(InputProblem.EDITED_TOO_LATE)
    if table.private and not incoming.is_tap and _is_unsent(request):
        raise Refusal(RefusalReason.TOO_LATE)
    chosen, context = move_in(incoming.command, table.kind), _own_context(request) if table.stage == "playing" else None
    if isinstance(chosen, Write) and request.access.group.locked:
        raise Refusal(RefusalReason.LOCKED)
    try:
        events = request.act(
            partial(
                playing.play,
                player=request.player,
                move=chosen,
                moment=incoming.moment,
                typed_at=incoming.typed_at,
                is_unseen=_is_unseen(request),
            )
        )
    except Refusal as refused:
        _redraw_after(request, refused)
        raise
    _follow_up(request, table, context, events)


def confirm(request: TableRequest) -> None:
    request.require(Right.PLAY)
    playing.check_date(request.table, request.incoming.typed_at, request.table.index_of(request.player))
    before, context = request.table, _own_context(request)
    _follow_up(request, before, context, request.act(lambda draft: playing.confirm(draft, request.player)))


def pick(request: TableRequest) -> None:
    """A half-made move lives in the buttons, so this edits the message and writes nothing."""
    if request.in_group or request.incoming.moment is None or request.incoming.moment.game != request.table.number:
        raise Refusal(RefusalReason.OLD_BUTTON)
    if _comes_back(request):
        return
    try:
        playing.check_moment(request.table, request.incoming.moment, request.player)
        _require_a_move(request)
    except Refusal as refused:
        _redraw_after(request, refused)
        raise
    context = request.context()
    if command := presenter_of(context).completed(context.view, request.args):
        request.incoming = request.incoming._replace(command=command)
        move(request)
    else:
        request.answer.in_place = _prompt(request, request.args)


def open_aside(request: TableRequest) -> None:
    """The group's "Make my move"."""
    _comes_back(request)
    request.announce()
    _require_a_move(request)
    context = request.context(request.player)
    request.answer.url = context.private_link()
    if context.asides:
        request.answer.aside = _prompt(request)


def offer_move(request: TableRequest) -> bool:
    seat = request.table.index_of(request.player)
    offered = not request.in_group and seat is not None and request.table.may_move(seat)
    if offered:
        picked = request.incoming.picked if request.incoming.moment == request.table.moment_for(request.player) else ""
        post_prompt(request.record, request.now, request.player, direct=True, picked=picked)
    return offered


def _is_unseen(request: TableRequest) -> bool:
    """Only their own prompt shows a phone its cards, or anyone over days. A restore may have undone those it saw."""
    contact = request.record.contacts.get(request.player)
    if contact and request.by_phone:
        is_unasked = contact.prompted < int(request.table.clock.began) and _is_unsent(request)
        expects_no_text = contact.capped_until > request.now  # so it goes by a friend's screen
        if contact.capped_until == UNTIL_HEARD or (is_unasked and not expects_no_text):
            return True
    is_closed = request.in_group and request.record.cannot_reach(request.player)
    return request.table.by_day and (_is_unsent(request) or is_closed)


def _is_unsent(request: TableRequest) -> bool:
    """Their prompt has yet to go, as its send failed or a cap holds it back."""
    return any((entry.to, entry.kind) == (request.player, "prompt") for entry in request.record.outbox)


def _comes_back(request: TableRequest) -> bool:
    """Any tap will do for someone who is away, and their new prompt follows."""
    seat = request.table.seat_of(request.player)
    if seat is None or seat.status != "away" or not request.table.is_open:
        return False
    request.act(lambda draft: seating.join(draft, seat))
    return True


def _require_a_move(request: TableRequest) -> None:
    draft = TableDraft(request.table, request.now, request.cards)
    game, seat = draft.require_moving(), draft.require_seat(request.player)
    if not request.table.may_move(seat):
        if request.table.step_traits.optional:
            game.apply(seat, PASS, draft.context)  # only to hear the game's own reason
        raise Refusal(RefusalReason.DONE_FOR_TODAY if request.table.by_day else RefusalReason.NOT_YOUR_TURN)


def _own_context(request: TableRequest) -> RenderContext:
    context = request.context(request.player)
    return context if request.incoming.place == "private" else context._replace(title="", way_back="")


def _prompt(request: TableRequest, picked: str = "") -> Message:
    """With whatever shared its message, or in an aside with the last result and the way to the private chat."""
    context, record = _own_context(request), request.record
    prompt, join = moves.prompt(context, picked), context.fmt.paragraphs
    if request.incoming.place == "private":
        return prompt._replace(text=join(_lead(request), prompt.text))
    results = [] if picked else [entry.text for entry in record.outbox if entry.to == request.player and entry.lazy]
    return prompt._replace(text=lines(*results, prompt.text))  # an aside is narrow, with no line to spare


def _lead(request: TableRequest) -> str:
    keyboard = request.record.keyboards.get(request.player)
    return keyboard.lead if keyboard and keyboard.message == request.incoming.tapped else ""


def _redraw_after(request: TableRequest, refused: Refusal) -> None:
    """So that the buttons under their finger are ones that work. Nothing else keeps an aside up to date."""
    table, place = request.table, request.incoming.place
    is_beaten_to_it = refused.why is RefusalReason.SCENARIO_COVERED and request.incoming.is_tap
    live = request.record.keyboards.get(request.player)
    # A later message is a copy of the prompt, sent again after a crash.
    has_lost_an_edit = table.by_day and live is not None and live.message <= (request.incoming.tapped or 0)
    is_out_of_date = place == "aside" or (place == "private" and has_lost_an_edit)
    if is_beaten_to_it or (is_out_of_date and refused.why is not RefusalReason.DOUBLE_TAP):
        may_move = table.is_moving and can_answer(table, request.player) and not table.step_traits.ceremony
        request.answer.in_place = _prompt(request) if may_move else Message(moves.closing(_own_context(request)))


def _follow_up(request: TableRequest, before: Table, context: RenderContext | None, events: Sequence[Event]) -> None:
    """Tells the mover what came of it. `context` is theirs from before the move."""
    place = request.incoming.place
    if context and request.table.moves > before.moves:
        _note_the_move(request, context)
        if before.index_of(request.player) in before.awaited():
            request.app.flood.forgive(request.sender.person)
    can_change = request.table.is_open and request.table.step == before.step and not before.by_day
    seat = request.table.index_of(request.player)  # computers move within the same action, and have secrets too
    _tell_mover(request, [event for event in events if event.owner == seat], can_change)
    if context and before.by_day:
        _go_on_in_the_same_message(request, context)
    elif place == "aside" and context and not can_change:
        _go_on_in_the_aside(request, context)


def _note_the_move(request: TableRequest, before: RenderContext) -> None:
    record, incoming, contact = request.record, request.incoming, request.record.contacts.get(request.player)
    taught = tuple(dict.fromkeys((*(contact.taught if contact else ()), presenter_of(before).lesson(before.view))))
    moved_in = {} if request.in_group else {"moved_in": incoming.place}
    request.change_contact(caught_up=record.recap_count, taught=tuple(filter(None, taught)), **moved_in)
    if incoming.place == "aside":
        if not before.view.day:  # it has shown the results that were waiting
            record.outbox = tuple(entry for entry in record.outbox if entry.to != request.player or not entry.lazy)
    elif incoming.tapped and incoming.moment and not request.tapped_the_board:
        live = record.keyboards.get(request.reader)
        is_replaced = live is not None and before.view.day is not None and live.message > incoming.tapped
        if (live is None or live.message != incoming.tapped) and not is_replaced:
            moment = (before.view.number, before.view.step)
            keyboards.make_live(
                record, request.now, request.reader, Keyboard(incoming.tapped, moment, moves.closing(before))
            )


def _tell_mover(request: TableRequest, events: Sequence[Event], can_change: bool) -> None:
    for event in events:
        context = _own_context(request)
        if isinstance(event, Declined):  # it did bring them back, which is news of its own
            if not request.incoming.is_tap:
                request.reply(refusal(request.fmt, event.refusal, request.context(), request.player))
        elif isinstance(event, NeedsOk):
            request.reply(moves.needs_ok(request.context(), event))
        else:
            request.pop_up(general.SAVED)
            presenter, by_day = presenter_of(context), request.table.by_day
            receipt, follow_up = presenter.receipt(context, event, can_change), presenter.follow_up(context, event)
            if not (by_day and request.incoming.is_tap):
                _show_receipt(request, receipt._replace(text=lines(receipt.text, follow_up)))
            elif follow_up:
                post(request.record, request.now, request.player, "news", text=follow_up, lazy=True)


def _show_receipt(request: TableRequest, receipt: Message) -> None:
    record, player = request.record, request.player
    if not receipt.text:
        return
    if request.in_group or not request.incoming.tapped:
        request.reply(receipt._replace(buttons=_links_of(receipt)), to=player)  # the prompt keeps the live buttons
        return
    request.reply_in_place(receipt._replace(text=request.fmt.paragraphs(_lead(request), receipt.text)))
    if request.incoming.place == "private" and player in record.keyboards:
        if _links_of(receipt) == receipt.buttons:
            keyboards.forget(record, player)
        else:
            keyboards.close_with(record, player, receipt.text)


def _links_of(message: Message) -> tuple[tuple[Button, ...], ...]:
    return tuple(row for row in message.buttons if all(button.url for button in row))


def _go_on_in_the_aside(request: TableRequest, before: RenderContext) -> None:
    """The last to move gets the next step of the same round at once. A reveal is for them to look at first.

    It comes as a new aside, since the new board pushes this one off the screen.
    """
    request.announce()
    table, seat = request.table, request.table.index_of(request.player)
    is_same_round = table.game is not None and table.game.round == before.view.round
    if is_same_round and seat is not None and table.may_move(seat) and not table.step_traits.ceremony:
        request.answer.aside, request.answer.url = _prompt(request), before.private_link()
    if request.answer.in_place is None:
        request.answer.in_place = Message(moves.closing(before))


def _has_been_replaced(request: TableRequest) -> bool:
    """The tapped message has had a newer prompt, and so has lost its buttons or is about to."""
    live, tapped = request.record.keyboards.get(request.player), (request.player, "shrink", request.incoming.tapped)
    if live and request.incoming.tapped and live.message > request.incoming.tapped:
        return True
    return any((entry.to, entry.kind, entry.message) == tapped for entry in request.record.outbox)


def _go_on_in_the_same_message(request: TableRequest, before: RenderContext) -> None:
    """Over days a tap turns its message into the next decision, with no outbox: the next tap mends a lost edit."""
    request.announce()
    record, player, place = request.record, request.player, request.incoming.place
    own = [entry for entry in record.outbox if entry.to == player and entry.kind != "shrink"]
    if place == "private" and not all(entry.lazy or entry.kind == "prompt" for entry in own):
        return  # news is about to come below it, and so must the prompt
    if place == "private" and _has_been_replaced(request):
        return
    if not request.incoming.tapped or request.in_group:
        if request.in_group and not request.incoming.is_tap and can_answer(request.table, player):
            post_prompt(record, request.now, player, direct=True)
        return
    context, results = _own_context(request), lines(*(entry.text for entry in own if entry.lazy))
    shown = moves.prompt(context) if request.table.is_moving else Message(moves.closing(before))
    request.answer.in_place = shown._replace(text=context.fmt.paragraphs(results, shown.text))
    record.outbox = tuple(one for one in record.outbox if not (one in own and (one.lazy or one.kind == "prompt")))
    if place == "private":
        keyboards.forget(record, player)
        if _links_of(shown) != shown.buttons:
            live = Keyboard(request.incoming.tapped, request.table.moment_for(player), moves.closing(context))
            keyboards.make_live(record, request.now, player, live)
