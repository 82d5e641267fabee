"""A Pain Trail player's one objection to a rating, and the vote on it. Play never waits for either."""

from domain.refusals import Refusal, RefusalReason
from domain.table.draft import TableDraft
from domain.table.settings import MOVE_SECONDS
from domain.table.state import Objection, Table
from domain.trail.rules import Placement
from domain.trail.traits import TrailGame
from domain.trail.view import Objected, Ruled


def contestable(table: Table, index: int | None) -> Placement | None:
    """The missed card that this seat could object to now."""
    game = table.game
    if not isinstance(game, TrailGame) or index is None or table.objection or index in table.objectors:
        return None
    miss, seat = game.last_miss(index), table.seats[index]
    has_a_jury = table.stage == "playing" and not table.private and not seat.computer and seat.status != "left"
    return miss if miss and has_a_jury and miss.round >= seat.since and miss.card not in game.trails[index] else None


def raise_one(draft: TableDraft, player: str) -> None:
    draft.require_game()
    table, index = draft.table, draft.require_seat(player)
    if index in table.objectors:
        raise Refusal(RefusalReason.ALREADY_OBJECTED)
    miss = contestable(table, index)
    if miss is None:
        raise Refusal(RefusalReason.OBJECTION_OPEN if table.objection else RefusalReason.NOTHING_TO_CONTEST)
    closes = table.settings.hours.after(draft.now, MOVE_SECONDS[table.settings.pace])
    table.objection, table.objectors = Objection(player, miss.card, closes), (*table.objectors, index)
    draft.events.append(Objected(len(table.objectors), index, draft.cards.main[miss.card], closes))


def rule_if_decided(draft: TableDraft, must_close: bool = False) -> None:
    """Most of the other players can uphold it at once. When voting closes, it goes by all the votes."""
    table, objection = draft.table, draft.table.objection
    if objection is None:
        return
    assert isinstance(table.game, TrailGame)
    index, votes = table.objectors[-1], {voter: aye for voter, aye in draft.cards.votes if not table.has_kicked(voter)}
    others = [seat.id for at, seat in enumerate(table.seats) if at != index and seat.is_active_human]
    ayes = sum(votes.values())
    is_carried = 2 * sum(votes.get(player, False) for player in others) > len(others)
    is_gone = table.seats[index].id != objection.player or table.seats[index].status == "left"
    if is_carried or is_gone or must_close:
        upheld = not is_gone and (is_carried or ayes > len(votes) - ayes)
        table.objection, table.game = None, table.game.awarded(index, objection.card) if upheld else table.game
        if not is_gone:
            draft.events.append(Ruled(index, draft.cards.main[objection.card], upheld, ayes, len(votes) - ayes))
