"""How long each item is kept after it was last written. docs/privacy.md states the same."""

from domain.table.settings import DAY
from infra.records.crowd import Crowd
from infra.records.items import Allowance, Group, Invitation, Meter, Person, Receipt, SentPicture, StoredDeck
from infra.records.table import TableRecord
from infra.records.today import PuzzleCounts, PuzzleDay, PuzzleResults, Reminder

YEAR = 365 * DAY
INVITE_SECONDS = 2 * DAY


def lifetime(record: object) -> int | None:
    """None is for good."""
    match record:
        # Anyone who has had a seat is kept, as only their own item can lead /forget to what a group still holds.
        case Group(decks=()) | Person(groups=(), authored_in=()):
            return 2 * YEAR
        case StoredDeck(listed=False, dealt=True):
            return YEAR + 30 * DAY  # longer than a table that was dealt from it
        case TableRecord() | SentPicture():
            return YEAR
        case Allowance() | Invitation() | Meter() | Receipt() | StoredDeck(listed=False):
            return INVITE_SECONDS
        case PuzzleDay() | PuzzleCounts() | PuzzleResults():
            return 3 * DAY  # a date lasts 50 hours, from the first zone to the last
        case Crowd():
            return 90 * DAY  # longer than a paused game
        case Reminder():
            return 30 * DAY
    return None
