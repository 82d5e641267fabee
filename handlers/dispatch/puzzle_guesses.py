"""Is a typed guess for the puzzle, or for one of the person's tables?"""

from handlers.core.request import Answer, IncomingMessage
from handlers.dispatch.destinations import ask
from handlers.ports.app import App
from handlers.tables import suitability
from handlers.tables.people import OwnSeat, tables_of
from handlers.tables.receipts import reserve_table, reserved_table
from handlers.tables.transaction import has_seen
from handlers.today.days import is_asking
from handlers.today.playing import PuzzleRequest
from infra.records.items import Person
from infra.records.keys import PUZZLE_ID

VERBS = ("guess", "pass")


def move(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """None leaves it to the tables."""
    own, request = person.today, PuzzleRequest(app, incoming, person)
    if incoming.is_tap or incoming.id in own.guesses:
        return request.guess()
    is_begun = request.run == own.run and not own.run.over
    raced_the_last_try = own.run.over and incoming.typed_at is not None and incoming.typed_at < int(own.since)
    if not (is_begun or raced_the_last_try or is_asking(app.repository, person)):
        return None
    tables = [one for one in tables_of(app.repository, incoming.sender, person) if _plays_this_way(one, incoming)]
    if any(has_seen(one.record, incoming) for one in tables):
        return None
    if reserved := reserved_table(app.repository, incoming):
        return request.guess() if reserved == PUZZLE_ID else None
    if not tables:
        return request.guess()
    _, would_take = suitability.for_move(incoming.command.verb)
    waiting = [one for one in tables if would_take(one.table, person.player)]
    later = [one for one in tables if _last_asked(one, person.player) >= int(own.asked)]
    if not own.asked or (later and (incoming.command.verb == "pass" or not is_begun)):
        return None
    was_asked_about = person.question is not None and person.question.message == incoming.id
    if later or was_asked_about or (waiting and incoming.command.verb == "pass"):
        return ask(app, incoming, person, waiting or later, or_the_puzzle=True)
    return request.guess() if reserve_table(app.repository, incoming, PUZZLE_ID) == PUZZLE_ID else None


def _plays_this_way(one: OwnSeat, incoming: IncomingMessage) -> bool:
    is_playing = one.table.is_playing(incoming.sender.player) and one.table.stage == "playing"
    return has_seen(one.record, incoming) or (is_playing and incoming.command.verb in one.table.traits.verbs)


def _last_asked(one: OwnSeat, player: str) -> float:
    """A turn may have been put to them only in the group."""
    contact, is_awaited = one.record.contacts.get(player), one.table.index_of(player) in one.table.awaited()
    return max(contact.prompted if contact else 0, one.table.clock.began if is_awaited else 0)
