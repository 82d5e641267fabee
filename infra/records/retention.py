"""How long each item is kept after it was last written. docs/privacy.md states the same."""

from domain.stats import History
from domain.table.settings import DAY
from infra.records.room import Room
from infra.records.shapes import Group, Invitation, Meter, Person, StoredDeck

YEAR = 365 * DAY
INVITE_SECONDS = 2 * DAY


def lifetime(record: object) -> int | None:
    """None is for good."""
    match record:
        case Group(decks=()) | Person():
            return 2 * YEAR  # longer than a table, so that /forget still finds every one
        case Room() | History() | StoredDeck(listed=False):
            return YEAR
        case Invitation() | Meter():
            return INVITE_SECONDS
    return None
