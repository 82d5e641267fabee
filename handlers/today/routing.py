"""Is a typed guess for the puzzle, or for one of the person's tables?"""

from dataclasses import replace

from domain.table.settings import DAY
from handlers.request import Answer, IncomingMessage
from handlers.runtime import App
from handlers.tables import fitting
from handlers.tables.people import OwnSeat, tables_of, update_person
from handlers.tables.receipts import pin, pinned_table
from handlers.tables.routing import ask
from handlers.tables.transaction import has_seen
from handlers.today.playing import PuzzleRequest
from infra.records.items import Person
from infra.records.keys import PUZZLE_ID

VERBS = ("guess", "pass")


def is_asking(app: App, person: Person) -> bool:
    """It outlasts midnight, so that a guess at yesterday's card is not played at a table."""
    return not person.today.run.over and app.clock.now() - person.today.asked < DAY


def move(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """None leaves it to the tables."""
    own, request = person.today, PuzzleRequest(app, incoming, person)
    if incoming.is_tap or incoming.id in own.guesses:
        return request.guess()
    is_begun = request.run == own.run and not own.run.over
    raced_the_last_try = own.run.over and incoming.typed_at is not None and incoming.typed_at < int(own.since)
    if not (is_begun or raced_the_last_try or is_asking(app, person)):
        return None
    tables = [one for one in tables_of(app, incoming.sender, person) if _plays_this_way(one, incoming)]
    if any(has_seen(one.record, incoming) for one in tables):
        return None
    if pinned := pinned_table(app, incoming):
        return request.guess() if pinned == PUZZLE_ID else None
    if not tables:
        return request.guess()
    _, would_take = fitting.for_move(incoming.command.verb)
    waiting = [one for one in tables if would_take(one.table, person.player)]
    later = [one for one in tables if _last_asked(one, person.player) >= int(own.asked)]
    if not own.asked or (later and (incoming.command.verb == "pass" or not is_begun)):
        return None
    was_asked_about = person.question is not None and person.question.message == incoming.id
    if later or was_asked_about or (waiting and incoming.command.verb == "pass"):
        return ask(app, incoming, person, waiting or later, or_the_puzzle=True)
    return request.guess() if pin(app, incoming, PUZZLE_ID) == PUZZLE_ID else None


def set_aside(app: App, incoming: IncomingMessage) -> None:
    """They chose a table, so typed guesses go to the tables until the puzzle asks again."""
    update_person(app, incoming.sender, lambda one: replace(one, today=replace(one.today, asked=0)))


def _plays_this_way(one: OwnSeat, incoming: IncomingMessage) -> bool:
    is_playing = one.table.is_playing(incoming.sender.player) and one.table.stage == "playing"
    return has_seen(one.record, incoming) or (is_playing and incoming.command.verb in one.table.traits.verbs)


def _last_asked(one: OwnSeat, player: str) -> float:
    """A turn may have been put to them only in the group."""
    contact, is_awaited = one.record.contacts.get(player), one.table.index_of(player) in one.table.awaited()
    return max(contact.prompted if contact else 0, one.table.clock.began if is_awaited else 0)
