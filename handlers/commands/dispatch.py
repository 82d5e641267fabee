"""Carries out a command as the registry says: the one door for every channel, typed or tapped."""

from collections.abc import Callable, Mapping

from domain.refusals import Refusal, RefusalReason
from domain.table.playing import check_moment
from handlers.commands.registry import spec_for
from handlers.commands.spec import CommandSpec, PrivateCommand
from handlers.messages.refusals import refusal
from handlers.outbox.migration import move_table
from handlers.parsing.errors import InputError, InputProblem
from handlers.request import Answer, IncomingMessage, Message
from handlers.runtime import App
from handlers.tables.contexts import formatter_for, popup_formatter
from handlers.tables.people import load_person, with_profile
from handlers.tables.receipts import once
from handlers.tables.request import TableRequest
from handlers.tables.routing import route
from infra.records.items import Person


def with_receipt(app: App, incoming: IncomingMessage, work: Callable[[], Answer]) -> Answer:
    """A move that names its step, or is dated, needs none: the table can tell that it is old."""
    spec = spec_for(incoming.command.verb)
    harmless = spec and (spec.reads_only or (spec.is_move and (incoming.is_tap or incoming.typed_at is not None)))
    return work() if harmless else once(app, incoming, work)


def carry_out_in_private(
    app: App, incoming: IncomingMessage, person: Person, channels_own: Mapping[str, PrivateCommand] | None = None
) -> Answer:
    spec = spec_for(incoming.command.verb)
    own = (channels_own or {}).get(incoming.command.verb) or (spec and spec.in_private)
    try:
        _check_edit(incoming, spec)
        if own and (answer := own(app, incoming, person)):
            return answer
        if spec is None:
            raise InputError(InputProblem.UNKNOWN_COMMAND)
        return route(app, incoming, person, spec, carry_out)
    except (Refusal, InputError) as error:
        if incoming.is_tap:
            return Answer(popup=refusal(popup_formatter(incoming), error), alert=True, refused=True)
        # A phone may have just taken its table's language.
        fmt = formatter_for(
            app, incoming if incoming.sender.language else with_profile(incoming, load_person(app, incoming.sender))
        )
        return Answer(messages=[Message(refusal(fmt, error))], refused=True)


def carry_out(request: TableRequest) -> None:
    incoming, record = request.incoming, request.record
    spec, from_a_group = spec_for(incoming.command.verb), incoming.place in ("group", "aside")
    in_its_chat = incoming.chat in (record.chat, record.former_chat)
    allowed = request.app.config.allowed_chats
    if (
        request.app.config.is_restricted
        and record.chat
        and not from_a_group
        and not allowed & {record.chat, record.former_chat}
    ):
        raise InputError(InputProblem.GROUP_NOT_ALLOWED)
    if spec is None or spec.at_table is None:
        raise Refusal(RefusalReason.OLD_BUTTON) if incoming.is_tap else InputError(InputProblem.UNKNOWN_COMMAND)
    if incoming.is_tap:
        # Button data can be forged, so it counts only in the table's own chat, or from someone it knows.
        if not (in_its_chat if from_a_group else request.table.knows(request.player)):
            raise Refusal(RefusalReason.OLD_BUTTON)
        if not spec.any_game:
            check_moment(request.table, incoming.moment)
    elif request.in_group and not in_its_chat:
        move_table(record, incoming.chat, request.now)  # an alias led here
    _check_edit(incoming, spec)
    request.require(spec.right)
    spec.at_table(request)


def _check_edit(incoming: IncomingMessage, spec: CommandSpec | None) -> None:
    """The first wording may have been carried out already."""
    if incoming.edited and not (spec and (spec.is_move or spec.reads_only)):
        raise InputError(InputProblem.EDITED)
