"""A command that needs a yes. The question belongs to whoever was asked, can be declined, and expires."""

from handlers.commands import play
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command, Message
from handlers.messages import general
from handlers.outbox.upkeep import QUESTION_SECONDS
from handlers.tables.request import TableRequest
from handlers.wording.formatter import lines
from infra.records.keys import short_id
from infra.records.table import Pending


def ask(request: TableRequest, question: str, yes_label: str, no_label: str = "") -> None:
    """A yes carries the same command out again, with `confirmed` set."""
    context, token = request.context(), short_id(request.incoming.id, request.player)[:8]
    fmt, pending = context.fmt, Pending(token, *request.incoming.command, int(request.now), request.sender.masked)
    request.record.pending = request.record.pending | {request.player: pending}
    buttons = (
        context.table_button(yes_label, "yes", token, "danger"),
        context.table_button(no_label or fmt.label("Cancel"), "no", token),
    )
    request.reply(Message(lines(question, "" if fmt.buttons else fmt.say("Reply [ok] to go ahead.")), (buttons,)))


def ok(request: TableRequest) -> Command | None:
    if request.player in request.record.pending and not request.incoming.is_tap:
        return yes(request)
    play.confirm(request)
    return None


def yes(request: TableRequest) -> Command:
    """Returns the command that was waiting, for the router to carry out."""
    pending = _take(request)
    if request.incoming.is_tap:
        request.reply_in_place(request.fmt.say("Done."))  # unless the command has something better to put there
    return Command(pending.verb, pending.args)


def no(request: TableRequest) -> None:
    _take(request)
    request.reply_in_place(request.fmt.say(general.UNCHANGED))
    if request.table.private:
        play.offer_move(request)


def _take(request: TableRequest) -> Pending:
    """An anonymous admin is known only once they tap, so their question is open to any admin."""
    record, token = request.record, request.args
    owner = next(
        (player for player, one in record.pending.items() if one.token == token),
        None if request.incoming.is_tap else request.player,
    )
    pending = record.pending.get(owner or "")
    if pending is None or request.now - pending.asked >= QUESTION_SECONDS:
        raise InputError(InputProblem.OLD_QUESTION)
    if owner != request.player and not (pending.masked and request.access.is_admin):
        raise InputError(InputProblem.NOT_YOUR_QUESTION)
    record.pending = {player: one for player, one in record.pending.items() if player != owner}
    return pending
