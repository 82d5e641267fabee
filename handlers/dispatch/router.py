"""The one door for every channel, typed or tapped: finds a message's command and table, and carries it out."""

from collections.abc import Mapping

from domain.refusals import Refusal, RefusalReason
from domain.table.playing import check_moment
from handlers.commands.spec import CommandSpec, PrivateCommand
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, Command, IncomingMessage, Message
from handlers.dispatch import answers, leftovers
from handlers.dispatch.destinations import (
    Destination,
    ask,
    chosen,
    close_question,
    group_table,
    open_question,
    own_table,
)
from handlers.dispatch.open_questions import OpenQuestions
from handlers.dispatch.registry import spec_for
from handlers.games.registry import presenter_of
from handlers.games.typed_moves import is_well_formed
from handlers.messages import general
from handlers.messages.refusals import refusal
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.outbox.migration import move_table
from handlers.ports.app import App
from handlers.tables import receipts
from handlers.tables.people import load_person, with_profile
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.records.items import Person, Question


def dispatch(
    app: App, incoming: IncomingMessage, person: Person | None = None, own: Mapping[str, PrivateCommand] | None = None
) -> Answer:
    """Routes a message and has it carried out, once. `person` comes with a private one, and `own` is its channel's."""
    typed, incoming = incoming.command, answers.understood(app, incoming, person) if person else incoming
    spec = spec_for(incoming.command.verb)
    # A move that names its step, or is dated, needs no receipt: the table can tell that it is old.
    harmless = spec and (spec.reads_only or (spec.is_move and (incoming.is_tap or incoming.typed_at is not None)))
    # An answer is another matter: once its question is closed, it would be noise.
    harmless = harmless and typed == incoming.command
    if (not harmless or (person and not typed.verb)) and receipts.is_done(app.repository, incoming):
        return Answer(is_repeat=True)
    try:
        found = _route(app, incoming, spec, person, own or {})
        answer = (
            found
            if isinstance(found, Answer)
            else at_table(app, found.table, incoming, found.with_note(carry_out), found.blank)
        )
    except (Refusal, InputError) as error:
        answer = _refused(app, incoming, error)
    if person:
        answers.remember(app.repository, incoming, person, answer)
    if not harmless and not answer.pending:
        receipts.mark_done(app.repository, incoming)
    return answer


def _route(
    app: App,
    incoming: IncomingMessage,
    spec: CommandSpec | None,
    person: Person | None,
    own: Mapping[str, PrivateCommand],
) -> Answer | Destination:
    if person is None:
        return Destination(incoming.table) if incoming.table else group_table(app, incoming)
    verb = incoming.command.verb
    _check_edit(incoming, spec)
    if verb not in own:
        leftovers.require_none(incoming, spec)
    if verb in ("which", "choice"):
        return _chosen(app, incoming, person)
    if not incoming.is_tap and (reply := answers.REPLIES.get(verb)):
        return reply(app, incoming, person) or Answer()
    if incoming.table and not incoming.is_tap and verb not in own:
        return Destination(incoming.table)
    if spec and spec.is_move and not is_well_formed(incoming.command):  # it is in their own words
        questions = OpenQuestions(app, incoming, person)
        if len(tables := questions.taking(incoming.command)) > 1:
            return ask(app, incoming, person, tables)
        if tables:
            return chosen(app, incoming, tables[0].id) if questions.prompts[1:] else Destination(tables[0].loaded)
    in_private = own.get(verb) or (spec and spec.in_private)
    if in_private and (answer := in_private(app, incoming, person)):
        return answer
    if spec is None:
        raise InputError(InputProblem.UNKNOWN_COMMAND)
    return own_table(app, incoming, person, spec)


def _chosen(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """An answer to "Which game?", tapped or typed."""
    question, args = open_question(app.repository, person), incoming.command.args
    if incoming.is_tap:
        if question is None or question.message != args or incoming.table not in question.tables:
            return Answer(popup=popup_formatter(incoming).say(general.DEAD_BUTTON))
        return _take_it_there(app, incoming, question, incoming.table)
    if question is None or not args.isdigit() or not 0 < int(args) <= len(question.tables):
        raise InputError(InputProblem.OLD_QUESTION)
    return _take_it_there(app, incoming, question, question.tables[int(args) - 1])


def _take_it_there(app: App, incoming: IncomingMessage, question: Question, table_id: str) -> Answer:
    """Carries out the first message as if it had gone straight there, under its own id and date."""
    command = Command(*question.command)
    original = incoming._replace(
        id=question.message, command=command, typed_at=question.typed_at, tapped=None, moment=None, edited=False
    )

    def carry_it_out() -> Answer:
        found = chosen(app, original, table_id)
        return at_table(app, found.table, original, found.with_note(carry_out))

    answer = receipts.once(app.repository, original, carry_it_out)
    close_question(app.repository, incoming, question)
    return answer


def _refused(app: App, incoming: IncomingMessage, error: Refusal | InputError) -> Answer:
    if incoming.is_tap:
        return Answer(popup=refusal(popup_formatter(incoming), error), alert=True, refused=True)
    # A phone may have just taken its table's language.
    current = (
        incoming if incoming.sender.language else with_profile(incoming, load_person(app.repository, incoming.sender))
    )
    return Answer(messages=[Message(refusal(formatter_for(app, current), error))], refused=True)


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
            check_moment(request.table, incoming.moment, request.player)
    elif request.in_group and not in_its_chat:
        move_table(record, incoming.chat, request.now)  # an alias led here
    _check_edit(incoming, spec)
    request.require(spec.right)
    leftovers.require_none(incoming, spec)
    if spec.is_move and not incoming.is_tap:
        request.incoming = incoming._replace(command=_against_the_prompt(request))
    if isinstance(confirmed := spec.at_table(request), Command):
        request.incoming = request.incoming._replace(command=confirmed, confirmed=True)
        carry_out(request)


def _against_the_prompt(request: TableRequest) -> Command:
    """Makes "guess 60" a guess at the gap that holds 60 on the sender's own trail."""
    command = request.incoming.command
    if is_well_formed(command) or not request.table.is_moving or (request.in_group and request.table.secret_moves):
        return command
    context = request.context(request.player, request.fmt)
    fits = command.verb in context.view.step_traits.verbs
    return (presenter_of(context).read_answer(context, command.args) if fits else None) or command


def _check_edit(incoming: IncomingMessage, spec: CommandSpec | None) -> None:
    """The first wording may have been carried out already."""
    if incoming.edited and not (spec and (spec.is_move or spec.reads_only)):
        raise InputError(InputProblem.EDITED)
