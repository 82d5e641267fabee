"""Every reason for which an action can be turned down."""

from enum import Enum, auto


class RefusalReason(Enum):
    NO_GAME = auto()
    NOT_BEGUN = auto()
    ALREADY_BEGUN = auto()
    GAME_RUNNING = auto()
    LOBBY_OPEN = auto()
    NOTHING_TO_REPLAY = auto()
    TOO_FEW = auto()
    TABLE_FULL = auto()
    DECK_TOO_SMALL = auto()
    NO_CARDS_LEFT = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    ALREADY_QUEUED = auto()
    HAS_LEFT = auto()
    KICKED = auto()
    NOT_KICKED = auto()
    NO_SUCH_PLAYER = auto()
    NOT_HOST = auto()
    NOT_ADMIN = auto()
    LOCKED = auto()
    STRANGER = auto()
    NOT_FOR_GUESTS = auto()
    OLDEST_TAKEN = auto()
    OLDEST_UNUSED = auto()
    NO_ROOM_FOR_COMPUTER = auto()
    ADULT_DECK_NO_SMS = auto()
    SMS_NO_ADULT_DECK = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    WAITING_FOR_PLAYERS = auto()
    OLD_BUTTON = auto()
    TOO_LATE = auto()
    DOUBLE_TAP = auto()
    NOTHING_TO_CONFIRM = auto()
    NUDGED_LATELY = auto()
    QUIET_HOURS = auto()
    NOT_YOUR_TURN = auto()
    NO_SUCH_GAP = auto()
    NO_PASS = auto()
    WANTS_GUESS = auto()
    WANTS_RED_CARD = auto()
    WANTS_RANKING = auto()
    WANTS_NEXT = auto()
    VICTIM_PLAYS_NO_RED = auto()
    RED_ALREADY_ANSWERED = auto()
    NO_SUCH_RED_CARD = auto()
    SCENARIO_COVERED = auto()
    REPEATED = auto()
    ALREADY_WRITTEN = auto()
    NOTHING_TO_EXPLAIN = auto()
    ALREADY_EXPLAINED = auto()
    NOTHING_TO_CONTEST = auto()
    ALREADY_OBJECTED = auto()
    OBJECTION_OPEN = auto()
    FROM_THE_NEXT_ROUND = auto()
    FROM_THE_NEXT_DAY = auto()
    DONE_FOR_TODAY = auto()
    OFFERS_RED_CARD = auto()
    NOTHING_TO_CHANGE = auto()


class Refusal(Exception):
    """The action changed nothing. `facts` are public, and fill in the reply."""

    def __init__(self, why: RefusalReason, **facts: str | int) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts
