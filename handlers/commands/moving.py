"""Moves, and the taps that only build one."""

from collections.abc import Sequence

from domain.events import Event
from domain.game import Options
from domain.kinds import KINDS, move_verbs
from domain.refusals import Refusal, RefusalReason
from domain.table import playing
from domain.table.draft import Declined, NeedsOk, TableDraft
from domain.table.flow import Action
from domain.worst.scoring import LETTERS
from domain.worst.view import WorstView
from handlers.games.worst import wording as worst
from handlers.messages import games
from handlers.messages.general import TRY_AGAIN
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.moves import move_in
from handlers.tables.request import TableRequest
from infra.failures import SendFailed


def move(request: TableRequest) -> None:
    incoming, table = request.incoming, request.table
    verb = incoming.command.verb
    secret_verbs = move_verbs() - {
        verb
        for one in KINDS.values()
        if not one.secret_moves(Options())
        for step in one.steps.values()
        for verb in step.verbs
    }
    if request.in_group and (verb in secret_verbs or (table.is_open and table.secret_moves)):
        raise InputError(InputProblem.SECRET_IN_GROUP)
    if incoming.sender.masked:
        raise InputError(InputProblem.MASKED)
    chosen = move_in(incoming.command)
    _acknowledge(request, lambda draft: playing.play(draft, request.player, chosen, incoming.moment, incoming.typed_at))


def confirm(request: TableRequest) -> None:
    playing.check_date(request.table, request.incoming.typed_at)
    _acknowledge(request, lambda draft: playing.confirm(draft, request.player))


def redraw(request: TableRequest) -> None:
    """A half-made ranking lives in the buttons, so this edits the message and writes nothing."""
    incoming, picked = request.incoming, request.args
    turn = TableDraft(request.table, request.now, request.cards)
    well_formed = len(set(picked)) == len(picked) and set(picked) <= set(LETTERS)
    if request.in_group or not incoming.tapped or not well_formed or not request.table.is_open:
        raise Refusal(RefusalReason.OLD_BUTTON)
    seat = turn.require_seat(request.player)
    if not turn.require_moving().legal(seat, turn.context):
        raise Refusal(RefusalReason.OLD_BUTTON)
    context = request.context()
    game = context.view.game
    if isinstance(game, WorstView) and game.phase == "rank":
        message = worst.ranking_prompt(context, game, picked)
    else:
        message = games.prompt(context, seat)
    try:
        request.app.telegram.edit(incoming.chat, incoming.tapped, message.text, message.buttons)
    except SendFailed:
        request.answer.popup = TRY_AGAIN


def _acknowledge(request: TableRequest, action: Action) -> None:
    before = request.table
    events = request.act(action)
    if request.table.moves > before.moves:
        request.change_contact(caught_up=request.record.recap_count)
        if before.index_of(request.player) in before.awaited():
            request.app.flood.forgive(request.sender.person)
    still_open = request.table.is_open and request.table.step == before.step
    _tell_mover(request, events, still_open)


def _tell_mover(request: TableRequest, events: Sequence[Event], still_open: bool) -> None:
    events = [event for event in events if event.owner is not None]
    if not events:
        return
    own = request.context(request.player)
    for event in events:
        if isinstance(event, Declined):
            request.refuse(event.refusal)
            request.answer.refused = False  # it did bring them back
        elif isinstance(event, NeedsOk):
            request.reply(games.needs_ok(request.context(), event))
        elif (receipt := games.receipt(own, event, still_open)) and request.in_group:
            request.reply(receipt, to=request.player)
        elif receipt:
            request.reply_in_place(receipt)
            request.answer.popup = games.MOVE_SAVED
