"""Moves, and the taps that only build one."""

from collections.abc import Sequence

from domain.game import Event
from domain.refusals import Refusal, Why
from domain.table import playing
from domain.table.flow import Action
from domain.table.turn import Declined, NeedsOk, Turn
from domain.worst.scoring import LETTERS
from domain.worst.view import WorstView
from handlers.actions.visit import Visit
from handlers.parsing.moves import move_in
from handlers.parsing.unclear import Trouble, Unclear
from handlers.wording import games, worst
from handlers.wording.general import TRY_AGAIN
from infra.failures import SendFailed


def move(visit: Visit) -> None:
    request, table = visit.request, visit.table
    verb = request.command.verb
    secret = verb in ("rank", "worse") or (table.is_open and table.options.together)
    if visit.in_group and (secret or (verb == "pass" and table.is_open and table.kind == "worst")):
        raise Unclear(Trouble.SECRET_IN_GROUP)
    if request.sender.masked:
        raise Unclear(Trouble.MASKED)
    chosen = move_in(request.command)
    _acknowledge(visit, lambda turn: playing.play(turn, visit.player, chosen, request.moment, request.typed_at))


def confirm(visit: Visit) -> None:
    playing.check_date(visit.table, visit.request.typed_at)
    _acknowledge(visit, lambda turn: playing.confirm(turn, visit.player))


def redraw(visit: Visit) -> None:
    """A half-made ranking lives in the buttons, so this edits the message and writes nothing."""
    request, picked = visit.request, visit.args
    turn = Turn(visit.table, visit.now, visit.cards)
    well_formed = len(set(picked)) == len(picked) and set(picked) <= set(LETTERS)
    if visit.in_group or not request.tapped or not well_formed or not visit.table.is_open:
        raise Refusal(Why.OLD_BUTTON)
    seat = turn.require_seat(visit.player)
    if not turn.require_moving().legal(seat, turn.context):
        raise Refusal(Why.OLD_BUTTON)
    scene = visit.scene()
    game = scene.view.game
    if isinstance(game, WorstView) and game.phase == "rank":
        message = worst.ranking_prompt(scene, game, picked)
    else:
        message = games.prompt(scene, seat)
    try:
        visit.app.telegram.edit(request.chat, request.tapped, message.text, message.buttons)
    except SendFailed:
        visit.answer.popup = TRY_AGAIN


def _acknowledge(visit: Visit, action: Action) -> None:
    before = visit.table
    events = visit.act(action)
    if visit.table.moves > before.moves:
        visit.change_contact(caught_up=visit.room.recap_count)
        if before.index_of(visit.player) in before.awaited():
            visit.app.flood.forgive(visit.request.sender.person)
    still_open = visit.table.is_open and visit.table.step == before.step
    _tell_mover(visit, events, still_open)


def _tell_mover(visit: Visit, events: Sequence[Event], still_open: bool) -> None:
    events = [event for event in events if not isinstance(event, games.PUBLIC_EVENTS)]
    if not events:
        return
    own = visit.scene(visit.player)
    for event in events:
        if isinstance(event, Declined):
            visit.refuse(event.refusal)
            visit.answer.refused = False  # it did bring them back
        elif isinstance(event, NeedsOk):
            visit.reply(games.needs_ok(visit.scene(), event))
        elif (receipt := games.receipt(own, event, still_open)) and visit.in_group:
            visit.reply(receipt, to=visit.player)
        elif receipt:
            visit.reply_in_place(receipt)
            visit.answer.popup = games.MOVE_SAVED
