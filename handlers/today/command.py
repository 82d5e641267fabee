"""/today outside a group, in all its forms."""

from handlers.core.request import Answer, IncomingMessage, Message, saying
from handlers.messages import general, puzzle
from handlers.outbox.contexts import formatter_for
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.allow_list import require_welcome
from handlers.tables.people import load_person
from handlers.tables.request import TableRequest
from handlers.today import boards, reminders
from handlers.today.playing import PuzzleRequest
from infra.records.items import Person
from infra.records.keys import ID_LENGTH

_ON = frozenset(("remind", "reminder", "reminders", "on"))
_OFF = frozenset(("off", "no", "stop"))


def in_private(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, words = formatter_for(app, incoming), set(words_of(incoming.command.args)) - {"puzzle"}
    if words & _OFF:
        reminders.turn_off(app.repository, incoming.sender)
        return saying(puzzle.reminder_set(fmt, on=False))
    require_welcome(app, incoming, person)
    if words & _ON:
        reminders.turn_on(app.repository, incoming.sender, person)
        return saying(puzzle.reminder_set(fmt, on=True))
    if words:
        return Answer(messages=[Message(fmt.say(puzzle.USAGE))], refused=True)
    return PuzzleRequest(app, incoming, person).open()


def in_group(request: TableRequest) -> None:
    if (_ON | _OFF) & set(words_of(request.args)):
        request.reply(general.only_in_private(request.context(), "today"))
    else:
        boards.show(request)


def by_link(app: App, incoming: IncomingMessage, table_id: str) -> Answer:
    """From the button on a group's board."""
    is_on_the_board = boards.join(app, incoming.sender, table_id[:ID_LENGTH])
    person = load_person(app.repository, incoming.sender)
    require_welcome(app, incoming, person)
    answer = PuzzleRequest(app, incoming, person).open()
    if not is_on_the_board:
        answer.messages.append(Message(formatter_for(app, incoming).say(puzzle.NOT_IN_THE_GROUP)))
    return answer
